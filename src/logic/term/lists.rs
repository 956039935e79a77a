//! Constructors of terms about lists. They simplify very little, so that a loop over a list keeps
//! the form `for k in 0..len(list) - 1` whatever is put in the list's place.

use itertools::Itertools;

use super::{Binder, Folding, Op, Term, Var};
use crate::base::number::Int;
use crate::language::spec::CoordinateKind;

/// A list that is never longer than this is taken one length at a time.
const LONGEST_WRITTEN_OUT: usize = 10;

impl Folding {
    pub fn join(self, a: &Term, b: &Term) -> Term {
        match self {
            Self::Sum => a + b,
            Self::Xor => Term::binary(Op::Xor, a, b),
            Self::Max => a.max(b),
            Self::LeastPositive => a.is_zero().choose(b, &b.is_zero().choose(a, &a.min(b))),
        }
    }

    pub fn total(self, items: impl IntoIterator<Item = Term>) -> Term {
        items.into_iter().fold(Term::int(0), |total, item| self.join(&total, &self.clamped(&item)))
    }

    fn clamped(self, item: &Term) -> Term {
        if self == Self::Sum { item.clone() } else { item.max(&Term::int(0)) }
    }

    pub(super) fn join_numbers(self, total: Int, item: Int) -> Int {
        match self {
            Self::Sum => &total + &item,
            _ if !item.is_positive() => total,
            Self::Xor => &total ^ &item,
            Self::LeastPositive if total.is_positive() => total.min(item),
            Self::Max | Self::LeastPositive => total.max(item),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Sum => "sum",
            Self::Xor => "nimsum",
            Self::Max => "max",
            Self::LeastPositive => "least_positive",
        }
    }
}

impl Op {
    /// Whether its value is the code of a list.
    pub fn gives_list(&self) -> bool {
        matches!(self, Self::List | Self::Join | Self::Arranged(_) | Self::Gather(_))
    }

    pub fn is_about_lists(&self) -> bool {
        self.gives_list()
            || matches!(
                self,
                Self::Length | Self::Item | Self::IsArranged(_) | Self::Fold(..) | Self::Weight(_)
            )
    }
}

impl Term {
    pub fn list(items: Vec<Self>) -> Self {
        Self::of(Op::List, items)
    }

    pub fn length(&self) -> Self {
        Self::unary(Op::Length, self)
    }

    pub fn item(&self, index: &Self) -> Self {
        Self::binary(Op::Item, self, index)
    }

    /// A variable that runs over the list's indices.
    pub fn indexed_by(&self, var: Var) -> Binder {
        Binder { var, upper: self.length().plus(-1) }
    }

    /// For a bound `len(list) - 1 - short`, the list and how far short it stops.
    pub fn as_last_index(&self) -> Option<(&Self, Int)> {
        let (Op::Sum(factors, constant), [length]) = (self.op(), self.operands()) else {
            return None;
        };
        let fits = factors[0] == Int::ONE && *length.op() == Op::Length && constant.is_negative();
        fits.then(|| (&length.operands()[0], -&(constant + &Int::ONE)))
    }

    /// The free variables that stand where a list does.
    pub fn list_variables(&self) -> Vec<Var> {
        let mut pending: Vec<&Self> = self
            .subterms()
            .flat_map(|term| match term.op() {
                Op::Join => term.operands(),
                Op::Length | Op::Item | Op::Arranged(_) | Op::IsArranged(_) | Op::Weight(_) => {
                    &term.operands()[..1]
                }
                _ => &[],
            })
            .collect();
        let mut lists = Vec::new();
        while let Some(list) = pending.pop() {
            lists.extend(list.as_var().filter(|var| self.mentions(*var)));
            pending.extend(list.operands().iter().skip(1).filter(|_| *list.op() == Op::Choose));
        }
        lists.into_iter().sorted().dedup().collect()
    }

    /// Whether two lists are equal.
    pub fn has_items_of(&self, other: &Self) -> Self {
        if *self.op() == Op::List && *other.op() != Op::List {
            return other.has_items_of(self);
        }
        let agree_at = |index: Self| self.item(&index).equals(&other.item(&index));
        let agree = if *other.op() == Op::List {
            Self::all((0..other.operands().len()).map(Self::int).map(agree_at))
        } else {
            let var = Var(self.next_var().max(other.next_var()));
            Self::for_all(&[self.indexed_by(var)], &agree_at(var.into()))
        };
        self.length().equals(&other.length()).and(&agree)
    }

    /// The only lengths that a list can have where this formula holds, if it plainly allows just short ones.
    pub fn lengths_allowed(&self, list: &Self) -> Option<Vec<usize>> {
        let rules_out = |length: Self| {
            self.rewritten(&[(list.length(), length)].into_iter().collect()).as_bool()
                == Some(false)
        };
        let longer =
            Self::from(Var(self.next_var().max(list.next_var()))).plus(LONGEST_WRITTEN_OUT + 1);
        let allowed = (0..=LONGEST_WRITTEN_OUT).filter(|length| !rules_out(Self::int(*length)));
        rules_out(longer).then(|| allowed.collect())
    }

    /// As a coordinate of this kind stores it.
    pub fn arranged(&self, kind: CoordinateKind) -> Self {
        let is_done = !kind.is_sorted() || *self.op() == Op::Arranged(kind);
        if is_done { self.clone() } else { Self::node(Op::Arranged(kind), vec![self.clone()]) }
    }

    pub fn is_arranged(&self, kind: CoordinateKind) -> Self {
        match self.arranged(kind) == *self {
            true => true.into(),
            false => Self::node(Op::IsArranged(kind), vec![self.clone()]),
        }
    }

    pub fn fold(folding: Folding, binder: &Binder, item: &Self) -> Self {
        match item.as_int() {
            Some(Int::Small(0)) => item.clone(),
            Some(each) if folding == Folding::Sum => {
                binder.upper.plus(1).max(&Self::int(0)).scaled(each)
            }
            _ => {
                let operands = vec![binder.upper.clone(), folding.clamped(item)];
                Self::node(Op::Fold(folding, binder.var), operands)
            }
        }
    }

    pub fn fold_all(folding: Folding, binders: &[Binder], item: Self) -> Self {
        binders.iter().rfold(item, |item, binder| Self::fold(folding, binder, &item))
    }

    pub fn gather(binder: &Binder, guard: &Self, item: &Self) -> Self {
        match binder.upper.as_last_index() {
            Some((list, Int::Small(0)))
                if guard.as_bool() == Some(true)
                    && *item == list.item(&binder.var.into())
                    && !list.mentions(binder.var) =>
            {
                list.clone()
            }
            _ => Self::of(
                Op::Gather(binder.var),
                vec![binder.upper.clone(), guard.clone(), item.clone()],
            ),
        }
    }
}

/// Ascending, by a sorting network.
pub fn sorted(mut terms: Vec<Term>) -> Vec<Term> {
    for end in 1..terms.len() {
        for place in (0..end).rev() {
            (terms[place], terms[place + 1]) =
                (terms[place].min(&terms[place + 1]), terms[place].max(&terms[place + 1]));
        }
    }
    terms
}
