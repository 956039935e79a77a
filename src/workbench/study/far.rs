//! A position that is beyond search, explained by lemmas.

use super::position::{Explained, Line, Options};
use super::{Quantity, Study};
use crate::kernel::{Kernel, Lemma, Oracle, Theorem};
use crate::language::spec::Position;
use crate::semantics::{Evaluated, Interpreter, Outcome, ValueKind};
use crate::tactics::winning_move;

/// For each value, and for listing the options. All that lemmas give costs far less.
const STEPS: u64 = 1_000_000;

impl Study<'_> {
    /// Fails unless the lemmas give the position's outcome.
    pub fn explain_far(
        self,
        position: Position,
        lemmas: &[Theorem<Lemma>],
    ) -> Evaluated<Explained> {
        let oracle = Oracle::new(self.spec, self.settings, lemmas);
        let meter = self.budget.meter(STEPS);
        let mut interpreter =
            Interpreter::new(self.spec, self.settings.clone(), meter).trusting(&oracle);
        let outcome = self.outcome(&mut interpreter, &position)?;
        let mut value = |quantity: Quantity| {
            interpreter.meter.allow(self.budget.scaled(STEPS));
            (quantity, Self { quantity, ..self }.value(&mut interpreter, &position))
        };
        let mut values = vec![value(self.quantity)];
        values.extend(self.extras(&position).into_iter().map(value).filter(|(_, own)| own.is_ok()));
        let kind = match position.is_loopy(self.spec) {
            _ if self.quantity.is_misere() => ValueKind::MisereOutcome,
            true => ValueKind::LoopyOutcome,
            false => ValueKind::Outcome,
        };
        let kernel = Kernel::new(self.spec, self.budget.clone());
        let winning = (outcome == Outcome::N)
            .then(|| winning_move(&kernel, lemmas, self.settings, kind, &position));
        let options = Options::Unlisted { winning: winning.flatten() };
        Ok(Explained {
            position,
            values,
            outcome,
            form: None,
            grid: None,
            options,
            line: Line::default(),
        })
    }
}
