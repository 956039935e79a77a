//! A method for each request. A result comes as its JSON and its text, and beside those any values,
//! which JSON could not give exactly.

use std::path::PathBuf;

use mexcheck::{Error, Guesses, Line, Outcome, Subject};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::calling::{Options, exception, interruptibly};
use crate::values::{cells, named, object};

type Fields<'py> = Bound<'py, PyDict>;

#[pyclass(frozen, module = "mexcheck._native")]
pub struct Rules(mexcheck::Rules);

#[pymethods]
impl Rules {
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        Self::new(py, || mexcheck::Rules::load(path))
    }

    #[staticmethod]
    fn parse(py: Python<'_>, name: &str, text: &str) -> PyResult<Self> {
        Self::new(py, || mexcheck::Rules::parse(name, text))
    }

    #[staticmethod]
    fn of_code(py: Python<'_>, code: &str) -> PyResult<Self> {
        Self::new(py, || mexcheck::Rules::of_code(code))
    }

    fn with_setting(&self, py: Python<'_>, name: &str, value: &str) -> PyResult<Self> {
        Self::new(py, || {
            let mut copy = self.0.clone();
            copy.set(name, value).map(|()| copy)
        })
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    fn texts(&self) -> Vec<&str> {
        self.0.texts().collect()
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings()
    }

    fn games(&self) -> Vec<&str> {
        self.0.games().collect()
    }

    fn claims(&self) -> Vec<&str> {
        self.0.claims().collect()
    }

    fn check<'py>(
        &self,
        py: Python<'py>,
        claims: Vec<String>,
        finds_strategies: bool,
        options: &Options,
    ) -> PyResult<(Vec<Fields<'py>>, Vec<String>)> {
        let options = claims.iter().fold(options.0.clone(), |options, name| options.claim(name));
        let options = if finds_strategies { options.strategies() } else { options };
        let (outcomes, warnings) =
            interruptibly(py, &options, |options| self.0.check_with_warnings(options))?;
        let fields = |outcome: &Outcome| {
            let fields = described(py, outcome.to_json(), outcome.to_string())?;
            let case = outcome.counterexample().map(|case| named(py, case)).transpose()?;
            fields.set_item("settings", named(py, outcome.settings())?)?;
            fields.set_item("counterexample", case)?;
            Ok(fields)
        };
        Ok((outcomes.iter().map(fields).collect::<PyResult<_>>()?, warnings))
    }

    fn evaluate<'py>(
        &self,
        py: Python<'py>,
        expression: &str,
        options: &Options,
    ) -> PyResult<Bound<'py, PyAny>> {
        let evaluate = |options: &_| self.0.evaluate_with(expression, options);
        object(py, &interruptibly(py, &options.0, evaluate)?)
    }

    fn guess<'py>(
        &self,
        py: Python<'py>,
        game: Option<&str>,
        value: &str,
        options: &Options,
    ) -> PyResult<Fields<'py>> {
        let subject = subject(game, value);
        of_guesses(py, &interruptibly(py, &options.0, |options| self.0.guess(&subject, options))?)
    }

    fn repair<'py>(
        &self,
        py: Python<'py>,
        claim: &str,
        options: &Options,
    ) -> PyResult<Fields<'py>> {
        of_guesses(py, &interruptibly(py, &options.0, |options| self.0.repair(claim, options))?)
    }

    fn table<'py>(
        &self,
        py: Python<'py>,
        game: Option<&str>,
        value: &str,
        options: &Options,
    ) -> PyResult<Fields<'py>> {
        let subject = subject(game, value);
        let table = interruptibly(py, &options.0, |options| self.0.table(&subject, options))?;
        let coordinates = PyDict::new(py);
        for column in table.coordinates() {
            coordinates.set_item(column.name(), cells(py, column)?)?;
        }
        let fields = PyDict::new(py);
        fields.set_item("game", table.game())?;
        fields.set_item("value", table.values().name())?;
        fields.set_item("settings", named(py, table.settings())?)?;
        fields.set_item("upto", table.upto())?;
        fields.set_item("unordered", table.is_unordered())?;
        fields.set_item("coordinates", coordinates)?;
        fields.set_item("values", cells(py, table.values())?)?;
        Ok(fields)
    }

    /// `line` is a kind and a number, such as `("row", 2)`.
    fn period<'py>(
        &self,
        py: Python<'py>,
        game: Option<&str>,
        value: &str,
        line: Option<(String, u64)>,
        options: &Options,
    ) -> PyResult<Fields<'py>> {
        let line = match line {
            None => Line::Heaps,
            Some((kind, row)) if kind == "row" => Line::Row(row),
            Some((kind, column)) if kind == "column" => Line::Column(column),
            Some((_, offset)) => Line::Diagonal(offset),
        };
        let subject = subject(game, value);
        let period =
            interruptibly(py, &options.0, |options| self.0.period(&subject, line, options))?;
        let if_any = |value: Option<_>| value.map(|value| object(py, value)).transpose();
        let values = period.values().iter().map(|value| if_any(value.as_ref()));
        let fields = described(py, period.to_json(), period.to_string())?;
        fields.set_item("settings", named(py, period.settings())?)?;
        fields.set_item("saltus", if_any(period.saltus())?)?;
        fields.set_item("values", values.collect::<PyResult<Vec<_>>>()?)?;
        Ok(fields)
    }

    fn quotient<'py>(
        &self,
        py: Python<'py>,
        game: Option<&str>,
        options: &Options,
    ) -> PyResult<Fields<'py>> {
        let quotient = interruptibly(py, &options.0, |options| self.0.quotient(game, options))?;
        let fields = described(py, quotient.to_json(), quotient.to_string())?;
        fields.set_item("settings", named(py, quotient.settings())?)?;
        Ok(fields)
    }

    /// The SVG, the PNG and the width.
    fn plot(
        &self,
        py: Python<'_>,
        game: Option<&str>,
        value: &str,
        claim: Option<&str>,
        options: &Options,
    ) -> PyResult<(String, Vec<u8>, f64)> {
        interruptibly(py, &options.0, |options| {
            let plot = self.0.plot(&subject(game, value), claim, options)?;
            Ok((plot.to_svg(), plot.to_png(), plot.size().0))
        })
    }
}

impl Rules {
    fn new(
        py: Python<'_>,
        read: impl FnOnce() -> Result<mexcheck::Rules, Error> + Send,
    ) -> PyResult<Self> {
        py.detach(read).map(Self).map_err(|error| exception(py, &error))
    }
}

fn subject(game: Option<&str>, value: &str) -> Subject {
    game.into_iter().fold(Subject::default().value(value), Subject::game)
}

fn described(py: Python<'_>, json: String, text: String) -> PyResult<Fields<'_>> {
    let fields = PyDict::new(py);
    fields.set_item("json", json)?;
    fields.set_item("text", text)?;
    Ok(fields)
}

fn of_guesses<'py>(py: Python<'py>, guesses: &Guesses) -> PyResult<Fields<'py>> {
    described(py, guesses.to_json(), guesses.to_string())
}
