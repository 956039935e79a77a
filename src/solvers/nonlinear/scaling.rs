//! Real arithmetic, after dividing by one variable.
//!
//! Suppose that every atom, apart from its constant, is homogeneous in some unknowns. Divide them
//! all by one of them that is positive. An atom `p + c >= 0` of degree 0 in them is unchanged. Any
//! other still gives `p > 0` if c < 0, and `p >= 0` if c = 0. That leaves one variable fewer, and
//! z3's procedure for the reals, which is complete, is then often quick.

use itertools::Itertools;
use z3::ast::{Bool, Real};
use z3::{Model, Tactic};

use super::encoding::{self, Conditions, Resources};
use super::polynomial::{Polynomial, Unknown};
use super::problem::{Call, CallResult, Problem};
use crate::base::number::Int;
use crate::solvers::{GaveUp, Unsupported};

/// The subsets of more unknowns than this are not gone through.
const MOST_CANDIDATES: usize = 10;

struct Scaling {
    scaled: Vec<Unknown>,
    /// A natural among them.
    unit: Unknown,
    /// If not, it is positive, and is what they are divided by.
    is_unit_zero: bool,
}

/// Whether the problem is shown to have no solution.
pub fn refutes(problem: &mut Problem, resources: &mut Resources) -> Result<bool, GaveUp> {
    let Some(mut scaling) = Scaling::of(problem) else { return Ok(false) };

    if !scaling.refutes(problem, resources)? {
        return Ok(false);
    }
    scaling.is_unit_zero = true;
    scaling.refutes(problem, resources)
}

impl Scaling {
    /// Scales as many unknowns as it can.
    fn of(problem: &Problem) -> Option<Self> {
        let is_product = |atom: &&Polynomial| atom.degree() > 1;
        // An atom with one term is homogeneous in anything. The splits may be lost.
        let deciding: Vec<_> = problem
            .atoms()
            .take(problem.atoms_before_splits)
            .filter(|atom| atom.varying().len() > 1)
            .collect();
        let in_products =
            deciding.iter().copied().filter(is_product).flat_map(Polynomial::unknowns).counts();
        let is_candidate = |unknown: &Unknown| problem.unknowns[unknown.0].rounding.is_none();
        let candidates: Vec<_> = deciding
            .iter()
            .flat_map(|atom| atom.unknowns())
            .filter(is_candidate)
            .sorted()
            .dedup()
            .collect();
        let sizes = (2..=candidates.len()).rev().filter(|_| candidates.len() <= MOST_CANDIDATES);
        let mut subsets = sizes.flat_map(|size| candidates.iter().copied().combinations(size));
        let scaled =
            subsets.find(|subset| deciding.iter().all(|atom| atom.degree_in(subset).is_some()))?;
        let units = scaled.iter().rev().filter(|unknown| problem.unknowns[unknown.0].is_natural);
        let (_, unit) = units
            .filter_map(|unknown| Some((in_products.get(unknown)?, *unknown)))
            .max_by_key(|(count, _)| *count)?;
        Some(Self { scaled, unit, is_unit_zero: false })
    }

    /// Adds congruence only for the calls that a model gets wrong.
    fn refutes(&self, problem: &mut Problem, resources: &mut Resources) -> Result<bool, GaveUp> {
        let mut rivals = problem.rival_calls();
        let mut conditions = Conditions::default();
        loop {
            let solver = Tactic::new("qfnra-nlsat").solver();
            for assertion in &problem.assertions {
                solver.assert(conditions.encode(assertion));
            }
            for (index, atom) in problem.flags.iter().enumerate() {
                if let Some(atom) = atom {
                    solver.assert(
                        encoding::flag(index)
                            .ite(&self.weakened(atom)?, &self.weakened(&atom.opposite())?),
                    );
                }
            }
            let Some(model) = resources.check(&solver)? else { return Ok(true) };
            let clashes: Vec<_> = rivals
                .extract_if(.., |calls| self.clash(calls, &model, &mut conditions) == Some(true))
                .collect();
            if clashes.is_empty() {
                return Ok(false);
            }
            clashes.iter().for_each(|calls| problem.assert_congruence(calls));
        }
    }

    /// What is left of "it is at least 0".
    fn weakened(&self, atom: &Polynomial) -> Result<Bool, GaveUp> {
        let constant = atom.constant_term();
        let varying = self.encode(&atom.plus(-&constant))?;
        let zero = real(&Int::ZERO)?;
        Ok(match atom.degree_in(&self.scaled) {
            Some(degree) if degree == 0 || self.is_unit_zero => self.encode(atom)?.ge(zero),
            Some(_) if constant.is_negative() => varying.gt(zero),
            Some(_) if constant.is_zero() => varying.ge(zero),
            _ => Bool::from_bool(true),
        })
    }

    fn encode(&self, polynomial: &Polynomial) -> Result<Real, GaveUp> {
        let mut terms = vec![real(&Int::ZERO)?];
        for (monomial, coefficient) in polynomial.terms() {
            if !(self.is_unit_zero && monomial.contains(&self.unit)) {
                let factors = monomial.iter().filter(|factor| **factor != self.unit);
                let factors = factors.map(|factor| Real::new_const(format!("x{}", factor.0)));
                terms.push(Real::mul(
                    &[real(coefficient)?].into_iter().chain(factors).collect_vec(),
                ));
            }
        }
        Ok(Real::add(&terms))
    }

    /// Whether the model gives two calls the same arguments and different results.
    fn clash(
        &self,
        [a, b]: &[Call; 2],
        model: &Model,
        conditions: &mut Conditions,
    ) -> Option<bool> {
        let is_same = |a: &Polynomial, b: &Polynomial| {
            let gap = a - b;
            let is_zero = Bool::and(&[self.weakened(&gap).ok()?, self.weakened(&-&gap).ok()?]);
            Some(encoding::is_true(model, &is_zero))
        };
        for (a, b) in a.arguments.iter().zip(&b.arguments) {
            if !is_same(a, b)? {
                return Some(false);
            }
        }
        Some(match (&a.result, &b.result) {
            (CallResult::Number(a), CallResult::Number(b)) => !is_same(&(*a).into(), &(*b).into())?,
            (CallResult::Truth(a), CallResult::Truth(b)) => {
                !encoding::is_true(model, &conditions.encode(a).eq(conditions.encode(b)))
            }
            _ => false,
        })
    }
}

fn real(value: &Int) -> Result<Real, GaveUp> {
    Real::from_rational_str(&value.to_string(), "1").ok_or(Unsupported::Z3RefusedNumber.into())
}
