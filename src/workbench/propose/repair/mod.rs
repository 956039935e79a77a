//! The nearest claims to a false one that survive.

mod edits;
mod functions;
mod guards;
mod meaning;
mod pairs;
mod screening;
mod wording;

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::change::Change;
use super::{Failure, Proposal, Proposer, selecting};
use crate::language::spec::{Settings, Value};
use crate::workbench::check::{ClaimResult, Plan};
use wording::Wording;

/// How many edits get a brief search, and how many a full check.
const MOST_SEARCHED: usize = 150;
const MOST_CHECKED: usize = 8;

#[derive(Clone)]
struct Edit {
    wording: Wording,
    /// How far it is from the claim; 1 is the least.
    distance: usize,
    change: Change,
}

pub struct Repaired {
    /// The first run that is false, or else the first run.
    pub original: ClaimResult,
    /// How many edits were tried.
    pub edits: usize,
}

/// What is being repaired.
struct Task {
    stem: String,
    wording: Wording,
    /// Those under which it fails.
    settings: Settings,
    /// Repairs that leave a variable a single value, and so come last.
    narrow: Vec<Edit>,
}

impl Proposer<'_> {
    pub fn repairs(&mut self, claim: usize) -> Result<Repaired, Failure> {
        let results = self.results(claim, self.fixed)?;
        let original = results
            .iter()
            .find(|result| result.verdict.counterexample().is_some())
            .unwrap_or(&results[0])
            .clone();
        let Some(found) = original.verdict.counterexample() else {
            return Ok(Repaired { original, edits: 0 });
        };
        let spec = &self.rule_file.spec;
        let written = &spec.claims[claim];
        let settings = &original.settings;
        let variables = written.slot_names.clone();
        let mut task = Task {
            stem: format!("{}_repaired", written.name),
            wording: Wording::of(spec, written),
            settings: settings.clone(),
            narrow: Vec::new(),
        };
        let mut seen = FxHashSet::from_iter([task.wording.text("")]);
        let mut new = |mut edits: Vec<Edit>| {
            edits.sort_by_key(|edit| edit.distance);
            edits.retain(|edit| seen.insert(edit.wording.text("")));
            edits
        };
        let singles = new([
            guards::edits(spec, written, &task.wording, settings, self.budget),
            edits::all(&task.wording, &variables),
            functions::edits(spec, written, &task.wording),
        ]
        .concat());
        let mut count = singles.len();
        let singles = self.screened(singles, found, settings, usize::MAX);
        let survivors = |all: &[screening::Screened]| {
            all.iter().filter(|own| own.failures == 0).map(|own| own.edit.clone()).collect()
        };
        self.try_other_settings(claim, results, &task)?;
        self.try_edits(survivors(&singles), &mut task)?;
        if self.proposals.is_empty() {
            let pairs = new(self.pairs(singles, &variables, settings));
            count += pairs.len();
            let pairs = self.screened(pairs, found, settings, 1);
            self.try_edits(survivors(&pairs), &mut task)?;
        }
        for edit in std::mem::take(&mut task.narrow) {
            if self.wants_more() {
                self.try_edit(&task, edit, self.fixed)?;
            }
        }
        Ok(Repaired { original, edits: count })
    }

    fn try_other_settings(
        &mut self,
        claim: usize,
        results: Vec<ClaimResult>,
        task: &Task,
    ) -> Result<(), Failure> {
        // With `--set`, the settings that were left out are still worth a look.
        let every_run = if self.fixed.0.is_empty() {
            results
        } else {
            self.results(claim, &Settings::default()).unwrap_or(results)
        };
        let holding = every_run.iter().filter(|result| result.verdict.holds());
        let holding: Vec<_> = holding.map(|result| result.settings.clone()).collect();
        let Some(selector) =
            self.selector(&holding, every_run.iter().map(|result| &result.settings))
        else {
            return Ok(());
        };
        let wording = task.wording.guarded(&selector);
        let edit = Edit { wording, distance: 1, change: Change::Guard { condition: selector } };
        self.try_edit(task, edit, &Settings::default()).map(drop)
    }

    /// The nearest first, until one holds and the rest are farther.
    fn try_edits(&mut self, edits: Vec<Edit>, task: &mut Task) -> Result<(), Failure> {
        let mut pending: VecDeque<_> =
            edits.into_iter().take(MOST_SEARCHED).map(|edit| (edit, false)).collect();
        let mut checked = 0;
        let mut farthest = usize::MAX;
        while let Some((mut edit, is_searched)) = pending.pop_front() {
            if !self.wants_more() || checked == MOST_CHECKED || edit.distance > farthest {
                break;
            }
            if !is_searched {
                if self.is_tautology(&edit.wording, &task.settings) {
                    continue;
                }
                let Some((surviving, all)) = self.surviving_runs(&edit.wording, &task.settings)
                else {
                    continue;
                };
                let is_partial = surviving.len() < all.len();
                if let Some(selector) = self
                    .selector(&surviving, &all)
                    .filter(|_| is_partial || !self.fixed.0.is_empty())
                {
                    edit.wording = edit.wording.guarded(&selector);
                    let guard = Change::Guard { condition: selector };
                    edit.change = Change::Both([edit.change, guard].into());
                }
                // To give up some settings is a second change.
                if is_partial {
                    edit.distance += 2;
                    pending.insert(
                        pending.partition_point(|(other, _)| other.distance <= edit.distance),
                        (edit, true),
                    );
                    continue;
                }
            }
            if !self.newly_pinned(task, &edit).is_empty() {
                task.narrow.extend((task.narrow.is_empty()).then_some(edit));
                continue;
            }
            checked += 1;
            let distance = edit.distance;
            if self.try_edit(task, edit, self.fixed)? {
                farthest = farthest.min(distance.max(2));
            }
        }
        Ok(())
    }

    fn newly_pinned(&mut self, task: &Task, edit: &Edit) -> Vec<(String, Value)> {
        let mut pinned = self.pinned(&edit.wording, &task.settings);
        if !pinned.is_empty() {
            let before = self.pinned(&task.wording, &task.settings);
            pinned.retain(|(name, _)| before.iter().all(|(own, _)| own != name));
        }
        pinned
    }

    fn try_edit(&mut self, task: &Task, edit: Edit, fixed: &Settings) -> Result<bool, Failure> {
        let mut text = edit.wording.text(&self.name(&task.stem));
        if let Some(function) = edit.change.function() {
            let endings =
                (1..).map(|count| if count == 1 { String::new() } else { format!("_{count}") });
            let mut names = endings.map(|ending| format!("{function}_repaired{ending}"));
            let name = names.find(|name| !self.rule_file.declares_called(name));
            text = text.replace(functions::COPY, &name.unwrap_or_default());
        }
        let mark = self.rule_file.mark();
        let Some(result) = self.weakest(&text, fixed)?.filter(|result| result.verdict.holds())
        else {
            self.rule_file.rewind(mark);
            return Ok(false);
        };
        let pinned = self.newly_pinned(task, &edit);
        self.accept(Proposal { change: Some(edit.change), pinned, ..Proposal::new(text, result) });
        Ok(true)
    }

    /// The settings under which a brief search meets cases and no bad one, and all the settings.
    /// `None` unless the first include `wanted`.
    fn surviving_runs(
        &mut self,
        wording: &Wording,
        wanted: &Settings,
    ) -> Option<(Vec<Settings>, Vec<Settings>)> {
        const MOST_RUNS: usize = 40;
        self.with_claim(wording, |this, index| {
            let survives = |settings: &Settings| {
                let searched = this.search_briefly(index, settings);
                searched.bad.is_none() && searched.cases > 0
            };
            survives(wanted).then_some(())?;
            let spec = &this.rule_file.spec;
            let plan = Plan::new(spec, this.fixed, |claim| claim == index, this.budget).ok()?;
            let runs = plan.runs.into_iter().filter(|run| run.claim == index);
            let all: Vec<_> = runs.map(|run| run.settings).collect();
            let is_kept = |settings: &&Settings| {
                *settings == wanted || (all.len() <= MOST_RUNS && survives(settings))
            };
            Some((all.iter().filter(is_kept).cloned().collect(), all))
        })?
    }

    /// A condition that picks these out of all the settings: by one setting's values, if that will do.
    fn selector<'s>(
        &self,
        chosen: &[Settings],
        all: impl IntoIterator<Item = &'s Settings> + Clone,
    ) -> Option<String> {
        const MOST_LISTED: usize = 6;
        let spec = &self.rule_file.spec;
        let by_one = chosen.first()?.0.iter().find_map(|(id, _)| {
            let mut values = Vec::new();
            for value in chosen.iter().filter_map(|settings| settings.get(*id)) {
                values.extend(Some(value).filter(|value| !values.contains(value)));
            }
            let picks = |settings: &Settings| {
                settings.get(*id).is_some_and(|value| values.contains(&value))
            };
            let is_exact = all
                .clone()
                .into_iter()
                .all(|settings| picks(settings) == chosen.contains(settings));
            let shown: Vec<_> = values.iter().map(|value| spec.show(value)).collect();
            is_exact.then(|| match &shown[..] {
                [only] => format!("{} == {only}", spec[*id].name),
                _ => format!("{} in [{}]", spec[*id].name, shown.join(", ")),
            })
        });
        let listed: Vec<_> =
            chosen.iter().take(MOST_LISTED).map(|settings| selecting(spec, settings)).collect();
        by_one.or(Some(listed.join(" or "))).filter(|selector| !selector.is_empty())
    }
}
