//! Linear arithmetic, with each monomial as an integer of its own.
//!
//! A product of things that are at least 0 is at least 0. Each round adds such products, of two or
//! three inequalities that the last model makes true, if that model makes the product negative.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use z3::ast::Bool;
use z3::{Model, Solver};

use super::encoding::{self, Conditions, Resources};
use super::polynomial::{Monomial, Polynomial, Unknown};
use super::problem::{Call, CallResult, Problem};
use crate::base::meter::Interrupt;
use crate::base::number::Int;
use crate::logic::query::Query;
use crate::logic::term::Assignment;
use crate::solvers::{GaveUp, Unsupported};

const PRODUCTS_PER_ROUND: usize = 60;
/// In z3's resource units.
const COST_OF_A_PRODUCT: u64 = 4;
const MOST_MONOMIALS: usize = 400;

/// An inequality `polynomial >= 0`, and the formula that says so.
struct Fact {
    polynomial: Polynomial,
    reason: Bool,
}

struct Linearised<'a> {
    problem: &'a mut Problem,
    solver: Solver,
    conditions: Conditions,
    /// Closed under division. A product may use only these.
    monomials: BTreeMap<Monomial, z3::ast::Int>,
    flags_told: usize,
    assertions_told: usize,
}

type Values = FxHashMap<Monomial, Int>;

/// An answer to the query, or `None` if there is none.
pub fn solve(
    problem: &mut Problem,
    query: &Query,
    resources: &mut Resources,
    interrupt: &Interrupt,
) -> Result<Option<Assignment>, GaveUp> {
    let mut rivals = problem.rival_calls();
    let mut linear = Linearised {
        problem,
        solver: Solver::new_for_logic("QF_LIA").unwrap_or_default(),
        conditions: Conditions::default(),
        monomials: BTreeMap::new(),
        flags_told: 0,
        assertions_told: 0,
    };
    let formula = query.formula();
    let mut is_widened = false;
    loop {
        interrupt.check()?;
        linear.tell_what_is_new()?;
        let Some(model) = resources.check(&linear.solver)? else { return Ok(None) };
        let values = linear.values(&model)?;
        let at = linear.assignment(&values);
        if matches!(at.satisfies(&formula), Ok(true)) {
            return Ok(Some(at));
        }
        let clashes: Vec<_> =
            rivals.extract_if(.., |calls| linear.clash(calls, &model, &values)).collect();
        clashes.iter().for_each(|calls| linear.problem.assert_congruence(calls));
        let broken = linear.broken_products(&values, resources)?;
        for fact in &broken {
            linear.solver.assert(fact.reason.implies(linear.at_least_zero(&fact.polynomial)?));
        }
        if !clashes.is_empty() || !broken.is_empty() {
            continue;
        }
        let is_exact = |(monomial, value): (&Monomial, &Int)| {
            *value
                == monomial
                    .iter()
                    .fold(Int::ONE, |product, factor| &product * &values[&vec![*factor]])
        };
        if formula.has_application() && values.iter().all(is_exact) {
            return Ok(Some(at));
        }
        if std::mem::replace(&mut is_widened, true) {
            return Err(Unsupported::NonlinearUndecided.into());
        }
        linear.widen();
    }
}

impl Linearised<'_> {
    fn add_with_divisors(&mut self, monomial: &[Unknown]) {
        for divisor in monomial.iter().copied().powerset().skip(1) {
            let name = divisor.iter().map(|factor| format!("x{}", factor.0)).join("*");
            self.monomials.entry(divisor).or_insert_with(|| z3::ast::Int::new_const(name));
        }
    }

    fn tell_what_is_new(&mut self) -> Result<(), GaveUp> {
        for index in
            std::mem::replace(&mut self.flags_told, self.problem.flags.len())..self.flags_told
        {
            if let Some(atom) = self.problem.flags[index].clone() {
                atom.varying().iter().for_each(|(monomial, _)| self.add_with_divisors(monomial));
                self.solver.assert(encoding::flag(index).iff(self.at_least_zero(&atom)?));
            }
        }
        let told = std::mem::replace(&mut self.assertions_told, self.problem.assertions.len());
        for assertion in &self.problem.assertions[told..] {
            self.solver.assert(self.conditions.encode(assertion));
        }
        if self.monomials.len() > MOST_MONOMIALS {
            Err(Unsupported::NonlinearTooLarge.into())
        } else {
            Ok(())
        }
    }

    /// Allows the monomials that come of swapping a factor for an unknown that it is compared with.
    fn widen(&mut self) {
        let compared =
            self.problem.atoms().filter(|atom| atom.degree() == 1).map(Polynomial::unknowns);
        let swaps: BTreeSet<_> =
            compared.flat_map(|unknowns| unknowns.into_iter().permutations(2)).collect();
        let products: Vec<_> =
            self.monomials.keys().filter(|monomial| monomial.len() > 1).cloned().collect();
        for (monomial, swap) in itertools::iproduct!(products, &swaps) {
            if let Some(place) = monomial
                .iter()
                .position(|factor| *factor == swap[0])
                .filter(|_| self.monomials.len() < MOST_MONOMIALS / 2)
            {
                let mut swapped = monomial;
                swapped[place] = swap[1];
                swapped.sort_unstable();
                self.add_with_divisors(&swapped);
            }
        }
    }

    fn at_least_zero(&self, polynomial: &Polynomial) -> Result<Bool, GaveUp> {
        let number = |value: &Int| {
            value.to_string().parse::<z3::ast::Int>().map_err(|_| Unsupported::Z3RefusedNumber)
        };
        let mut terms = Vec::new();
        for (monomial, coefficient) in polynomial.varying() {
            terms
                .push(z3::ast::Int::mul(&[number(coefficient)?, self.monomials[monomial].clone()]));
        }
        Ok(z3::ast::Int::add(&terms).ge(number(&-&polynomial.constant_term())?))
    }

    fn values(&self, model: &Model) -> Result<Values, GaveUp> {
        let read = |constant: &z3::ast::Int| {
            let text = model.eval(constant, true)?.to_string();
            let size = Int::parse(text.trim_matches(['(', '-', ' ', ')']), 10)?;
            Some(if text.contains('-') { -&size } else { size })
        };
        let values = self
            .monomials
            .iter()
            .map(|(monomial, constant)| Some((monomial.clone(), read(constant)?)));
        let values = values.chain([Some((Vec::new(), Int::ONE))]).collect::<Option<_>>();
        values.ok_or(Unsupported::Z3UnreadModel.into())
    }

    fn assignment(&self, values: &Values) -> Assignment {
        let variables = self.problem.unknowns.iter().enumerate().filter_map(|(index, info)| {
            Some((info.var?, values.get(&vec![Unknown(index)]).cloned().unwrap_or(Int::ZERO)))
        });
        Assignment(variables.collect())
    }

    /// Whether the model gives two calls the same arguments and different results.
    fn clash(&mut self, [a, b]: &[Call; 2], model: &Model, values: &Values) -> bool {
        let value = |polynomial: &Polynomial| {
            polynomial.value(|monomial| values.get(monomial).cloned().unwrap_or(Int::ZERO))
        };
        let mut result = |call: &Call| match &call.result {
            CallResult::Number(unknown) => value(&(*unknown).into()),
            CallResult::Truth(flag) => {
                u32::from(encoding::is_true(model, &self.conditions.encode(flag))).into()
            }
        };
        result(a) != result(b)
            && a.arguments.iter().zip(&b.arguments).all(|(a, b)| value(a) == value(b))
    }

    /// Of the true inequalities that differ only in their constant, the tightest.
    fn true_facts(&self, values: &Values, below_degree: usize) -> Vec<Fact> {
        let mut tightest: BTreeMap<Vec<_>, Fact> = BTreeMap::new();
        for (index, atom) in self.problem.flags[..self.flags_told].iter().enumerate() {
            let Some(atom) = atom.as_ref().filter(|atom| atom.degree() < below_degree) else {
                continue;
            };
            let fact = match atom.value(|monomial| values[monomial].clone()).is_negative() {
                false => Fact { polynomial: atom.clone(), reason: encoding::flag(index) },
                true => Fact { polynomial: atom.opposite(), reason: encoding::flag(index).not() },
            };
            let shape = fact.polynomial.varying().to_vec();
            if tightest.get(&shape).is_none_or(|kept| {
                fact.polynomial.constant_term() < kept.polynomial.constant_term()
            }) {
                tightest.insert(shape, fact);
            }
        }
        tightest.into_values().collect()
    }

    /// The shortest products that the model makes negative. Three factors are tried only if two give none.
    fn broken_products(
        &self,
        values: &Values,
        resources: &mut Resources,
    ) -> Result<Vec<Fact>, GaveUp> {
        let top = self.monomials.keys().map(Vec::len).max().unwrap_or(0);
        let facts = self.true_facts(values, top);
        let mut products: Vec<(Polynomial, Vec<usize>)> = facts
            .iter()
            .enumerate()
            .map(|(index, fact)| (fact.polynomial.clone(), vec![index]))
            .collect();
        for _ in 0..2 {
            let mut longer = Vec::new();
            for (product, factors) in &products {
                let later = (factors[factors.len() - 1]..facts.len())
                    .filter(|index| product.degree() + facts[*index].polynomial.degree() <= top);
                for index in later {
                    resources.spend(1)?;
                    if let Some(product) = self.product(product, &facts[index].polynomial) {
                        resources.spend(COST_OF_A_PRODUCT)?;
                        longer.push((product, [&factors[..], &[index]].concat()));
                    }
                }
            }
            let is_broken = |(product, _): &&(Polynomial, _)| {
                product.value(|monomial| values[monomial].clone()).is_negative()
            };
            let broken =
                longer.iter().filter(is_broken).sorted_by_key(|(product, _)| product.terms().len());
            let as_fact = |(product, factors): &(Polynomial, Vec<usize>)| Fact {
                polynomial: product.clone(),
                reason: Bool::and(
                    &factors.iter().map(|index| facts[*index].reason.clone()).collect_vec(),
                ),
            };
            let broken: Vec<_> = broken.take(PRODUCTS_PER_ROUND).map(as_fact).collect();
            if !broken.is_empty() {
                return Ok(broken);
            }
            products = longer;
        }
        Ok(Vec::new())
    }

    /// `None` if it needs a monomial that is not allowed.
    fn product(&self, a: &Polynomial, b: &Polynomial) -> Option<Polynomial> {
        let is_allowed = |monomial: &Monomial| self.monomials.contains_key(monomial);
        // Most products fail on their last terms, which is quick to see.
        let mut last = [&a.terms().last()?.0[..], &b.terms().last()?.0].concat();
        last.sort_unstable();
        is_allowed(&last)
            .then(|| a * b)
            .filter(|product| product.varying().iter().all(|(monomial, _)| is_allowed(monomial)))
    }
}
