//! The examples as a table whose columns are the atoms. Where a move picks an item of a list, an example has
//! a row for each item.

use itertools::Itertools;

use super::vocabulary::{Vocabulary, indexed_list};
use crate::kernel::Aim;
use crate::logic::term::{Assignment, Op, Term, Var};
use crate::tactics::examiner::Examiner;
use crate::tactics::guess::{Formula, Points, Sample, SampleTable, Terms};
use crate::tactics::witness::examples::Example;

pub struct Row {
    pub example: usize,
    pub at: Assignment,
    /// For each choice, the values of the binders that are not left open.
    pub solutions: Vec<Vec<Vec<i64>>>,
}

pub struct Rows<'a> {
    pub aim: &'a Aim,
    pub vocabulary: &'a Vocabulary,
    pub all: Vec<Row>,
    pub table: SampleTable,
    pub sample: Sample,
    columns: Vec<Term>,
}

impl<'a> Rows<'a> {
    /// `None` if there are none or too many.
    pub fn new(
        aim: &'a Aim,
        vocabulary: &'a Vocabulary,
        examples: &[Example],
        examiner: &Examiner,
    ) -> Option<Self> {
        let mut all = Vec::new();
        for (number, example) in examples.iter().enumerate() {
            let mut at = example.at.clone();
            at.0.insert(aim.value_var, examiner.value(&at, &aim.value)?);
            let items = match &vocabulary.list {
                Some(list) => at.value(&list.length()).ok()?.to_i64()?,
                None => 1,
            };
            for index in 0..items.max(1) {
                at.0.insert(vocabulary.index, index.into());
                let of_choice = |(choice, solutions): (usize, &Vec<Vec<i64>>)| {
                    let open = open_binders(aim, choice);
                    let here = solutions.iter().filter(|own| open == 0 || own[0] == index);
                    here.map(|own| own[open..].to_vec()).collect()
                };
                let solutions = example.solutions.iter().enumerate().map(of_choice).collect();
                all.push(Row { example: number, at: at.clone(), solutions });
            }
        }
        (1..=Points::MOST).contains(&all.len()).then_some(())?;
        let column = |atom: &Term| {
            let is_defined = atom.is_defined_as_shown();
            let value = |row: &Row| {
                row.at.satisfies(&is_defined).ok()?.then(|| row.at.value(atom).ok()?.to_i64())?
            };
            Some((atom.clone(), all.iter().map(value).collect::<Option<Vec<_>>>()?))
        };
        let (columns, values): (Vec<_>, Vec<_>) =
            vocabulary.atoms.iter().filter_map(column).unzip();
        let mut table = SampleTable::new(vec![String::new(); columns.len()], false);
        table.constants.clone_from(&vocabulary.constants);
        table.exponents =
            columns.iter().positions(|own| vocabulary.exponents.contains(own)).collect();
        let is_compound = |own: &Term| {
            *own == aim.value_var.into()
                || !matches!(own.op(), Op::Var(_) | Op::Item | Op::Digit(_))
        };
        table.compounds = columns.iter().positions(is_compound).collect();
        for row in 0..all.len() {
            table.push(&values.iter().map(|column| column[row]).collect_vec(), 0);
        }
        let sample = Sample((0..all.len()).collect());
        Some(Self { aim, vocabulary, all, table, sample, columns })
    }

    pub fn terms(&self, most: usize) -> Terms<'_> {
        Terms::new(&self.table, &self.sample, &self.vocabulary.operations, most)
    }

    /// The formula as it may stand in a line for this choice. `None` if it reads an item that the move does not pick.
    pub fn term(&self, formula: &Formula, choice: usize) -> Option<Term> {
        let term = formula.term()?.at(&self.columns);
        let index = self.vocabulary.index;
        match self.open_binder(choice) {
            Some(own) => Some(term.substitute(&[(index, own.into())])),
            None => Some(term).filter(|term| !term.mentions(index)),
        }
    }

    pub fn open_binder(&self, choice: usize) -> Option<Var> {
        let binders = &self.aim.query.choices[choice].binders;
        binders[..open_binders(self.aim, choice)].first().map(|binder| binder.var)
    }

    /// All the rows of the examples that have one of these.
    pub fn whole(&self, rows: Points) -> Points {
        let examples = rows.places().map(|place| self.all[place].example).collect_vec();
        Points::such_that(&self.all, |_, row| examples.binary_search(&row.example).is_ok())
    }
}

fn open_binders(aim: &Aim, choice: usize) -> usize {
    indexed_list(&aim.query.choices[choice]).is_some().into()
}
