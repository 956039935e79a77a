use super::{Error, Options, Rules, Subject, Value};
use crate::base::limits::Limit;
use crate::base::meter::Meter;
use crate::language::spec::{self, Spec};
use crate::semantics::Stop;
use crate::workbench::context::Context;
use crate::workbench::study::values::USUAL_TABLE_SIZE;

/// A value for each position up to a size. Positions of numbers go in dictionary order, and those
/// with a list in order of size.
#[derive(Clone, Debug)]
pub struct Table {
    game: String,
    settings: Vec<(String, Value)>,
    upto: u64,
    is_unordered: bool,
    coordinates: Vec<Column>,
    values: Column,
}

/// One coordinate, or the value, of every position in a [`Table`].
#[derive(Clone, Debug)]
pub struct Column {
    name: String,
    cells: Cells,
}

/// A table may have millions of rows, so the usual cells are kept small.
#[derive(Clone, Debug)]
enum Cells {
    Integers(Vec<i64>),
    Truths(Vec<bool>),
    Any(Vec<Value>),
}

impl Rules {
    /// The subject's values up to [a size](Options::upto), which by default is 15.
    pub fn table(&self, subject: &Subject, options: &Options) -> Result<Table, Error> {
        let upto = options.upto.unwrap_or(USUAL_TABLE_SIZE);
        self.ask(options, |session, budget| {
            let spec = session.spec();
            let chosen = session.choose(subject.wanted(), Context::quiet(budget))?;
            let study = chosen.study(spec, budget);
            let mut coordinates: Vec<_> = study.coordinate_names().map(Column::new).collect();
            let mut values = Column::new(study.name());
            let mut meter = budget.meter(0);
            study.each_value::<Box<Stop>>(upto, &mut |_, position, value| {
                for (column, coordinate) in coordinates.iter_mut().zip(position) {
                    column.push(spec, coordinate, &mut meter)?;
                }
                // Where the program's table shows D, the language says that `P` and `N` are false.
                let value =
                    if value == spec::Value::Draw { spec::Value::Bool(false) } else { value };
                Ok(values.push(spec, &value, &mut meter)?)
            })?;
            Ok(Table {
                game: spec[chosen.game].name.clone(),
                settings: Value::of_settings(spec, &chosen.settings),
                upto,
                is_unordered: spec[chosen.game].unordered,
                coordinates,
                values,
            })
        })
    }
}

impl Table {
    /// The game's name.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The settings that the values depend on, by name.
    pub fn settings(&self) -> &[(String, Value)] {
        &self.settings
    }

    /// The greatest size of a coordinate.
    pub fn upto(&self) -> u64 {
        self.upto
    }

    /// Whether the game is `unordered`, so that each position is listed once, with its coordinates ascending.
    pub fn is_unordered(&self) -> bool {
        self.is_unordered
    }

    /// A column for each coordinate.
    pub fn coordinates(&self) -> &[Column] {
        &self.coordinates
    }

    /// The column of values.
    pub fn values(&self) -> &Column {
        &self.values
    }
}

impl Column {
    fn new(name: &str) -> Self {
        Self { name: name.into(), cells: Cells::Integers(Vec::new()) }
    }

    fn push(&mut self, spec: &Spec, value: &spec::Value, meter: &mut Meter) -> Result<(), Limit> {
        match (&mut self.cells, value) {
            (Cells::Integers(cells), spec::Value::Int(own)) if let Some(small) = own.to_i64() => {
                cells.push(small);
                meter.keep(size_of::<i64>())
            }
            (Cells::Truths(cells), spec::Value::Bool(truth)) => {
                cells.push(*truth);
                meter.keep(size_of::<bool>())
            }
            (Cells::Any(cells), _) => {
                cells.push(Value::new(spec, value));
                meter.keep(size_of::<Value>() * value.weight().max(1))
            }
            (Cells::Integers(cells), spec::Value::Bool(_)) if cells.is_empty() => {
                self.cells = Cells::Truths(Vec::new());
                self.push(spec, value, meter)
            }
            _ => {
                meter.keep(self.iter().len() * size_of::<Value>())?;
                self.cells = Cells::Any(self.iter().collect());
                self.push(spec, value, meter)
            }
        }
    }

    /// Of the coordinate, or of the valuation.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A cell for each position.
    pub fn iter(&self) -> Box<dyn ExactSizeIterator<Item = Value> + '_> {
        match &self.cells {
            Cells::Integers(cells) => {
                Box::new(cells.iter().map(|cell| Value::of_integer((*cell).into())))
            }
            Cells::Truths(cells) => Box::new(cells.iter().copied().map(Value::of_truth)),
            Cells::Any(cells) => Box::new(cells.iter().cloned()),
        }
    }

    /// The cells, if each is an integer that fits.
    pub fn as_i64s(&self) -> Option<&[i64]> {
        if let Cells::Integers(cells) = &self.cells { Some(cells) } else { None }
    }
}
