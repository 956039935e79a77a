//! What a lemma that was proved by induction says.

use itertools::Itertools;

use super::names::Names;
use super::prose::Line;
use crate::kernel::{ByInduction, Lemma, Origin};
use crate::language::spec::Spec;
use crate::logic::callee::Subject;
use crate::logic::term::{Op, Term, Var};
use crate::semantics::{Outcome, ValueKind};

pub fn lines(spec: &Spec, lemma: &Lemma, induction: &ByInduction) -> Vec<Line> {
    if let Origin::Family { lists } = &induction.origin
        && let Some(lines) = on_a_family(lemma, induction, lists)
    {
        return lines;
    }
    let names = Names::of(induction);
    let within = match lemma.formula.domain.tidied(&induction.definition.is_argument) {
        everywhere if everywhere.as_bool().is_some() => String::new(),
        domain => format!(", wherever ${}$", names.show(&domain)),
    };
    let says = match lemma.callee.as_subject() {
        Some(subject) => of_a_game(spec, subject, induction, &names),
        None => of_a_function(lemma, induction, &names),
    };
    vec![format!("{says}{within}.").into()]
}

fn of_a_function(lemma: &Lemma, induction: &ByInduction, names: &Names) -> String {
    let call = format!("{}({})", lemma.callee.name(), names.arguments);
    match induction.cap {
        Some(_) => format!("${call}$ is defined"),
        None if lemma.callee.is_binary() => {
            let condition = names.show(&induction.value.is_zero().not());
            format!("${call}$ is true exactly when ${condition}$")
        }
        None => format!("${call} = {}$", names.show(&induction.value)),
    }
}

fn of_a_game(spec: &Spec, subject: &Subject, induction: &ByInduction, names: &Names) -> String {
    let game = &spec[subject.game];
    let mut position = format!("${}({})$", game.name, names.arguments);
    if game.unordered && game.coordinates.len() > 1 && induction.cap != Some(0) {
        position += &format!(", with ${}$,", names.arguments.replace(", ", " <= "));
    }
    let value = &induction.value;
    let f = names.value;
    let has = |what: &str| format!("has {what} ${f} = {}$", names.show(value));
    let kind = if subject.value_kind.is_misere() { "misère" } else { "Grundy" };
    let says = match (subject.value_kind, induction.cap) {
        (_, Some(0)) => return format!("Play from {position} ends"),
        (_, Some(cap)) => {
            return format!(
                "Let ${f} = {}$. {position} has {kind} value ${f}$ if ${f} < {cap}$, and else at least {cap}",
                names.show(value)
            );
        }
        (ValueKind::Outcome, _) => {
            format!("is a P-position exactly when ${}$", names.show(&value.is_zero()))
        }
        (ValueKind::MisereOutcome, _) => {
            format!("is a misère P-position exactly when ${}$", names.show(&value.is_zero()))
        }
        (ValueKind::Grundy | ValueKind::Misere, _) => has(&format!("{kind} value")),
        (ValueKind::Remoteness, _) => has("remoteness"),
        (ValueKind::LoopyOutcome, _) => with_draws(value, names),
    };
    format!("{position} {says}")
}

fn with_draws(value: &Term, names: &Names) -> String {
    let (is_p, rest) = match (value.op(), value.operands()) {
        (Op::Choose, [is_p, p, rest]) if *p == Term::int(0) => (is_p.clone(), rest),
        _ => (value.is_zero(), value),
    };
    let is_draw = rest.equals(&Term::int(Outcome::Draw as usize));
    let otherwise = match is_draw.as_bool() {
        Some(true) => "a draw".into(),
        Some(false) => "an N-position".into(),
        None => format!("a draw if ${}$, and else an N-position", names.show(&is_draw)),
    };
    format!("is a P-position when ${}$; otherwise it is {otherwise}", names.show(&is_p))
}

/// The lemma's own formula at each list. `None` unless it plainly covers them all.
fn on_a_family(lemma: &Lemma, induction: &ByInduction, lists: &[Vec<Term>]) -> Option<Vec<Line>> {
    let list = Term::from(Var(0));
    let names = [(Var(1), "m".to_owned())];
    let row = |items: &Vec<Term>| {
        let each = items
            .iter()
            .enumerate()
            .map(|(index, own)| (list.item(&Term::int(index)), own.clone()));
        let rules = each.chain([(list.length(), Term::int(items.len()))]).collect();
        let there = |term: &Term| term.rewritten(&rules).tidied(&true.into());
        let value = there(&induction.value);
        let is_plain = there(&lemma.formula.domain).as_bool() == Some(true) && !value.has_list();
        let items = items.iter().map(|item| item.show_in_full(&names)).join(", ");
        is_plain.then(|| [format!("$[{items}]$"), format!("${}$", value.show_in_full(&names))])
    };
    let rows = lists.iter().map(row).collect::<Option<_>>()?;
    let opening =
        format!("For every $m >= 0$, `{}` has these values at these lists.", lemma.callee.name());
    Some(vec![opening.into(), Line::Cases(rows)])
}
