//! A theorem as files, so that other tools can re-check it.

mod data;
mod manifest;
mod steps;

use itertools::Itertools;

use super::proof::{Argument, Numbering};
use crate::base::number::Digits;
use crate::kernel::{ClaimDerivation, Derivation, with_dependencies};
use crate::report::naming::{self, valuation};
use crate::report::{json, schema};
use crate::solvers::automata::{WalnutScript, mona_checks, walnut_words};
use manifest::{Check, Manifest, Tool};

/// Runs the checks of every manifest under its own folder.
pub const RUNNER: [&str; 2] = ["recheck.py", include_str!("recheck.py")];

pub struct EmittedFile {
    pub name: String,
    pub text: String,
}

/// The files of one proof, as they are gathered.
#[derive(Default)]
struct Folder {
    files: Vec<EmittedFile>,
    checks: Vec<Check>,
    not_covered: Vec<String>,
    walnut: WalnutScript,
    /// Those of the files for MONA.
    digits: Vec<Digits>,
}

pub fn files(argument: &Argument) -> Vec<EmittedFile> {
    let Argument { spec, theorem, .. } = *argument;
    let ClaimDerivation::Arithmetic { obligation: claim, exceptions, .. } = &theorem.derivation
    else {
        return Vec::new();
    };
    let mut folder = Folder::default();
    for (number, lemma) in Numbering::default().add(theorem) {
        let of_table = argument.strategy(&lemma).into_iter().flat_map(|own| &own.obligations);
        let all = lemma.obligations().iter().chain(of_table).collect_vec();
        for same in all.chunk_by(|a, b| a.step == b.step) {
            let step = same[0].step.name();
            let title = format!("The step `{step}` for {}.", valuation(spec, &lemma.callee));
            for (obligation, part) in same.iter().zip(1..) {
                let part = if same.len() == 1 { String::new() } else { part.to_string() };
                folder.add_step(&format!("lemma{number}-{step}{part}"), &title, obligation);
            }
        }
        folder.add_data(spec, number, &lemma);
    }
    folder.add_step("claim", "The claim, with the lemmas in place of its valuations.", claim);
    let lemmas = with_dependencies(&theorem.uses.lemmas);
    let is_evaluated =
        lemmas.iter().any(|own| matches!(own.derivation, Derivation::Interpreter { .. }));
    if is_evaluated || !exceptions.is_empty() {
        folder
            .not_covered
            .push("the single cases and positions that the interpreter evaluated".into());
    }
    let used = lemmas.iter().flat_map(|own| &own.uses.claims).chain(&theorem.uses.claims);
    let used = used
        .map(|own| format!("the claim `{}`, which is assumed", spec.claims[own.goal.claim].name));
    folder.not_covered.extend(used);
    folder.finished(
        &spec.claims[theorem.goal.claim].name,
        json::settings(spec, &theorem.goal.settings),
    )
}

impl Folder {
    fn add(&mut self, tool: Tool, name: String, about: &str, text: String) {
        self.checks.push(Check::new(tool, &name, about));
        self.files.push(EmittedFile { name, text });
    }

    fn add_numerations(&mut self) {
        let others =
            std::mem::take(&mut self.digits).into_iter().filter(|own| *own != Digits::Base(2));
        for (digits, number) in others.unique().zip(1..) {
            let about =
                format!("The predicates for arithmetic in {} are right.", naming::digits(&digits));
            match mona_checks(&digits) {
                Some(text) => {
                    let text = format!("# {about}\n# That holds if this formula is valid.\n{text}");
                    self.add(Tool::Mona, format!("digits{number}.mona"), &about, text);
                }
                None => self.not_covered.push(format!("arithmetic in {}", naming::digits(&digits))),
            }
        }
    }

    fn add_walnut(&mut self) {
        let WalnutScript { commands, evaluations, automata, .. } = std::mem::take(&mut self.walnut);
        if evaluations == 0 {
            return;
        }
        let about = format!(
            "The steps that automata can read, named as their files are. Each of its {evaluations} evaluations must give TRUE."
        );
        self.add(Tool::Walnut, "walnut.txt".into(), &about, format!("{commands}exit;\n"));
        for (name, automaton) in automata {
            let about = "Copy it to Walnut's `Word Automata Library`.";
            self.add(Tool::None, format!("{name}.txt"), about, walnut_words(&automaton));
        }
    }

    fn finished(mut self, claim: &str, settings: schema::Named) -> Vec<EmittedFile> {
        self.add_numerations();
        self.add_walnut();
        if self.checks.iter().any(|check| check.tool == Tool::Python) {
            let text = include_str!("check_data.py").into();
            self.add(Tool::None, "check_data.py".into(), "Checks a period or a quotient.", text);
        }
        let manifest = Manifest {
            format: schema::FORMAT,
            claim: claim.into(),
            settings,
            files: self.checks,
            not_covered: self.not_covered.into_iter().unique().collect(),
        };
        self.files.push(EmittedFile {
            name: "manifest.json".into(),
            text: json::indented(&manifest) + "\n",
        });
        self.files
    }
}
