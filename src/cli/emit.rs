//! `check --emit`

use std::collections::HashSet;
use std::path::Path;

use super::output;
use super::status::Reported;
use crate::report::emit;
use crate::report::proof::Argument;
use crate::report::{self, FileResults};

/// One folder for each proof: `file/claim`, with the settings after the claim's name.
pub fn write(files: &[FileResults], root: &Path) -> Reported<()> {
    // No `=` either, since z3 would take the path for an option.
    let plain = |text: &str| {
        text.chars()
            .filter(|c| *c != ' ')
            .map(|c| if c.is_alphanumeric() || "_-".contains(c) { c } else { '_' })
            .take(60)
            .collect::<String>()
    };
    let mut taken = HashSet::new();
    let mut count = 0;
    for file in files {
        let stem = plain(&Path::new(file.name).file_stem().unwrap_or_default().to_string_lossy());
        for result in file.results {
            let Some(argument) = Argument::of(file.spec, result) else { continue };
            let name = [
                file.spec.claims[result.claim].name.clone(),
                report::settings(file.spec, &result.settings),
            ]
            .join("-");
            let name = plain(name.trim_end_matches('-'));
            let mut folders = std::iter::once(name.clone())
                .chain((2..).map(|copy| format!("{name}.{copy}")))
                .map(|name| root.join(&stem).join(name));
            let Some(folder) = folders.find(|folder| taken.insert(folder.clone())) else {
                continue;
            };
            for emitted in emit::files(&argument) {
                output::write_file(&folder.join(emitted.name), emitted.text.as_bytes())?;
                count += 1;
            }
        }
    }
    if count > 0 {
        let [name, text] = emit::RUNNER;
        output::write_file(&root.join(name), text.as_bytes())?;
        count += 1;
    }
    output::note(&report::program::wrote_proofs(count, root));
    Ok(())
}
