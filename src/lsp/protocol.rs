//! The parts of the Language Server Protocol that the server reads, and the shapes that it writes often.

use serde::{Deserialize, Serialize};

/// Both count from 0, and `character` counts UTF-16 code units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: usize,
    pub character: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

#[derive(Serialize)]
pub struct Location {
    pub uri: String,
    pub range: Range,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TextEdit {
    pub range: Range,
    pub new_text: String,
}

#[derive(Serialize)]
pub struct Markup {
    kind: &'static str,
    value: String,
}

impl Markup {
    pub fn markdown(value: String) -> Self {
        Self { kind: "markdown", value }
    }

    /// A block whose fence is longer than any in the text, so that the text stays text.
    pub fn verbatim(language: &str, text: &str) -> Self {
        let longest = text.split(|mark| mark != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest.max(2) + 1);
        Self::markdown(format!("{fence}{language}\n{text}\n{fence}"))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct About<Document = Identifier> {
    pub text_document: Document,
}

#[derive(Deserialize)]
pub struct Identifier {
    pub uri: String,
}

#[derive(Deserialize)]
pub struct Opened {
    pub uri: String,
    pub version: i64,
    pub text: String,
}

#[derive(Deserialize)]
pub struct Versioned {
    pub uri: String,
    pub version: i64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DidChange {
    pub text_document: Versioned,
    /// The server asks for the whole text each time.
    pub content_changes: Vec<WholeText>,
}

#[derive(Deserialize)]
pub struct WholeText {
    pub text: String,
}

#[derive(Deserialize)]
pub struct ChangedFiles {
    pub changes: Vec<Identifier>,
}

#[derive(Deserialize)]
pub struct Cancel {
    pub id: lsp_server::RequestId,
}

#[derive(Deserialize)]
pub struct AtPosition {
    pub position: Position,
}

#[derive(Deserialize)]
pub struct InRange {
    pub range: Range,
    #[serde(default)]
    pub context: ActionContext,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ActionContext {
    trigger_kind: Option<u8>,
}

impl ActionContext {
    /// Whether the editor asks only because the cursor has moved.
    pub fn is_automatic(&self) -> bool {
        self.trigger_kind == Some(2)
    }
}
