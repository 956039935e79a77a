//! Between our places, which are paths and byte offsets, and the editor's.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

use super::protocol::{Position, Range};
use crate::base::source::{SourceFile, Sources, Span};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// A text that is no file, such as `untitled:1`, is named by its URI.
pub fn path_of(uri: &str) -> PathBuf {
    match uri.strip_prefix("file://localhost").or(uri.strip_prefix("file://")) {
        Some(path) => OsString::from_vec(percent_decode_str(path).collect()).into(),
        None => uri.into(),
    }
}

pub fn uri_of(path: &Path) -> String {
    format!("file://{}", percent_encode(path.as_os_str().as_encoded_bytes(), ESCAPED))
}

pub fn position(file: &SourceFile, offset: usize) -> Position {
    let line = file.line_of(offset);
    let before = &file.text[file.line_range(line).start..offset];
    Position { line: line - 1, character: before.encode_utf16().count() }
}

pub fn range(sources: &Sources, span: Span) -> Range {
    let file = sources.file(span.file);
    Range { start: position(file, span.range().start), end: position(file, span.range().end) }
}

/// A position past the end of its line, or of the text, means that end.
pub fn offset(file: &SourceFile, Position { line, character }: Position) -> usize {
    if line >= file.line_count() {
        return file.text.len();
    }
    let bytes = file.line_range(line + 1);
    let mut units = 0;
    let mut marks = file.text[bytes.clone()].char_indices();
    let found = marks.find(|(_, mark)| {
        units += mark.len_utf16();
        units > character
    });
    found.map_or(bytes.end, |(within, _)| bytes.start + within)
}
