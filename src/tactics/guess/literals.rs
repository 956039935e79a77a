//! The comparisons that conditions are made of, each with the points where it holds.

use rustc_hash::FxHashSet;

use super::sample::{Points, Sample};
use super::terms::Terms;
use super::{Formula, SampleTable};
use crate::language::operator::Comparison;
use crate::tactics::enumeration::UNDEFINED;

/// What it adds to a comparison to say where it is defined.
const GUARD_SIZE: usize = 4;

#[derive(Clone, Copy)]
enum Sides {
    Terms(usize, usize),
    Constant(usize, i64),
    Given(usize),
}

#[derive(Clone, Copy)]
pub struct Literal {
    pub holds: Points,
    pub size: usize,
    sides: Sides,
    comparison: Comparison,
    /// Its truth where a side is undefined.
    otherwise: bool,
}

pub struct Literals<'a> {
    /// The simplest first, and no two alike on the sample.
    pub all: Vec<Literal>,
    /// Each of the bank's terms.
    formulas: Vec<Formula>,
    table: &'a SampleTable,
    sample: &'a Sample,
    given: &'a [Formula],
}

impl<'a> Literals<'a> {
    /// Compares the terms with constants and each other, up to about `most` literals, and adds the `given` equations.
    pub fn new(
        table: &'a SampleTable,
        sample: &'a Sample,
        terms: &Terms,
        given: &'a [Formula],
        most: usize,
    ) -> Self {
        let bank = &terms.bank;
        let formulas = (0..bank.len()).map(|index| terms.formula(index)).collect();
        let mut literals = Self { all: Vec::new(), formulas, table, sample, given };
        let mut seen = FxHashSet::from_iter([Points::default(), sample.all()]);
        let mut constants: Vec<i64> = (0..=8)
            .chain(table.constants.iter().flat_map(|constant| [*constant, constant + 1]))
            .collect();
        constants.sort_unstable();
        constants.dedup();
        let mut comparisons = 0;
        'sizes: for size in 2..=12 {
            let of_constant = |constant: &i64| if *constant > 2 { 2 } else { 1 };
            let with_constants = constants
                .iter()
                .filter(|constant| of_constant(constant) < size)
                .flat_map(|constant| {
                    bank.of_size(size - of_constant(constant))
                        .map(|a| Sides::Constant(a, *constant))
                });
            let pairs = (1..=size / 2).flat_map(|left| {
                bank.of_size(left).flat_map(move |a| {
                    bank.of_size(size - left)
                        .filter(move |b| a < *b)
                        .map(move |b| Sides::Terms(a, b))
                })
            });
            for sides in with_constants.chain(pairs) {
                comparisons += 1;
                if literals.all.len() >= most || comparisons > 2 * most {
                    break 'sizes;
                }
                match sides {
                    Sides::Terms(a, b) => literals.add(
                        sides,
                        size + 1,
                        bank.values(a),
                        |place| bank.values(b)[place],
                        &mut seen,
                    ),
                    Sides::Constant(a, constant) => {
                        literals.add(sides, size + 1, bank.values(a), |_| constant, &mut seen)
                    }
                    Sides::Given(_) => {}
                }
            }
        }
        for (index, equation) in given.iter().enumerate() {
            let [a, b] = [0, 1].map(|side| {
                Vec::from_iter(sample.0.iter().map(|point| {
                    equation.parts()[side].value(table.point(*point)).unwrap_or(UNDEFINED)
                }))
            });
            literals.add(Sides::Given(index), equation.size(), &a, |place| b[place], &mut seen);
        }
        literals.all.sort_by_key(|literal| literal.size);
        literals
    }

    fn add(
        &mut self,
        sides: Sides,
        size: usize,
        left: &[i64],
        right: impl Fn(usize) -> i64,
        seen: &mut FxHashSet<Points>,
    ) {
        let undefined =
            Points::such_that(left, |place, a| *a == UNDEFINED || right(place) == UNDEFINED);
        let equal = Points::such_that(left, |place, a| *a == right(place)) - undefined;
        let less = Points::such_that(left, |place, a| *a < right(place)) - undefined;
        let greater = self.sample.all() - undefined - equal - less;
        use Comparison::*;
        for (comparison, holds) in [
            (Equal, equal),
            (NotEqual, less | greater),
            (AtMost, less | equal),
            (AtLeast, greater | equal),
            (Less, less),
            (Greater, greater),
        ] {
            let size = size + if undefined.is_empty() { 0 } else { GUARD_SIZE };
            for (otherwise, holds) in [(false, holds), (true, holds | undefined)] {
                if seen.insert(holds) {
                    let size = size + self.puzzles(sides, comparison);
                    self.all.push(Literal { holds, size, sides, comparison, otherwise });
                }
            }
        }
    }

    /// The bank counts only symbols.
    fn puzzles(&self, sides: Sides, comparison: Comparison) -> usize {
        match sides {
            Sides::Terms(a, b) => {
                let (a, b) = (&self.formulas[a], &self.formulas[b]);
                let is_equation = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
                let own = if is_equation { a.puzzles_of_equation(b) } else { 0 };
                own + a.all_puzzles() + b.all_puzzles()
            }
            Sides::Constant(a, _) => self.formulas[a].all_puzzles(),
            Sides::Given(_) => 0,
        }
    }

    pub fn formula(&self, literal: &Literal) -> Formula {
        let (a, b) = match literal.sides {
            Sides::Terms(a, b) => (self.formulas[a].clone(), self.formulas[b].clone()),
            Sides::Constant(a, constant) => (self.formulas[a].clone(), Formula::Number(constant)),
            Sides::Given(index) => {
                (self.given[index].parts()[0].clone(), self.given[index].parts()[1].clone())
            }
        };
        let comparison = a.compare(literal.comparison, b);
        let mut guards = Vec::new();
        self.add_guards(&comparison, &mut guards);
        match literal.otherwise {
            true => Formula::any(guards.into_iter().map(Formula::negated).chain([comparison])),
            false => Formula::all(guards.into_iter().chain([comparison])),
        }
    }

    pub fn where_true(&self, condition: &Formula) -> Points {
        Points::such_that(&self.sample.0, |_, index| {
            condition.value(self.table.point(*index)) == Some(1)
        })
    }

    /// The conditions for being defined that some point of the sample fails, innermost first.
    fn add_guards(&self, formula: &Formula, guards: &mut Vec<Formula>) {
        formula.parts().iter().for_each(|part| self.add_guards(part, guards));
        let Formula::Applied(operation, operands) = formula else { return };
        for (operand, domain) in operands.iter().zip(operation.domains()) {
            let lowest = self
                .sample
                .0
                .iter()
                .filter_map(|index| operand.value(self.table.point(*index)))
                .min();
            let guard = match lowest.zip(domain.least_defined()) {
                Some((0, 1)) => operand.clone().compare(Comparison::NotEqual, Formula::Number(0)),
                Some((lowest, least)) if lowest < least => {
                    operand.clone().compare(Comparison::AtLeast, Formula::Number(least))
                }
                _ => continue,
            };
            if !guards.contains(&guard) {
                guards.push(guard);
            }
        }
    }
}
