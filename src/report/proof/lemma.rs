//! One lemma and its proof, a sentence a line.

use super::names::Names;
use super::prose::{Line, plain};
use super::solvers::decided_by;
use super::{period, quotient, statement, strategy};
use crate::base::number::Int;
use crate::kernel::{ByInduction, Derivation, Lemma, Origin, Strategy};
use crate::language::spec::Spec;
use crate::logic::callee::Subject;
use crate::logic::term::Op;
use crate::report::counts::grouped;
use crate::report::naming;
use crate::semantics::ValueKind;

/// The statement, and then the proof.
pub fn lines(spec: &Spec, lemma: &Lemma, table: Option<&Strategy>) -> [Vec<Line>; 2] {
    let sentences = |all: Vec<String>| all.into_iter().map(Line::from).collect();
    match (&lemma.derivation, lemma.callee.as_subject()) {
        _ if let Some(point) = of_point(spec, lemma) => [vec![point.into()], Vec::new()],
        (Derivation::Induction(own), _) => {
            [statement::lines(spec, lemma, own), of_induction(spec, lemma, own, table)]
        }
        (Derivation::Period(own), Some(subject)) => {
            [period::statement(spec, subject, own), period::reasons(spec, subject, own)]
                .map(sentences)
        }
        (Derivation::Quotient(own), _) => {
            [vec![quotient::statement(spec, &lemma.callee, own)], quotient::reasons(spec, own)]
                .map(sentences)
        }
        _ => [Vec::from_iter(period::of_least(spec, lemma)), Vec::new()].map(sentences),
    }
}

/// Why a lemma holds. A period's own statement would only repeat what is shown beside this.
pub fn reasons(spec: &Spec, lemma: &Lemma) -> Vec<String> {
    let is_period = matches!(lemma.derivation, Derivation::Period(_));
    let all = lines(spec, lemma, None).into_iter().skip(is_period.into()).flatten();
    let sentence = |line| if let Line::Sentence(own) = line { Some(plain(&own)) } else { None };
    all.filter(|line| !says_no_table(line)).filter_map(sentence).collect()
}

/// That would mislead where none was looked for.
pub fn says_no_table(line: &Line) -> bool {
    matches!(line, Line::Sentence(own) if own == NO_TABLE)
}

const NO_TABLE: &str = "No short table of such moves was found.";

/// For a lemma that gives the value of one position from its options, that value and the reason.
pub fn of_point(spec: &Spec, lemma: &Lemma) -> Option<String> {
    let Derivation::Induction(ByInduction { origin: Origin::Point { position, culprit }, .. }) =
        &lemma.derivation
    else {
        return None;
    };
    let is_outcome = lemma.callee.as_subject()?.value_kind.is_outcome();
    let describe = |value: &Int| match value.is_zero() {
        _ if !is_outcome => format!("has value {}", value.readable()),
        true => "is a P-position".into(),
        false => "is an N-position".into(),
    };
    let own = describe(lemma.formula.value.as_int()?);
    let reason = match culprit {
        Some((option, value)) => {
            format!("its option ${}$ {}", spec.show_position(option), describe(value))
        }
        None => format!("none of its options {own}"),
    };
    Some(format!(
        "${}$ {own}, by induction over the positions before it; {reason}",
        spec.show_position(position)
    ))
}

/// "grundy(Nim(1, 1)) = 0"
pub fn of_evaluation(spec: &Spec, lemma: &Lemma) -> Option<String> {
    let Derivation::Interpreter { position } = &lemma.derivation else { return None };
    Some(format!(
        "${}({}) = {}$",
        lemma.callee.name(),
        spec.show_position(position),
        lemma.formula.value.as_int()?
    ))
}

fn of_induction(
    spec: &Spec,
    lemma: &Lemma,
    induction: &ByInduction,
    table: Option<&Strategy>,
) -> Vec<Line> {
    let names = Names::of(induction);
    let mut lines = Vec::from_iter(origin(induction).map(Line::from));
    if induction.skips_a_turn {
        lines.push("Each call in its body is written out once, so one step is two turns.".into());
    }
    let measure = names.measure(&induction.measure);
    let ends = match lemma.callee.as_subject() {
        Some(_) if lemma.callee.is_loopy_outcome() => format!(
            "Every move from a P-position has a reply to one with a lower {measure}, so the winner gets to the end."
        ),
        Some(_) => format!("Every move lowers {measure}, so play ends."),
        None => format!("Every call lowers {measure}, so the recursion ends."),
    };
    match lemma.callee.as_subject() {
        _ if induction.cap == Some(0) => lines.push(ends.into()),
        Some(subject) => {
            lines.push(
                format!("{ends} By induction, suppose that this holds of the options.").into(),
            );
            lines.extend(steps_of_play(subject, induction, &names).into_iter().map(Line::from));
            lines.extend(moves(spec, lemma, subject, induction, table));
        }
        None => {
            lines
                .push(format!("{ends} By induction, suppose that this holds of the calls.").into());
            lines
                .push("With the formula in place of each call, the body gives the formula.".into());
        }
    }
    let of_table = table.iter().flat_map(|own| &own.obligations);
    let solvers = decided_by(&Vec::from_iter(induction.obligations.iter().chain(of_table)));
    let what = if table.is_some() { "Each step, and the table, is" } else { "Each step is" };
    lines.push(format!("{what} decided by {solvers}.").into());
    lines
}

fn origin(induction: &ByInduction) -> Option<String> {
    match &induction.origin {
        Origin::Guessed { upto, .. } => {
            Some(format!("The formula was guessed from the positions up to {upto}."))
        }
        Origin::Learned { upto } => induction.value.subterms().find_map(|term| match term.op() {
            Op::Output(own) => Some(format!(
                "Here `automaton` is {}, learned from the positions up to {}.",
                naming::automaton(own),
                grouped(upto)
            )),
            _ => None,
        }),
        Origin::Rows { upto } => {
            Some(format!("Each row's period was read off its values up to {}.", grouped(upto)))
        }
        Origin::Family { .. } => {
            Some("These were guessed from the calls of the claim's first cases.".into())
        }
        _ => None,
    }
}

/// The last is the step that a table of moves spells out.
fn steps_of_play(subject: &Subject, induction: &ByInduction, names: &Names) -> Vec<String> {
    let Names { value: f, wanted: h, .. } = names;
    let mut lines: Vec<String> = Vec::new();
    if induction.definition.moves().iter().any(|each| each.schema.target.len() > 1) {
        lines.push(
            "A sum has the nim-sum of its parts' Grundy values, and each part is smaller.".into(),
        );
    }
    let distinct = induction.cap.map_or(format!("No option has the value ${f}$."), |cap| {
        format!("Where ${f} < {cap}$, no option has the value ${f}$.")
    });
    let no_join = "No move joins two positions that meet the condition.";
    let reach = format!("each ${h} < {f}$, some option has the value ${h}$.");
    lines.extend(match subject.value_kind {
        ValueKind::Outcome => vec![no_join.into(), "Every other position has a move to one that does.".into()],
        ValueKind::MisereOutcome => vec![
            "No position without moves meets the condition.".into(),
            no_join.into(),
            "Every other position with a move has a move to one that does.".into(),
        ],
        ValueKind::Grundy => vec![distinct, format!("For {reach}")],
        ValueKind::Misere => vec![
            format!("A position without moves has ${f} = 1$."),
            distinct,
            format!("If there is a move, then for {reach}"),
        ],
        ValueKind::LoopyOutcome => vec![
            "Every option of a P-position is an N-position, and every N-position has a move to a P-position.".into(),
            "A draw has a move to a draw, and none to a P-position.".into(),
        ],
        ValueKind::Remoteness => vec![
            format!("Where ${f}$ is odd, no option has an even value below ${f} - 1$. Where ${f}$ is even, every option has an odd value below ${f}$."),
            format!("Where ${f}$ is not 0, some option has the value ${f} - 1$."),
        ],
    });
    lines
}

fn moves(
    spec: &Spec,
    lemma: &Lemma,
    subject: &Subject,
    induction: &ByInduction,
    table: Option<&Strategy>,
) -> Vec<Line> {
    let Some(reach) = lemma.step_of_moves() else { return Vec::new() };
    if let Some(table) = table {
        let mut opening = "The strategy is:".to_owned();
        if table.plays.len() > 2 {
            opening = "The strategy is the first of these that applies:".into();
        }
        let mut lines = vec![opening.into(), Line::Cases(strategy::rows(spec, table))];
        if table.plays.iter().any(|play| play.is_trial) {
            lines.push("A move works if it is legal, and leads to such an option.".into());
        }
        return lines;
    }
    let witnesses = strategy::witnesses(spec, subject, induction, reach);
    let known = format!("Such a move goes to one of: {}.", witnesses.join("; "));
    [NO_TABLE.into()].into_iter().chain((!witnesses.is_empty()).then(|| known.into())).collect()
}
