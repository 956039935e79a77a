//! Ranges, clauses and comprehensions.

use super::symbolic::Fidelity;
use super::symbolic::{Branch, Stream, Symbolic};
use super::{Blocked, Frame, GuardedBinding, Lack, Translated, Translator};
use crate::base::source::Span;
use crate::language::spec::{Clause, Expr, ExprKind, Pattern};
use crate::logic::term::{Binder, Term};

/// A range of constant length is written out while that makes no more ways than this.
pub(super) const MOST_UNROLLED: usize = 128;
const MOST_WAYS: usize = 4096;

impl GuardedBinding {
    pub(super) fn start(frame: &Frame) -> Self {
        Self {
            binders: Vec::new(),
            guard: true.into(),
            frame: frame.clone(),
            fidelity: Fidelity::Order,
        }
    }
}

impl Translator<'_> {
    /// `copies` is how many times the range is about to be used.
    pub(super) fn range(&mut self, first: &Term, last: &Term, copies: usize) -> Symbolic {
        let span = last - first;
        if let Some(length) =
            span.as_int().and_then(|span| span.to_i64()).map(|span| span.saturating_add(1))
            && length <= (MOST_UNROLLED / copies) as i64
        {
            return Symbolic::Items(
                (0..length).map(|offset| Symbolic::Int(first.plus(offset))).collect(),
            );
        }
        let var = self.fresh();
        let (upper, guard, item) = if first.range().is_natural() {
            (last.clone(), first.at_most(&var.into()), Term::from(var))
        } else {
            // The loop's own name is for the sum, so a message must not give it to this variable.
            (span, true.into(), first + &Term::named(var, Some("offset")))
        };
        let branch =
            Branch { binders: vec![Binder { var, upper }], guard, item: Symbolic::Int(item) };
        Symbolic::Stream(Stream::of(branch))
    }

    /// A list's branches, with binders that nothing else uses, so that loops over one list can nest.
    pub(super) fn stream(&mut self, list: Symbolic, span: Span) -> Translated<Stream> {
        self.named_stream(list, None, span)
    }

    /// A binder that is itself the item takes the name.
    fn named_stream(
        &mut self,
        list: Symbolic,
        name: Option<&str>,
        span: Span,
    ) -> Translated<Stream> {
        Ok(match list.unpacked() {
            Symbolic::Coded { list, .. } => {
                let var = self.fresh();
                let item = Symbolic::Int(list.item(&var.into()));
                Stream::of(Branch { binders: vec![list.indexed_by(var)], ..Branch::always(item) })
            }
            Symbolic::Items(items) => Stream {
                branches: items.into_iter().map(Branch::always).collect(),
                fidelity: Fidelity::Order,
            },
            Symbolic::Stream(stream) => {
                let refreshed = |branch: &Branch| {
                    let fresh = |binder: &Binder| {
                        let is_item = matches!(&branch.item, Symbolic::Int(item) if item.as_var() == Some(binder.var));
                        let name = name.filter(|_| is_item).or_else(|| branch.name_of(binder.var));
                        (binder.var, Term::named(self.fresh(), name))
                    };
                    branch.renamed(&branch.binders.iter().map(fresh).collect::<Vec<_>>())
                };
                Stream { branches: stream.branches.iter().map(refreshed).collect(), ..stream }
            }
            Symbolic::Summands(number) => {
                let var = self.fresh();
                let guard = Term::from(var).is_summand_of(&number);
                let branch = Branch {
                    binders: vec![Binder { var, upper: number }],
                    guard,
                    item: Symbolic::Int(Term::named(var, name)),
                };
                Stream::of(branch)
            }
            _ => return self.unsupported(span, Lack::LongList),
        })
    }

    pub(super) fn bind(
        &mut self,
        pattern: &Pattern,
        value: Symbolic,
        frame: &mut Frame,
    ) -> Translated<()> {
        let value = if let Pattern::Items(..) = pattern { value.unpacked() } else { value };
        let (patterns, parts) = match (pattern, value) {
            (Pattern::Slot(slot), value) => {
                frame[*slot] = Some(value);
                return Ok(());
            }
            (Pattern::Items(patterns, _), Symbolic::Items(items))
                if items.len() == patterns.len() =>
            {
                (patterns, items)
            }
            (Pattern::Items(..), Symbolic::Items(_)) => return Err(Blocked),
            (Pattern::Items(patterns, _), Symbolic::Coded { list, .. }) => {
                self.require(list.length().equals(&Term::int(patterns.len())));
                let known = Symbolic::Coded { list, length: Some(patterns.len()) };
                return self.bind(pattern, known, frame);
            }
            (Pattern::Items(_, span), _) => return self.unsupported(*span, Lack::VaryingLength),
            (Pattern::Position(game, patterns, span), position) => {
                (patterns, self.coordinates_in(*game, position, *span)?)
            }
        };
        patterns.iter().zip(parts).try_for_each(|(pattern, part)| self.bind(pattern, part, frame))
    }

    pub(super) fn ways(
        &mut self,
        clauses: &[Clause],
        start: GuardedBinding,
    ) -> Vec<GuardedBinding> {
        clauses.iter().fold(vec![start], |ways, clause| self.through(clause, ways))
    }

    pub(super) fn through(
        &mut self,
        clause: &Clause,
        ways: Vec<GuardedBinding>,
    ) -> Vec<GuardedBinding> {
        let count = ways.len();
        let mut further = Vec::new();
        for way in ways {
            let binders = way.binders.clone();
            let guard = way.guard.clone();
            let so_far = further.len();
            let next =
                self.under(&binders, &guard, |this| match this.step(clause, way, count)? {
                    next if so_far + next.len() > MOST_WAYS => {
                        this.unsupported(clause.expr().span, Lack::ManyCases)
                    }
                    next => Ok(next),
                });
            further.extend(
                next.into_iter().flatten().filter(|way| way.guard.as_bool() != Some(false)),
            );
        }
        further
    }

    fn step(
        &mut self,
        clause: &Clause,
        mut way: GuardedBinding,
        copies: usize,
    ) -> Translated<Vec<GuardedBinding>> {
        let binding = match clause {
            Clause::If(condition) => {
                way.guard = way.guard.and(&self.term(condition, &mut way.frame)?);
                return Ok(vec![way]);
            }
            Clause::Let(binding) => {
                let value = self.value(&binding.value, &mut way.frame)?;
                self.bind(&binding.pattern, value, &mut way.frame)?;
                return Ok(vec![way]);
            }
            Clause::For(binding) => binding,
        };
        let list = match &binding.value.kind {
            ExprKind::Range(first, last) => {
                let first = self.term(first, &mut way.frame)?;
                let last = self.term(last, &mut way.frame)?;
                self.range(&first, &last, copies)
            }
            _ => self.value(&binding.value, &mut way.frame)?,
        };
        let stream = self.named_stream(list, binding.name.as_deref(), binding.value.span)?;
        // The interpreter takes every branch in each round of an outer loop.
        let is_interleaved = !way.binders.is_empty() && stream.branches.len() > 1;
        let fidelity = way.fidelity.min(stream.fidelity);
        let fidelity = if is_interleaved { fidelity.min(Fidelity::Repeats) } else { fidelity };
        let mut ways = Vec::new();
        for Branch { binders, guard, item } in stream.branches {
            let mut frame = way.frame.clone();
            if self
                .under(&binders, &guard, |this| this.bind(&binding.pattern, item, &mut frame))
                .is_some()
            {
                let binders = [&way.binders[..], &binders].concat();
                ways.push(GuardedBinding {
                    binders,
                    guard: way.guard.and(&guard),
                    frame,
                    fidelity,
                });
            }
        }
        Ok(ways)
    }

    pub(super) fn comprehension(
        &mut self,
        item: &Expr,
        clauses: &[Clause],
        frame: &Frame,
    ) -> Symbolic {
        let mut branches = Vec::new();
        let mut fidelity = Fidelity::Order;
        for GuardedBinding { binders, guard, mut frame, fidelity: own } in
            self.ways(clauses, GuardedBinding::start(frame))
        {
            fidelity = fidelity.min(own);
            let item = self.under(&binders, &guard, |this| this.value(item, &mut frame));
            branches.extend(item.map(|item| Branch { binders, guard, item }));
        }
        Stream { branches, fidelity }.into_list()
    }
}
