//! The open documents, and what each message does to them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crossbeam_channel::Sender;
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::analysis::{Analysis, Buffer, Buffers, Repairs};
use super::background::{Background, Finding, News};
use super::protocol::{About, AtPosition, Cancel, ChangedFiles, DidChange, InRange, Opened};
use super::{completion, diagnostics, fixes, lookup, places};
use crate::base::files::{Disk, Files};

pub struct Server<'a, 'scope, 'env> {
    editor: &'a Sender<Message>,
    background: Background<'scope, 'env>,
    refreshes_hints: bool,
    requests_sent: i32,
    buffers: Buffers,
    /// By URI. A buffer has none from an edit until it is next needed.
    analyses: BTreeMap<String, Analysis>,
    /// The documents of which the editor has not heard the latest.
    unpublished: BTreeSet<String>,
}

impl<'a, 'scope, 'env> Server<'a, 'scope, 'env> {
    pub fn new(
        editor: &'a Sender<Message>,
        background: Background<'scope, 'env>,
        client: &Json,
    ) -> Self {
        let mut server = Self {
            editor,
            background,
            refreshes_hints: client["workspace"]["inlayHint"]["refreshSupport"] == true,
            requests_sent: 0,
            buffers: Buffers::new(),
            analyses: BTreeMap::new(),
            unpublished: BTreeSet::new(),
        };
        if client["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
            // A table may have any name.
            let watch = json!({
                "id": "inputs",
                "method": "workspace/didChangeWatchedFiles",
                "registerOptions": { "watchers": [{ "globPattern": "**/*" }] },
            });
            server.request("client/registerCapability", json!({ "registrations": [watch] }));
        }
        server
    }

    /// A notification that cannot be read is passed over, since it takes no reply.
    pub fn notice(&mut self, Notification { method, params }: Notification) {
        let _ = match &*method {
            "textDocument/didOpen" => About::deserialize(params).map(|about| {
                let Opened { uri, version, text } = about.text_document;
                self.set_text(uri, version, text);
            }),
            "textDocument/didChange" => DidChange::deserialize(params).map(|mut change| {
                let document = change.text_document;
                if let Some(last) = change.content_changes.pop() {
                    self.set_text(document.uri, document.version, last.text);
                }
            }),
            "textDocument/didClose" => {
                <About>::deserialize(params).map(|about| self.close(&about.text_document.uri))
            }
            "workspace/didChangeWatchedFiles" => ChangedFiles::deserialize(params)
                .map(|files| files.changes.iter().for_each(|file| self.changed_on_disk(&file.uri))),
            "$/cancelRequest" => Cancel::deserialize(params).map(|own| self.cancel(&own.id)),
            _ => Ok(()),
        };
    }

    fn set_text(&mut self, uri: String, version: i64, text: String) {
        let identity = Disk.identity(&places::path_of(&uri));
        self.forget(&uri);
        self.forget_readers_of(&identity);
        self.buffers.insert(uri, Buffer { version, text, identity });
    }

    fn close(&mut self, uri: &str) {
        let Some(buffer) = self.buffers.remove(uri) else { return };
        self.forget(uri);
        self.forget_readers_of(&buffer.identity);
        self.notify("textDocument/publishDiagnostics", json!({ "uri": uri, "diagnostics": [] }));
    }

    fn changed_on_disk(&mut self, uri: &str) {
        let identity = Disk.identity(&places::path_of(uri));
        if self.buffers.values().all(|buffer| buffer.identity != identity) {
            self.forget_readers_of(&identity);
        }
    }

    fn forget_readers_of(&mut self, identity: &Path) {
        let readers = self.analyses.iter().filter(|(_, own)| own.inputs.contains(identity));
        let readers: Vec<_> = readers.map(|(uri, _)| uri.clone()).collect();
        readers.iter().for_each(|uri| self.forget(uri));
    }

    /// Drops a document's verdicts, and stops the work on them.
    fn forget(&mut self, uri: &str) {
        let Some(analysis) = self.analyses.remove(uri) else { return };
        for id in analysis.repairs.values().flat_map(Repairs::waiting) {
            self.refuse(id.clone(), ErrorCode::ContentModified, "the document has changed");
        }
    }

    /// The search goes on, since the editor is likely to ask again.
    fn cancel(&mut self, id: &RequestId) {
        let mut all = self.analyses.values_mut().flat_map(|own| own.repairs.values_mut());
        if all.any(|repairs| repairs.stop_waiting(id)) {
            self.refuse(id.clone(), ErrorCode::RequestCanceled, "cancelled");
        }
    }

    fn analyse(&mut self, uri: &str) {
        if self.buffers.contains_key(uri) && !self.analyses.contains_key(uri) {
            let memory_bytes = self.background.allowance.budget.memory_bytes;
            let analysis = Analysis::new(uri, &self.buffers, memory_bytes);
            self.background.check(uri, &analysis);
            self.analyses.insert(uri.into(), analysis);
            self.unpublished.insert(uri.into());
        }
    }

    /// Reads what has been edited, and tells the editor all that is new.
    pub fn catch_up(&mut self) {
        let uris: Vec<_> = self.buffers.keys().cloned().collect();
        uris.iter().for_each(|uri| self.analyse(uri));
        let unpublished = std::mem::take(&mut self.unpublished);
        for (uri, analysis) in self.analyses.iter().filter(|(uri, _)| unpublished.contains(*uri)) {
            let diagnostics = diagnostics::all(uri, analysis);
            let news =
                json!({ "uri": uri, "version": analysis.version, "diagnostics": diagnostics });
            self.notify("textDocument/publishDiagnostics", news);
        }
        if self.refreshes_hints && !unpublished.is_empty() {
            self.request("workspace/inlayHint/refresh", Json::Null);
        }
    }

    pub fn take_in(&mut self, News { uri, interrupt, finding }: News) {
        let Some(analysis) = self.analyses.get_mut(&uri).filter(|_| !interrupt.is_dropped()) else {
            return;
        };
        match finding {
            Finding::Verdicts(runs) => drop(analysis.verdicts.insert(runs[0].claim, runs)),
            Finding::Diagnostics(diagnostics) => analysis.late_diagnostics.extend(diagnostics),
            Finding::Failure(message) => analysis.failures.push(message),
            Finding::Repairs { claim, fixes } => {
                let actions = fixes::code_actions(&uri, &fixes);
                let earlier = analysis.repairs.insert(claim, Repairs::Found(fixes));
                for id in earlier.iter().flat_map(Repairs::waiting) {
                    self.send(Response::new_ok(id.clone(), &actions));
                }
                return;
            }
        }
        self.unpublished.insert(uri);
    }

    pub fn answer(&mut self, Request { id, method, params }: Request) {
        let handler: Handler = match &*method {
            "textDocument/hover" => |_, analysis, params| {
                Ok(json!(lookup::hover(analysis, AtPosition::deserialize(params)?.position)))
            },
            "textDocument/definition" => |uri, analysis, params| {
                let AtPosition { position } = AtPosition::deserialize(params)?;
                Ok(json!(lookup::definition(uri, analysis, position)))
            },
            "textDocument/completion" => |_, analysis, params| {
                Ok(json!(completion::items(analysis, AtPosition::deserialize(params)?.position)))
            },
            "textDocument/inlayHint" => |_, analysis, params| {
                Ok(diagnostics::inlay_hints(analysis, InRange::deserialize(params)?.range))
            },
            "textDocument/codeAction" => return self.offer_repairs(id, &params),
            _ => return self.refuse(id, ErrorCode::MethodNotFound, &format!("no method {method}")),
        };
        let answer = self.document(&params).and_then(|uri| {
            self.analyses.get(&uri).map_or(Ok(Json::Null), |own| handler(&uri, own, &params))
        });
        match answer {
            Ok(answer) => self.send(Response::new_ok(id, answer)),
            Err(cause) => self.refuse(id, ErrorCode::InvalidParams, &cause.to_string()),
        }
    }

    /// The URI that a request is about. Its analysis is then up to date, if the document is open.
    fn document(&mut self, params: &Json) -> serde_json::Result<String> {
        let uri = <About>::deserialize(params)?.text_document.uri;
        self.analyse(&uri);
        Ok(uri)
    }

    /// Replies once the search for repairs has ended, which may take seconds.
    fn offer_repairs(&mut self, id: RequestId, params: &Json) {
        let read = self.document(params).and_then(|uri| Ok((uri, InRange::deserialize(params)?)));
        let (uri, InRange { range, context }) = match read {
            Ok(read) => read,
            Err(cause) => return self.refuse(id, ErrorCode::InvalidParams, &cause.to_string()),
        };
        let wanted = self.analyses.get_mut(&uri).and_then(|analysis| {
            let claim = fixes::claim_to_repair(analysis, range.start, context.is_automatic())?;
            Some((analysis, claim))
        });
        let Some((analysis, claim)) = wanted else {
            return self.send(Response::new_ok(id, json!([])));
        };
        match analysis.repairs.get_mut(&claim) {
            Some(Repairs::Found(fixes)) => {
                let actions = fixes::code_actions(&uri, fixes);
                self.send(Response::new_ok(id, actions));
            }
            Some(Repairs::UnderWay(waiting)) => waiting.push(id),
            None => {
                analysis.repairs.insert(claim, Repairs::UnderWay(vec![id]));
                self.background.repair(&uri, analysis, claim);
            }
        }
    }

    fn request(&mut self, method: &str, params: Json) {
        self.requests_sent = self.requests_sent.wrapping_add(1);
        self.send(Request::new(self.requests_sent.into(), method.into(), params));
    }

    fn notify(&self, method: &str, params: Json) {
        self.send(Notification::new(method.into(), params));
    }

    fn refuse(&self, id: RequestId, code: ErrorCode, why: &str) {
        self.send(Response::new_err(id, code as i32, why.into()));
    }

    fn send(&self, message: impl Into<Message>) {
        // If the editor has gone, the next read shows it.
        let _ = self.editor.send(message.into());
    }
}

/// Answers a request at once, given the document's URI, its analysis and the parameters.
type Handler = fn(&str, &Analysis, &Json) -> serde_json::Result<Json>;
