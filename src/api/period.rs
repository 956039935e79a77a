use std::fmt;

use super::{Error, Options, Rules, Subject, Value, Verdict};
use crate::report::{json, period as report, text};
use crate::workbench::context::Context;
use crate::workbench::look::Studied;
use crate::workbench::study::Study;
use crate::workbench::study::period::{self, Found};

/// The positions whose values make a sequence, for n = 0, 1, 2, ...
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Line {
    /// The heaps of a game on one number.
    Heaps,
    /// (this, n)
    Row(u64),
    /// (n, this)
    Column(u64),
    /// (n, n + this)
    Diagonal(u64),
}

/// How a sequence of values repeats. It displays as the program prints it.
#[derive(Clone, Debug)]
pub struct Period {
    verdict: Verdict,
    settings: Vec<(String, Value)>,
    preperiod: Option<usize>,
    saltus: Option<Value>,
    /// From n = 0 to the end of the first period.
    values: Vec<Option<Value>>,
    exceptions: Vec<usize>,
    text: String,
    json: String,
}

impl Rules {
    /// The least period of the subject along a line, with the values worked out as far as
    /// [a size](Options::upto) if need be. Finding none is no error.
    pub fn period(
        &self,
        subject: &Subject,
        line: Line,
        options: &Options,
    ) -> Result<Period, Error> {
        let line = match line {
            Line::Heaps => period::Line::Heaps,
            Line::Row(row) => period::Line::Row(row),
            Line::Column(column) => period::Line::Column(column),
            Line::Diagonal(offset) => period::Line::Diagonal(offset),
        };
        self.ask(options, |session, budget| {
            let Studied { chosen, found } =
                session.period(subject.wanted(), line, options.upto, Context::quiet(budget))?;
            Ok(Period::new(chosen.study(session.spec(), budget), line, &found))
        })
    }
}

impl Period {
    fn new(study: Study, line: period::Line, found: &Found) -> Self {
        let (verdict, period) = match found {
            Found::Proved { period, .. } => (Verdict::Proved, Some(period)),
            Found::Seen { period: Some(period), upto, .. } => {
                (Verdict::Checked { upto: *upto }, Some(period))
            }
            Found::Seen { period: None, .. } => (Verdict::Unknown, None),
        };
        let values = period.iter().flat_map(|own| &own.values);
        let exceptions = period.iter().flat_map(|own| own.exceptions());
        Self {
            verdict,
            settings: Value::of_settings(study.spec, study.settings),
            preperiod: period.map(|own| own.preperiod),
            saltus: period.map(|own| Value::of_integer(own.saltus.clone())),
            values: values.map(|own| Some(Value::new(study.spec, own.as_ref()?))).collect(),
            exceptions: exceptions.map(|(heap, ..)| heap).collect(),
            text: text::plain(&report::text(study, line, found)).trim_end().into(),
            json: json::on_one_line(&report::json(study, found)),
        }
    }

    /// Proved; checked up to a size; or unknown, if no period shows.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The settings that the values depend on, by name.
    pub fn settings(&self) -> &[(String, Value)] {
        &self.settings
    }

    /// The least period.
    pub fn period(&self) -> Option<usize> {
        Some(self.values.len() - self.preperiod?)
    }

    /// The least n from which it holds.
    pub fn preperiod(&self) -> Option<usize> {
        self.preperiod
    }

    /// What each period adds to the values.
    pub fn saltus(&self) -> Option<&Value> {
        self.saltus.as_ref()
    }

    /// From n = 0 to the end of the first period. `None` is no position.
    pub fn values(&self) -> &[Option<Value>] {
        &self.values
    }

    /// Each n before the preperiod whose value is not what the period would give.
    pub fn exceptions(&self) -> &[usize] {
        &self.exceptions
    }

    /// One of the `results` that `period --json` prints.
    pub fn to_json(&self) -> String {
        self.json.clone()
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
