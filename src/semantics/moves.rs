//! Which coordinates make a position, and the moves from one.

use std::collections::BTreeMap;
use std::ops::ControlFlow::Continue;

use super::{Evaluated, Interpreter, frame, undefined, within};
use crate::base::limits::{LIST_ITEMS, Limit};
use crate::base::source::Span;
use crate::language::spec::{Component, GameId, Position};
use crate::language::undefined::{Cause, Within};

#[derive(Clone, Debug)]
pub struct Move {
    /// The game whose rule it follows, and the rule's index.
    pub rule: (GameId, usize),
    pub target: Position,
}

/// For each game, which rules have given a legal move.
#[derive(Clone, Debug, Default)]
pub struct RuleUsage(pub BTreeMap<GameId, GameUsage>);

#[derive(Clone, Debug, Default)]
pub struct GameUsage {
    pub positions: u64,
    pub applied: Vec<bool>,
}

impl RuleUsage {
    pub fn record(&mut self, game: GameId, positions: u64, applied: impl Iterator<Item = usize>) {
        let usage = self.0.entry(game).or_default();
        usage.positions += positions;
        for rule in applied {
            if usage.applied.len() <= rule {
                usage.applied.resize(rule + 1, false);
            }
            usage.applied[rule] = true;
        }
    }

    pub fn has_applied(&self, game: GameId, rule: usize) -> bool {
        self.0.get(&game).is_some_and(|usage| usage.applied.get(rule) == Some(&true))
    }

    pub fn absorb(&mut self, other: &Self) {
        for (game, usage) in &other.0 {
            self.record(
                *game,
                usage.positions,
                (0..usage.applied.len()).filter(|rule| usage.applied[*rule]),
            );
        }
    }
}

impl Interpreter<'_> {
    /// A negative coordinate anywhere settles it. Otherwise every component's `where` is
    /// evaluated, so that the order of a sum's parts cannot hide an undefined one.
    pub fn is_position(&mut self, position: &Position) -> Evaluated<bool> {
        if position.components().iter().any(Component::has_negative_coordinate) {
            return Ok(false);
        }
        let mut allowed = true;
        for component in position.components() {
            allowed &= self.meets_conditions(component)?;
        }
        Ok(allowed)
    }

    fn meets_conditions(&mut self, component: &Component) -> Evaluated<bool> {
        let game = &self.spec[component.game];
        if game.conditions.is_empty() {
            return Ok(true);
        }
        let mut frame = frame(game.slots, component.coordinates());
        for condition in &game.conditions {
            let holds = self.holds(condition, &mut frame);
            let context = || Within::Conditions(self.show(&Position::Single(component.clone())));
            if !holds.map_err(|stop| within(stop, context))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn require_position(&mut self, position: &Position, span: Span) -> Evaluated<()> {
        if self.is_position(position)? {
            return Ok(());
        }
        let negative = position.components().iter().any(Component::has_negative_coordinate);
        let position = self.show(position);
        let cause = match negative {
            true => Cause::NegativeCoordinate { position },
            false => Cause::RuledOut { position },
        };
        Err(undefined(span, cause))
    }

    /// The legal moves from a position in the order of the rules. A target may come more than once.
    pub fn moves(&mut self, position: &Position) -> Evaluated<Vec<Move>> {
        let components = match position {
            Position::Single(component) => return self.moves_in(component),
            Position::Sum(components) => components,
        };
        let mut moves = Vec::new();
        let mut weight = 0;
        for (index, component) in components.iter().enumerate() {
            if components[..index].last() == Some(component) {
                continue;
            }
            for Move { rule, target } in self.moves_in(component)? {
                let parts =
                    [&components[..index], target.components(), &components[index + 1..]].concat();
                weight += parts.len();
                if weight > 4 * LIST_ITEMS {
                    return Err(Limit::ListLength.into());
                }
                self.meter.spend(4 * parts.len() as u64)?;
                moves.push(Move { rule, target: Position::sum(parts) });
            }
        }
        Ok(moves)
    }

    fn moves_in(&mut self, component: &Component) -> Evaluated<Vec<Move>> {
        let moves = self.apply_rules(component).map_err(|stop| {
            within(stop, || Within::MovesFrom(self.show(&Position::Single(component.clone()))))
        })?;
        self.usage.record(component.game, 1, moves.iter().map(|each| each.rule.1));
        Ok(moves)
    }

    fn apply_rules(&mut self, component: &Component) -> Evaluated<Vec<Move>> {
        let game = &self.spec[component.game];
        let mut frame = frame(game.slots, component.coordinates());
        let mut moves = Vec::new();
        let mut weight = 0;
        for ending in &game.endings {
            if self.holds(ending, &mut frame)? {
                return Ok(moves);
            }
        }
        for (index, rule) in game.rules.iter().enumerate() {
            let _ = self.each_way(&rule.clauses, &mut frame, &mut |this, frame| {
                let target = this.eval(&rule.target, frame)?.into_position();
                if this.is_position(&target)? {
                    let spec = this.spec;
                    let mut parts = target.components().iter();
                    if let Some(part) = parts.find(|part| part.is_loopy(spec) && !game.is_loopy) {
                        let (from, into) = (game.name.clone(), spec[part.game].name.clone());
                        return Err(undefined(rule.span, Cause::MoveIntoLoopy { from, into }));
                    }
                    weight += target.weight();
                    if weight > 4 * LIST_ITEMS {
                        return Err(Limit::ListLength.into());
                    }
                    moves.push(Move { rule: (component.game, index), target });
                }
                Ok(Continue(()))
            })?;
        }
        Ok(moves)
    }

    /// The distinct positions one move away, sorted.
    pub fn options(&mut self, position: &Position) -> Evaluated<Vec<Position>> {
        let mut options: Vec<_> =
            self.moves(position)?.into_iter().map(|each| each.target).collect();
        self.meter.spend(8 * options.len() as u64)?;
        options.sort_unstable();
        options.dedup();
        Ok(options)
    }
}
