//! How a valuation or a recursive function is defined by its values elsewhere.

use super::extreme::Extreme;
use super::symbolic::Symbolic;
use super::{MoveSchema, Translator};
use crate::language::spec::FunctionKind;
use crate::logic::callee::{Callee, Recursive, Subject};
use crate::logic::query::Variable;
use crate::logic::term::{Op, PartialValue, Replacer, Term, Var, first_vars};
use crate::semantics::ValueKind;

/// Where `is_argument`, `is_settled` and `calls_are_defined` all hold, the callee is defined at the
/// first variables, and `body` gives its value.
#[derive(Clone, Debug)]
pub struct Definition {
    pub parameters: Vec<Variable>,
    /// False only where the parameters are known not to make a position.
    pub is_argument: Term,
    /// Where the game's rules are settled.
    pub is_settled: Term,
    /// Where the body is settled, which needs every value that it reads to be defined.
    pub calls_are_defined: Term,
    pub body: Body,
    /// A variable that none of these terms mentions.
    pub spare: Var,
}

#[derive(Clone, Debug)]
pub enum Body {
    /// The value follows from those of the options, by the rule for its kind.
    Moves { value_kind: ValueKind, moves: Vec<ValuedMove> },
    /// A truth is 1 or 0.
    Expression(Extreme),
}

#[derive(Clone, Debug)]
pub struct ValuedMove {
    pub schema: MoveSchema,
    /// The value of its target.
    pub value: Term,
}

impl Definition {
    pub fn arguments(&self) -> Vec<Term> {
        first_vars(self.parameters.len())
    }

    /// Where the callee is defined, and `body` gives its value.
    pub fn is_grounded(&self) -> Term {
        Term::all([&self.is_argument, &self.is_settled, &self.calls_are_defined].map(Term::clone))
    }

    /// The same function, with each of its own calls replaced by its body. `None` if one cannot be.
    pub fn skipping_a_turn(&self, callee: &Callee) -> Option<Self> {
        let Body::Expression(body) = &self.body else { return None };
        let mut next_var = body.terms().iter().map(Term::next_var).fold(self.spare.0 + 1, u32::max);
        let inlined = body.inlining(callee, &mut |arguments| body.at(arguments, &mut next_var))?;
        let is_grounded = self.is_grounded();
        let has_own_value = |term: &Term| matches!(term.op(), Op::Apply(own) if **own == *callee);
        let mut one_deeper = Replacer::new(|own, arguments| {
            let are_natural = Term::all(arguments.iter().map(Term::is_non_negative));
            let domain = are_natural.and(&is_grounded.at(arguments));
            (own == callee)
                .then(|| PartialValue { domain, ..PartialValue::applying(own, arguments) })
        });
        (!is_grounded.subterms().any(has_own_value)).then(|| Self {
            calls_are_defined: one_deeper.replace(&self.calls_are_defined),
            body: Body::Expression(inlined),
            spare: Var(next_var),
            ..self.clone()
        })
    }

    /// None for a function.
    pub fn moves(&self) -> &[ValuedMove] {
        self.body.moves()
    }
}

impl Body {
    pub fn moves(&self) -> &[ValuedMove] {
        if let Self::Moves { moves, .. } = self { moves } else { &[] }
    }

    pub fn map(&self, mut change: impl FnMut(&Term) -> Term) -> Self {
        match self {
            Self::Expression(value) => Self::Expression(value.map(&mut change)),
            Self::Moves { value_kind, moves } => {
                let changed = |each: &ValuedMove| ValuedMove {
                    schema: each.schema.map(&mut change),
                    value: change(&each.value),
                };
                Self::Moves { value_kind: *value_kind, moves: moves.iter().map(changed).collect() }
            }
        }
    }
}

impl Translator<'_> {
    pub(super) fn definition(&mut self, callee: &Callee) -> Option<Definition> {
        match callee {
            Callee::Valuation(subject) => self.play_definition(subject),
            Callee::Function(function) => {
                let as_declared = Recursive::new(self.spec, function.id, &function.settings);
                self.function_definition(as_declared.as_ref().filter(|own| *own == function)?)
            }
            Callee::Total { item, arity }
                if *arity == 0 || item.free().iter().any(|var| var.0 as usize >= *arity) =>
            {
                None
            }
            Callee::Fibonacci => {
                let index = Term::from(Var(0));
                let [last, before] =
                    [-1, -2].map(|step| PartialValue::applying(callee, &[index.plus(step)]));
                let recurs = Term::int(2).at_most(&index);
                let value = recurs.choose(&(&last.value + &before.value), &index);
                Some(recurrence(1, recurs.implies(&last.domain.and(&before.domain)), value))
            }
            Callee::Total { item, arity } => {
                let mut earlier = first_vars(*arity);
                let recurs = earlier[0].is_positive();
                earlier[0] = earlier[0].plus(-1);
                let rest = PartialValue::applying(callee, &earlier);
                let value = recurs.choose(&(&rest.value + &item.at(&earlier)), &Term::int(0));
                Some(recurrence(*arity, recurs.implies(&rest.domain), value))
            }
            Callee::Array(_) | Callee::Period(..) | Callee::MisereSum(_) => None,
        }
    }

    fn play_definition(&mut self, subject: &Subject) -> Option<Definition> {
        let game = &self.spec[subject.game];
        let ruleset = self.ruleset(subject.game)?;
        let mut moves = Vec::new();
        let mut undefined_options = Vec::new();
        for schema in ruleset.moves {
            let span = game.rules[schema.rule].span;
            let PartialValue { domain, value } =
                self.value_of_sum(subject.value_kind, &schema.target, span);
            undefined_options.push(Term::exists(&schema.binders, &schema.guard.and(&domain.not())));
            moves.push(ValuedMove { schema, value });
        }
        Some(Definition {
            parameters: Variable::first(game.coordinates.iter().map(|coordinate| &coordinate.name)),
            is_argument: ruleset.is_position,
            is_settled: ruleset.is_settled,
            calls_are_defined: Term::any(undefined_options).not(),
            body: Body::Moves { value_kind: subject.value_kind, moves },
            spare: self.fresh(),
        })
    }

    fn function_definition(&mut self, function: &Recursive) -> Option<Definition> {
        let declared = &self.spec[function.id];
        let parameters = Variable::first(&declared.parameters);
        self.next_var = parameters.len() as u32;
        let mut constants = vec![None; parameters.len()];
        let (is_argument, is_settled) = match declared.kind {
            FunctionKind::Plain => (true.into(), true.into()),
            FunctionKind::Value(game) => {
                // It is called with one position.
                constants = vec![None];
                let (_, is_position, is_settled) = self.any_position(game)?;
                (is_position, is_settled)
            }
            FunctionKind::Class => return None,
        };
        self.inlining.push((function.id, constants));
        let kinds =
            Callee::Function(function.clone()).kinds(self.spec).zip(first_vars(parameters.len()));
        let arguments = kinds.map(|(kind, var)| Symbolic::coordinate(kind, var)).collect();
        let (value, calls_are_defined) = self.scoped(|this| {
            let value = this.body_at(function.id, arguments)?;
            match value {
                Symbolic::Bool(truth) => Ok(Extreme::Number(truth.indicator())),
                number => this.as_extreme(number, declared.body.expr.span),
            }
        });
        let body = Body::Expression(value?);
        Some(Definition {
            parameters,
            is_argument,
            is_settled,
            calls_are_defined,
            body,
            spare: self.fresh(),
        })
    }
}

/// The definition of a built-in sequence.
fn recurrence(arity: usize, calls_are_defined: Term, value: Term) -> Definition {
    Definition {
        parameters: Variable::first(&vec!["n".to_owned(); arity]),
        is_argument: true.into(),
        is_settled: true.into(),
        calls_are_defined,
        spare: Var(value.next_var().max(arity as u32)),
        body: Body::Expression(Extreme::Number(value)),
    }
}
