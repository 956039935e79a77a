//! Source texts, places in them, and reading them from disk.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::limits::FILE_BYTES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

/// A range of bytes in one source text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    start: u32,
    end: u32,
}

impl Span {
    /// Offsets fit 32 bits because of the limit on file size.
    pub fn new(file: FileId, start: usize, end: usize) -> Self {
        Self { file, start: start as u32, end: end as u32 }
    }

    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
    line_starts: Vec<usize>,
}

impl SourceFile {
    /// Counted from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= offset)
    }

    /// The bytes of a line, counted from 1, without its line break.
    pub fn line_range(&self, line: usize) -> std::ops::Range<usize> {
        let end = self.line_starts.get(line).map_or(self.text.len(), |next| next - 1);
        self.line_starts[line - 1]..end
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<SourceFile>,
    /// The imports and tables that were looked for, found or not.
    pub paths_tried: Vec<PathBuf>,
}

impl Sources {
    pub fn add(&mut self, name: &str, text: &str) -> FileId {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let breaks = text.match_indices('\n').map(|(offset, _)| offset + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        self.files.push(SourceFile { name: name.to_owned(), text, line_starts });
        FileId(self.files.len() as u32 - 1)
    }

    /// As [`read_file`], for a path that a rule file names.
    pub fn read(&mut self, path: &Path) -> Result<String, String> {
        self.paths_tried.push(path.into());
        // A pipe or a terminal might never answer.
        if path.metadata().is_ok_and(|about| !about.is_file() && !about.is_dir()) {
            return Err("it is not an ordinary file".into());
        }
        read_file(path)
    }

    /// Nothing may point into it any more.
    pub fn forget_last(&mut self) {
        self.files.pop();
    }

    pub fn whole_line(&self, file: FileId, line: usize) -> Span {
        let range = self.file(file).line_range(line);
        Span::new(file, range.start, range.end)
    }

    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.files[id.0 as usize]
    }

    /// Leaves out the prelude, which is first, and the values of flags.
    pub fn user_files(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().skip(1).filter(|file| !file.name.starts_with("--"))
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.text.as_str())
    }

    pub fn text(&self, span: Span) -> &str {
        &self.file(span.file).text[span.range()]
    }

    pub fn one_line(&self, span: Span) -> String {
        one_line(self.text(span))
    }

    pub fn line(&self, span: Span) -> usize {
        self.file(span.file).line_of(span.range().start)
    }

    /// `file:line`.
    pub fn place(&self, span: Span) -> String {
        format!("{}:{}", self.file(span.file).name, self.line(span))
    }
}

/// Source text on one line and without comments, cut short if long, for quoting in a message.
pub fn one_line(text: &str) -> String {
    const LONGEST: usize = 120;
    let code = text.lines().filter_map(|line| line.split('#').next());
    let joined = code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
    match joined.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{} …", &joined[..cut]),
        None => joined,
    }
}

/// Reads a text file. The error is the cause, without the path.
pub fn read_file(path: &Path) -> Result<String, String> {
    if path.is_dir() {
        return Err("it is a folder".into());
    }
    read(std::fs::File::open(path).map_err(|error| io_cause(&error))?)
}

pub fn read(input: impl Read) -> Result<String, String> {
    let mut bytes = Vec::new();
    input.take(FILE_BYTES + 1).read_to_end(&mut bytes).map_err(|error| io_cause(&error))?;
    require_size(bytes.len())?;
    decode(bytes)
}

pub fn require_size(bytes: usize) -> Result<(), String> {
    if bytes as u64 > FILE_BYTES {
        return Err(format!("it is larger than the limit of {} MiB", FILE_BYTES >> 20));
    }
    Ok(())
}

/// UTF-8, or UTF-16 as some Windows programs save it.
pub fn decode(bytes: Vec<u8>) -> Result<String, String> {
    match bytes.as_slice() {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => decode_utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => decode_utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).map_err(|error| {
            let good = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = 1 + good.iter().filter(|byte| **byte == b'\n').count();
            format!("line {line} is not UTF-8 text; save the file as UTF-8")
        }),
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let units: Vec<u16> = pairs.iter().map(|pair| unit(*pair)).collect();
    let text = String::from_utf16(&units).ok().filter(|_| odd_byte.is_empty());
    text.ok_or_else(|| "it starts like UTF-16 text but is not; save the file as UTF-8".into())
}

pub fn io_cause(error: &std::io::Error) -> String {
    match error.kind() {
        std::io::ErrorKind::NotFound => "there is no such file".into(),
        std::io::ErrorKind::PermissionDenied => "permission denied".into(),
        _ => error.to_string(),
    }
}
