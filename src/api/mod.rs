//! The public API. Its types hide the internal ones, so that those are free to change.

mod error;
mod guess;
mod options;
mod outcome;
mod period;
#[cfg(feature = "cli")]
mod plot;
mod quotient;
mod subject;
mod table;
mod value;

use std::path::Path;
use std::slice::from_ref;

pub use error::{Diagnostic, Error, ErrorKind};
pub use guess::{Guess, Guesses};
pub use options::{Canceller, Options};
pub use outcome::{Outcome, Verdict};
pub use period::{Line, Period};
#[cfg(feature = "cli")]
pub use plot::Plot;
pub use quotient::Quotient;
pub use subject::Subject;
pub use table::{Column, Table};
pub use value::Value;

use crate::base::meter::Budget;
use crate::base::{files, stack};
use crate::language::diagnostic;
use crate::language::resolve::Loading;
use crate::report::messages::no_threads;
use crate::report::requests::Complaint;
use crate::report::{diagnostics, text};
use crate::workbench::context::Context;
use crate::workbench::error::{Error as Unanswered, Mistake};
use crate::workbench::rule_text::RuleText;
use crate::workbench::session::{self, Assignment, Session};

/// A rule file with all that it imports, whose names and types have been checked.
#[derive(Clone, Debug)]
pub struct Rules {
    session: Session,
}

impl Rules {
    /// Reads a `.game` file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open(&RuleText::of_file(path.as_ref()).map_err(Error::of_mistake)?)
    }

    /// Reads rules from text. `name` stands in messages, and imports and tables are found relative to it.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        Self::open(&RuleText::new(name, text).map_err(Error::of_mistake)?)
    }

    /// The game of a take-and-break code such as `0.77`. Its name is `G`.
    pub fn of_code(code: &str) -> Result<Self, Error> {
        Self::open(&RuleText::of_code(code).map_err(Error::of_mistake)?)
    }

    fn open(rules: &RuleText) -> Result<Self, Error> {
        let session = stack::ensure(|| Session::open(rules, Loading::default()))
            .map_err(|refusal| Error::of(&refusal.sources, &refusal.errors))?;
        Ok(Self { session })
    }

    /// What is allowed but probably not meant, as the program prints it.
    pub fn warnings(&self) -> Vec<String> {
        self.rendered(&self.session.rule_file.warnings)
    }

    fn rendered(&self, warnings: &[diagnostic::Diagnostic]) -> Vec<String> {
        let sources = &self.session.spec().sources;
        warnings.iter().map(|warning| text::plain(&diagnostics::render(sources, warning))).collect()
    }

    /// The path, or the name that was given to [`Self::parse`].
    pub fn name(&self) -> &str {
        &self.session.rule_file.name
    }

    /// The text as it was read, and then that of each import and table.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.session.spec().sources.user_files().map(|file| file.text.as_str())
    }

    /// The names of the games, in alphabetical order.
    pub fn games(&self) -> impl Iterator<Item = &str> {
        self.session.spec().games.iter().map(|game| game.name.as_str())
    }

    /// The names of the claims, in file order.
    pub fn claims(&self) -> impl Iterator<Item = &str> {
        self.session.spec().claims.iter().map(|claim| claim.name.as_str())
    }

    /// Fixes a convention or param from now on, as `--set name=value` does.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let assignment = Assignment { name: name.into(), value: value.into() };
        session::require_settings(from_ref(&self.session), from_ref(&assignment))
            .map_err(Error::of_mistake)?;
        stack::ensure(|| self.session.fix(&assignment, &Budget::default()))
            .map_err(|error| Error::of_request(self.session.spec(), error))
    }

    /// An outcome for each claim under each combination of its settings, in file order.
    /// A false claim is an [`Outcome`], and not an error.
    pub fn check(&self, options: &Options) -> Result<Vec<Outcome>, Error> {
        self.check_with_warnings(options).map(|(outcomes, _)| outcomes)
    }

    /// As [`Self::check`], and with the warnings that only a search shows, such as that a rule gave no move.
    pub fn check_with_warnings(
        &self,
        options: &Options,
    ) -> Result<(Vec<Outcome>, Vec<String>), Error> {
        self.ask(options, |session, budget| {
            let checked = session.check(&options.claims, &options.for_check(budget), &())?;
            let outcomes = checked.results.iter().map(|own| Outcome::new(&session.rule_file, own));
            Ok((outcomes.collect(), self.rendered(&checked.warnings)))
        })
    }

    /// The value of an expression such as `grundy(G(2, 3))`. A setting that is not fixed has its first
    /// value. An expression that is undefined, or that reaches a limit, is an error.
    pub fn evaluate(&mut self, expression: &str) -> Result<Value, Error> {
        self.evaluate_with(expression, &Options::default())
    }

    /// As [`Self::evaluate`], with another budget.
    pub fn evaluate_with(&self, expression: &str, options: &Options) -> Result<Value, Error> {
        self.ask(options, |session, budget| {
            files::require_size(expression.len())
                .map_err(|cause| Mistake::UnreadableExpression { cause })?;
            let evaluation = session.evaluate(expression, Context::quiet(budget))?;
            Ok(Value::new(session.spec(), &evaluation.value))
        })
    }

    /// A request may add texts and claims to its session, so each has a copy to itself.
    fn ask<T: Send>(
        &self,
        options: &Options,
        request: impl FnOnce(&mut Session, &Budget) -> Result<T, Unanswered> + Send,
    ) -> Result<T, Error> {
        let budget = options.budget().map_err(Error::of_mistake)?;
        let threads = stack::threads(options.jobs).map_err(|cause| {
            Error::unplaced(ErrorKind::Limit, Complaint::new(no_threads(&cause)))
        })?;
        threads.install(|| {
            let mut session = self.session.clone();
            request(&mut session, &budget).map_err(|error| Error::of_request(session.spec(), error))
        })
    }
}
