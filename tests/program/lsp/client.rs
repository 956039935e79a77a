//! An editor's side of the protocol.

use std::io::BufReader;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value as Json, json};

/// Only a server that has hung takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    server: Child,
    input: ChildStdin,
    output: Receiver<Message>,
    requests: i32,
    /// What has come while something else was awaited.
    pub unread: Vec<Message>,
}

impl Editor {
    pub fn start(flags: &[&str], capabilities: Json) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mexcheck"));
        command.arg("lsp").args(flags).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().expect("the program starts");
        let mut stream = BufReader::new(server.stdout.take().expect("a pipe"));
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut stream) {
                let _ = sender.send(message);
            }
        });
        let input = server.stdin.take().expect("a pipe");
        let mut editor = Self { server, input, output, requests: 0, unread: Vec::new() };
        editor.ask("initialize", json!({ "capabilities": capabilities }));
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn with(uri: &str, text: &str) -> Self {
        let mut editor = Self::start(&[], json!({}));
        editor.open(uri, text);
        editor
    }

    pub fn notify(&mut self, method: &str, params: Json) {
        let message = Message::from(Notification::new(method.into(), params));
        message.write(&mut self.input).expect("a server that reads");
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        let document = json!({ "uri": uri, "languageId": "game", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn edit(&mut self, uri: &str, version: i64, text: &str) {
        let document = json!({ "uri": uri, "version": version });
        let change = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        self.notify("textDocument/didChange", change);
    }

    /// Returns the request's number.
    pub fn send(&mut self, method: &str, params: Json) -> i32 {
        self.requests += 1;
        let message = Message::from(Request::new(self.requests.into(), method.into(), params));
        message.write(&mut self.input).expect("a server that reads");
        self.requests
    }

    pub fn reply_to(&mut self, request: i32) -> Result<Json, ResponseError> {
        self.wait_for(|message| match message {
            Message::Response(own) if own.id == request.into() => Some(own.response_result.clone()),
            _ => None,
        })
    }

    pub fn ask(&mut self, method: &str, params: Json) -> Json {
        let request = self.send(method, params);
        self.reply_to(request).expect("an answer")
    }

    /// The first diagnostics of this version that meet the condition.
    pub fn diagnostics(
        &mut self,
        uri: &str,
        version: i64,
        are_awaited: impl Fn(&[Json]) -> bool,
    ) -> Vec<Json> {
        self.wait_for(|message| {
            let Message::Notification(Notification { params, .. }) = message else { return None };
            let all = params["diagnostics"].as_array()?;
            let is_its_own = params["uri"] == uri && params["version"] == version;
            (is_its_own && are_awaited(all)).then(|| all.clone())
        })
    }

    pub fn wait_for<T>(&mut self, pick: impl Fn(&Message) -> Option<T>) -> T {
        loop {
            let found = self.unread.iter().enumerate().find_map(|(at, own)| Some((at, pick(own)?)));
            if let Some((at, found)) = found {
                self.unread.remove(at);
                return found;
            }
            match self.output.recv_timeout(PATIENCE) {
                Ok(message) => self.unread.push(message),
                Err(cause) => panic!("{cause}, after {:#?}", self.unread),
            }
        }
    }

    /// Returns the server's exit status.
    pub fn exit(&mut self) -> Option<i32> {
        self.notify("exit", Json::Null);
        self.server.wait().expect("the program ends").code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

/// Where a piece first stands in the text, as the protocol counts.
pub fn start_of(text: &str, piece: &str) -> Json {
    let before = &text[..text.find(piece).expect("a piece of the text")];
    let last_line = before.rsplit('\n').next().unwrap_or_default();
    json!({ "line": before.matches('\n').count(), "character": last_line.encode_utf16().count() })
}

/// The bytes of the text that a range covers.
pub fn bytes_of(text: &str, range: &Json) -> std::ops::Range<usize> {
    let offset = |position: &Json| {
        let number = |name: &str| position[name].as_u64().expect("a number") as usize;
        let start: usize = text.split_inclusive('\n').take(number("line")).map(str::len).sum();
        let units: Vec<_> = text[start..].encode_utf16().take(number("character")).collect();
        start + String::from_utf16(&units).expect("whole characters").len()
    };
    offset(&range["start"])..offset(&range["end"])
}

pub fn edited(text: &str, edits: &Json) -> String {
    let mut result = text.to_owned();
    for edit in edits.as_array().expect("a list").iter().rev() {
        result
            .replace_range(bytes_of(text, &edit["range"]), edit["newText"].as_str().expect("text"));
    }
    result
}
