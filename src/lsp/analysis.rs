//! One version of a document, read as far as it can be, with what has since been found about its claims.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_server::RequestId;

use super::places;
use super::protocol::{Location, Position, TextEdit};
use crate::base::files::{self, Disk, Files, Unreadable};
use crate::base::meter::Interrupt;
use crate::base::source::{FileId, Origin, SourceFile, Sources, Span};
use crate::language::diagnostic::Diagnostic;
use crate::language::resolve::{Loaded, Loading};
use crate::language::spec::Spec;
use crate::language::syntax;
use crate::report::requests;
use crate::workbench::check::ClaimResult;
use crate::workbench::rule_text::RuleText;

/// A text that the editor has open.
pub struct Buffer {
    pub version: i64,
    pub text: String,
    /// See [`Files::identity`].
    pub identity: PathBuf,
}

/// By URI.
pub type Buffers = BTreeMap<String, Buffer>;

pub struct Analysis {
    pub version: i64,
    pub loaded: Arc<Loaded>,
    /// The document's own text among the sources.
    pub file: FileId,
    /// Its words and marks.
    pub words: Vec<Span>,
    /// The identities of the files that it has tried to read.
    pub inputs: BTreeSet<PathBuf>,
    /// Stops the work on this version, when the analysis is dropped.
    pub interrupt: Interrupt,
    /// By the claim's index, once all its runs are done.
    pub verdicts: BTreeMap<usize, Vec<ClaimResult>>,
    pub repairs: BTreeMap<usize, Repairs>,
    /// The errors and warnings that only running the claims shows.
    pub late_diagnostics: Vec<Diagnostic>,
    /// What went wrong at no one place.
    pub failures: Vec<String>,
}

pub enum Repairs {
    /// With the requests that wait for them.
    UnderWay(Vec<RequestId>),
    Found(Vec<Fix>),
}

impl Repairs {
    pub fn waiting(&self) -> &[RequestId] {
        if let Self::UnderWay(waiting) = self { waiting } else { &[] }
    }

    /// Whether that request was waiting.
    pub fn stop_waiting(&mut self, id: &RequestId) -> bool {
        let Self::UnderWay(waiting) = self else { return false };
        waiting.extract_if(.., |own| own == id).count() > 0
    }
}

pub struct Fix {
    pub title: String,
    pub edits: Vec<TextEdit>,
}

impl Analysis {
    pub fn new(uri: &str, buffers: &Buffers, memory_bytes: u64) -> Self {
        let Buffer { version, text, .. } = &buffers[uri];
        let name = places::path_of(uri).to_string_lossy().into_owned();
        // The loader would drop a byte order mark, which the editor counts as a character.
        let unmarked = text.trim_start_matches('\u{feff}');
        let marks = text[..text.len() - unmarked.len()].chars().count();
        let (text, failures) = match RuleText::new(&name, &(" ".repeat(marks) + unmarked)) {
            Ok(rules) => (rules.text, Vec::new()),
            Err(mistake) => (String::new(), vec![requests::mistake(&mistake).message]),
        };
        let files = BuffersFirst { buffers, asked_for: RefCell::default() };
        let loaded = Loaded::new(&name, &text, Loading { files: &files, memory_bytes });
        let sources = &loaded.rule_file.spec.sources;
        let file = sources.root().expect("the document was added");
        let words = syntax::words(&sources.file(file).text).into_iter();
        Self {
            version: *version,
            words: words.map(|word| Span::new(file, word.start, word.end)).collect(),
            file,
            loaded: Arc::new(loaded),
            inputs: files.asked_for.into_inner(),
            interrupt: Interrupt::default(),
            verdicts: BTreeMap::new(),
            repairs: BTreeMap::new(),
            late_diagnostics: Vec::new(),
            failures,
        }
    }

    pub fn spec(&self) -> &Spec {
        &self.loaded.rule_file.spec
    }

    pub fn sources(&self) -> &Sources {
        &self.spec().sources
    }

    pub fn source(&self) -> &SourceFile {
        self.sources().file(self.file)
    }

    /// The empty place at a position.
    pub fn place(&self, position: Position) -> Span {
        let offset = places::offset(self.source(), position);
        Span::new(self.file, offset, offset)
    }

    /// The index of the claim that a place is in.
    pub fn claim_around(&self, place: Span) -> Option<usize> {
        let whole = self.loaded.declaration_around(place)?;
        self.spec().claims.iter().position(|claim| whole.contains(claim.span))
    }

    /// `None` for a place in no file. `uri` is the document's own.
    pub fn location(&self, uri: &str, span: Span) -> Option<Location> {
        let file = self.sources().file(span.file);
        let uri = match file.origin {
            _ if span.file == self.file => uri.into(),
            Origin::File => places::uri_of(&Disk.identity(Path::new(&file.name))),
            _ => return None,
        };
        Some(Location { uri, range: places::range(self.sources(), span) })
    }

    /// The file that a word names, if it is a string and the document has tried to read that file.
    pub fn file_named_by(&self, word: Span) -> Option<PathBuf> {
        let mut inside = self.sources().text(word).strip_prefix(['"', '“', '„', '”'])?.chars();
        inside.next_back();
        let path = Path::new(&self.source().name).parent()?.join(inside.as_str());
        Some(Disk.identity(&path)).filter(|identity| self.inputs.contains(identity))
    }
}

impl Drop for Analysis {
    fn drop(&mut self) {
        self.interrupt.drop_work();
    }
}

/// The file system, but with what is unsaved in place of what is saved.
struct BuffersFirst<'a> {
    buffers: &'a Buffers,
    asked_for: RefCell<BTreeSet<PathBuf>>,
}

impl Files for BuffersFirst<'_> {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Unreadable> {
        let identity = self.identity(path);
        let buffer = self.buffers.values().find(|buffer| buffer.identity == identity);
        self.asked_for.borrow_mut().insert(identity);
        match buffer {
            Some(Buffer { text, .. }) => {
                files::require_size(text.len()).map(|()| text.clone().into())
            }
            None => Disk.read(path),
        }
    }

    fn identity(&self, path: &Path) -> PathBuf {
        Disk.identity(path)
    }
}
