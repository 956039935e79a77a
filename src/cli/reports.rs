//! The files that `check` writes beside its output. None is ever left over from an earlier check.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::destination::Destination;
use super::status::Reported;
use super::{emit, flags, output};
use crate::base::meter::Budget;
use crate::report::paper::latex;
use crate::report::plot::{self, Scene};
use crate::report::program::{self, Trouble};
use crate::report::{FileResults, html, junit};
use crate::workbench::illustrate;

#[derive(clap::Args)]
pub struct Reports {
    /// Write each proof's obligations under this folder, for z3, MONA and Walnut to check again
    #[arg(long, value_name = "DIR", value_parser = flags::folder_to_write)]
    emit: Option<PathBuf>,
    /// Write one self-contained HTML page, with the rules, verdicts and plots
    #[arg(long, value_name = "FILE", value_parser = flags::file_to_write)]
    report: Option<PathBuf>,
    /// Write the rules, theorems, proofs and counterexamples as a LaTeX fragment
    #[arg(long, value_name = "FILE", value_parser = flags::file_to_write)]
    latex: Option<PathBuf>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE", value_parser = flags::file_to_write)]
    junit: Option<PathBuf>,
}

impl Reports {
    pub fn emits(&self) -> bool {
        self.emit.is_some()
    }

    pub fn shows_proofs(&self) -> bool {
        self.report.is_some() || self.latex.is_some()
    }

    pub fn require_distinct(&self) -> Reported<()> {
        let files =
            [("--report", &self.report), ("--junit", &self.junit), ("--latex", &self.latex)];
        let mut pairs = files.into_iter().array_combinations();
        match pairs.find(|[(_, one), (_, other)]| one.is_some() && one == other) {
            Some([(one, _), (other, _)]) => {
                Err(output::trouble(Trouble::SameReportFile([one, other])))
            }
            None => Ok(()),
        }
    }

    /// Replaces earlier reports, in case this check is killed before it can write its own.
    pub fn mark_as_unfinished(&self) -> Reported<()> {
        let is_stale =
            |path: &Path| matches!(Destination::of(path), Destination::File(file) if file.exists());
        self.write_failure_to(program::UNFINISHED, is_stale)
    }

    pub fn write_failure(&self, message: &str) -> Reported<()> {
        self.write_failure_to(message, |_| true)
    }

    fn write_failure_to(&self, message: &str, is_wanted: impl Fn(&Path) -> bool) -> Reported<()> {
        let write = |path: &Option<PathBuf>, text: String| match path {
            Some(path) if is_wanted(path) => output::write_file(path, text.as_bytes()),
            _ => Ok(()),
        };
        write(&self.junit, junit::failure(message))
            .and(write(&self.report, html::failure(message)))
            .and(write(&self.latex, latex::failure(message)))
    }

    pub fn write(&self, files: &[FileResults], budget: &Budget) -> Reported<()> {
        if let Some(path) = &self.junit {
            output::write_file(path, junit::results(&output::workspace(), files).as_bytes())?;
        }
        if let Some(path) = &self.report {
            let plots: Vec<_> = files.iter().map(|file| plots(file, budget)).collect();
            output::write_file(path, html::page(files, &plots, &super::version()).as_bytes())?;
        }
        if let Some(path) = &self.latex {
            output::write_file(path, latex::fragment(files, env!("CARGO_PKG_VERSION")).as_bytes())?;
        }
        self.emit.as_ref().map_or(Ok(()), |folder| emit::write(files, folder))
    }
}

fn plots(file: &FileResults, budget: &Budget) -> Vec<Scene> {
    let pictures = illustrate::pictures(file.spec, file.results, budget);
    pictures
        .iter()
        .map(|own| plot::chart(own.chosen.study(file.spec, budget), &own.found))
        .collect()
}
