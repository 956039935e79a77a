use std::fmt;

use super::{Error, Options, Rules, Subject, Verdict};
use crate::language::spec::Spec;
use crate::report::{guess as report, json, text};
use crate::workbench::context::Context;
use crate::workbench::guess::{Guessed, Learning};
use crate::workbench::propose::Proposal;

/// What a search for a formula or a repair found. It displays as the program prints it.
#[derive(Clone, Debug)]
pub struct Guesses {
    claims: Vec<Guess>,
    text: String,
    json: String,
}

/// A claim that survived its check.
#[derive(Clone, Debug)]
pub struct Guess {
    claim: String,
    verdict: Verdict,
}

impl Rules {
    /// Looks for a formula for the subject, and tries to prove it. Finding none is no error.
    pub fn guess(&self, subject: &Subject, options: &Options) -> Result<Guesses, Error> {
        self.ask(options, |session, budget| {
            let context = Context::quiet(budget);
            let guessed = session.guess(subject.wanted(), Learning::default(), context, None)?;
            Ok(Guesses::new(session.spec(), &guessed))
        })
    }

    /// The nearest claims to this refuted one that survive.
    pub fn repair(&self, claim: &str, options: &Options) -> Result<Guesses, Error> {
        self.ask(options, |session, budget| {
            let guessed = session.repair(claim, budget, None)?;
            Ok(Guesses::new(session.spec(), &guessed))
        })
    }
}

impl Guesses {
    fn new(spec: &Spec, guessed: &Guessed) -> Self {
        let guess = |Proposal { text, result, .. }: &Proposal| Guess {
            claim: text.clone(),
            verdict: Verdict::new(&result.verdict),
        };
        Self {
            claims: guessed.proposals.iter().map(guess).collect(),
            text: text::plain(&report::ending(spec, guessed)).trim_end().into(),
            json: json::on_one_line(&report::json(spec, guessed)),
        }
    }

    /// The best first.
    pub fn claims(&self) -> &[Guess] {
        &self.claims
    }

    /// What `guess --json` prints, which also has any automaton that was learned, and what was tried in vain.
    pub fn to_json(&self) -> String {
        self.json.clone()
    }
}

impl Guess {
    /// The text to add to the rule file.
    pub fn claim(&self) -> &str {
        &self.claim
    }

    /// The weakest over its settings.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }
}

impl fmt::Display for Guesses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
