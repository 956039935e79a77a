//! Establishes lemmas: by a period, or by induction on a formula that some claim suggests.

use std::rc::Rc;

use super::guessed::Guessed;
use super::{Attempt, argument};
use crate::automata::Automata;
use crate::check::Engine;
use crate::check::plan::Run;
use crate::eval::Recursion;
use crate::logic::candidates::{self, Samples};
use crate::logic::induction::{Induction, Step};
use crate::logic::lemma::{Formula, Lemma, Method, Obligation, Subject};
use crate::logic::measure::Measure;
use crate::logic::query::{Answer, GaveUp};
use crate::logic::term::{Term, first_vars};
use crate::logic::translate::Translator;
use crate::number::Int;
use crate::periodicity;
use crate::spec::{Settings, Spec};

/// How many runs of other claims are asked for a formula.
const MOST_SOURCES: usize = 40;

#[derive(Clone, Debug)]
pub enum Failure {
    At(Step),
    GaveUp(GaveUp),
}

impl From<GaveUp> for Failure {
    fn from(reason: GaveUp) -> Self {
        Self::GaveUp(reason)
    }
}

pub struct Translation<T> {
    pub value: Option<T>,
    pub used: Vec<Rc<Lemma>>,
    unexpressed: Option<String>,
    missing: Vec<Subject>,
}

impl<T> Translation<T> {
    pub fn obstacle(&self, spec: &Spec) -> Option<String> {
        let unknown = |subject: &Subject| {
            format!(
                "no formula for {} was stated or could be guessed, so there is nothing to do induction on",
                argument::valuation(spec, subject)
            )
        };
        self.unexpressed.clone().or_else(|| self.missing.first().map(unknown))
    }
}

impl Attempt<'_> {
    /// Translates once to learn which valuations are needed, establishes those, and translates again.
    pub fn translated<T>(
        &mut self,
        settings: &Settings,
        translate: impl Fn(&mut Translator) -> Option<T>,
    ) -> Translation<T> {
        let is_outermost = self.visited.is_empty();
        let run = |this: &Self| {
            let mut translator =
                Translator::new(this.spec, settings, &this.library.lemmas, this.budget);
            let value = translate(&mut translator);
            (
                Translation {
                    value,
                    used: translator.used,
                    unexpressed: translator.obstacle,
                    missing: translator.missing,
                },
                translator.wanted,
            )
        };
        let (first, mut wanted) = run(self);
        wanted.retain(|subject| {
            !self.library.lemmas.cover(subject) && !self.visited.contains(subject)
        });
        for subject in &wanted {
            self.establish(subject);
            // What failed while another subject was under way may succeed now that it is done.
            if is_outermost {
                self.visited.clear();
            }
        }
        if wanted.is_empty() { first } else { run(self).0 }
    }

    fn establish(&mut self, subject: &Subject) {
        if self.library.lemmas.cover(subject)
            || !self.visited.insert(subject.clone())
            || self.budget.interrupt.check().is_err()
        {
            return;
        }
        if subject.recursion.is_outcome() {
            self.establish(&subject.with(subject.recursion.full()));
        } else if self.bits.is_none() && self.options.allows(Engine::Periodicity) {
            self.find_period(subject);
        }
        if self.library.lemmas.cover(subject) || self.engine == Engine::Periodicity {
            return;
        }
        let mut failed = Vec::new();
        for candidate in self.candidates(subject) {
            let Some((induction, uses)) = self.induction(subject, &candidate) else { continue };
            let failure = self.try_once(&induction, &uses, &candidate, None);
            if self.library.lemmas.cover(subject) {
                return;
            }
            // The other candidates are variations, which would use up the budget again.
            if let Some(Failure::GaveUp(reason @ GaveUp::Exhausted(_))) = failure {
                self.note(&reason);
                break;
            }
            failed.extend(failure.map(|failure| (induction, uses, failure)));
        }
        self.try_guess(subject);
        if self.library.lemmas.cover(subject) {
            return;
        }
        for (induction, uses, failure) in failed {
            let reason = match failure {
                Failure::At(step) if self.was_exhausted => {
                    GaveUp::Unsupported(argument::failed_step(self.spec, subject, step))
                }
                Failure::At(step) => {
                    let is_new = self.library.frontiers.insert(self.key(&induction));
                    let advanced =
                        if is_new { self.advance_to_frontier(&induction, &uses) } else { Ok(()) };
                    advanced.err().unwrap_or_else(|| {
                        GaveUp::Unsupported(argument::failed_step(self.spec, subject, step))
                    })
                }
                Failure::GaveUp(reason) => reason,
            };
            self.note(&reason);
        }
    }

    /// Adds the lemma, with a remark on where its formula came from, or says why not.
    fn try_once(
        &mut self,
        induction: &Induction,
        uses: &[Rc<Lemma>],
        candidate: &Formula,
        origin: Option<String>,
    ) -> Option<Failure> {
        let key = self.key(induction);
        if !self.library.attempts.contains_key(&key) {
            let outcome = self.by_induction(induction, uses.to_vec()).map(|mut lemma| {
                lemma.is_complete = candidate.domain.as_bool() == Some(true);
                lemma.argument.splice(1..1, origin);
                self.library.lemmas.add(lemma)
            });
            self.library.attempts.insert(key.clone(), outcome.err());
        }
        self.library.attempts[&key].clone()
    }

    fn try_guess(&mut self, subject: &Subject) {
        let Some(Some(Guessed { formula, text, upto })) = self.guesses.made.get(subject).cloned()
        else {
            return;
        };
        let Some((induction, uses)) = self.induction(subject, &formula) else { return };
        let origin = format!("The formula `{text}` was guessed from the positions up to {upto}.");
        let reason = match self.try_once(&induction, &uses, &formula, Some(origin)) {
            None => return,
            Some(Failure::At(Step::Distinct | Step::Reach | Step::Last)) => {
                self.guesses.made.insert(subject.clone(), None);
                "not for ever".into()
            }
            Some(Failure::At(step)) => argument::failed_step(self.spec, subject, step),
            Some(Failure::GaveUp(reason)) => {
                self.was_exhausted |= matches!(reason, GaveUp::Exhausted(_));
                reason.to_string()
            }
        };
        let valuation = argument::valuation(self.spec, subject);
        self.obstacle.get_or_insert(format!("{valuation} fit `{text}` up to {upto}, but {reason}"));
    }

    fn key(&self, induction: &Induction) -> (Engine, Subject, Vec<Term>) {
        let any_measure = Measure::case_order(&[]);
        let queries = [Step::Defined, Step::Closed, Step::Distinct]
            .map(|step| induction.failure(step, &any_measure).premise);
        (
            self.engine,
            induction.subject.clone(),
            [&queries[..], &[induction.formula.value.clone(), induction.formula.domain.clone()]]
                .concat(),
        )
    }

    fn find_period(&mut self, subject: &Subject) {
        if !self.library.periods.contains_key(subject) {
            let found = periodicity::lemma(
                self.spec,
                subject,
                &mut Automata { budget: self.budget },
                self.budget,
            );
            let why_not = found
                .map(|lemma| lemma.into_iter().for_each(|lemma| self.library.lemmas.add(lemma)))
                .err();
            self.library.periods.insert(subject.clone(), why_not.map(|reason| reason.to_string()));
        }
        self.obstacle = self.obstacle.take().or(self.library.periods[subject].clone());
    }

    /// Formulas from every claim that runs under the subject's settings, wherever it stands in the file.
    fn candidates(&mut self, subject: &Subject) -> Vec<Formula> {
        let plan = self.plan;
        let is_source = |run: &&Run| {
            plan.games[run.claim].contains(&subject.game)
                && subject.settings.0.iter().all(|(id, value)| run.settings.get(*id) == Some(value))
                && !run.is_excluded
        };
        let others = plan
            .runs
            .iter()
            .filter(is_source)
            .filter(|run| !std::ptr::eq(*run, self.run))
            .take(MOST_SOURCES);
        let (mut plausible, mut own_false) = (Vec::new(), None);
        for run in Some(self.run).filter(is_source).into_iter().chain(others) {
            let formula = self.read_off(run, subject);
            let Some(formula) = formula.filter(|formula| !plausible.contains(formula)) else {
                continue;
            };
            if self
                .samples
                .entry(subject.clone())
                .or_insert_with(|| Samples::of(self.spec, subject, self.budget))
                .agree_with(&formula)
            {
                plausible.push(formula);
            } else if std::ptr::eq(run, self.run) {
                own_false = Some(formula);
            }
        }
        let is_stated = own_false.is_some()
            || plausible.iter().any(|formula| formula.domain.as_bool() == Some(true));
        if !is_stated && !self.guesses.wanted.contains(subject) {
            self.guesses.wanted.push(subject.clone());
        }
        let partial =
            plausible.iter().filter(|formula| formula.domain.as_bool().is_none()).cloned();
        let pieced_together =
            partial.reduce(|a, b| a.or_else(&b)).filter(|formula| !plausible.contains(formula));
        plausible.extend(pieced_together);
        let mut found: Vec<Formula> = Vec::new();
        let completions =
            plausible.iter().flat_map(|formula| self.samples[subject].completions(formula));
        for formula in completions
            .chain(plausible.iter().cloned())
            .chain(own_false.map(|formula| Formula::everywhere(formula.value)))
        {
            if !found.contains(&formula) {
                found.push(formula);
            }
        }
        found
    }

    /// Other valuations are established only if the claim gives this one in terms of them.
    fn read_off(&mut self, run: &Run, subject: &Subject) -> Option<Formula> {
        let claim = self.plan.claim(run);
        let read = |translator: &mut Translator| candidates::read_off(translator, claim, subject);
        let mut translator =
            Translator::new(self.spec, &run.settings, &self.library.lemmas, self.budget);
        let formula = read(&mut translator);
        if formula.is_some()
            || translator.placeholder.is_none_or(|placeholder| placeholder.found.is_none())
        {
            return formula;
        }
        // What another claim needs, and lacks, is not what stands in this claim's way.
        let obstacle = self.obstacle.clone();
        let formula = self.translated(&run.settings, read).value;
        self.obstacle = obstacle;
        formula
    }

    /// For bit-vectors, on a bounded region that play does not leave, if one can be found.
    fn induction(
        &mut self,
        subject: &Subject,
        candidate: &Formula,
    ) -> Option<(Induction, Vec<Rc<Lemma>>)> {
        let (spec, count) = (self.spec, self.spec[subject.game].coordinates.len());
        let set_up = |this: &mut Self, domain: Term, bounds: Option<Vec<Int>>| {
            let formula =
                Formula { domain: candidate.domain.and(&domain), value: candidate.value.clone() };
            let translation = this.translated(&subject.settings, |translator| {
                let ruleset = translator.ruleset(subject.game)?;
                Some(Induction::new(
                    spec,
                    translator,
                    ruleset,
                    subject,
                    &formula,
                    bounds.as_deref(),
                ))
            });
            this.obstacle = this.obstacle.take().or(translation.obstacle(spec));
            Some((translation.value?, translation.used))
        };
        let Some(bits) = self.bits else { return set_up(self, true.into(), None) };
        let top = &Int::power_of_two(bits.into()) - &Int::ONE;
        let total = &top * &count.into();
        let mut regions = vec![(Term::from(true), vec![top.clone(); count])];
        if count > 1 {
            regions.push((
                Term::sum(first_vars(count)).at_most(&Term::int(total.clone())),
                vec![total; count],
            ));
            regions.extend((0..count).map(|roomy| {
                (
                    true.into(),
                    (0..count)
                        .map(|index| top.shifted_left(if index == roomy { 4 } else { 0 }))
                        .collect(),
                )
            }));
        }
        let mut first = None;
        for (domain, bounds) in regions {
            let (induction, uses) = set_up(self, domain, Some(bounds))?;
            let is_closed = candidate.domain.as_bool().is_none()
                || matches!(self.library.attempts.get(&self.key(&induction)), Some(None))
                || !matches!(
                    self.solver
                        .solve(&induction.failure(Step::Closed, &Measure::case_order(&[])), &[]),
                    Ok(Answer::Found(_))
                );
            if is_closed {
                return Some((induction, uses));
            }
            first.get_or_insert((induction, uses));
        }
        first
    }

    /// The first measure that falls with every move.
    pub fn falling_measure(&mut self, induction: &Induction) -> Result<Option<Measure>, GaveUp> {
        let mut rises = Vec::new();
        for measure in Measure::candidates(&induction.ruleset) {
            let query = induction.failure(Step::Ends, &measure);
            // A position that defeated one measure often defeats the next, at no cost.
            if !rises.iter().any(|at: &crate::logic::term::Assignment| {
                matches!(at.satisfies(&query.premise), Ok(true))
            }) {
                match self.solver.solve(&query, &[])? {
                    Answer::Impossible(_) => return Ok(Some(measure)),
                    Answer::Found(at) => {
                        rises.extend(at.0.values().all(|value| value.bits() <= 8).then_some(at))
                    }
                }
            }
        }
        Ok(None)
    }

    fn by_induction(
        &mut self,
        induction: &Induction,
        uses: Vec<Rc<Lemma>>,
    ) -> Result<Lemma, Failure> {
        let (mut measure, mut obligations) = (Measure::case_order(&[]), Vec::new());
        for step in induction.steps() {
            if step == Step::Ends {
                measure = self.falling_measure(induction)?.ok_or(Failure::At(step))?;
                obligations.push(Obligation {
                    name: step.name(),
                    query: induction.failure(step, &measure),
                    witnesses: Vec::new(),
                });
                continue;
            }
            let query = induction.failure(step, &measure);
            match self.solver.solve(&query, &[])? {
                Answer::Impossible(witnesses) => {
                    obligations.push(Obligation { name: step.name(), query, witnesses })
                }
                Answer::Found(_) => return Err(Failure::At(step)),
            }
        }
        Ok(self.lemma(induction, induction.formula.clone(), &measure, obligations, uses))
    }

    pub fn lemma(
        &self,
        induction: &Induction,
        formula: Formula,
        measure: &Measure,
        obligations: Vec<Obligation>,
        uses: Vec<Rc<Lemma>>,
    ) -> Lemma {
        debug_assert!(
            induction.subject.recursion != Recursion::Remoteness,
            "the steps are those of the mex rule"
        );
        let argument = argument::of_induction(
            self.spec,
            self.engine,
            induction,
            &formula,
            measure,
            &obligations,
        );
        Lemma {
            subject: induction.subject.clone(),
            formula,
            method: Method::Induction,
            is_complete: false,
            argument,
            obligations,
            uses,
        }
    }
}
