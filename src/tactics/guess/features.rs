//! What a guessed formula may ask of a list. Each feature is a column of the table.

use super::Formula;
use super::spelling::unused_name;
use crate::language::phrase::Phrase;
use crate::language::spec::{CoordinateKind, Value};
use crate::logic::term::{Folding, Term, Var, first_vars};
use crate::semantics::cases::Axis;

/// Totals a weight of each item.
type Total<'a> = &'a dyn Fn(Folding, &dyn Fn(Term) -> Term) -> Term;

struct Feature {
    /// With `_` for the list's name and `#` for an item's.
    text: &'static str,
    value: fn(&[i64]) -> i64,
    term: fn(Total) -> Term,
}

const FEATURES: [Feature; 7] = [
    Feature {
        text: "nimsum(_)",
        value: |items| items.iter().fold(0, |sum, item| sum ^ item),
        term: |total| total(Folding::Xor, &|item| item),
    },
    Feature {
        text: "sum(_)",
        value: |items| items.iter().sum(),
        term: |total| total(Folding::Sum, &|item| item),
    },
    Feature {
        text: "len(_)",
        value: |items| items.len() as i64,
        term: |total| total(Folding::Sum, &|_| Term::int(1)),
    },
    Feature {
        text: "max([0] ++ _)",
        value: |items| items.iter().copied().max().unwrap_or(0),
        term: |total| total(Folding::Max, &|item| item),
    },
    Feature {
        text: "count(odd(#) for # in _)",
        value: |items| items.iter().filter(|item| *item % 2 == 1).count() as i64,
        term: |total| total(Folding::Sum, &|item| item.remainder(&Term::int(2))),
    },
    Feature {
        text: "count(# == 1 for # in _)",
        value: |items| items.iter().filter(|item| **item == 1).count() as i64,
        term: |total| total(Folding::Sum, &|item| item.equals(&Term::int(1)).indicator()),
    },
    Feature {
        text: "count(# == max(_) for # in _)",
        value: |items| items.iter().filter(|item| Some(*item) == items.iter().max()).count() as i64,
        term: |total| {
            total(Folding::Sum, &|item| {
                item.equals(&total(Folding::Max, &|other| other)).indicator()
            })
        },
    },
];

/// A feature that only `guess` tries: a total over the items, or over those at some indices.
#[derive(Clone, Debug)]
pub enum Further {
    Least,
    /// Of the items whose index has this parity.
    Alternate(usize),
    /// Of a formula in one item.
    Total(Folding, Formula),
}

impl Further {
    fn text(&self, list: &str, item: &str) -> String {
        match self {
            Self::Least => format!("(if len({list}) == 0 then 0 else min({list}))"),
            Self::Alternate(parity) => {
                let test = ["even", "odd"][*parity];
                format!("nimsum({list}[{item}] for {item} in indices({list}) if {test}({item}))")
            }
            Self::Total(folding, each) => {
                let each = each.phrase(&[item.into()]);
                each.folded_over(folding.name(), &Phrase::atom(item), &Phrase::atom(list))
                    .to_string()
            }
        }
    }

    fn value(&self, items: &[i64]) -> Option<i64> {
        match self {
            Self::Least => Some(items.iter().copied().min().unwrap_or(0)),
            Self::Alternate(parity) => {
                Some(items.iter().skip(*parity).step_by(2).fold(0, |a, b| a ^ b))
            }
            Self::Total(folding, each) => items.iter().try_fold(0i64, |total, item| {
                let value = each.value(&[*item]).filter(|value| *value >= 0)?;
                if *folding == Folding::Xor {
                    Some(total ^ value)
                } else {
                    total.checked_add(value)
                }
            }),
        }
    }
}

/// How a case becomes the columns of a table. Every list has the usual features, and then these.
#[derive(Clone, Debug, Default)]
pub struct Features(pub Vec<Further>);

impl Features {
    /// `alone` is the formula of a list of one item, if there is one.
    pub fn for_guess(is_ordered: bool, alone: Option<Formula>) -> Self {
        let alternate = [0, 1].map(Further::Alternate).into_iter().filter(|_| is_ordered);
        let is_new = |own: &Formula| !matches!(own, Formula::Column(_) | Formula::Number(_));
        let totals = alone.filter(is_new).into_iter().flat_map(|each| {
            [Folding::Xor, Folding::Sum].map(|folding| Further::Total(folding, each.clone()))
        });
        Self(totals.chain(alternate).chain([Further::Least]).collect())
    }

    /// `None` if a number does not fit.
    pub fn point(&self, case: &[Value]) -> Option<Vec<i64>> {
        let mut point = Vec::new();
        for variable in case {
            if let Value::Int(number) = variable {
                point.push(number.to_i64()?);
                continue;
            }
            let items = variable.items().iter().map(|item| item.int().to_i64());
            let items = items.collect::<Option<Vec<_>>>()?;
            point.extend(FEATURES.iter().map(|feature| (feature.value)(&items)));
            for further in &self.0 {
                point.push(further.value(&items)?);
            }
        }
        Some(point)
    }

    pub fn columns(&self, axes: &[Axis], names: &[String]) -> Vec<String> {
        let item = unused_name("h", names);
        let of = |(axis, name): (&Axis, &String)| {
            let usual = FEATURES.iter().map(|own| own.text.replace('_', name).replace('#', &item));
            match axis.kind {
                CoordinateKind::Number => vec![name.clone()],
                _ => usual.chain(self.0.iter().map(|own| own.text(name, &item))).collect(),
            }
        };
        axes.iter().zip(names).flat_map(of).collect()
    }
}

/// Of the usual features, over the first variables.
pub fn column_terms(axes: &[Axis]) -> Vec<Term> {
    let index = Var(axes.len() as u32);
    let of = |(axis, variable): (&Axis, Term)| {
        let total = |folding, weight: &dyn Fn(Term) -> Term| {
            Term::fold(folding, &variable.indexed_by(index), &weight(variable.item(&index.into())))
        };
        match axis.kind {
            CoordinateKind::Number => vec![variable.clone()],
            _ => FEATURES.iter().map(|feature| (feature.term)(&total)).collect(),
        }
    };
    axes.iter().zip(first_vars(axes.len())).flat_map(of).collect()
}
