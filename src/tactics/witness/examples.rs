//! Small instances of a query, each with all the ways to make its choices.

use crate::base::number::Int;
use crate::logic::query::{Choice, Query};
use crate::logic::term::{Assignment, coding};
use crate::tactics::examiner::Examiner;

/// The most values of the binders that are tried for one choice in one example.
const MOST_TRIES: usize = 3_000;
const LONGEST_LIST: u64 = 4;

/// How instances are drawn.
pub struct Draws {
    wanted: usize,
    most: usize,
    /// Each draw has its variables below one of these.
    scales: &'static [u64],
}

impl Draws {
    pub fn for_linear(query: &Query) -> Self {
        let scales: &[u64] = match query.choices.iter().map(|choice| choice.binders.len()).max() {
            None | Some(0 | 1) => &[2, 4, 16, 32, 64, 64],
            Some(2) => &[2, 4, 12, 20],
            _ => &[2, 4, 8],
        };
        Self { wanted: 48, most: 6_000, scales }
    }

    /// A table of cases has conditions to learn too.
    pub fn for_strategy(query: &Query) -> Self {
        match query.choices.iter().map(|choice| choice.binders.len()).max() {
            _ if query.formula().has_list() => {
                Self { wanted: 110, most: 4_000, scales: &[3, 5, 9, 17] }
            }
            None | Some(0 | 1) => Self { wanted: 320, most: 12_000, scales: &[4, 9, 17, 40, 100] },
            Some(2) => Self { wanted: 240, most: 6_000, scales: &[4, 8, 13, 20] },
            _ => Self { wanted: 240, most: 6_000, scales: &[3, 5, 8] },
        }
    }

    /// The nonlinear solver seldom gives an example of its own, so there are many more to begin with.
    pub fn for_nonlinear(query: &Query) -> Self {
        let scales: &[u64] = match query.choices.iter().map(|choice| choice.binders.len()).max() {
            None | Some(0) => return Self { wanted: 24, most: 1_000, scales: &[3, 6, 13, 40] },
            Some(1) => &[3, 6, 13, 13, 40, 90],
            _ => Self::for_linear(query).scales,
        };
        Self { wanted: 300, most: 12_000, scales }
    }
}

pub struct Example {
    pub at: Assignment,
    /// For each choice, the binders' values that make it.
    pub solutions: Vec<Vec<Vec<i64>>>,
}

impl Example {
    pub fn is_stuck(&self) -> bool {
        self.solutions.iter().all(Vec::is_empty)
    }

    /// `None` if that is too much work.
    pub fn by_brute_force(query: &Query, at: &Assignment, examiner: &Examiner) -> Option<Self> {
        let solve = |choice: &Choice| {
            let mut found = Vec::new();
            extend(choice, &mut at.clone(), &mut Vec::new(), &mut found, &mut 0, examiner)
                .map(|()| found)
        };
        Some(Self {
            at: at.clone(),
            solutions: query.choices.iter().map(solve).collect::<Option<_>>()?,
        })
    }
}

fn extend(
    choice: &Choice,
    at: &mut Assignment,
    chosen: &mut Vec<i64>,
    found: &mut Vec<Vec<i64>>,
    tries: &mut usize,
    examiner: &Examiner,
) -> Option<()> {
    *tries += 1;
    let Some(binder) = choice.binders.get(chosen.len()) else {
        found.extend(examiner.truth(at, &choice.body)?.then(|| chosen.clone()));
        return Some(());
    };
    let upper =
        examiner.value(at, &binder.upper)?.to_i64().filter(|upper| *upper < MOST_TRIES as i64)?;
    for value in 0..=upper {
        at.0.insert(binder.var, value.into());
        chosen.push(value);
        extend(choice, at, chosen, found, tries, examiner).filter(|()| *tries <= MOST_TRIES)?;
        chosen.pop();
    }
    Some(())
}

/// Draws instances of mixed sizes from a fixed sequence, so that a run repeats.
pub fn sample(query: &Query, draws: &Draws, examiner: &Examiner) -> Vec<Example> {
    let mut state: u64 = 1;
    let mut draw = |below: u64| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) % below
    };
    let mut examples: Vec<Example> = Vec::new();
    let lists = query.formula().list_variables();
    for scale in draws.scales.iter().cycle().take(draws.most) {
        let mut at = Assignment::default();
        for variable in &query.variables {
            if lists.contains(&variable.var) {
                let length = 1 + draw(LONGEST_LIST);
                let mut items: Vec<Int> = (0..length).map(|_| draw(*scale).into()).collect();
                // A bag must be sorted, and a list need not be.
                if draw(2) == 0 {
                    items.sort();
                }
                at.0.insert(variable.var, coding::encode(&items));
                continue;
            }
            let upper = variable
                .upper
                .as_ref()
                .and_then(|upper| examiner.value(&at, upper))
                .as_ref()
                .and_then(Int::to_u64);
            at.0.insert(
                variable.var,
                draw(upper.map_or(*scale, |upper| upper.min(scale - 1) + 1)).into(),
            );
        }
        if examiner.truth(&at, &query.premise) == Some(true)
            && examples.iter().all(|example| example.at != at)
        {
            examples.extend(Example::by_brute_force(query, &at, examiner));
        }
        if examples.len() == draws.wanted {
            break;
        }
    }
    examples
}
