//! Relations as input for MONA, in any numeration.

mod counting;
mod numbers;

use std::fmt::Write;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowered;
use crate::base::number::{Digits, Int};
use crate::logic::query::Query;
use crate::solvers::automata::relation::{Form, Kind, Node, Relation, Test, Track};
use crate::solvers::automata::verify;
use numbers::Numbers;

/// A formula that is valid exactly when the query has no answer, and the digits that it is in.
pub fn mona_input(query: &Query) -> Option<(String, Digits)> {
    let Lowered { relation, digits, variables } = Lowered::of(query)?;
    let mut writer = Writer::new(&digits)?;
    for (track, variable, is_exponent) in variables {
        let holds = if is_exponent { "the unit of the place " } else { "" };
        let _ =
            writeln!(writer.text, "# {} holds {holds}{}", name(track), variable.escape_default());
    }
    Some((writer.that_none_holds(&[relation])?, digits))
}

/// A formula that is valid if the predicates which stand for arithmetic in these digits are right.
pub fn mona_checks(digits: &Digits) -> Option<String> {
    let faults = [verify::faults_of_adder(), verify::faults_of_multiples(digits)].concat();
    Writer::new(digits)?.that_none_holds(&faults)
}

fn name(track: Track) -> String {
    format!("X{}", track.0)
}

fn names<'a>(tracks: impl IntoIterator<Item = &'a Track>) -> Vec<String> {
    tracks.into_iter().map(|track| name(*track)).collect()
}

/// The text with each of these tracks named by its place among them.
fn by_places(text: &str, tracks: &[Track]) -> String {
    let places: FxHashMap<_, _> = names(tracks).into_iter().zip(0..).collect();
    let words = text.chars().chunk_by(char::is_ascii_alphanumeric);
    let renamed = |word: String| places.get(&word).map_or(word, |place| format!("P{place}"));
    words.into_iter().map(|(_, word)| renamed(word.collect())).collect()
}

/// One part of a sum.
enum Addend {
    /// As arguments.
    Sets(String),
    Multiple(Int, Track),
}

struct Writer {
    numbers: Numbers,
    text: String,
    /// The predicates' numbers. Relations that read the same share one, since MONA can parse only
    /// some ten thousand.
    by_definition: FxHashMap<String, usize>,
    by_relation: FxHashMap<*const Node, usize>,
    /// The other predicates that have been defined.
    helpers: FxHashSet<String>,
    partial_sums: usize,
}

impl Writer {
    fn new(digits: &Digits) -> Option<Self> {
        let numbers = Numbers::new(digits);
        let (by_definition, by_relation, helpers) = Default::default();
        let text = numbers.prelude()?;
        Some(Self { numbers, text, by_definition, by_relation, helpers, partial_sums: 0 })
    }

    fn that_none_holds(mut self, relations: &[Relation]) -> Option<String> {
        let mut denials = Vec::new();
        for relation in relations {
            let call = self.call(relation)?;
            denials.push(format!("~{}", self.numbers.exists(&names(&relation.0.tracks), &call)));
        }
        Some(format!("{}{};\n", self.text, denials.join("\n& ")))
    }

    fn call(&mut self, relation: &Relation) -> Option<String> {
        self.call_on(relation, &names(&relation.0.shape.order))
    }

    fn call_on(&mut self, relation: &Relation, numbers: &[String]) -> Option<String> {
        Some(format!("r{}({})", self.predicate(relation)?, self.numbers.arguments(numbers)))
    }

    /// Defines a predicate for the relation, unless there is one.
    fn predicate(&mut self, relation: &Relation) -> Option<usize> {
        if let Some(known) = self.by_relation.get(&relation.address()) {
            return Some(*known);
        }
        let Node { kind, shape, .. } = &*relation.0;
        let body = crate::base::stack::ensure(|| self.body(kind))?;
        let parameters = self.numbers.parameters(&names(&shape.order));
        let mut tracks = shape.order.clone();
        if let Kind::Exists(bound, _) = kind {
            tracks.push(*bound);
        }
        let definition = by_places(&format!("({parameters}) = {body}"), &tracks);
        let next = self.by_definition.len();
        let number = *self.by_definition.entry(definition).or_insert_with_key(|definition| {
            let _ = writeln!(self.text, "pred r{next}{definition};");
            next
        });
        self.by_relation.insert(relation.address(), number);
        Some(number)
    }

    /// Defines a predicate on `A` and `B`, unless there is one.
    fn helper(&mut self, name: &str, body: impl FnOnce(&mut Self) -> Option<String>) -> Option<()> {
        if self.helpers.insert(name.into()) {
            let body = body(self)?;
            let _ = writeln!(
                self.text,
                "pred {name}({}) = {body};",
                self.numbers.parameters(&["A", "B"])
            );
        }
        Some(())
    }

    fn body(&mut self, kind: &Kind) -> Option<String> {
        let mut joined = |parts: &[Relation], symbol: &str| {
            let calls: Option<Vec<_>> = parts.iter().map(|part| self.call(part)).collect();
            calls.map(|calls| calls.join(symbol))
        };
        Some(match kind {
            Kind::Constant(truth) => truth.to_string(),
            Kind::And(parts) => joined(parts, " & ")?,
            Kind::Or(parts) => joined(parts, " | ")?,
            // Leaving out the words that are no numbers keeps the automata small.
            Kind::Not(inner) => {
                let denial = format!("~{}", self.call(inner)?);
                self.numbers.all_valid(&names(&inner.0.tracks), &denial)
            }
            Kind::Exists(track, inner) => {
                let call = self.call(inner)?;
                self.numbers.exists(&[name(*track)], &call)
            }
            Kind::Renamed(inner, new) => {
                self.call_on(inner, &names(inner.0.shape.order.iter().map(|track| &new[track])))?
            }
            Kind::Linear(form, test) => self.linear(form, *test)?,
            Kind::NextMultiple(number, result) => {
                self.helper("next_multiple", |this| this.numbers.next_multiple())?;
                format!("next_multiple({})", self.numbers.arguments(&names([number, result])))
            }
            Kind::Output(automaton, output, tracks) => {
                self.numbers.run(automaton, *output, &names(tracks))
            }
            Kind::Counting(form, test) => {
                counting::counting(form, *test, &|track| self.numbers.sets(&name(track)).remove(0))
            }
            Kind::Digits(relation, tracks) => {
                self.numbers.digit_relation(*relation, &names(tracks))
            }
        })
    }

    fn fresh(&mut self) -> String {
        self.partial_sums += 1;
        format!("S{}", self.partial_sums)
    }

    fn linear(&mut self, form: &Form, test: Test) -> Option<String> {
        self.partial_sums = 0;
        let (added, subtracted) = (self.fresh(), self.fresh());
        let relation = if test == Test::Zero { "same" } else { "at_most" };
        let body = format!(
            "{} & {} & {relation}({})",
            self.is_total(&added, &self.side(form, false))?,
            self.is_total(&subtracted, &self.side(form, true))?,
            self.numbers.arguments(&[&subtracted, &added])
        );
        Some(self.numbers.exists(&[added, subtracted], &body))
    }

    /// The parts of a form that have one sign.
    fn side(&self, form: &Form, is_negative: bool) -> Vec<Addend> {
        let mut addends = Vec::new();
        for part in form.parts.iter().filter(|part| part.factor.is_negative() == is_negative) {
            let factor = part.factor.abs();
            if self.numbers.is_binary() {
                // A set plus a number is that set shifted, so a power-of-two multiple.
                let places = (0..factor.bits()).filter(|place| factor.bit(*place));
                addends.extend(
                    places.map(|place| Addend::Sets(format!("{} + {place}", name(part.track)))),
                );
            } else if factor == Int::ONE {
                addends.push(Addend::Sets(self.numbers.arguments(&[name(part.track)])));
            } else {
                addends.push(Addend::Multiple(factor, part.track));
            }
        }
        if addends.is_empty()
            || (!form.constant.is_zero() && form.constant.is_negative() == is_negative)
        {
            let own = if form.constant.is_negative() == is_negative {
                form.constant.abs()
            } else {
                Int::ZERO
            };
            addends.push(Addend::Sets(self.numbers.literal(&own)));
        }
        addends
    }

    fn is_total(&mut self, total: &str, addends: &[Addend]) -> Option<String> {
        let sum = self.numbers.arguments(&[total]);
        Some(match addends {
            [Addend::Sets(only)] => format!("same({sum}, {only})"),
            [Addend::Multiple(factor, track)] => self.is_multiple(factor, &name(*track), total)?,
            _ => {
                let (rest, last) = addends.split_at(addends.len() - 1);
                let mut partial = Vec::new();
                let mut conditions = Vec::new();
                let mut operands = Vec::new();
                for part in [rest, last] {
                    if let [Addend::Sets(sets)] = part {
                        operands.push(sets.clone());
                    } else {
                        let own = self.fresh();
                        conditions.push(self.is_total(&own, part)?);
                        operands.push(self.numbers.arguments(&[&own]));
                        partial.push(own);
                    }
                }
                conditions.push(format!("plus({}, {sum})", operands.join(", ")));
                self.numbers.exists(&partial, &conditions.join(" & "))
            }
        })
    }

    /// By doubling and adding.
    fn is_multiple(&mut self, factor: &Int, number: &str, multiple: &str) -> Option<String> {
        let name = if *factor == Int::ONE { "same".into() } else { format!("times{factor}") };
        if *factor != Int::ONE {
            self.helper(&name, |this| {
                let (lesser, added) = match factor.bit(0) {
                    true => (factor - &Int::ONE, "A"),
                    false => (factor.shifted_right(1), "H"),
                };
                let is_lesser = this.is_multiple(&lesser, "A", "H")?;
                let adds = this.numbers.arguments(&["H", added, "B"]);
                Some(this.numbers.exists(&["H".into()], &format!("{is_lesser} & plus({adds})")))
            })?;
        }
        Some(format!("{name}({})", self.numbers.arguments(&[number, multiple])))
    }
}
