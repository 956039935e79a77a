//! Whether a repair that holds still says something.

use std::cell::Cell;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::screening::first_cases;
use super::wording::Wording;
use crate::base::number::Int;
use crate::language::spec::{Component, Settings, Value};
use crate::logic::translate;
use crate::search::{Extent, Search, Searched};
use crate::semantics::{CaseOutcome, Established, Interpreter, ValueKind};
use crate::workbench::propose::Proposer;

/// Each stand-in for a game has its values below one of these.
const RANGES: [u64; 12] = [2, 2, 2, 3, 3, 4, 4, 6, 9, 16, 64, 1 << 20];
const CASES: usize = 300;
const STEPS: u64 = 2_000_000;

/// Gives every position an arbitrary value.
struct Scrambled {
    seed: usize,
    range: u64,
    was_asked: Cell<bool>,
}

impl Established for Scrambled {
    fn value(&self, kind: ValueKind, position: &Component) -> Option<Int> {
        self.was_asked.set(true);
        let hash = FxBuildHasher.hash_one((position, kind.full(), self.seed));
        let value = (FxBuildHasher.hash_one(hash) >> 8) % self.range;
        Some(if kind.is_outcome() { value.min(1) } else { value }.into())
    }
}

impl Proposer<'_> {
    /// Whether it is true by its form alone, or whatever the values of the game are.
    pub(super) fn is_tautology(&mut self, wording: &Wording, settings: &Settings) -> bool {
        let is_so = self.with_claim(wording, |this, index| {
            let spec = &this.rule_file.spec;
            let claim = &spec.claims[index];
            let translated = translate::claim(spec, claim, settings, this.budget);
            let is_plain = translated.gap.is_none()
                && translated.value.is_some_and(|own| own.is_false().as_bool() == Some(false));
            let cases = first_cases(spec, claim, CASES);
            let holds_of_any_game = RANGES.iter().enumerate().all(|(seed, range)| {
                let values = Scrambled { seed, range: *range, was_asked: false.into() };
                let meter = this.budget.meter(STEPS);
                let mut interpreter =
                    Interpreter::new(spec, settings.clone(), meter).trusting(&values);
                let mut outcomes =
                    cases.iter().map_while(|case| interpreter.try_claim(claim, case).ok());
                outcomes.all(|own| matches!(own, CaseOutcome::Holds(_))) && values.was_asked.get()
            });
            // The translation works out a closed claim, which may well be worth stating.
            (is_plain && !claim.is_closed()) || holds_of_any_game
        });
        is_so == Some(true)
    }

    /// The variables that have the same value in every case that a brief search meets.
    pub(super) fn pinned(
        &mut self,
        wording: &Wording,
        settings: &Settings,
    ) -> Vec<(String, Value)> {
        let Some((names, Some(first))) =
            self.briefly(&wording.stating("false"), settings).map(|(names, own)| (names, own.bad))
        else {
            return Vec::new();
        };
        let mut pinned: Vec<_> = names.into_iter().zip(first.case).collect();
        pinned.retain(|(name, value)| {
            let is_first =
                wording.stating(&format!("{name} == {}", self.rule_file.spec.show(value)));
            self.briefly(&is_first, settings).is_some_and(|(_, searched)| searched.bad.is_none())
        });
        pinned
    }

    /// With the names of the claim's variables.
    fn briefly(
        &mut self,
        wording: &Wording,
        settings: &Settings,
    ) -> Option<(Vec<String>, Searched)> {
        self.with_claim(wording, |this, index| {
            let names =
                this.rule_file.spec.claims[index].variables.iter().map(|own| own.name.clone());
            (names.collect(), this.search_briefly(index, settings))
        })
    }

    /// The wording is a claim of the file for as long as `work` takes. `None` if it is no claim.
    pub(super) fn with_claim<T>(
        &mut self,
        wording: &Wording,
        work: impl FnOnce(&Self, usize) -> T,
    ) -> Option<T> {
        let mark = self.rule_file.mark();
        let outcome = self.add(&wording.text("edit")).ok().map(|index| work(self, index));
        self.rule_file.rewind(mark);
        outcome
    }

    pub(super) fn search_briefly(&self, claim: usize, settings: &Settings) -> Searched {
        let spec = &self.rule_file.spec;
        let (claim, budget) = (&spec.claims[claim], self.budget);
        Search { spec, claim, settings, upto: None, budget, tables: None, progress: &|_| () }
            .run(Extent::Brief)
    }
}
