//! `mexcheck init`

use std::path::PathBuf;

use super::{Reported, Status, output};
use crate::report::shell_word;

const DEFAULT_NAME: &str = "rules.game";

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to write, or the folder to write it in
    #[arg(default_value = DEFAULT_NAME)]
    file: PathBuf,
}

pub fn run(Arguments { file }: &Arguments) -> Reported<Status> {
    let path = if file.is_dir() { file.join(DEFAULT_NAME) } else { file.clone() };
    let name = path.to_string_lossy();
    if path.symlink_metadata().is_ok() {
        return Err(output::error(
            &format!("`{name}` already exists"),
            Some("give another name, as in `mexcheck init other.game`".into()),
        ));
    }
    output::write_file(&path, include_bytes!("starter.game"))?;
    output::print(&format!("wrote {0}; now try: mexcheck check {0}\n", shell_word(&name)))
        .map(|()| Status::Success)
}
