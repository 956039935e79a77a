//! Finds misère quotients, and has the kernel verify them for every sum.

mod growth;
mod sets;
mod solver;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow::{Break, Continue};

use itertools::{Itertools, iproduct};

use super::heap_kinds::Kinds;
use crate::base::limits::Limit;
use crate::kernel::{Kernel, Quotient, QuotientCertificate, Refusal, Theorem};
use crate::language::spec::{Component, GameId, Position, Settings};
use crate::logic::callee::Subject;
use crate::semantics::{Evaluated, Interpreter, Stop, ValueKind, cases};
use growth::Growth;

/// Without a bound, or past one, a period is looked for up to this heap.
const LARGEST_HEAP: u64 = 1_500;

pub struct Search<'a> {
    pub kernel: &'a Kernel<'a>,
    pub settings: &'a Settings,
    /// At the default effort.
    pub steps: u64,
}

#[derive(Clone)]
pub struct Found {
    pub quotient: Result<Theorem<Quotient>, Refusal>,
    /// It covers the games' positions up to this size.
    pub completed: Option<u64>,
    /// Why it covers less than was asked for.
    pub stopped: Option<Limit>,
}

impl Search<'_> {
    pub fn of_positions(&self, positions: &[Position]) -> Evaluated<Found> {
        let mut growth = self.start();
        let mut last = (growth.certificate(), None);
        for position in positions {
            if let Err(stop) = position.components().iter().try_for_each(|part| growth.add(part)) {
                return self.stopped_at(last, stop);
            }
            last.0 = growth.certificate();
        }
        Ok(Found { quotient: self.kernel.check_quotient(last.0), completed: None, stopped: None })
    }

    /// Of these games' positions up to a size, or else of all. A period is looked for in either case.
    pub fn of_games(&self, games: &[GameId], upto: Option<u64>) -> Evaluated<Found> {
        let spec = self.kernel.spec();
        let subjects =
            games.iter().map(|game| Subject::new(spec, *game, ValueKind::Grundy, self.settings));
        let are_heaps = games.iter().all(|game| spec[*game].is_on_one_number());
        let kinds = are_heaps
            .then(|| Kinds::reached_from(self.kernel, subjects.collect(), self.settings))
            .flatten();
        let mut growth = self.start();
        let mut last = (growth.certificate(), None);
        let mut next_try = 8;
        for size in 0..=upto.unwrap_or(0).max(self.kernel.budget().scaled(LARGEST_HEAP)) {
            let is_asked_for = upto.is_none_or(|upto| size <= upto);
            growth.may_enlarge = is_asked_for;
            match games.iter().try_for_each(|game| add_size(&mut growth, *game, size)) {
                Err(stop) if is_asked_for => return self.stopped_at(last, stop),
                Ok(()) if is_asked_for => last = (growth.certificate(), Some(size)),
                Ok(()) if are_heaps => {}
                _ => break,
            }
            if size >= next_try && are_heaps {
                next_try = size + size / 8;
                growth.may_enlarge = upto.is_none();
                if let Some(whole) =
                    self.for_all_heaps(&mut growth, games, kinds.as_ref(), size as usize + 1)
                {
                    return Ok(Found {
                        quotient: Ok(whole),
                        completed: upto.or(Some(size)),
                        stopped: None,
                    });
                }
            }
        }
        let stopped = upto.is_none().then_some(Limit::Work);
        Ok(Found { quotient: self.kernel.check_quotient(last.0), completed: last.1, stopped })
    }

    fn start(&self) -> Growth<'_> {
        let meter = self.kernel.budget().meter(self.steps);
        Growth::new(Interpreter::new(self.kernel.spec(), self.settings.clone(), meter))
    }

    fn stopped_at(
        &self,
        (certificate, completed): (QuotientCertificate, Option<u64>),
        stop: Box<Stop>,
    ) -> Evaluated<Found> {
        let Stop::Limit(limit) = *stop else { return Err(stop) };
        // What was found before an interruption is still worth the check.
        let kernel = Kernel::new(self.kernel.spec(), self.kernel.budget().for_last_words());
        let kernel =
            if self.kernel.budget().interrupt.check().is_ok() { self.kernel } else { &kernel };
        Ok(Found { quotient: kernel.check_quotient(certificate), completed, stopped: Some(limit) })
    }

    /// If the heaps below `length` are all that there are, or show a period that lasts.
    fn for_all_heaps(
        &self,
        growth: &mut Growth,
        games: &[GameId],
        kinds: Option<&Kinds>,
        length: usize,
    ) -> Option<Theorem<Quotient>> {
        let (kernel, spec) = (self.kernel, self.kernel.spec());
        let heap = |game: GameId, size: usize| Component::new(spec, game, [size.into()]);
        let is_over = |game: &GameId| {
            (length - length / 16 - 1..length)
                .all(|size| growth.element(&heap(*game, size)).is_none())
        };
        if games.iter().all(is_over) {
            return kernel
                .quotient_of_all_heaps(&kernel.check_quotient(growth.certificate()).ok()?, games)
                .ok();
        }
        let kinds = kinds?;
        for (size, kind) in iproduct!(0..length, &kinds.subjects) {
            add_size(growth, kind.game, size as u64).ok()?;
        }
        let column = |size| {
            kinds.subjects.iter().map(|kind| growth.element(&heap(kind.game, size))).collect_vec()
        };
        let shift = kinds.shift_shown_by(&(0..length).map(column).collect_vec())?;
        kernel.quotient_by_period(&kernel.check_quotient(growth.certificate()).ok()?, &shift).ok()
    }
}

fn add_size(growth: &mut Growth, game: GameId, size: u64) -> Evaluated<()> {
    let spec = growth.interpreter.spec;
    let mut add = |coordinates: &[_]| -> Evaluated<()> {
        growth.interpreter.meter.spend(20)?;
        match Position::if_sorted(spec, game, coordinates) {
            Some(position) if growth.interpreter.is_position(&position)? => {
                growth.add(&position.components()[0])
            }
            _ => Ok(()),
        }
    };
    let flow = cases::each_of_size(&cases::axes_of(&spec[game]), size, &mut |own| {
        add(own).map_or_else(Break, Continue)
    });
    flow.break_value().map_or(Ok(()), Err)
}
