//! A table of moves, and where a lemma's witnesses lead if it has none.

use itertools::Itertools;

use super::names::Names;
use crate::kernel::{ByInduction, Derivation, Obligation, Play, Strategy};
use crate::language::spec::Spec;
use crate::logic::callee::Subject;
use crate::logic::query::Witness;
use crate::logic::term::{Op, Term, Var};
use crate::logic::translate::MoveSchema;

/// For each line, when it applies and where its move goes.
pub fn rows(spec: &Spec, strategy: &Strategy) -> Vec<[String; 2]> {
    let (Derivation::Induction(induction), Some(subject)) =
        (&strategy.lemma.derivation, strategy.lemma.callee.as_subject())
    else {
        return Vec::new();
    };
    let row = |(place, play): (usize, &Play)| {
        let schema = &induction.definition.moves()[play.choice].schema;
        let (open, closed) = schema.binders.split_at(play.open);
        let mut names = Names::of(induction);
        let value = names.value;
        names = names.and(strategy.value_var, value);
        let mut indices = Vec::new();
        for binder in open {
            indices.push(names.unused("i"));
            names = names.and(binder.var, &indices[indices.len() - 1]);
        }
        let chosen = closed.iter().map(|binder| binder.var).zip(play.terms.iter().cloned());
        let goes_to = target(spec, subject, schema, &chosen.collect_vec(), &names);
        [when(play, place, &indices, &names), format!("move to ${goes_to}$")]
    };
    strategy.plays.iter().enumerate().map(row).collect()
}

fn when(play: &Play, place: usize, indices: &[String], names: &Names) -> String {
    let condition = play.condition.as_bool().is_none().then(|| names.show(&play.condition));
    let condition = condition.map(|own| format!("${own}$"));
    let tests =
        condition.into_iter().chain(play.is_trial.then(|| "this works".into())).join(" and ");
    match (indices, tests.is_empty()) {
        ([], true) => (if place == 0 { "always" } else { "otherwise" }).into(),
        ([], false) => format!("if {tests}"),
        (_, true) => format!("for any index ${}$", indices.join("$, $")),
        (_, false) => format!("if {tests} for an index ${}$", indices.join("$, $")),
    }
}

/// The targets of the moves that the solver was given.
pub fn witnesses(
    spec: &Spec,
    subject: &Subject,
    induction: &ByInduction,
    reach: &Obligation,
) -> Vec<String> {
    let names = Names::of(induction);
    let goes_to = |witness: &Witness| {
        let vars = reach.query.choices[witness.choice].binders.iter().map(|binder| binder.var);
        let chosen = vars.zip(witness.terms.iter().cloned()).collect_vec();
        let first = chosen.first()?.0;
        let mut schemas = induction.definition.moves().iter().map(|each| &each.schema);
        let schema = schemas.find(|own| own.binders.first().is_some_and(|own| own.var == first))?;
        Some(format!("${}$", target(spec, subject, schema, &chosen, &names)))
    };
    reach.witnesses().iter().filter_map(goes_to).unique().collect()
}

/// Where the move with these binders goes.
fn target(
    spec: &Spec,
    subject: &Subject,
    schema: &MoveSchema,
    chosen: &[(Var, Term)],
    names: &Names,
) -> String {
    let is_plain = matches!(&schema.target[..], [only] if only.game == subject.game);
    let mut parts = schema.target.iter().map(|part| {
        let shown = |term: &Term| names.show(&if_legal(term).substitute(chosen));
        let coordinates = part.coordinates.iter().map(shown).join(", ");
        match part.coordinates.len() {
            1 if is_plain => coordinates,
            _ if is_plain => format!("({coordinates})"),
            _ => format!("{}({coordinates})", spec[part.game].name),
        }
    });
    if schema.target.is_empty() { "sum([])".into() } else { parts.join(" + ") }
}

/// A list with a negative item stands as -1, which no legal move gives.
fn if_legal(coordinate: &Term) -> &Term {
    match (coordinate.op(), coordinate.operands()) {
        (Op::Choose, [_, list, illegal] | [_, illegal, list]) if *illegal == Term::int(-1) => list,
        _ => coordinate,
    }
}
