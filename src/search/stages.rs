//! The fast path's share of a search: boxes of growing size, each evaluated whole.

use super::dense::{DenseTables, MOST_UNORDERED, Scanned, scan};
use super::{Aim, Search, Searched};
use crate::base::limits::Limit;
use crate::language::spec::CoordinateKind;

const FIRST_SPAN: u64 = 16;

impl Aim {
    pub(super) fn suits_stages(&self) -> bool {
        let is_on_numbers = self.axes.iter().all(|axis| axis.kind == CoordinateKind::Number);
        // The stages visit every order of an unordered game's heaps.
        let mut unordered = self.axes.chunk_by(|_, next| next.is_sorted_after);
        !self.axes.is_empty()
            && is_on_numbers
            && unordered.all(|run| run.len() <= MOST_UNORDERED)
            && self.goal.is_none_or(|goal| (self.first_size()..1 << 62).contains(&goal))
    }
}

impl Search<'_> {
    /// Searches up to the goal, or for about the aim's steps if there is none. Returns whether the
    /// interpreter should go on from where it stopped.
    pub(super) fn by_stages(
        &self,
        tables: &DenseTables,
        aim: &Aim,
        searched: &mut Searched,
    ) -> bool {
        let Aim { ref axes, goal, steps, .. } = *aim;
        let first = aim.first_size();
        let meter =
            &mut self.budget.unscaled_meter(if goal.is_some() { u64::MAX } else { 2 * steps });
        let mut last_cost = 0;
        let mut outcome = None;
        for span in self.spans(goal.map(|goal| goal.saturating_sub(first)), axes.len()) {
            let before = meter.work();
            let mut size = first + span;
            let mut scanned = scan(tables, self.claim, axes, size, meter);
            // Go as far as the memory allows, or up to the first doubt.
            loop {
                let smaller = match scanned {
                    Err(Limit::Memory) => size - (size - first).div_ceil(16).max(1).min(size),
                    Ok(Scanned::InDoubtAt(doubtful)) => doubtful.saturating_sub(1),
                    _ => break,
                };
                outcome = Some(scanned.clone());
                if smaller >= size || smaller <= searched.completed.unwrap_or(first) {
                    break;
                }
                (size, scanned) = (smaller, scan(tables, self.claim, axes, smaller, meter));
            }
            match scanned {
                Ok(Scanned::Holds(cases)) => {
                    (searched.completed, searched.cases) = (Some(size), cases);
                    (self.progress)(size);
                }
                other => outcome = Some(other),
            }
            let cost = meter.work() - before;
            let next_cost = cost.saturating_mul(cost)
                / std::mem::replace(&mut last_cost, cost).max(cost / 16).max(1);
            if outcome.is_some()
                || (goal.is_none() && meter.work().saturating_add(next_cost) > 2 * steps)
            {
                break;
            }
        }
        match outcome {
            None => false,
            // Where the tables are far larger than the cases, the interpreter's memo may do better.
            Some(Err(Limit::Memory)) if searched.cases < 100_000 => true,
            Some(Err(Limit::Work)) => searched.cases < 1_000,
            Some(Err(limit)) => {
                searched.stopped =
                    Some(limit).filter(|limit| goal.is_some() || *limit != Limit::Memory);
                false
            }
            Some(Ok(_)) => true,
        }
    }

    /// Each stage starts afresh, so the last one is much the largest, unless a deadline may cut it short.
    fn spans(&self, goal: Option<u64>, variables: usize) -> Vec<u64> {
        let Some(goal) = goal else {
            let grow = |span: &u64| {
                Some(span + if variables > 1 { span / 2 } else { *span })
                    .filter(|span| *span < 1 << 40)
            };
            return std::iter::successors(Some(FIRST_SPAN >> (variables / 2).min(3)), grow)
                .collect();
        };
        let first_step = if self.budget.interrupt.has_deadline() { 2 } else { 8 };
        let earlier = std::iter::successors(Some(goal / first_step), |span| Some(span / 2))
            .take_while(|span| *span >= FIRST_SPAN / 2);
        let mut spans: Vec<_> = std::iter::once(goal).chain(earlier).collect();
        spans.reverse();
        spans
    }
}
