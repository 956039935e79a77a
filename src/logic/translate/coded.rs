//! Lists as terms: a game's list coordinates, and what is made from them.

use itertools::Itertools;

use super::symbolic::Fidelity;
use super::symbolic::{Branch, Stream, Symbolic};
use super::{GuardedBinding, Lack, Translated, Translator};
use crate::base::source::Span;
use crate::language::builtins::Builtin;
use crate::language::spec::CoordinateKind;
use crate::logic::term::{Binder, Op, Term};

impl Symbolic {
    /// What a variable of this kind holds.
    pub fn coordinate(kind: CoordinateKind, term: Term) -> Self {
        match (kind, term.op()) {
            (CoordinateKind::Number, _) => Self::Int(term),
            (_, Op::List) => Self::Coded { length: Some(term.operands().len()), list: term },
            _ => Self::Coded { list: term, length: None },
        }
    }

    /// A coded list whose length is known, as its items. Anything else is unchanged.
    pub fn unpacked(self) -> Self {
        let Self::Coded { list, length: Some(length) } = &self else { return self };
        let item = |index: usize| match list.op() {
            Op::List => list.operands()[index].clone(),
            _ => list.item(&Term::int(index)),
        };
        Self::Items((0..*length).map(item).map(Self::Int).collect())
    }

    /// Whether it is a list with no loop but over a coded list.
    pub fn is_codable(&self) -> bool {
        match self {
            Self::Coded { .. } | Self::Items(_) => true,
            Self::Stream(stream) => {
                stream.fidelity == Fidelity::Order
                    && stream.branches.iter().all(Branch::is_over_lists)
            }
            _ => false,
        }
    }
}

impl Branch {
    pub fn is_over_lists(&self) -> bool {
        self.binders.iter().all(|binder| binder.upper.as_last_index().is_some())
    }
}

impl GuardedBinding {
    /// One way for each length of each list that the condition keeps short. They cover the condition.
    pub(super) fn by_lengths(self, condition: &Term) -> Vec<Self> {
        let short = self.frame.iter().enumerate().find_map(|(slot, value)| {
            let Some(Symbolic::Coded { list, length: None }) = value else { return None };
            Some((slot, list, condition.lengths_allowed(list)?))
        });
        let Some((slot, list, lengths)) = short else { return vec![self] };
        let with_length = |length: usize| {
            let mut way = self.clone();
            way.guard = way.guard.and(&list.length().equals(&Term::int(length)));
            way.frame[slot] = Some(Symbolic::Coded { list: list.clone(), length: Some(length) });
            way.by_lengths(condition)
        };
        lengths.into_iter().flat_map(with_length).collect()
    }
}

impl Translator<'_> {
    /// A list of ints as a term, which is right where the condition holds that none is negative.
    pub(super) fn coded(
        &mut self,
        list: Symbolic,
        needed: Fidelity,
        span: Span,
    ) -> Translated<(Term, Term)> {
        if let Symbolic::Coded { list, .. } = list {
            return Ok((list, true.into()));
        }
        let stream = self.stream(list, span)?;
        if stream.fidelity < needed {
            return self.unsupported(span, Lack::UnknownOrder);
        }
        let mut pieces: Vec<Term> = Vec::new();
        let mut are_natural = Vec::new();
        for Branch { binders, guard, item } in stream.branches {
            let item = self.as_term(item, span)?;
            if item.is_formula() {
                return self.unsupported(span, Lack::NotANumber);
            }
            are_natural.push(Term::for_all(&binders, &guard.implies(&item.is_non_negative())));
            let piece = match binders.as_slice() {
                [] => guard.choose(&Term::list(vec![item]), &Term::list(Vec::new())),
                [only] => Term::gather(only, &guard, &item),
                _ => return self.unsupported(span, Lack::NestedLoops),
            };
            match pieces.last_mut() {
                Some(last) if *last.op() == Op::List && *piece.op() == Op::List => {
                    *last = Term::list([last.operands(), piece.operands()].concat());
                }
                _ => pieces.push(piece),
            }
        }
        let whole = pieces.into_iter().reduce(|a, b| Term::binary(Op::Join, &a, &b));
        Ok((whole.unwrap_or_else(|| Term::list(Vec::new())), Term::all(are_natural)))
    }

    /// Settled only if no item is negative.
    fn coded_naturals(&mut self, list: Symbolic, span: Span) -> Translated<Term> {
        let (list, are_natural) = self.coded(list, Fidelity::Order, span)?;
        self.require(are_natural);
        Ok(list)
    }

    /// A variable over the list's indices, and the item at it.
    pub(super) fn indexed(&mut self, list: Symbolic, span: Span) -> Translated<(Binder, Symbolic)> {
        if !list.is_codable() {
            return self.unsupported(span, Lack::VaryingLength);
        }
        if let [Branch { binders, guard, item }] = &self.stream(list.clone(), span)?.branches[..]
            && let ([only], Some(true)) = (&binders[..], guard.as_bool())
        {
            return Ok((only.clone(), item.clone()));
        }
        let list = self.coded_naturals(list, span)?;
        let var = self.fresh();
        Ok((list.indexed_by(var), Symbolic::Int(list.item(&var.into()))))
    }

    fn require_index(&mut self, index: &Term, binder: &Binder) {
        self.require(index.is_non_negative().and(&index.at_most(&binder.upper)));
    }

    /// The built-ins that rearrange a list whose length varies.
    pub(super) fn rearranged_loop(
        &mut self,
        builtin: Builtin,
        list: Symbolic,
        arguments: &[Symbolic],
        span: Span,
    ) -> Translated<Symbolic> {
        if builtin == Builtin::Sort && list.is_codable() {
            let sorted = self.coded_naturals(list, span)?.arranged(CoordinateKind::Bag);
            return Ok(Symbolic::Coded { list: sorted, length: None });
        }
        let (binder, item) = self.indexed(list, span)?;
        let own = Term::from(binder.var);
        let indices = if builtin == Builtin::Replace { &arguments[..1] } else { arguments };
        let indices: Vec<_> =
            indices.iter().map(|index| self.as_term(index.clone(), span)).try_collect()?;
        let (guard, item) = match (builtin, indices.as_slice()) {
            (Builtin::Last, []) => {
                self.require_index(&binder.upper, &binder);
                return self.picked(item, &binder, &binder.upper, span);
            }
            (Builtin::Index, [index]) => {
                self.require_index(index, &binder);
                return self.picked(item, &binder, index, span);
            }
            (Builtin::Indices, []) => (true.into(), Symbolic::Int(own)),
            (Builtin::Reverse, []) => {
                (true.into(), self.picked(item, &binder, &(&binder.upper - &own), span)?)
            }
            (Builtin::Remove, [index]) => {
                self.require_index(index, &binder);
                (own.equals(index).not(), item)
            }
            (Builtin::Replace, [index]) => {
                self.require_index(index, &binder);
                (true.into(), self.choose(&own.equals(index), arguments[1].clone(), item, span)?)
            }
            (Builtin::Slice, [first, last]) => {
                let fits = first.is_non_negative().and(&last.at_most(&binder.upper));
                self.require(first.at_most(last).implies(&fits));
                (first.at_most(&own).and(&own.at_most(last)), item)
            }
            _ => return self.unsupported(span, Lack::VaryingLength),
        };
        Ok(Symbolic::Stream(Stream::of(Branch { binders: vec![binder], guard, item })))
    }

    /// The item at one index, if it is an int or a bool.
    fn picked(
        &mut self,
        item: Symbolic,
        binder: &Binder,
        index: &Term,
        span: Span,
    ) -> Translated<Symbolic> {
        let there = self.as_term(item, span)?.substitute(&[(binder.var, index.clone())]);
        Ok(if there.is_formula() { Symbolic::Bool(there) } else { Symbolic::Int(there) })
    }

    pub(super) fn same_list(&mut self, a: &Symbolic, b: &Symbolic, span: Span) -> Translated<Term> {
        let is_of_ints = |this: &mut Self, list: &Symbolic| {
            let is_int = |branch: &Branch| matches!(branch.item, Symbolic::Int(_));
            list.is_codable()
                && this.stream(list.clone(), span).is_ok_and(|all| all.branches.iter().all(is_int))
        };
        if !is_of_ints(self, a) || !is_of_ints(self, b) {
            return self.unsupported(span, Lack::ComparesVaryingLists);
        }
        let a = self.coded_naturals(a.clone(), span)?;
        let b = self.coded_naturals(b.clone(), span)?;
        Ok(a.has_items_of(&b))
    }
}
