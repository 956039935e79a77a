//! Well-founded induction on a definition. The mex rule is one use of it, and a recursive `fn` another.
//!
//! Suppose that at every argument in a formula's domain the rules are defined, every value that the
//! definition reads is given by the formula or by a lemma, those given by the formula are at smaller
//! arguments by a measure, and the formula obeys the definition. Take a least argument in the domain
//! at which the callee is undefined or differs from the formula. All that it reads is right, so it
//! is right too, and there is no such argument.
//!
//! For the outcomes of a loopy game, the measure need fall only over a move from a P-position and some
//! reply. Then the formula's P-positions are lost, and so its N-positions are won. If any of its draws
//! were won or lost, one with the least remoteness would have an option that is an earlier such draw.

use super::equation::{Equation, some_move};
use super::evidence::require_over;
use super::lemma::formula_at;
use super::refusal;
use super::{Background, Premises};
use super::{ByInduction, Origin};
use super::{Derivation, Evidence, Kernel, Lemma, Refusal, Step, Theorem};
use crate::base::number::Int;
use crate::logic::callee::Callee;
use crate::logic::measure::Measure;
use crate::logic::query::Query;
use crate::logic::term::{Op, PartialValue, Replacer, Sort, Term};
use crate::logic::translate::{Body, Definition, ValuedMove};
use crate::semantics::{Outcome, ValueKind};

/// What an induction sets out to show, and with what.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hypothesis {
    pub callee: Callee,
    pub formula: PartialValue,
    /// A greatest value for each argument, for a solver that needs one. They narrow the domain.
    pub bounds: Option<Vec<Int>>,
    /// The formula gives only the lesser of the value and this. With 0, it says only that there is a value.
    pub cap: Option<usize>,
    /// Whether a function's own calls are written out once, so that the formula need cover only every
    /// other position.
    pub skips_a_turn: bool,
    pub uses: Premises,
}

#[derive(Clone, Debug)]
pub struct InductionCertificate {
    pub hypothesis: Hypothesis,
    pub measure: Measure,
    /// Narrows the domain to the arguments that the measure puts before this one.
    pub before: Option<Vec<Int>>,
    pub steps: Vec<(Step, Evidence)>,
    pub origin: Origin,
}

/// The obligations that go with a hypothesis.
pub struct Induction {
    /// Its formula's domain includes its bounds.
    pub hypothesis: Hypothesis,
    /// With the formula and the lemmas in place of the applications.
    pub definition: Definition,
    pub background: Background,
    /// As it was translated.
    calls_are_defined: Term,
    /// Likewise.
    moves: Vec<ValuedMove>,
}

impl Hypothesis {
    /// The formula where it is about this application, and else the lemmas. The formula counts as
    /// defined only where `may_assume` holds.
    fn value(
        &self,
        callee: &Callee,
        arguments: &[Term],
        may_assume: impl Fn() -> Term,
    ) -> PartialValue {
        let known = self.uses.value(callee, arguments);
        // The hypothesis says nothing of another game, nor of another valuation of this one.
        if *callee != self.callee {
            return known;
        }
        let own = formula_at(callee, &self.formula, arguments);
        let domain = own.domain.choose(&may_assume(), &known.domain);
        let value = if self.cap == Some(0) {
            PartialValue::applying(callee, arguments).value
        } else {
            own.or_else(&known).value
        };
        PartialValue { domain, value }
    }

    fn is_well_formed(&self, definition: &Definition) -> bool {
        let applies_own =
            |term: &Term| term.applications().any(|(callee, _)| *callee == self.callee);
        let value = self.formula.value.range();
        // A value that is cut off can be compared with smaller ones, but not added to another.
        let is_only_compared = |each: &ValuedMove| {
            !applies_own(&each.value) || matches!(each.value.op(), Op::Apply(_))
        };
        let has_mex_rule = matches!(
            definition.body,
            Body::Moves { value_kind: ValueKind::Grundy | ValueKind::Misere, .. }
        );
        let may_be_capped = |cap: usize| {
            cap == 0 || (has_mex_rule && definition.moves().iter().all(is_only_compared))
        };
        self.callee.range().contains(value)
            // A sum's definition does not ask that its items be defined.
            && !matches!(&self.callee, Callee::Total { item, .. } if item.has_application())
            && !((self.skips_a_turn || self.callee.is_loopy_outcome()) && self.cap.is_some())
            && self.cap.is_none_or(|cap| value.is_at_most(&cap.into()) && may_be_capped(cap))
            && self.bounds.as_ref().is_none_or(|bounds| bounds.len() == definition.parameters.len())
            && ![
                &self.formula.domain,
                &self.formula.value,
                &definition.is_argument,
                &definition.is_settled,
            ]
            .into_iter()
            .any(applies_own)
    }

    /// What is known of the value once the formula is proved.
    fn conclusion(&self, arguments: &[Term]) -> Term {
        let value = &self.formula.value;
        let own = PartialValue::applying(&self.callee, arguments).value;
        match self.cap.map(Term::int) {
            None => value.clone(),
            Some(cap) if cap.as_int() == Some(&Int::ZERO) => own,
            Some(cap) => value.less_than(&cap).choose(value, &own.max(&cap)),
        }
    }
}

impl Induction {
    pub fn steps(&self) -> Vec<Step> {
        [&[Step::Defined, Step::Closed, Step::Ends], self.equation().steps()].concat()
    }

    fn equation(&self) -> Equation<'_> {
        Equation {
            body: &self.definition.body,
            value: &self.hypothesis.formula.value,
            spare: self.definition.spare,
            cap: self.hypothesis.cap,
        }
    }

    /// Asks for an argument in the domain at which the step fails. Only `Ends` reads the measure.
    pub fn failure(&self, step: Step, measure: &Measure) -> Query {
        let definition = &self.definition;
        let is_covered = definition.is_argument.and(&self.hypothesis.formula.domain);
        let here = Query::plain(definition.parameters.clone(), is_covered);
        match step {
            Step::Defined => here.and(&definition.is_settled.not()),
            Step::Closed => here.and(&definition.calls_are_defined.not()),
            Step::Ends if self.hypothesis.callee.is_loopy_outcome() => here
                .and(&self.hypothesis.formula.value.is_zero())
                .and(&self.has_unanswered_move(measure)),
            Step::Ends => {
                let mut replacer = Replacer::new(|callee, arguments| {
                    Some(self.hypothesis.value(callee, arguments, || measure.falls_at(arguments)))
                });
                here.and(&replacer.replace(&self.calls_are_defined).not())
            }
            _ => self.equation().failure(step, here),
        }
    }

    /// That some move within the formula's domain has no reply to a P-position that is smaller than
    /// this one, or that a lemma gives.
    fn has_unanswered_move(&self, measure: &Measure) -> Term {
        let Hypothesis { callee: own, formula, .. } = &self.hypothesis;
        let has_reply = some_move(&self.moves, &Term::is_zero);
        let mut if_smaller = Replacer::new(|callee, arguments| {
            let mut known = self.hypothesis.value(callee, arguments, || true.into());
            if callee == own {
                let is_too_large =
                    formula.domain.at(arguments).and(&measure.falls_at(arguments).not());
                known.value = is_too_large.choose(&Term::int(Outcome::N as usize), &known.value);
            }
            Some(known)
        });
        let unanswered = |ValuedMove { schema, value }: &ValuedMove| {
            let is_own = matches!(value.op(), Op::Apply(callee) if **callee == *own);
            let target = is_own.then(|| value.operands())?;
            let is_stuck = formula.domain.at(target).and(&has_reply.at(target).not());
            Some(Term::exists(&schema.binders, &schema.guard.and(&is_stuck)))
        };
        if_smaller.replace(&Term::any(self.moves.iter().filter_map(unanswered)))
    }
}

impl Kernel<'_> {
    pub fn induction(&self, hypothesis: &Hypothesis) -> Result<Induction, Refusal> {
        let background = self.background(&hypothesis.uses)?;
        let translation = self.definition(&hypothesis.callee);
        let translated = refusal::translated(&translation)?;
        let written_out = hypothesis
            .skips_a_turn
            .then(|| translated.skipping_a_turn(&hypothesis.callee).ok_or(Refusal::IllFormed))
            .transpose()?;
        let translated = written_out.as_ref().unwrap_or(translated);
        let mut parameters = translated.parameters.clone();
        if !hypothesis.is_well_formed(translated) {
            return Err(Refusal::IllFormed);
        }
        let mut hypothesis = hypothesis.clone();
        let PartialValue { domain, value } = &mut hypothesis.formula;
        require_over(domain, Sort::Truth, &parameters)?;
        require_over(value, Sort::Number, &parameters)?;
        let bounds = hypothesis.bounds.as_deref();
        for (parameter, bound) in parameters.iter_mut().zip(bounds.unwrap_or_default()) {
            parameter.upper = Some(Term::int(bound.clone()));
        }
        *domain = Query::plain(parameters.clone(), domain.clone()).formula();

        // The rules may lean on lemmas, but not on the hypothesis.
        let mut by_lemmas = hypothesis.uses.replacer();
        let mut assuming = Replacer::new(|callee, arguments| {
            Some(hypothesis.value(callee, arguments, || true.into()))
        });
        let definition = Definition {
            parameters,
            is_argument: by_lemmas.replace(&translated.is_argument),
            is_settled: by_lemmas.replace(&translated.is_settled),
            calls_are_defined: assuming.replace(&translated.calls_are_defined),
            body: translated.body.map(|term| assuming.replace(term)),
            spare: translated.spare,
        };
        drop(by_lemmas);
        Ok(Induction {
            hypothesis,
            background,
            definition,
            calls_are_defined: translated.calls_are_defined.clone(),
            moves: translated.moves().to_vec(),
        })
    }

    pub fn check_induction(
        &self,
        certificate: InductionCertificate,
    ) -> Result<Theorem<Lemma>, Refusal> {
        let InductionCertificate { hypothesis, measure, before, steps, origin } = certificate;
        let induction = self.induction(&hypothesis)?;
        let parameters = &induction.definition.parameters;
        for term in measure.terms() {
            require_over(term, Sort::Number, parameters)?;
        }
        // Whatever is smaller than an early argument is early too, so the hypothesis needs no narrowing.
        let is_early = match before {
            None => true.into(),
            Some(point)
                if point.len() == parameters.len() && !hypothesis.callee.is_loopy_outcome() =>
            {
                measure.is_before(&point)
            }
            Some(_) => return Err(Refusal::IllFormed),
        };
        let mut obligations = Vec::new();
        for step in induction.steps() {
            let (_, evidence) =
                steps.iter().find(|(given, _)| *given == step).ok_or(Refusal::MissingStep(step))?;
            let query = induction.failure(step, &measure).and(&is_early);
            obligations.push(self.discharge(
                &induction.background,
                step,
                query,
                evidence.clone(),
            )?);
        }
        let Induction { hypothesis, definition, .. } = induction;
        let formula = PartialValue {
            domain: hypothesis.formula.domain.and(&is_early),
            value: hypothesis.conclusion(&definition.arguments()),
        };
        let Hypothesis {
            callee, formula: PartialValue { value, .. }, cap, skips_a_turn, uses, ..
        } = hypothesis;
        let derivation = Derivation::Induction(ByInduction {
            value,
            cap,
            skips_a_turn,
            definition,
            measure,
            obligations,
            origin,
        });
        Ok(self.seal.theorem(Lemma { callee, formula, uses, derivation }))
    }
}
