//! The list of a proof's files. Fields may be added, but never renamed.

use serde::Serialize;

use crate::report::schema::Named;

#[derive(Serialize)]
pub struct Manifest {
    pub format: u32,
    pub claim: String,
    pub settings: Named,
    pub files: Vec<Check>,
    /// What still has to be taken on trust, beside the translation of the rules.
    pub not_covered: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Mona,
    Z3,
    Walnut,
    Python,
    /// The file is only data, or no tool can be expected to decide it.
    None,
}

#[derive(Serialize)]
pub struct Check {
    #[serde(skip)]
    pub tool: Tool,
    file: String,
    about: String,
    /// For a shell in the file's folder.
    command: Option<String>,
    /// A line of its output.
    expected: Option<&'static str>,
}

impl Check {
    pub fn new(tool: Tool, file: &str, about: &str) -> Self {
        let (program, expected) = match tool {
            Tool::Mona => Some(("mona -q", "Formula is valid")),
            Tool::Z3 => Some(("z3", "unsat")),
            Tool::Walnut => Some(("walnut.sh <", "TRUE")),
            Tool::Python => Some(("python3 check_data.py", "confirmed")),
            Tool::None => None,
        }
        .unzip();
        let command = program.map(|program| format!("{program} {file}"));
        Self { tool, file: file.into(), about: about.into(), command, expected }
    }
}
