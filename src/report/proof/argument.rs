//! A whole proof: its lemmas, and how the claim follows from them.

use itertools::Itertools;

use super::lemma;
use super::names::show_measure;
use super::prose::{Heading, Line, Paragraph};
use super::solvers::decided_by;
use crate::base::number::Int;
use crate::kernel::{
    ClaimDerivation, ClaimHolds, Derivation, Lemma, Obligation, Origin, Premises, Procedure,
    Strategy, Theorem, with_dependencies,
};
use crate::language::spec::Spec;
use crate::logic::measure::Measure;
use crate::logic::term::coding;
use crate::workbench::check::ClaimResult;

/// The lemmas that have been stated so far. One that is met again keeps its number.
#[derive(Default)]
pub struct Numbering(Vec<Theorem<Lemma>>);

impl Numbering {
    pub fn number(&self, lemma: &Lemma) -> Option<usize> {
        let is_same =
            |own: &Theorem<Lemma>| own.callee == lemma.callee && own.formula == lemma.formula;
        self.0.iter().position(is_same).map(|place| place + 1)
    }

    /// Those of a theorem that are new, each after those that it uses.
    pub fn add(&mut self, theorem: &ClaimHolds) -> Vec<(usize, Theorem<Lemma>)> {
        let known = self.0.len();
        for lemma in stated_lemmas(theorem) {
            if self.number(&lemma).is_none() {
                self.0.push(lemma);
            }
        }
        (1..).zip(self.0.iter().cloned()).skip(known).collect()
    }

    /// "lemmas 1 and 3"
    fn cited(&self, lemmas: &[Theorem<Lemma>]) -> Option<String> {
        let numbers =
            lemmas.iter().filter_map(|own| self.number(own)).sorted().dedup().collect_vec();
        Some(match numbers.split_last()? {
            (only, []) => format!("lemma {only}"),
            (last, others) => format!("lemmas {} and {last}", others.iter().join(", ")),
        })
    }
}

/// A value that the interpreter worked out is not stated as a lemma.
fn stated_lemmas(theorem: &ClaimHolds) -> Vec<Theorem<Lemma>> {
    let mut lemmas = with_dependencies(&theorem.uses.lemmas);
    lemmas.retain(|lemma| !matches!(lemma.derivation, Derivation::Interpreter { .. }));
    lemmas
}

/// A few words, such as "bit-vector induction".
pub fn method(theorem: &ClaimHolds) -> &'static str {
    let ClaimDerivation::Arithmetic { obligation, measure, .. } = &theorem.derivation else {
        return "search";
    };
    let lemmas = stated_lemmas(theorem);
    let has_induction = measure.is_some()
        || lemmas.iter().any(|lemma| matches!(lemma.derivation, Derivation::Induction(_)));
    let has_period = lemmas.iter().any(|lemma| matches!(lemma.derivation, Derivation::Period(_)));
    let is_learned = lemmas.iter().any(|lemma| {
        matches!(&lemma.derivation, Derivation::Induction(own) if matches!(own.origin, Origin::Learned { .. }))
    });
    let mut obligations = lemmas.iter().flat_map(|lemma| lemma.obligations());
    let is_nonlinear = obligations.any(|each| each.evidence.procedure == Procedure::Nonlinear);
    match (obligation.evidence.procedure, has_induction) {
        _ if is_nonlinear => "nonlinear induction",
        _ if lemmas.iter().any(|lemma| matches!(lemma.derivation, Derivation::Quotient(_))) => {
            "misère quotient"
        }
        (Procedure::Automata, true) if is_learned => "induction on a learned automaton",
        (Procedure::Automata, true) => "induction by automata",
        (Procedure::Integer, true) => "integer induction",
        (Procedure::Nonlinear, true) => "nonlinear induction",
        (Procedure::BitVector, true) => "bit-vector induction",
        (Procedure::Periodic, _) => "periodicity",
        _ if has_period => "periodicity",
        (Procedure::Automata, _) => "automata",
        (Procedure::Integer, _) => "integer arithmetic",
        (Procedure::Nonlinear, _) => "nonlinear arithmetic",
        (Procedure::BitVector, _) => "bit-vectors",
    }
}

pub struct Argument<'a> {
    pub spec: &'a Spec,
    pub theorem: &'a ClaimHolds,
    /// `None` if none were looked for.
    strategies: Option<&'a [Theorem<Strategy>]>,
}

impl<'a> Argument<'a> {
    pub fn of(spec: &'a Spec, result: &'a ClaimResult) -> Option<Self> {
        Some(Self { spec, theorem: result.proof()?, strategies: result.strategies.as_deref() })
    }

    pub fn strategy(&self, lemma: &Theorem<Lemma>) -> Option<&'a Strategy> {
        self.strategies?.iter().find(|own| own.lemma == *lemma).map(|own| &**own)
    }

    /// The lemmas that have no number yet, and then the proof of the claim.
    pub fn paragraphs(&self, numbering: &mut Numbering) -> Vec<Paragraph> {
        let ClaimDerivation::Arithmetic { obligation, exceptions, measure } =
            &self.theorem.derivation
        else {
            return Vec::new();
        };
        let new = numbering.add(self.theorem);
        let lemmas = new.iter().map(|(number, lemma)| self.of_lemma(*number, lemma, numbering));
        let cited = numbering.cited(&self.theorem.uses.lemmas);
        let mut closing = Vec::from_iter(self.worked_out());
        closing.extend(self.conclusion(obligation, measure.as_ref(), cited));
        closing.extend(self.left_to_the_interpreter(exceptions));
        let lines = closing.into_iter().map(Line::from).collect();
        lemmas.chain([Paragraph { lemma: None, lines }]).collect()
    }

    fn of_lemma(&self, number: usize, lemma: &Theorem<Lemma>, numbering: &Numbering) -> Paragraph {
        let [statement, mut proof] = lemma::lines(self.spec, lemma, self.strategy(lemma));
        if self.strategies.is_none() {
            proof.retain(|line| !lemma::says_no_table(line));
        }
        let use_of = |cited: String| match lemma.uses.unfoldings {
            _ if matches!(lemma.derivation, Derivation::LeastPeriod) => {
                format!("That is read off {cited}, by trying each divisor of its period.")
            }
            None => format!("The values of other options come from {cited}."),
            Some(_) => format!("This uses {cited}."),
        };
        let uses = numbering.cited(&lemma.uses.lemmas).map(use_of);
        proof.extend(uses.into_iter().chain(premises(self.spec, &lemma.uses)).map(Line::from));
        let settings = lemma.callee.settings().cloned().unwrap_or_default();
        Paragraph { lemma: Some(Heading { number, settings, statement }), lines: proof }
    }

    fn conclusion(
        &self,
        obligation: &Obligation,
        measure: Option<&Measure>,
        cited: Option<String>,
    ) -> Vec<String> {
        let uses = &self.theorem.uses;
        let decided = decided_by(&[obligation]);
        if uses.unfoldings.is_none() {
            let claim = cited.map_or("The claim".into(), |cited| {
                format!("With the values from {cited}, the claim")
            });
            let is_evaluated =
                stated_lemmas(self.theorem).len() < with_dependencies(&uses.lemmas).len();
            let evaluated = is_evaluated
                .then(|| "The values of single positions are worked out from the rules.".into());
            let conclusion = match obligation.query.premise.as_bool() {
                Some(false) => format!("{claim} is true as it stands."),
                _ => {
                    format!("{claim} is a statement of arithmetic, which is decided by {decided}.")
                }
            };
            return evaluated.into_iter().chain([conclusion]).collect();
        }
        let induction = measure.map(|measure| {
            let measure = show_measure(measure, &obligation.query.names());
            format!(
                "Use induction on {measure}: suppose that the claim holds wherever that is smaller."
            )
        });
        let lemmas = cited.map(|cited| format!("Use what is known from {cited}."));
        let conclusion = format!(
            "The claim then follows, whatever the unknown values are. That is decided by {decided}."
        );
        induction
            .into_iter()
            .chain(lemmas)
            .chain(premises(self.spec, uses))
            .chain([conclusion])
            .collect()
    }

    fn left_to_the_interpreter(&self, exceptions: &[Vec<Int>]) -> Option<String> {
        let claim = &self.spec.claims[self.theorem.goal.claim];
        let tuple = |items: Vec<String>| match &items[..] {
            [only] => only.clone(),
            _ => format!("({})", items.join(", ")),
        };
        let case = |codes: &Vec<Int>| {
            let values = coding::values_of(claim.open_kinds(), codes);
            tuple(values.iter().map(|value| self.spec.show(value)).collect())
        };
        let open = claim.variables.iter().filter(|variable| variable.open.is_some());
        let variables = tuple(open.map(|variable| variable.name.clone()).collect());
        let cases = exceptions.iter().sorted().map(case).join(", ");
        match exceptions {
            [] => None,
            _ if claim.is_closed() => {
                Some("The interpreter evaluated what that leaves out.".into())
            }
            _ => Some(format!(
                "That leaves out ${variables} in [{cases}]$, where the interpreter evaluated the claim."
            )),
        }
    }

    /// The single values that a proof from partial values rests on.
    fn worked_out(&self) -> Option<String> {
        self.theorem.uses.unfoldings?;
        let lemmas = self.theorem.uses.lemmas.iter().rev();
        let values =
            lemmas.filter_map(|lemma| lemma::of_evaluation(self.spec, lemma)).unique().join(", ");
        (!values.is_empty()).then(|| format!("The interpreter finds {values}."))
    }
}

fn premises(spec: &Spec, uses: &Premises) -> Vec<String> {
    let unfolded = uses.unfoldings.and_then(|times| match times {
        0 => None,
        1 => Some("once".into()),
        2 => Some("twice".into()),
        _ => Some(format!("{times} times")),
    });
    let unfolded = unfolded.map(|times: String| {
        format!("Each value that has no formula is unfolded {times} by its definition.")
    });
    let claims = uses.claims.iter().map(|claim| {
        format!(
            "It uses the claim `{}`, which is proved without it.",
            spec.claims[claim.goal.claim].name
        )
    });
    unfolded.into_iter().chain(claims).collect()
}
