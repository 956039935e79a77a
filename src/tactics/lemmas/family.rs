//! A user's value on the family of positions that a claim's calls stay within.
//!
//! A claim about `V([1, 2 * m, 2 * m + 1])` cannot be proved by induction alone, since play leaves
//! those positions. The interpreter shows which positions the calls reach for a few m. Often they lie
//! on a few [`rays`](super::rays), along each of which the value is linear.

use std::collections::BTreeMap;

use super::rays::{self, Described, Point};
use super::{Quest, induction};
use crate::base::number::Int;
use crate::kernel::{Origin, Premises};
use crate::language::spec::{CoordinateKind, Position, Value};
use crate::logic::callee::{Callee, Recursive};
use crate::logic::term::{Assignment, Term, coding};
use crate::logic::translate::{Application, Body, Extreme};
use crate::semantics::Interpreter;
use crate::tactics::session::Session;
use crate::tactics::{Obstacle, examiner};

/// The claim's variable runs this far past its first value.
const SAMPLED: u64 = 7;
const STEPS: u64 = 60_000_000;

pub(super) fn by_family(session: &mut Session, quest: &mut Quest) -> Result<(), Obstacle> {
    let Callee::Function(function) = &quest.callee else { return Ok(()) };
    let spec = session.claims.spec;
    let takes_one_list = quest
        .callee
        .game(spec)
        .is_some_and(|game| spec[game].coordinates.len() == 1 && !spec[game].is_on_numbers());
    if !takes_one_list || !session.claim().open_kinds().eq([CoordinateKind::Number]) {
        return Ok(());
    }
    let translation = session.kernel.claim(session.goal);
    for application in translation.applied.iter().filter(|each| each.callee == quest.callee) {
        if !session.cache.families.insert((
            session.procedure(),
            quest.callee.clone(),
            application.arguments.clone(),
        )) {
            continue;
        }
        let Some(reached) = Reached::by(session, function, application) else { continue };
        let translation = session.kernel.definition(&quest.callee);
        let Some(Body::Expression(body)) =
            translation.value.as_ref().map(|definition| &definition.body)
        else {
            continue;
        };
        // If two sides take turns, the family is that of the side which the claim is about.
        let mut own_side = reached.values.clone();
        own_side.retain(|point, _| {
            branch_at(body, point)
                .is_none_or(|branch| Some(branch) == branch_at(body, &reached.top))
        });
        let takes_turns = own_side.len() < reached.values.len();
        let Some(Described { formula, lists }) =
            rays::describe(&own_side, &reached.step, &reached.top)
        else {
            continue;
        };
        let Some(mut hypothesis) = induction::hypothesis(session, &quest.callee, &formula) else {
            continue;
        };
        hypothesis.skips_a_turn = takes_turns;
        // Play is to stay in the family, so what is known outside it would only get in the way.
        hypothesis.uses.lemmas.retain(|lemma| !lemma.is_about(&quest.callee));
        if hypothesis.uses.lemmas.is_empty() {
            hypothesis.uses = Premises::default();
        }
        induction::attempt(session, &hypothesis, Origin::Family { lists }, false)?;
    }
    Ok(())
}

struct Reached {
    values: BTreeMap<Point, i64>,
    /// The claim's last sampled position, and how far that is from the one before.
    top: Point,
    step: Point,
}

impl Reached {
    fn by(session: &Session, function: &Recursive, application: &Application) -> Option<Self> {
        let spec = session.claims.spec;
        let mut interpreter =
            Interpreter::new(spec, function.settings.clone(), session.kernel.budget().meter(STEPS));
        interpreter.keep_every_call();
        let first = interpreter.least_values(session.claim()).ok()?.pop()?;
        let [argument] = application.arguments.as_slice() else { return None };
        let mut points = Vec::new();
        for offset in 0..=SAMPLED {
            let code = Assignment::of([&first + &offset.into()]).value(argument).ok()?;
            let arguments = coding::values_of(application.callee.kinds(spec), &[code]);
            points.push(point_of(&arguments[0])?);
            examiner::value_of(&mut interpreter, &application.callee, &arguments).ok()?;
        }
        let [.., before, top] = points.as_slice() else { return None };
        let step = top.iter().zip(before).map(|(a, b)| a - b).collect();
        let entry = |(arguments, value): (&[Value], &Value)| {
            let ([Value::Position(Position::Single(position))], Value::Int(value)) =
                (arguments, value)
            else {
                return None;
            };
            Some((point_of(&position.coordinates()[0])?, value.to_i64()?))
        };
        let values = interpreter.remembered(function.id).map(entry).collect::<Option<_>>()?;
        Some(Self { values, top: top.clone(), step })
    }
}

fn point_of(list: &Value) -> Option<Point> {
    list.items().iter().map(|item| item.int().to_i64().filter(|item| *item < 1 << 30)).collect()
}

/// Which way the definition's conditions go. `None` if that way calls nothing.
fn branch_at(body: &Extreme, point: &Point) -> Option<Vec<bool>> {
    let at =
        Assignment::of([coding::encode(&point.iter().copied().map(Int::from).collect::<Vec<_>>())]);
    let mut branch = Vec::new();
    let mut rest = body;
    while let Extreme::Choice(condition, sides) = rest {
        let holds = at.satisfies(condition).unwrap_or(true);
        branch.push(holds);
        rest = &sides[usize::from(!holds)];
    }
    rest.terms().iter().any(Term::has_application).then_some(branch)
}
