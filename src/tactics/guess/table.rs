//! The numbers that formulas are fitted to.

use super::Formula;

#[derive(Clone, Debug, Default)]
pub struct SampleTable {
    /// As expressions in the language.
    pub columns: Vec<String>,
    /// Whether the values are truths, as 1 and 0.
    pub is_of_truths: bool,
    /// Whether no two points have the same columns, so that exceptions can be named.
    pub names_points: bool,
    /// Whether the game seems to have no other positions.
    pub is_whole: bool,
    /// How many of the last columns are settings, and no part of the position.
    pub parameters: usize,
    /// Numbers from the rules, which a formula may well use.
    pub constants: Vec<i64>,
    /// The columns that stay small enough to be exponents.
    pub exponents: Vec<usize>,
    /// The columns that stand for more than a name, and so count double.
    pub compounds: Vec<usize>,
    /// Every case of at most this size is a point, in order. Some larger ones may follow.
    pub upto: u64,
    cells: Vec<i64>,
    values: Vec<i64>,
    /// How many of the last points are counterexamples from beyond `upto`.
    far: usize,
}

impl SampleTable {
    pub fn new(columns: Vec<String>, names_points: bool) -> Self {
        Self { columns, names_points, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn point(&self, index: usize) -> &[i64] {
        &self.cells[index * self.columns.len()..][..self.columns.len()]
    }

    /// The columns that describe the position.
    pub fn coordinates(&self) -> impl ExactSizeIterator<Item = Formula> + Clone + use<> {
        (0..self.columns.len() - self.parameters).map(Formula::Column)
    }

    /// One table from one for each choice of some parameters, which become its last columns.
    pub fn across(names: &[String], tables: &[(Vec<i64>, Self)]) -> Option<Self> {
        let (_, first) = tables.first()?;
        let each = || tables.iter().map(|(_, table)| table);
        let mut all = Self::new([&first.columns, names].concat(), first.names_points);
        all.is_of_truths = first.is_of_truths;
        all.parameters = names.len();
        all.upto = each().map(|table| table.upto).min()?;
        all.constants.clone_from(&first.constants);
        all.constants.retain(|constant| each().all(|table| table.constants.contains(constant)));
        for index in 0..each().map(Self::len).max()? {
            for (parameters, table) in tables.iter().filter(|(_, table)| index < table.len()) {
                all.push(&[table.point(index), parameters].concat(), table.values[index]);
            }
        }
        Some(all)
    }

    /// The values along one column, where the others are as at the first point.
    pub fn axis(&self, column: usize) -> Self {
        let mut axis = Self::new(vec![self.columns[column].clone()], true);
        axis.constants.clone_from(&self.constants);
        let is_on_it = |point: &[i64]| {
            (0..point.len()).all(|own| own == column || point[own] == self.point(0)[own])
        };
        for index in (0..self.near()).filter(|index| is_on_it(self.point(*index))) {
            axis.push(&[self.point(index)[column]], self.values[index]);
        }
        axis
    }

    pub fn values(&self) -> &[i64] {
        &self.values
    }

    pub fn push(&mut self, point: &[i64], value: i64) {
        self.cells.extend(point);
        self.values.push(value);
    }

    pub fn truncate(&mut self, points: usize) {
        self.cells.truncate(points * self.columns.len());
        self.values.truncate(points);
    }

    /// Adds a point that refuted a formula. If the first lies far out, a new case may well begin there.
    pub fn push_far(&mut self, point: &[i64], value: i64) {
        if self.far == 0 {
            let is_far_out = |size: &i64| *size > 4 * self.upto as i64;
            self.constants.splice(0..0, point.iter().copied().max().filter(is_far_out));
        }
        self.push(point, value);
        self.far += 1;
    }

    /// How many points there are before the far ones.
    pub fn near(&self) -> usize {
        self.len() - self.far
    }

    /// How many of the first points may be exceptions to a rule.
    pub fn early(&self) -> usize {
        (self.near() / 8).min(400)
    }

    pub fn misses<'a>(&'a self, formula: &'a Formula) -> impl Iterator<Item = usize> + 'a {
        self.misses_from(0, formula)
    }

    pub fn misses_from<'a>(
        &'a self,
        first: usize,
        formula: &'a Formula,
    ) -> impl Iterator<Item = usize> + 'a {
        (first..self.len())
            .filter(|index| formula.value(self.point(*index)) != Some(self.values[*index]))
    }
}
