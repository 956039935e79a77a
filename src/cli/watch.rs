//! `check --watch`. It polls, which also follows an editor that saves by replacing the file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::{Reported, Status, input, output};
use crate::meter::Interrupt;

const BETWEEN_LOOKS: Duration = Duration::from_millis(150);
/// How far a file's time may lag behind the clock.
const CLOCK_TICK: Duration = Duration::from_millis(20);

type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

fn stamps(paths: &[PathBuf], used: &[PathBuf]) -> Stamps {
    let stamp = |path: &Path| {
        path.metadata().ok().and_then(|about| Some((about.modified().ok()?, about.len())))
    };
    let in_folders =
        paths.iter().filter(|path| path.is_dir()).flat_map(|folder| input::under(folder).flatten());
    let named = paths.iter().filter(|path| !path.is_dir()).chain(used).cloned();
    in_folders.chain(named).map(|path| (path.clone(), stamp(&path))).collect()
}

/// `check` adds the imports and tables that it looked for. Ends on Ctrl-C, with the last status.
pub fn repeat(
    paths: &[PathBuf],
    interrupt: &Interrupt,
    mut check: impl FnMut(&mut Vec<PathBuf>) -> Reported<Status>,
) -> Reported<Status> {
    if paths.iter().any(|path| path == Path::new("-")) {
        return Err(output::error(
            "standard input cannot be watched",
            Some("give a file or a folder".into()),
        ));
    }
    let mut used = Vec::new();
    loop {
        // Stamps from before the run, so that a save during it counts.
        let (start, before) = (SystemTime::now(), stamps(paths, &std::mem::take(&mut used)));
        let status = check(&mut used);
        let mut known = stamps(paths, &used);
        for (path, stamp) in &mut known {
            // A file that this run was the first to read has only its time to go by.
            let unless_saved_since = stamp.filter(|(saved, _)| *saved + CLOCK_TICK < start);
            *stamp = before.get(path).copied().unwrap_or(unless_saved_since);
        }
        let is_new = |path: &PathBuf| !before.contains_key(path) && !used.contains(path);
        known.retain(|path, _| !is_new(path));
        output::note("watching for changes; Ctrl-C stops");
        // A change counts once the files have been still for a moment.
        let mut last = known.clone();
        loop {
            std::thread::sleep(BETWEEN_LOOKS);
            let now = stamps(paths, &used);
            if interrupt.is_requested() {
                return status;
            } else if now != known && now == last {
                break;
            }
            last = now;
        }
        output::start_afresh();
    }
}
