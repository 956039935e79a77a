//! Where rule files and tables come from, and how their bytes become text.

use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::base::limits::FILE_BYTES;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Missing,
    Forbidden,
    Folder,
    /// A pipe, a terminal or a device.
    NotOrdinary,
    TooLarge,
    /// Its changes cannot be followed, for the reason that the system gives.
    Unwatchable(String),
    /// In the system's own words.
    System(String),
}

impl Unreadable {
    pub fn of(error: &std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::NotFound => Self::Missing,
            std::io::ErrorKind::PermissionDenied => Self::Forbidden,
            _ => Self::System(error.to_string()),
        }
    }
}

/// Gives the files that a rule file imports or names. An editor can supply its unsaved buffers.
pub trait Files {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Unreadable>;

    /// The same for any two paths to one file.
    fn identity(&self, path: &Path) -> PathBuf;

    fn read_text(&self, path: &Path) -> Result<String, Unreadable> {
        self.read(path).map(|bytes| decode(&bytes))
    }
}

/// The file system.
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Unreadable> {
        // A pipe or a terminal might never answer.
        if path.metadata().is_ok_and(|about| !about.is_file() && !about.is_dir()) {
            return Err(Unreadable::NotOrdinary);
        }
        read_bytes(open(path)?)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        // A file keeps its identity when it is made or removed.
        let in_its_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(in_its_folder).unwrap_or_else(|| path.to_owned())
    }
}

/// Reads a file that the user named outright, which may be a pipe.
pub fn read_named(path: &Path) -> Result<String, Unreadable> {
    read_text(open(path)?)
}

pub fn read_text(input: impl Read) -> Result<String, Unreadable> {
    read_bytes(input).map(|bytes| decode(&bytes))
}

fn open(path: &Path) -> Result<std::fs::File, Unreadable> {
    if path.is_dir() {
        return Err(Unreadable::Folder);
    }
    std::fs::File::open(path).map_err(|error| Unreadable::of(&error))
}

fn read_bytes(input: impl Read) -> Result<Vec<u8>, Unreadable> {
    let mut bytes = Vec::new();
    input.take(FILE_BYTES + 1).read_to_end(&mut bytes).map_err(|error| Unreadable::of(&error))?;
    require_size(bytes.len())?;
    Ok(bytes)
}

pub fn require_size(bytes: usize) -> Result<(), Unreadable> {
    if bytes as u64 > FILE_BYTES {
        return Err(Unreadable::TooLarge);
    }
    Ok(())
}

/// A byte order mark decides the encoding. What cannot be decoded becomes U+FFFD, which does no
/// harm in a comment and is refused in code and in cells.
pub fn decode(bytes: &[u8]) -> String {
    let unless_marked = match bytes {
        [1..=0x7f, 0, ..] => UTF_16LE,
        [0, 1..=0x7f, ..] => UTF_16BE,
        _ => UTF_8,
    };
    unless_marked.decode(bytes).0.into_owned()
}
