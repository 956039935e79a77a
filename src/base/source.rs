//! Source texts, and places in them.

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

    pub fn contains(self, other: Self) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Where a source text came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The definitions that every rule file starts with.
    Prelude,
    /// A rule file or a table. Its name is its path.
    File,
    /// The value that a setting is fixed to. Its name is the setting's.
    SettingValue,
    /// An expression, position or claim that is read against a rule file. Its name is a label.
    Snippet,
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub origin: Origin,
    pub name: String,
    pub text: String,
    line_starts: Vec<usize>,
}

impl SourceFile {
    /// Counted from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= offset)
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len()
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
}

impl Sources {
    pub fn add(&mut self, origin: Origin, name: &str, text: &str) -> FileId {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let breaks = text.match_indices('\n').map(|(offset, _)| offset + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        self.files.push(SourceFile { origin, name: name.to_owned(), text, line_starts });
        FileId(self.files.len() as u32 - 1)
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

    /// The rule files and tables.
    pub fn user_files(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().filter(|file| file.origin == Origin::File)
    }

    /// The rule file that all the others were reached from.
    pub fn root(&self) -> Option<FileId> {
        let index = self.files.iter().position(|file| file.origin == Origin::File)?;
        Some(FileId(index as u32))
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

    /// In characters, counted from 1.
    pub fn column(&self, span: Span) -> usize {
        let file = self.file(span.file);
        file.text[file.line_range(self.line(span)).start..span.range().start].chars().count() + 1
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
