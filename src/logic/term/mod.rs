//! Terms over the integers, with variables that range over the naturals.
//!
//! Every term has a value everywhere. The constructors clamp an operand into its operation's
//! domain (a divisor to at least 1, say), so no back end meets a partial function. Where the
//! language calls a value undefined, the translation says so in a separate formula.
//!
//! A list is a natural too, by [`coding`].

mod applications;
mod arithmetic;
mod automaton;
pub mod callee;
pub mod coding;
mod columns;
mod construct;
mod context;
mod display;
mod evaluate;
mod formulas;
mod idioms;
mod interval;
mod lists;
mod literals;
mod monoid;
mod names;
mod operations;
mod predicate;
mod substitute;
#[cfg(test)]
mod tests;
mod tidy;
mod weight;
mod words;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use siphasher::sip128::{Hasher128, SipHasher13};

pub use applications::{PartialValue, Replacer};
pub use arithmetic::Linear;
pub use automaton::{Automaton, AutomatonState};
pub use columns::{Domain, Sort};
pub use context::Context;
pub use evaluate::{Assignment, TooCostly};
pub use idioms::run;
pub use interval::Interval;
pub use lists::sorted;
pub use literals::Bound;
pub use monoid::{Element, Monoid, Weighing};
pub use operations::Op;
pub use operations::{Folding, Predicate};
pub use words::WordTask;

use crate::base::number::Int;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Var(pub u32);

/// A variable that runs from 0 to `upper`, both included.
#[derive(Clone, Debug)]
pub struct Binder {
    pub var: Var,
    pub upper: Term,
}

impl Binder {
    pub fn map_all(binders: &[Self], mut change: impl FnMut(&Term) -> Term) -> Vec<Self> {
        binders
            .iter()
            .map(|binder| Self { var: binder.var, upper: change(&binder.upper) })
            .collect()
    }
}

/// A sequence whose last `period` listed values repeat for ever.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Periodic {
    pub values: Vec<u16>,
    pub period: usize,
}

impl Periodic {
    pub fn preperiod(&self) -> usize {
        self.values.len() - self.period
    }

    /// A balanced choice among values, the first of which has index `first`. `below` chooses between
    /// two parts by whether the index is below a number.
    pub fn by_halves<T>(
        values: &[u16],
        first: usize,
        constant: &impl Fn(u16) -> T,
        below: &impl Fn(usize, T, T) -> T,
    ) -> T {
        if values.iter().all(|value| *value == values[0]) {
            return constant(values[0]);
        }
        let (low, high) = values.split_at(values.len() / 2);
        let middle = first + low.len();
        below(
            middle,
            Self::by_halves(low, first, constant, below),
            Self::by_halves(high, middle, constant, below),
        )
    }

    pub fn at(&self, index: &Int) -> u16 {
        let past = (index - &self.preperiod().into()).mod_floor(&self.period.into());
        let wrapped = self.preperiod() + past.to_usize().unwrap_or(0);
        self.values[index.to_usize().filter(|index| *index < self.values.len()).unwrap_or(wrapped)]
    }
}

#[derive(Clone)]
pub struct Term(Arc<Node>);

struct Node {
    op: Op,
    operands: Vec<Term>,
    /// A 128-bit hash of the structure, which stands for it in comparisons.
    fingerprint: u128,
    /// Sorted.
    free: Vec<Var>,
    /// One more than the greatest variable in it, bound or free.
    next_var: u32,
    depth: usize,
    range: Interval,
    /// Whether every operand within it has the sort that its operation takes.
    is_well_sorted: bool,
    has_application: bool,
    has_list: bool,
    /// For a variable, what the user calls it. It plays no part in comparisons.
    name: Option<Arc<str>>,
}

impl Term {
    /// Makes a node as given. The public constructors clamp and simplify, and then call this.
    fn node(op: Op, operands: Vec<Self>) -> Self {
        Self::named_node(op, operands, None)
    }

    fn named_node(op: Op, operands: Vec<Self>, name: Option<Arc<str>>) -> Self {
        let mut hasher = SipHasher13::new();
        (&op, &operands).hash(&mut hasher);
        let mut free: Vec<_> = operands.iter().flat_map(Self::free).copied().collect();
        let mut next_var = operands.iter().map(Self::next_var).max().unwrap_or(0);
        if let Op::Var(var) = op {
            free = vec![var];
            next_var = var.0 + 1;
        } else if let Some(var) = op.bound_var() {
            free.retain(|other| *other != var || operands[0].mentions(var));
            next_var = next_var.max(var.0 + 1);
        }
        free.sort_unstable();
        free.dedup();
        let range = Interval::of(&op, &operands.iter().map(Self::range).collect::<Vec<_>>());
        let depth = 1 + operands.iter().map(Self::depth).max().unwrap_or(0);
        let fits = |(place, operand): (usize, &Self)| operand.has_sort(op.domain(place).sort());
        let is_well_sorted = operands.iter().enumerate().all(fits);
        let has_application = matches!(op, Op::Apply(_) | Op::Defined(_))
            || operands.iter().any(Self::has_application);
        let has_list = op.is_about_lists() || operands.iter().any(Self::has_list);
        Self(Arc::new(Node {
            op,
            operands,
            fingerprint: hasher.finish128().as_u128(),
            free,
            next_var,
            depth,
            range,
            is_well_sorted,
            has_application,
            has_list,
            name,
        }))
    }

    pub fn op(&self) -> &Op {
        &self.0.op
    }

    pub fn operands(&self) -> &[Self] {
        &self.0.operands
    }

    pub fn free(&self) -> &[Var] {
        &self.0.free
    }

    pub fn mentions(&self, var: Var) -> bool {
        self.0.free.binary_search(&var).is_ok()
    }

    pub fn next_var(&self) -> u32 {
        self.0.next_var
    }

    pub fn depth(&self) -> usize {
        self.0.depth
    }

    /// Bounds on its value, whatever naturals its variables are.
    pub fn range(&self) -> &Interval {
        &self.0.range
    }

    pub fn as_int(&self) -> Option<&Int> {
        if let Op::Int(value) = self.op() { Some(value) } else { None }
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Op::Bool(truth) = self.op() { Some(*truth) } else { None }
    }

    pub fn as_var(&self) -> Option<Var> {
        if let Op::Var(var) = self.op() { Some(*var) } else { None }
    }

    pub fn is_formula(&self) -> bool {
        self.op().sort() == Sort::Truth
    }

    /// Whether it is of this sort, and well sorted throughout.
    pub fn has_sort(&self, sort: Sort) -> bool {
        self.0.is_well_sorted && self.op().sort() == sort
    }

    pub fn has_application(&self) -> bool {
        self.0.has_application
    }

    pub fn has_list(&self) -> bool {
        self.0.has_list
    }

    /// This term and every distinct term within it.
    pub fn subterms(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        let mut seen = FxHashSet::default();
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(
                next.operands().iter().rev().filter(|operand| seen.insert(operand.0.fingerprint)),
            );
            Some(next)
        })
    }

    pub fn has_quantifier(&self) -> bool {
        self.subterms().any(|term| term.op().bound_var().is_some())
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        self.0.fingerprint == other.0.fingerprint
    }
}

impl Eq for Term {}

impl Hash for Term {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.fingerprint.hash(state);
    }
}

impl From<Var> for Term {
    fn from(var: Var) -> Self {
        Self::node(Op::Var(var), Vec::new())
    }
}

impl From<bool> for Term {
    fn from(truth: bool) -> Self {
        Self::node(Op::Bool(truth), Vec::new())
    }
}

impl Term {
    pub fn int(value: impl Into<Int>) -> Self {
        Self::node(Op::Int(value.into()), Vec::new())
    }

    pub fn ints(values: &[Int]) -> Vec<Self> {
        values.iter().cloned().map(Self::int).collect()
    }

    /// Whether the first variables have these values.
    pub fn is_at(point: &[Int]) -> Self {
        Self::all_equal(&first_vars(point.len()), &Self::ints(point))
    }

    /// 2^bits - 1.
    pub fn greatest_of_bits(bits: u64) -> Self {
        Self::int(&Int::power_of_two(bits) - &Int::ONE)
    }
}

impl std::fmt::Debug for Term {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.show(&[]))
    }
}

/// The first `count` variables, which stand for a game's coordinates or a claim's open variables.
pub fn first_vars(count: usize) -> Vec<Term> {
    (0..count as u32).map(|index| Var(index).into()).collect()
}
