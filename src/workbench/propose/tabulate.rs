//! The table that formulas are fitted to, for one choice of settings or across some parameters.

use crate::base::meter::Budget;
use crate::language::spec::{
    CoordinateKind, GameId, Item, Position, SettingId, Settings, Spec, Value,
};
use crate::semantics::{Evaluated, ValueKind};
use crate::tactics::guess::gather::{self, Extent, Source};
use crate::tactics::guess::{self, Features, Formula, SampleTable, Thoroughness};
use crate::workbench::check;
use crate::workbench::study::{Quantity, Study};

/// More parameters, or more choices of them, would leave too few points for each.
const MOST_PARAMETERS: usize = 3;
const MOST_CHOICES: usize = 48;
const LONE_HEAPS: i64 = 200;

/// The values that a formula is to give.
pub struct Target {
    pub game: GameId,
    pub quantity: Quantity,
    /// Only where the value is this.
    pub level: Option<usize>,
    /// These stand in the formula, and have each value that the file gives them.
    pub parameters: Vec<SettingId>,
    /// They differ only in the parameters.
    pub choices: Vec<Settings>,
}

impl Target {
    /// The same values under every choice of the integer settings that are not `fixed`. `None` if there is but one.
    pub fn across(&self, spec: &Spec, fixed: &Settings, budget: &Budget) -> Option<Self> {
        let mut choices = vec![Settings::default()];
        let mut parameters = Vec::new();
        for (id, first) in &self.choices[0].0 {
            let varies = matches!(first, Value::Int(_)) && fixed.get(*id).is_none();
            parameters.extend(varies.then_some(*id));
            let with_each = |earlier: Settings| {
                let values = match varies {
                    true => check::setting_values(spec, *id, &earlier, budget).unwrap_or_default(),
                    false => vec![first.clone()],
                };
                values
                    .into_iter()
                    .map(move |value| Settings([&earlier.0[..], &[(*id, value)]].concat()))
            };
            choices = spread(choices.into_iter().flat_map(with_each).collect());
        }
        let is_worth_it = choices.len() > 1 && parameters.len() <= MOST_PARAMETERS;
        is_worth_it.then_some(Self { parameters, choices, ..*self })
    }

    /// The settings that a claim has to select.
    pub fn constant_settings(&self) -> Settings {
        Settings(
            self.choices[0]
                .0
                .iter()
                .filter(|(id, _)| !self.parameters.contains(id))
                .cloned()
                .collect(),
        )
    }

    pub fn parameter_columns(&self, settings: &Settings) -> Option<Vec<i64>> {
        self.parameters.iter().map(|id| gather::cell(settings.get(*id)?)).collect()
    }

    pub fn features(&self, spec: &Spec, budget: &Budget) -> Features {
        let is_ordered = spec[self.game].kinds().any(|kind| kind == CoordinateKind::List);
        Features::for_guess(is_ordered, self.of_a_lone_heap(spec, budget))
    }

    /// For a game on one list, a formula for the value of a list of one item.
    fn of_a_lone_heap(&self, spec: &Spec, budget: &Budget) -> Option<Formula> {
        let [settings] = &self.choices[..] else { return None };
        let game = &spec[self.game];
        (game.coordinates.len() == 1 && !game.is_on_numbers()).then_some(())?;
        let features = Features::default();
        let source = Source { spec, settings, budget, extent: Extent::BRIEF, features: &features };
        let study = Study { spec, game: self.game, quantity: self.quantity, settings, budget };
        let mut interpreter = source.interpreter();
        let mut table = SampleTable::new(vec![String::new()], true);
        table.constants = source.constants([Item::Game(self.game)]);
        let first = i64::from(game.coordinates[0].kind == CoordinateKind::Heaps);
        for heap in first..=LONE_HEAPS {
            let position = Position::if_sorted(spec, self.game, &[Value::from_iter([heap])])?;
            interpreter.is_position(&position).ok()?.then_some(())?;
            // Outcomes add up as Grundy values do.
            let value = match self.quantity.value_kind() {
                Some(_) => {
                    interpreter.value(ValueKind::Grundy, &position, game.span).map(Value::Int)
                }
                None => study.value(&mut interpreter, &position),
            };
            let Some(value) = value.ok().as_ref().and_then(gather::cell) else { break };
            table.push(&[heap], value);
        }
        guess::formulas(&table, Thoroughness::Brief, budget).formulas.into_iter().next()
    }

    pub fn table(
        &self,
        spec: &Spec,
        names: &[String],
        features: &Features,
        budget: &Budget,
    ) -> Evaluated<SampleTable> {
        let of = |settings: &Settings, extent: Extent| {
            let study = Study { spec, game: self.game, quantity: self.quantity, settings, budget };
            let source = Source { spec, settings, budget, extent, features };
            source.of_game(self.game, names, self.quantity.value_kind(), |interpreter, position| {
                let value =
                    Some(study.value(interpreter, position)?).filter(|own| *own != Value::Draw);
                let value = value.unwrap_or(Value::Bool(false));
                Ok(self.level.map_or(value.clone(), |level| Value::Bool(value == level.into())))
            })
        };
        if self.parameters.is_empty() {
            return of(&self.choices[0], Extent::LARGE);
        }
        let mut tables = Vec::new();
        for settings in &self.choices {
            let table = of(settings, Extent::LARGE.shared(self.choices.len()))?;
            tables.extend(self.parameter_columns(settings).map(|columns| (columns, table)));
        }
        let names: Vec<_> = self.parameters.iter().map(|id| spec[*id].name.clone()).collect();
        Ok(SampleTable::across(&names, &tables).unwrap_or_default())
    }
}

/// Some from all through the list. The verdict of a guess still covers every one.
fn spread(choices: Vec<Settings>) -> Vec<Settings> {
    let step = choices.len().div_ceil(MOST_CHOICES) | 1;
    choices.into_iter().step_by(step).collect()
}
