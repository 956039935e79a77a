//! Terms in the language's own notation, with the user's own names.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::idioms::{self, Membership};
use super::names::distinct;
use super::{Folding, Op, Periodic, Term, Var};
use crate::base::number::Int;
use crate::language::operator::Comparison;
use crate::language::phrase::Phrase;

/// Past this many operations, the rest of a term in a message is shown as an ellipsis.
const MOST_SHOWN: usize = 133;
/// A statement with more operations than this has a `let` for each long part that it repeats.
const LONGEST_WITHOUT_NAMES: usize = 400;
const SHORTEST_NAMED: usize = 12;

type Names = [(Var, String)];

impl Term {
    /// For a message. A free variable has its name in `given`, or else its own, or else a short one. No two
    /// variables in scope together share a name.
    pub fn show(&self, given: &Names) -> String {
        Printer::new(self, given, Some(MOST_SHOWN)).phrase(self).to_string()
    }

    /// For a statement: nothing is left out, and a table is given by its values.
    pub fn show_in_full(&self, given: &Names) -> String {
        let mut printer = Printer::new(self, given, None);
        let mut text = String::new();
        for (part, number) in self.parts_worth_a_name().into_iter().zip(self.next_var()..) {
            let value = printer.phrase(part);
            let name = printer.declare(Var(number), Some("t"));
            text += &format!("let {name} = {value}; ");
            printer.named.insert(part.clone(), name);
        }
        text + &printer.phrase(self).to_string()
    }

    /// Where the language gives what is shown a value, so that no hidden clamp matters.
    pub fn is_defined_as_shown(&self) -> Self {
        let each = self.operands().iter();
        match (self.op(), self.operands()) {
            (Op::And, _) => each.rfold(true.into(), |later: Self, part| {
                part.is_defined_as_shown().and(&part.implies(&later))
            }),
            (Op::Or, _) => each.rfold(true.into(), |later: Self, part| {
                part.is_defined_as_shown().and(&part.or(&later))
            }),
            (Op::Choose, [condition, yes, no]) => condition
                .is_defined_as_shown()
                .and(&condition.choose(&yes.is_defined_as_shown(), &no.is_defined_as_shown())),
            (op, _) if op.bound_var().is_some() => true.into(),
            (op, _) => Self::all(each.enumerate().map(|(place, operand)| {
                let operand = unclamped(op, place, operand);
                let least = op.domain(place).least_defined();
                let fits = least.map_or(true.into(), |least| Self::int(least).at_most(operand));
                operand.is_defined_as_shown().and(&fits)
            })),
        }
    }

    /// How many operations it has when every part is written out.
    pub fn written_size(&self) -> usize {
        self.written_sizes()[self]
    }

    fn written_sizes(&self) -> FxHashMap<&Self, usize> {
        let mut sizes: FxHashMap<&Self, usize> = FxHashMap::default();
        for term in self.subterms().sorted_by_key(|term| term.depth()) {
            let size = term.operands().iter().map(|own| sizes[own]).fold(1, usize::saturating_add);
            sizes.insert(term, size);
        }
        sizes
    }

    /// Each comes after its own parts.
    fn parts_worth_a_name(&self) -> Vec<&Self> {
        let sizes = self.written_sizes();
        if sizes[self] <= LONGEST_WITHOUT_NAMES {
            return Vec::new();
        }
        let bound = self.subterms().filter_map(|term| term.op().bound_var()).collect_vec();
        let repeated = self.subterms().flat_map(Self::operands).duplicates();
        let is_worth_it = |part: &&Self| {
            sizes[part] >= SHORTEST_NAMED && !bound.iter().any(|var| part.mentions(*var))
        };
        repeated.filter(is_worth_it).sorted_by_key(|part| part.depth()).collect()
    }
}

struct Printer<'a> {
    whole: &'a Term,
    given: &'a Names,
    /// The innermost last.
    in_scope: Vec<(Var, String)>,
    named: FxHashMap<Term, Phrase>,
    /// How many more operations may be shown, if there is a limit.
    room: Option<usize>,
}

impl<'a> Printer<'a> {
    fn new(whole: &'a Term, given: &'a Names, room: Option<usize>) -> Self {
        let mut printer =
            Self { whole, given, in_scope: Vec::new(), named: FxHashMap::default(), room };
        let listed = given.iter().map(|(var, name)| (*var, Some(name.as_str())));
        let own = whole.free().iter().map(|var| (*var, whole.name_of(*var)));
        for (var, name) in listed.filter(|(var, _)| whole.mentions(*var)).chain(own) {
            if printer.name(var).is_none() {
                printer.declare(var, name);
            }
        }
        printer
    }

    fn name(&self, var: Var) -> Option<Phrase> {
        self.in_scope.iter().rfind(|(own, _)| *own == var).map(|(_, name)| Phrase::atom(name))
    }

    fn declare(&mut self, var: Var, name: Option<&str>) -> Phrase {
        let has = |names: &Names, name: &str| names.iter().any(|(_, own)| own == name);
        let name = match name {
            Some(name) => distinct(name, |name| has(&self.in_scope, name)),
            None => {
                self.whole.unused_name(|name| has(&self.in_scope, name) || has(self.given, name))
            }
        };
        self.in_scope.push((var, name.clone()));
        Phrase::atom(name)
    }

    fn phrase(&mut self, term: &Term) -> Phrase {
        match &mut self.room {
            Some(0) => return Phrase::atom("…"),
            Some(room) => *room -= 1,
            None => {}
        }
        let known = self.named.get(term).cloned();
        crate::base::stack::ensure(|| {
            known.or_else(|| self.idiom(term)).unwrap_or_else(|| self.as_it_stands(term))
        })
    }

    fn phrases<'t>(&mut self, terms: impl IntoIterator<Item = &'t Term>) -> Vec<Phrase> {
        terms.into_iter().map(|term| self.phrase(term)).collect()
    }

    fn as_it_stands(&mut self, term: &Term) -> Phrase {
        let op = term.op();
        let operands = match (op, term.operands()) {
            (Op::Var(var), _) => Vec::from_iter(self.name(*var)),
            (_, [upper, bodies @ ..]) if let Some(var) = op.bound_var() => {
                let upper = self.phrase(upper);
                let name = self.declare(var, bodies.iter().find_map(|body| body.name_of(var)));
                let operands = [vec![name, upper], self.phrases(bodies)].concat();
                self.in_scope.pop();
                operands
            }
            (_, operands) => self.phrases(
                operands.iter().enumerate().map(|(place, operand)| unclamped(op, place, operand)),
            ),
        };
        op.spelt(&operands)
    }

    fn idiom(&mut self, term: &Term) -> Option<Phrase> {
        if let Some((left, comparison, right)) = idioms::comparison(term) {
            return Some(self.phrase(&left).compared(comparison, &self.phrase(&right)));
        }
        Some(match (term.op(), term.operands()) {
            (Op::Max, [a, b]) if *b == -a => Phrase::call("abs", &[self.phrase(a)]),
            (op @ (Op::Min | Op::Max), _) => op.spelt(&self.phrases(idioms::run(op, term))),
            (Op::Product, [a, b]) if a == b => self.phrase(a).power(&Phrase::number(&2.into())),
            (Op::Choose, [truth, ..]) if is_indicator(term) => {
                Phrase::call("int", &[self.phrase(truth)])
            }
            (Op::Lookup(table), [index]) if self.room.is_none() => self.lookup(table, index),
            (Op::Or, parts) => {
                let listed = idioms::membership(parts)?;
                let first = self.among(&listed, Comparison::In);
                Phrase::any_of(first, self.phrases(&listed.others))
            }
            (Op::And, parts) => {
                let listed = idioms::membership(&parts.iter().map(negated_point).collect_vec())?;
                let first = self.among(&listed, Comparison::NotIn);
                let is_other = |part: &&Term| listed.others.contains(&negated_point(part));
                Phrase::all_of(first, self.phrases(parts.iter().filter(is_other)))
            }
            (Op::Gather(_), _) => {
                Phrase::call("replace", &self.phrases(&idioms::replacement(term)?))
            }
            (Op::Fold(folding, _), _) => self.over_items(term, |body| match body.operands() {
                [truth, ..] if *folding == Folding::Sum && is_indicator(body) => {
                    ("count", truth.clone())
                }
                _ => (folding.name(), body.clone()),
            })?,
            (Op::Exists(_), _) => self.over_items(term, |body| ("any", body.clone()))?,
            (Op::Not, [some]) if matches!(some.op(), Op::Exists(_)) => {
                self.over_items(some, |body| ("all", body.not()))?
            }
            _ => return None,
        })
    }

    fn among(&mut self, listed: &Membership, membership: Comparison) -> Phrase {
        let tuple = |row: &Vec<Int>| Phrase::tuple(&row.iter().map(Phrase::readable).collect_vec());
        let rows = Phrase::list(listed.rows.iter().map(tuple));
        Phrase::tuple(&self.phrases(&listed.keys)).compared(membership, &rows)
    }

    /// `fold` gives the name of the fold and what it takes of each item.
    fn over_items(
        &mut self,
        term: &Term,
        fold: impl Fn(&Term) -> (&'static str, Term),
    ) -> Option<Phrase> {
        let in_use = self.in_scope.iter().map(|(var, _)| var.0 + 1);
        let item = Var(in_use.fold(self.whole.next_var(), u32::max));
        let (list, body) = idioms::over_items(term, item)?;
        let list = self.phrase(list);
        let (fold, body) = fold(&body);
        if body == item.into() {
            return Some(Phrase::call(fold, &[list]));
        }
        let name = self.declare(item, None);
        let body = self.phrase(&body);
        self.in_scope.pop();
        Some(body.folded_over(fold, &name, &list))
    }

    fn lookup(&mut self, table: &Periodic, index: &Term) -> Phrase {
        let index = index.unclamped(&Int::ZERO);
        let listed = |values: &[u16]| Phrase::list(values.iter().map(Phrase::atom));
        let (early, repeating) = table.values.split_at(table.preperiod());
        let start = Term::int(early.len());
        let place = (index - &start).remainder(&Term::int(table.period));
        let late = listed(repeating).index(&self.phrase(&place));
        if early.is_empty() {
            return late;
        }
        let early = listed(early).index(&self.phrase(index));
        self.phrase(&index.less_than(&start)).choose(&early, &late)
    }
}

fn is_indicator(term: &Term) -> bool {
    *term.op() == Op::Choose && *term == term.operands()[0].indicator()
}

/// A conjunct such as `x != 0 or y != 1`, as the point that it rules out.
fn negated_point(conjunct: &Term) -> Term {
    match conjunct.op() {
        Op::Or => Term::all(conjunct.operands().iter().map(Term::not)),
        _ => conjunct.not(),
    }
}

/// The language requires an operand to be in its domain, so the clamp that puts it there is not shown.
fn unclamped<'a>(op: &Op, place: usize, operand: &'a Term) -> &'a Term {
    op.domain(place).least().map_or(operand, |least| operand.unclamped(&least.into()))
}
