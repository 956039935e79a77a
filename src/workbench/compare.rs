//! Where the values of one setting part: in a game's positions, moves and values, and in the claims.

use super::check::{self, ClaimResult, Options, Plan, Progress};
use super::choose::{Chosen, Wanted};
use super::context::{Context, Note};
use super::error::{Error, Mistake};
use super::session::Session;
use super::study::Quantity;
use super::study::conventions::{Compared, Parting};
use crate::base::meter::Budget;
use crate::language::spec::{GameId, Item, SettingId, Settings, Spec, Value};

/// Every pair is compared, so this many values give 190 tables.
const MOST_VALUES: usize = 20;

/// A comparison whose request is sound, and whose work is still to do.
pub struct Comparing<'a> {
    setting: SettingId,
    values: Vec<Value>,
    /// All the settings, under each of the values.
    readings: Vec<Settings>,
    /// Each has the settings that the readings share.
    games: Vec<Chosen>,
    claims: Plan<'a>,
    budget: &'a Budget,
}

/// One game under every value of the setting.
pub struct Comparison {
    pub chosen: Chosen,
    pub setting: SettingId,
    pub values: Vec<Value>,
    pub compared: Compared,
    /// Of the claims about the game.
    results: Vec<ClaimResult>,
}

impl Session {
    /// Unless a game is named, it takes each whose rules depend on the setting.
    pub fn comparing<'a>(
        &'a self,
        across: &str,
        wanted: Wanted,
        context: Context<'a>,
    ) -> Result<Comparing<'a>, Error> {
        let spec = self.spec();
        let budget = context.budget;
        let setting = self.compared_setting(across)?;
        let subjects = self.compared_games(wanted, setting, context)?;
        let is_affected = |claim: usize| depends_on(spec, spec.claims[claim].items(), setting);
        let affected = (0..spec.claims.len()).filter(|claim| is_affected(*claim));
        let claimed = affected.flat_map(|claim| spec.claims[claim].items());
        let studied = subjects.iter().flat_map(|(game, quantity)| items(*game, *quantity));
        let needed = spec.settings_of(studied.chain(claimed).chain([Item::Setting(setting)]));

        // A setting whose values depend on the compared one takes its first under each of them.
        let mut independent = needed.clone();
        independent.retain(|id| !depends_on(spec, [Item::Setting(*id)], setting));
        let shared = self.first_settings(&independent, context)?;
        let values = check::setting_values(spec, setting, &shared, budget)?;
        let count = values.len();
        if !(2..=MOST_VALUES).contains(&count) {
            let name = across.into();
            return Err(Mistake::ComparedValueCount { name, count, most: MOST_VALUES }.into());
        }
        let fixed_with = |more: &[(SettingId, Value)]| Settings([&self.fixed.0, more].concat());
        let reading = |value: &Value| {
            check::first_settings(spec, &needed, &fixed_with(&[(setting, value.clone())]), budget)
        };
        let readings: Vec<_> = values.iter().map(reading).collect::<Result<_, _>>()?;

        let mut claims = Plan::new(spec, &fixed_with(&shared.0), is_affected, budget)?;
        for run in &mut claims.runs {
            run.is_selected &= readings.iter().any(|reading| reading.agrees_with(&run.settings));
        }
        let chosen = |(game, quantity)| Chosen { game, quantity, settings: shared.clone() };
        let games = subjects.into_iter().map(chosen).collect();
        Ok(Comparing { setting, values, readings, games, claims, budget })
    }

    fn compared_setting(&self, name: &str) -> Result<SettingId, Mistake> {
        match self.spec().setting_named(name) {
            None => Err(Mistake::UnknownComparedSetting {
                name: name.into(),
                known: self.setting_names().cloned().collect(),
            }),
            Some(setting) if self.fixed.get(setting).is_some() => {
                Err(Mistake::ComparedSettingIsFixed { name: name.into() })
            }
            Some(setting) => Ok(setting),
        }
    }

    fn compared_games(
        &self,
        wanted: Wanted,
        setting: SettingId,
        context: Context,
    ) -> Result<Vec<(GameId, Quantity)>, Mistake> {
        let spec = self.spec();
        let mut games: Vec<_> = (0..spec.games.len()).map(GameId).collect();
        games.retain(|game| depends_on(spec, [Item::Game(*game)], setting));
        if wanted.game.is_some() || games.is_empty() {
            games = vec![self.game(wanted.game)?];
        }
        let mut subjects = Vec::new();
        for game in games {
            let quantity = self.quantity(game, wanted.quantity)?;
            if !depends_on(spec, items(game, quantity), setting) {
                self.note(context, Note::Independent { game, setting });
            }
            subjects.push((game, quantity));
        }
        Ok(subjects)
    }
}

fn items(game: GameId, quantity: Quantity) -> impl Iterator<Item = Item> {
    quantity.item().into_iter().chain([Item::Game(game)])
}

fn depends_on(spec: &Spec, items: impl IntoIterator<Item = Item>, setting: SettingId) -> bool {
    spec.settings_of(items).contains(&setting)
}

impl Comparing<'_> {
    /// `upto` bounds the positions that are compared, and not the claims.
    pub fn run(self, upto: Option<u64>, progress: &dyn Progress) -> Result<Vec<Comparison>, Error> {
        let Self { setting, values, readings, games, claims, budget } = self;
        let spec = claims.spec;
        let games_of_claims = claims.games.clone();
        let options = Options { budget: budget.clone(), ..Options::default() };
        let results = check::check_one(claims, &options, progress)?;
        let ids: Vec<_> = games.iter().map(|chosen| chosen.game).collect();
        // A claim about none of the compared games goes with the first.
        let is_about = |result: &ClaimResult, game: GameId| {
            let used = &games_of_claims[result.claim];
            used.contains(&game) || (game == ids[0] && !ids.iter().any(|id| used.contains(id)))
        };
        let comparison = |chosen: Chosen| Comparison {
            setting,
            values: values.clone(),
            compared: chosen.study(spec, budget).compare(&readings, upto),
            results: results.iter().filter(|own| is_about(own, chosen.game)).cloned().collect(),
            chosen,
        };
        Ok(games.into_iter().map(comparison).collect())
    }
}

impl Comparison {
    /// A claim that holds under both values has not changed, however it is known to.
    pub fn changed_claims(&self, parting: &Parting) -> Vec<[&ClaimResult; 2]> {
        let [first, second] = parting.pair.map(|reading| {
            let value = &self.values[reading];
            self.results.iter().filter(move |own| own.settings.get(self.setting) == Some(value))
        });
        let pairs = first.filter_map(|own| {
            let partner = second.clone().find(|other| other.claim == own.claim)?;
            Some([own, partner])
        });
        pairs.filter(|[own, partner]| !is_alike(own, partner)).collect()
    }
}

fn is_alike(first: &ClaimResult, second: &ClaimResult) -> bool {
    let verdicts = [&first.verdict, &second.verdict];
    let [first_case, second_case] =
        verdicts.map(|verdict| verdict.counterexample().map(|found| &found.case));
    verdicts.iter().all(|verdict| verdict.holds())
        || (first.verdict.name() == second.verdict.name() && first_case == second_case)
}
