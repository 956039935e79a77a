//! Values and claims' results, as the types of [`schema`].

use serde::Serialize;

use super::proof::{Argument, Numbering, prose, strategy};
use super::schema::{self, Datum, Named};
use super::{explanation, messages, naming, printed};
use crate::base::number::Int;
use crate::kernel::{Lemma, Theorem};
use crate::language::spec::{Claim, Settings, Spec, Value};
use crate::semantics::Outcome;
use crate::workbench::check::{ClaimResult, Counterexample, Standing, Verdict};
use crate::workbench::classify::Classified;
use crate::workbench::evaluate::Evaluation;
use crate::workbench::study::Study;

const ALWAYS_JSON: &str = "every key in the schema is a string";

pub fn indented(document: &impl Serialize) -> String {
    serde_json::to_string_pretty(document).expect(ALWAYS_JSON)
}

pub fn on_one_line(document: &impl Serialize) -> String {
    serde_json::to_string(document).expect(ALWAYS_JSON)
}

/// Beyond 2^53 a JSON reader may round, so such a number is a decimal string.
pub fn integer(number: &Int) -> Datum {
    number
        .to_i64()
        .filter(|small| small.unsigned_abs() <= 1 << 53)
        .map_or_else(|| number.to_string().into(), Datum::from)
}

pub fn value(spec: &Spec, value: &Value) -> Datum {
    match value {
        Value::Int(number) => integer(number),
        Value::Bool(truth) => (*truth).into(),
        Value::Tuple(items) | Value::List(items) => {
            items.iter().map(|item| self::value(spec, item)).collect()
        }
        _ => spec.show(value).into(),
    }
}

pub fn outcome(outcome: Outcome) -> schema::Outcome {
    match outcome {
        Outcome::P => schema::Outcome::P,
        Outcome::N => schema::Outcome::N,
        Outcome::Draw => schema::Outcome::Draw,
    }
}

/// `null` for a value that is not known.
pub fn value_if_known(spec: &Spec, known: Option<&Value>) -> Datum {
    known.map_or(Datum::Null, |known| value(spec, known))
}

fn named<'a>(spec: &Spec, pairs: impl Iterator<Item = (&'a str, &'a Value)>) -> Named {
    pairs.map(|(name, own)| (name.into(), value(spec, own))).collect()
}

pub fn settings(spec: &Spec, settings: &Settings) -> Named {
    named(spec, settings.0.iter().map(|(id, own)| (spec[*id].name.as_str(), own)))
}

fn case(spec: &Spec, claim: &Claim, values: &[Value]) -> Named {
    named(spec, claim.variables.iter().map(|variable| variable.name.as_str()).zip(values))
}

/// A position of the studied game, by the names of its coordinates.
pub fn coordinates(study: Study, values: &[Value]) -> Named {
    named(study.spec, study.coordinate_names().zip(values))
}

pub fn about(study: Study) -> schema::About {
    schema::About {
        game: study.spec[study.game].name.clone(),
        value: study.name().into(),
        settings: settings(study.spec, study.settings),
    }
}

pub fn evaluation(spec: &Spec, evaluation: &Evaluation) -> schema::Evaluation {
    schema::Evaluation {
        settings: settings(spec, &evaluation.settings),
        value: value(spec, &evaluation.value),
    }
}

pub fn conclusion(spec: &Spec, result: &ClaimResult) -> schema::Conclusion {
    let coverage = result.coverage.filter(|_| !spec.claims[result.claim].is_closed());
    schema::Conclusion {
        verdict: result.verdict.name(),
        engine: result.engine.map(|engine| engine.name()),
        bits: if let Verdict::ProvedBelow { bits, .. } = result.verdict {
            Some(bits)
        } else {
            None
        },
        upto: coverage.map(|coverage| integer(&coverage.upto.into())),
    }
}

pub fn result(file: &str, spec: &Spec, result: &ClaimResult, with_argument: bool) -> schema::Claim {
    let claim = &spec.claims[result.claim];
    let unfinished = result.unfinished.as_ref();
    let searched = result.coverage.map(|coverage| coverage.cases);
    let cases = searched.or(unfinished.map(|unfinished| unfinished.cases));
    let tables = printed::tables_of(spec, claim);
    let argument = Argument::of(spec, result).filter(|_| with_argument);
    schema::Claim {
        file: file.into(),
        claim: claim.name.clone(),
        citation: claim.citation.clone(),
        settings: settings(spec, &result.settings),
        conclusion: conclusion(spec, result),
        cases: cases.map(|cases| integer(&cases.into())),
        stopped_at: unfinished.map(|unfinished| case(spec, claim, &unfinished.at)),
        cut_short: result.cut_short.is_some(),
        unsettled: result.standing() == Standing::Unsettled,
        bad_case: result.verdict.counterexample().map(|found| bad_case(spec, claim, found)),
        obstacle: super::obstacle::of(spec, result),
        argument: argument.as_ref().map(paragraphs),
        strategies: argument
            .iter()
            .filter(|_| result.strategies.is_some())
            .flat_map(strategies)
            .collect(),
        tables: tables.into_iter().map(|table| printed::json(spec, table)).collect(),
        expected: Some(result.is_as_expected()),
    }
}

fn paragraphs(argument: &Argument) -> Vec<Vec<String>> {
    let sentences = |rows: Vec<[String; 2]>| rows.iter().map(|row| row.join(": ")).collect();
    let paragraphs = argument.paragraphs(&mut Numbering::default());
    paragraphs.iter().map(|own| own.plain_lines(sentences)).collect()
}

fn strategies(argument: &Argument) -> Vec<schema::Strategy> {
    let case = |[when, action]: [String; 2]| schema::StrategyCase {
        when: prose::plain(&when),
        action: prose::plain(&action),
    };
    let mut lemmas = Numbering::default().add(argument.theorem);
    lemmas.retain(|(_, lemma)| lemma.step_of_moves().is_some());
    let strategy = |(number, lemma): &(usize, Theorem<Lemma>)| schema::Strategy {
        lemma: *number,
        of: naming::valuation(argument.spec, &lemma.callee),
        cases: (argument.strategy(lemma))
            .map(|own| strategy::rows(argument.spec, own).into_iter().map(case).collect()),
    };
    lemmas.iter().map(strategy).collect()
}

fn bad_case(spec: &Spec, claim: &Claim, found: &Counterexample) -> schema::BadCase {
    schema::BadCase {
        counterexample: case(spec, claim, &found.case),
        smallest: found.is_smallest,
        undefined: found.undefined.as_ref().map(|undefined| schema::Undefined {
            expression: spec.sources.one_line(undefined.span),
            place: spec.sources.place(undefined.span),
            cause: messages::undefined(undefined),
        }),
        cells: found.explanation.cells.iter().map(|cell| spec.sources.place(*cell)).collect(),
        explanation: found.undefined.is_none().then(|| explanation::rows(spec, &found.explanation)),
    }
}

pub fn classes(
    file: &str,
    spec: &Spec,
    classified: &Classified,
    with_argument: bool,
) -> Vec<schema::Class> {
    let class = |own: &ClaimResult| schema::Class {
        claim: schema::Claim { expected: None, ..result(file, spec, own, with_argument) },
        game: spec[classified.game].name.clone(),
        class: spec.claims[own.claim].name.clone(),
    };
    classified.results.iter().map(class).collect()
}
