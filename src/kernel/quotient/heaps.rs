//! A quotient of games on one number, at heaps of every size.
//!
//! Where the moves repeat as [`ShiftCertificate`] says, and the heaps' elements have repeated for long
//! enough, a heap of n + p has options with the same elements as a heap of n. Given the same element, it
//! is no new kind of part, so the quotient holds for it too. This is Plambeck and Siegel's periodicity
//! theorem, with the solver showing its premise from the rules.

use std::sync::Arc;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use crate::base::meter::Budget;
use crate::kernel::{
    Derivation, Kernel, Lemma, Obligation, Premises, Quotient, Reach, Refusal, ShiftCertificate,
    Step, Theorem,
};
use crate::language::spec::{Component, GameId, Position, Settings};
use crate::logic::callee::{Callee, HeapKinds, Subject};
use crate::logic::query::{Query, Variable};
use crate::logic::term::{Element, Monoid, PartialValue, Periodic, Term, Var, Weighing};
use crate::semantics::{Interpreter, ValueKind};

const LONGEST_TABLE: usize = 1 << 16;

/// `None` is no position.
type Row = Vec<Option<Element>>;

impl Kernel<'_> {
    pub fn quotient_by_period(
        &self,
        quotient: &Theorem<Quotient>,
        certificate: &ShiftCertificate,
    ) -> Result<Theorem<Quotient>, Refusal> {
        let &ShiftCertificate { ref kinds, preperiod, period, regular_from } = certificate;
        let is_alike = |kind: &Subject| {
            *kind == Subject::new(self.spec, kind.game, ValueKind::Grundy, &quotient.settings)
        };
        if !kinds.iter().all(is_alike) {
            return Err(Refusal::IllFormed);
        }
        let rules = self.repeating_rules(certificate)?;
        let games = kinds.iter().map(|kind| kind.game).collect_vec();
        for game in &games {
            let row = self.listed_heaps(quotient, *game)?;
            let repeats = |heap: &usize| row.get(*heap) == row.get(heap + period);
            if row.len() < regular_from + period
                || !(preperiod..regular_from).all(|heap| repeats(&heap))
            {
                return Err(Refusal::StepFails(Step::Closed));
            }
        }
        Ok(self.reaching(quotient, Reach::Periodic { games, preperiod, period }, vec![rules]))
    }

    /// For games that have no heaps but those that it lists.
    pub fn quotient_of_all_heaps(
        &self,
        quotient: &Theorem<Quotient>,
        games: &[GameId],
    ) -> Result<Theorem<Quotient>, Refusal> {
        let no_more = |game: &GameId| {
            let listed = self.listed_heaps(quotient, *game)?.len();
            let (ruleset, _) = self.heap_rules(&Subject::new(
                self.spec,
                *game,
                ValueKind::Grundy,
                &quotient.settings,
            ))?;
            let is_further = Term::int(listed).at_most(&Var(0).into()).and(&ruleset.is_position);
            let query = Query::plain(Variable::first(&["heap".into()]), is_further);
            self.by_automata(Step::Closed, query)
        };
        let obligations = games.iter().map(no_more).try_collect()?;
        Ok(self.reaching(quotient, Reach::AllHeaps { games: games.into() }, obligations))
    }

    fn reaching(
        &self,
        quotient: &Quotient,
        reach: Reach,
        obligations: Vec<Obligation>,
    ) -> Theorem<Quotient> {
        self.seal.theorem(Quotient { reach, obligations, ..quotient.clone() })
    }

    /// From heap 0 to the last that is listed, or to before the first position that is not.
    fn listed_heaps(&self, quotient: &Theorem<Quotient>, game: GameId) -> Result<Row, Refusal> {
        self.seal.require_on(std::slice::from_ref(quotient))?;
        let own = quotient
            .parts
            .iter()
            .filter(|(part, _)| part.game == game && self.spec[game].is_on_one_number());
        let listed: FxHashMap<_, _> = own
            .filter_map(|(part, element)| Some((part.coordinates()[0].int().to_usize()?, *element)))
            .collect();
        let meter = self.budget.meter(Budget::STEPS_PER_CASE);
        let mut interpreter = Interpreter::new(self.spec, quotient.settings.clone(), meter);
        let entry = |heap: usize| {
            let position = Position::Single(Component::new(self.spec, game, [heap.into()]));
            let is_ruled_out = !listed.contains_key(&heap)
                && matches!(interpreter.is_position(&position), Ok(false));
            if is_ruled_out { Some(None) } else { listed.get(&heap).copied().map(Some) }
        };
        Ok((0..listed.keys().max().map_or(0, |last| LONGEST_TABLE.min(last + 1)))
            .map_while(entry)
            .collect())
    }

    /// What a quotient says of a [`Callee::MisereSum`], or of the misère outcomes of one game's heaps.
    pub fn quotient_lemma(
        &self,
        quotient: &Theorem<Quotient>,
        callee: &Callee,
    ) -> Result<Theorem<Lemma>, Refusal> {
        let kinds_of = |games: &[GameId], settings: &Settings| {
            HeapKinds::new(self.spec, games.iter().copied(), settings)
        };
        let (kinds, list) = match callee {
            Callee::MisereSum(kinds) => (Some(kinds.clone()), Var(0).into()),
            Callee::Valuation(Subject { game, value_kind: ValueKind::MisereOutcome, settings }) => {
                (kinds_of(&[*game], settings), Term::list(vec![Var(0).into()]))
            }
            _ => return Err(Refusal::IllFormed),
        };
        let kinds =
            kinds.filter(|own| Some(own) == kinds_of(&own.games, &quotient.settings).as_ref());
        let weighing = self.weighing(quotient, &kinds.ok_or(Refusal::IllFormed)?.games)?;
        let element = list.weighed_by(&weighing.into());
        let is_n = quotient.is_p.iter().map(|is_p| u16::from(!is_p)).collect();
        let formula = PartialValue {
            domain: element.less_than(&Term::int(quotient.monoid.order())),
            value: element.looked_up_in(&Arc::new(Periodic { values: is_n, period: 1 })),
        };
        let derivation = Derivation::Quotient(quotient.clone());
        Ok(self.seal.theorem(Lemma {
            callee: callee.clone(),
            formula,
            uses: Premises::default(),
            derivation,
        }))
    }

    /// A heap that the quotient does not cover gets one more element, which absorbs all others.
    fn weighing(
        &self,
        quotient: &Theorem<Quotient>,
        games: &[GameId],
    ) -> Result<Weighing, Refusal> {
        let rows: Vec<_> =
            games.iter().map(|game| self.listed_heaps(quotient, *game)).try_collect()?;
        let longest = rows.iter().map(Vec::len).max().unwrap_or(0);
        let covers = |covered: &[GameId]| games.iter().all(|game| covered.contains(game));
        let uncovered = quotient.monoid.order() as Element;
        let (length, period, beyond) = match &quotient.reach {
            Reach::Periodic { games, preperiod, period } if covers(games) => {
                (preperiod + period, *period, 0)
            }
            Reach::AllHeaps { games } if covers(games) => (longest + 1, 1, 0),
            _ => (longest + 1, 1, uncovered),
        };
        let element =
            |(heap, row): (usize, &Row)| row.get(heap).map_or(beyond, |own| own.unwrap_or(0));
        let values = iproduct!(0..length, &rows).map(element).collect();
        let absorbing = |a: Element, b: Element| {
            if a.max(b) == uncovered { uncovered } else { quotient.monoid.times(a, b) }
        };
        let order = quotient.monoid.order() + usize::from(beyond == uncovered);
        let monoid = Monoid::new(order, absorbing).ok_or(Refusal::IllFormed)?;
        Ok(Weighing { monoid, elements: Periodic { values, period: period * games.len() }.into() })
    }
}
