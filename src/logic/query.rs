//! The one question that solvers answer: do some naturals satisfy a formula?

use rustc_hash::FxHashMap;

use super::term::{Binder, Op, Term, Var};

#[derive(Clone, Debug)]
pub struct Variable {
    pub var: Var,
    pub name: String,
    /// A natural bound, which may mention earlier variables.
    pub upper: Option<Term>,
}

impl Variable {
    /// The first variables, with these names and no bounds.
    pub fn first<'a>(names: impl IntoIterator<Item = &'a String>) -> Vec<Self> {
        let named = |(name, index): (&String, u32)| Self {
            var: Var(index),
            name: name.clone(),
            upper: None,
        };
        names.into_iter().zip(0..).map(named).collect()
    }

    /// For a variable that was bound, and that `scope` may know the name of.
    pub(super) fn freed(var: Var, upper: &Term, scope: &Term, earlier: &[Self]) -> Self {
        let is_taken = |name: &str| earlier.iter().any(|variable| variable.name == name);
        let name = scope.name_of(var).map_or_else(|| scope.unused_name(is_taken), str::to_owned);
        Self { var, name, upper: Some(upper.max(&Term::int(0))) }
    }
}

/// Asks for values of the variables at which `premise` holds and no choice can be made.
#[derive(Clone, Debug)]
pub struct Query {
    pub variables: Vec<Variable>,
    pub premise: Term,
    pub choices: Vec<Choice>,
}

/// Values for the binders that satisfy `body`: a move that does what an obligation needs.
#[derive(Clone, Debug)]
pub struct Choice {
    pub binders: Vec<Binder>,
    pub body: Term,
}

/// A way to make a choice: a term for each of its binders.
#[derive(Clone, Debug)]
pub struct Witness {
    pub choice: usize,
    pub terms: Vec<Term>,
}

impl Query {
    pub fn plain(variables: Vec<Variable>, premise: Term) -> Self {
        Self { variables, premise, choices: Vec::new() }
    }

    pub fn and(&self, condition: &Term) -> Self {
        Self { premise: self.premise.and(condition), ..self.clone() }
    }

    pub fn has_binders(&self) -> bool {
        self.choices.iter().any(|choice| !choice.binders.is_empty())
    }

    /// With each variable that has no bound kept below 2^bits.
    pub fn within_bits(&self, bits: u64) -> Self {
        let mut bounded = self.clone();
        for variable in &mut bounded.variables {
            variable.upper.get_or_insert_with(|| Term::greatest_of_bits(bits));
        }
        bounded
    }

    pub fn has_variable(&self, var: Var) -> bool {
        self.variables.iter().any(|variable| variable.var == var)
    }

    /// Whether each variable that is free in the term is one of its own.
    pub fn covers(&self, term: &Term) -> bool {
        term.free().iter().all(|var| self.has_variable(*var))
    }

    /// No variable from this one on occurs in it, bound or free.
    pub fn next_var(&self) -> u32 {
        let binders =
            self.choices.iter().flat_map(|choice| &choice.binders).map(|binder| binder.var);
        let listed = self.variables.iter().map(|variable| variable.var).chain(binders);
        listed.map(|var| var.0 + 1).fold(self.formula().next_var(), u32::max)
    }

    pub fn names(&self) -> Vec<(Var, String)> {
        self.variables.iter().map(|variable| (variable.var, variable.name.clone())).collect()
    }

    /// All that an answer must satisfy, the variables' bounds included.
    pub fn formula(&self) -> Term {
        let bounds = self
            .variables
            .iter()
            .filter_map(|v| Some(Term::from(v.var).at_most(v.upper.as_ref()?)));
        let stuck =
            self.choices.iter().map(|choice| Term::exists(&choice.binders, &choice.body).not());
        Term::all(bounds.chain([self.premise.clone()]).chain(stuck))
    }

    /// Allows only these ways to choose. Every answer to `self` is an answer to the result.
    pub fn restricted_to(&self, witnesses: &[Witness]) -> Self {
        let stuck = witnesses
            .iter()
            .map(|witness| self.choices[witness.choice].made_with(&witness.terms).not());
        Self::plain(self.variables.clone(), self.premise.and(&Term::all(stuck)))
    }

    /// Asks instead for a way to make this choice, with its binders as further variables.
    pub fn making(&self, choice: &Choice) -> Self {
        let mut variables = self.variables.clone();
        for binder in &choice.binders {
            variables.push(Variable::freed(binder.var, &binder.upper, &choice.body, &variables));
        }
        let own: Vec<_> = choice.binders.iter().map(|binder| Term::from(binder.var)).collect();
        Self::plain(variables, self.premise.and(&choice.made_with(&own)))
    }

    /// The same question, with each quantifier that merely asks for a value turned into a variable.
    pub fn skolemised(&self) -> Self {
        let formula = self.formula();
        let next = self.next_var();
        let mut skolemiser =
            Skolemiser { variables: self.variables.clone(), next, done: FxHashMap::default() };
        let premise = skolemiser.open(&formula, true);
        Self::plain(skolemiser.variables, premise)
    }
}

impl Choice {
    /// Whether these terms are within their binders' ranges and satisfy the body.
    pub fn made_with(&self, terms: &[Term]) -> Term {
        let replacements: Vec<_> =
            self.binders.iter().map(|binder| binder.var).zip(terms.iter().cloned()).collect();
        let in_range = self.binders.iter().zip(terms).map(|(binder, term)| {
            term.is_non_negative().and(&term.at_most(&binder.upper.substitute(&replacements)))
        });
        Term::all(in_range).and(&self.body.substitute(&replacements))
    }
}

struct Skolemiser {
    variables: Vec<Variable>,
    next: u32,
    done: FxHashMap<(Term, bool), Term>,
}

impl Skolemiser {
    fn open(&mut self, formula: &Term, is_asserted: bool) -> Term {
        if let Some(known) = self.done.get(&(formula.clone(), is_asserted)) {
            return known.clone();
        }
        let opened = crate::base::stack::ensure(|| match (formula.op(), formula.operands()) {
            (Op::Not, [inner]) => self.open(inner, !is_asserted).not(),
            (Op::And | Op::Or, parts) => formula
                .with_operands(parts.iter().map(|part| self.open(part, is_asserted)).collect()),
            (Op::Exists(bound), [upper, body]) if is_asserted => {
                let var = Var(self.next);
                self.next += 1;
                let body = body.substitute(&[(*bound, Term::named(var, body.name_of(*bound)))]);
                self.variables.push(Variable::freed(var, upper, &body, &self.variables));
                self.next = self.next.max(body.next_var());
                Term::from(var).at_most(upper).and(&self.open(&body, true))
            }
            _ => formula.clone(),
        });
        self.done.insert((formula.clone(), is_asserted), opened.clone());
        opened
    }
}
