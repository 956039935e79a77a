use std::fmt;
use std::sync::Arc;

use super::{Error, Options, Rules, Value};
use crate::report::{json, quotient as report, schema, text};
use crate::workbench::context::Context;
use crate::workbench::quotient::Scope;

/// A misère quotient, verified for every sum of the positions that it covers. Each element is written
/// as a product of generators, such as `ab^2`. It displays as the program prints it.
#[derive(Clone, Debug)]
pub struct Quotient {
    found: Arc<schema::Quotient>,
    settings: Vec<(String, Value)>,
    text: String,
}

impl Rules {
    /// The quotient of a game's positions up to [a size](Options::upto), or else of as many as the budget
    /// allows. The game may be left out if there is only one.
    pub fn quotient(&self, game: Option<&str>, options: &Options) -> Result<Quotient, Error> {
        self.ask(options, |session, budget| {
            let found =
                session.quotient(game, Scope::Sizes(options.upto), Context::quiet(budget))?;
            let spec = session.spec();
            Ok(Quotient {
                found: Arc::new(report::json(spec, &found)),
                settings: Value::of_settings(spec, &found.quotient.settings),
                text: text::plain(&report::text(spec, &found)).trim_end().into(),
            })
        })
    }
}

impl Quotient {
    /// The settings that the game depends on, by name.
    pub fn settings(&self) -> &[(String, Value)] {
        &self.settings
    }

    /// The number of elements.
    pub fn order(&self) -> usize {
        self.found.order
    }

    /// Whether a limit made it cover less than was asked for.
    pub fn is_cut_short(&self) -> bool {
        self.found.obstacle.is_some()
    }

    /// Whether it covers heaps of every size.
    pub fn covers_all_heaps(&self) -> bool {
        self.found.all_heaps
    }

    /// The size up to which the positions were taken.
    pub fn upto(&self) -> Option<u64> {
        self.found.upto
    }

    /// The preperiod and the period of the heaps' elements, if they are proved to repeat.
    pub fn repetition(&self) -> Option<(usize, usize)> {
        self.found.preperiod.zip(self.found.period)
    }

    /// Their names.
    pub fn generators(&self) -> &[String] {
        &self.found.generators
    }

    /// Pairs of equal products, from which all other equations follow.
    pub fn relations(&self) -> &[[String; 2]] {
        &self.found.relations
    }

    /// The elements of the misère P-positions.
    pub fn p_portion(&self) -> &[String] {
        &self.found.p_portion
    }

    /// Positions as they are written, each with its element.
    pub fn elements(&self) -> impl Iterator<Item = (&str, &str)> {
        self.found.heaps.iter().map(|part| (&*part.position, &*part.element))
    }

    /// One of the `results` that `quotient --json` prints.
    pub fn to_json(&self) -> String {
        json::on_one_line(&*self.found)
    }
}

impl fmt::Display for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
