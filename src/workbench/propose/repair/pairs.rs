//! Two changes at once, for a claim that no single one repairs.

use itertools::Itertools;

use super::screening::Screened;
use super::{Edit, edits, guards};
use crate::language::spec::Settings;
use crate::workbench::propose::Proposer;
use crate::workbench::propose::change::Change;

/// Each of a pair must be this near.
const FARTHEST: usize = 2;
const MOST_PAIRS: u64 = 20_000;
/// A guard takes a table of its own, so only the edits that fail least get one.
const MOST_GUARDED: usize = 6;

impl Proposer<'_> {
    /// A second change on top of each edit. Those that fail least come first.
    pub(super) fn pairs(
        &mut self,
        singles: Vec<Screened>,
        variables: &[String],
        settings: &Settings,
    ) -> Vec<Edit> {
        let near =
            singles.into_iter().filter(|own| own.edit.distance <= FARTHEST && own.failures > 0);
        let mut pairs = Vec::new();
        for (rank, Screened { edit, .. }) in near.sorted_by_key(|own| own.failures).enumerate() {
            if pairs.len() as u64 >= self.budget.scaled(MOST_PAIRS)
                || self.budget.interrupt.check().is_err()
            {
                break;
            }
            let mut seconds = edits::all(&edit.wording, variables);
            seconds.retain(|own| own.distance <= FARTHEST);
            if rank < MOST_GUARDED {
                seconds.extend(self.guards_for(&edit, settings));
            }
            pairs.extend(seconds.into_iter().map(|second| Edit {
                distance: edit.distance + second.distance,
                change: Change::Both([edit.change.clone(), second.change].into()),
                wording: second.wording,
            }));
        }
        pairs
    }

    fn guards_for(&mut self, edit: &Edit, settings: &Settings) -> Vec<Edit> {
        let guards = self.with_claim(&edit.wording, |this, index| {
            let spec = &this.rule_file.spec;
            guards::edits(spec, &spec.claims[index], &edit.wording, settings, this.budget)
        });
        guards.unwrap_or_default()
    }
}
