//! Weeds out edits on a few cases, so that only the likely ones are searched.

use std::ops::ControlFlow::{Break, Continue};

use super::Edit;
use crate::language::spec::{Claim, Settings, Spec, Value};
use crate::semantics::{CaseOutcome, Interpreter, cases};
use crate::workbench::check::Counterexample;
use crate::workbench::propose::Proposer;

const STEPS_AT_THE_COUNTEREXAMPLE: u64 = 20_000_000;
const STEPS_PER_EDIT: u64 = 200_000;
const SMALL_CASES: usize = 60;
const LARGEST_SMALL_SIZE: u64 = 400;

/// An edit that is a claim, and at how many of the cases it was seen to fail.
pub struct Screened {
    pub edit: Edit,
    pub failures: usize,
}

/// The values of the open variables, in order of size.
pub fn first_cases(spec: &Spec, claim: &Claim, count: usize) -> Vec<Vec<Value>> {
    let axes = cases::axes_of_claim(spec, claim);
    if axes.is_empty() {
        return vec![Vec::new()];
    }
    let mut all = Vec::new();
    let _ = (0..=LARGEST_SMALL_SIZE).try_for_each(|size| {
        cases::each_of_size(&axes, size, &mut |case| {
            all.push(case.to_vec());
            if all.len() < count { Continue(()) } else { Break(()) }
        })
    });
    all
}

impl Proposer<'_> {
    /// Tries each at the counterexample, and at the first cases. It counts up to `most_failures`.
    pub(super) fn screened(
        &mut self,
        edits: Vec<Edit>,
        found: &Counterexample,
        settings: &Settings,
        most_failures: usize,
    ) -> Vec<Screened> {
        let mark = self.rule_file.mark();
        let budget = self.budget;
        let in_time = edits.into_iter().take_while(|_| budget.interrupt.check().is_ok());
        let added: Vec<_> = in_time
            .filter_map(|edit| Some((self.add(&edit.wording.text("edit")).ok()?, edit)))
            .collect();
        let spec = &self.rule_file.spec;
        let mut interpreter = Interpreter::new(spec, settings.clone(), budget.meter(0));
        let mut steps = STEPS_AT_THE_COUNTEREXAMPLE;
        let screen = |(claim, edit): (usize, Edit)| {
            let claim = &spec.claims[claim];
            (claim.open_variables().count() == found.open.len()).then_some(())?;
            // The first try works out the game's values, which the others then share.
            interpreter.meter.allow(budget.scaled(std::mem::replace(&mut steps, STEPS_PER_EDIT)));
            let small = std::iter::once_with(|| first_cases(spec, claim, SMALL_CASES)).flatten();
            let outcomes = [found.open.clone()].into_iter().chain(small);
            let outcomes = outcomes.map_while(|case| interpreter.try_claim(claim, &case).ok());
            let failures = outcomes.filter(|own| matches!(own, CaseOutcome::Bad(_)));
            Some(Screened { edit, failures: failures.take(most_failures).count() })
        };
        let screened = added.into_iter().filter_map(screen).collect();
        self.rule_file.rewind(mark);
        screened
    }
}
