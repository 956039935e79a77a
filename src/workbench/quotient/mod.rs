//! The misère quotient of a game's positions up to a size, or of some that are given.

mod presentation;

use std::collections::BTreeMap;

pub use presentation::{Presentation, Word};

use super::choose::Wanted;
use super::context::Context;
use super::error::Error;
use super::session::Session;
use crate::base::limits::Limit;
use crate::kernel::{Kernel, Quotient, Reach, Refusal, Theorem};
use crate::language::spec::{Component, GameId, Item, Settings};
use crate::logic::term::Element;
use crate::semantics::{Stop, cases};
use crate::solvers::GaveUp;
use crate::tactics::quotient::Search;

/// Some ten seconds' worth.
const STEPS: u64 = 600_000_000;

#[derive(Clone, Copy)]
pub enum Scope<'a> {
    /// `None` is all.
    Sizes(Option<u64>),
    Positions(&'a [String]),
}

pub struct FoundQuotient {
    pub game: GameId,
    pub quotient: Theorem<Quotient>,
    pub presentation: Presentation,
    /// The positions that are worth listing, in order.
    pub listed: Vec<(Component, Element)>,
    /// The size up to which it covers the game's positions, unless it is of some that were given.
    pub upto: Option<u64>,
    /// Why it covers less than was asked for.
    pub stopped: Option<Limit>,
}

impl Session {
    pub fn quotient(
        &mut self,
        game: Option<&str>,
        scope: Scope,
        context: Context,
    ) -> Result<FoundQuotient, Error> {
        let wanted = Wanted { game, quantity: "terminal" };
        let mut positions = Vec::new();
        let mut chosen = Vec::new();
        if let Scope::Positions(texts) = scope {
            for text in texts {
                let (own, position) = self.choose_position(wanted, text, context)?;
                chosen.push(own);
                positions.push(position);
            }
        }
        let game = chosen.first().map_or_else(|| self.game(game), |first| Ok(first.game))?;
        let spec = self.spec();
        let settings = if chosen.is_empty() {
            self.first_settings(&spec.settings_of([Item::Game(game)]), context)?
        } else {
            let all: BTreeMap<_, _> = chosen.into_iter().flat_map(|own| own.settings.0).collect();
            Settings(all.into_iter().collect())
        };
        let kernel = Kernel::new(spec, context.budget.clone());
        let search = Search { kernel: &kernel, settings: &settings, steps: STEPS };
        let found = match scope {
            Scope::Sizes(upto) => search.of_games(&[game], upto)?,
            Scope::Positions(_) => search.of_positions(&positions)?,
        };
        let upto = found.completed;
        let quotient = found.quotient.map_err(|refusal| match refusal {
            Refusal::GaveUp(GaveUp::Stopped(limit)) => Box::<Stop>::from(limit).into(),
            _ => Error::RefusedQuotient,
        })?;
        let last = match (&quotient.reach, scope) {
            (_, Scope::Sizes(Some(_))) => upto,
            (Reach::Periodic { preperiod, period, .. }, _) => Some((preperiod + period) as u64 - 1),
            _ => None,
        };
        let is_listed = |part: &Component| {
            let size =
                || cases::greatest_size(&cases::axes_of(&spec[part.game]), part.coordinates());
            quotient.reach == Reach::Listed || last.is_none_or(|last| size() <= last.into())
        };
        let mut listed: Vec<_> =
            quotient.parts.iter().filter(|(part, _)| is_listed(part)).cloned().collect();
        listed.sort();
        Ok(FoundQuotient {
            game,
            presentation: Presentation::of(&quotient),
            quotient,
            listed,
            upto,
            stopped: found.stopped,
        })
    }
}
