//! Whether a claim holds at given values of its open variables.

use std::ops::ControlFlow::{Break, Continue};

use super::clauses::Flow;
use super::{Frame, Interpreter, Stop, Undefined, frame, undefined};
use crate::limits::Limit;
use crate::number::Int;
use crate::spec::{CaseVariable, Claim, ClaimClause, Position, Value};

#[derive(Clone, Debug)]
pub struct BadCase {
    /// The open variables, including any that the clauses had not reached.
    pub open: Vec<Value>,
    /// The `for`-bound variables that had been bound, in order.
    pub case: Vec<Value>,
    pub frame: Frame,
    /// `None` if the statement is plainly false.
    pub undefined: Option<Undefined>,
}

#[derive(Debug)]
pub enum CaseOutcome {
    /// True for this many ways through the clauses, which may be none.
    Holds(u64),
    Bad(Box<BadCase>),
}

struct Walk<'a> {
    claim: &'a Claim,
    cases: u64,
    /// How many clauses have bound their variables on the present way.
    passed: usize,
}

impl Interpreter<'_> {
    /// Takes every way through the clauses that gives the open variables these values.
    pub fn try_claim(&mut self, claim: &Claim, open: &[Value]) -> Result<CaseOutcome, Limit> {
        let mut frame = frame(claim.slots, &[]);
        for ((slot, _), value) in claim.open_variables().zip(open) {
            frame[slot] = value.clone();
        }
        self.meter.spend(8 + claim.slots as u64)?;
        let mut walk = Walk { claim, cases: 0, passed: 0 };
        let undefined =
            match self.walk(&mut walk, 0, &mut frame).map_err(|stop| *stop) {
                Ok(Continue(())) => return Ok(CaseOutcome::Holds(walk.cases)),
                Ok(Break(())) => None,
                // A clause can fail before it is seen that these values are no case at all.
                Err(Stop::Undefined(_))
                    if self.least_values(claim)?.iter().zip(open).any(
                        |(least, value)| matches!(value, Value::Int(value) if value < least),
                    ) =>
                {
                    return Ok(CaseOutcome::Holds(0));
                }
                Err(Stop::Undefined(undefined)) => Some(undefined),
                Err(Stop::Limit(limit)) => return Err(limit),
                Err(Stop::Deferred) => unreachable!("the outermost call resumes deferred ones"),
            };
        let bound = claim.variables.iter().filter(|variable| variable.clause < walk.passed);
        let case = bound.map(|variable| frame[variable.slot].clone()).collect();
        Ok(CaseOutcome::Bad(Box::new(BadCase { open: open.to_vec(), case, frame, undefined })))
    }

    /// Where each open variable starts, if that is a constant, and else 0. No case has less.
    pub fn least_values(&mut self, claim: &Claim) -> Result<Vec<Int>, Limit> {
        let least = |variable: &CaseVariable| match &claim.clauses[variable.clause] {
            ClaimClause::From { start, .. } if start.is_closed() => {
                match self.eval(start, &mut frame(claim.slots, &[])).map_err(|stop| *stop) {
                    Ok(start) => Ok(start.int().clone().max(Int::ZERO)),
                    Err(Stop::Limit(limit)) => Err(limit),
                    Err(_) => Ok(Int::ZERO),
                }
            }
            _ => Ok(Int::ZERO),
        };
        claim.variables.iter().filter(|variable| variable.open.is_some()).map(least).collect()
    }

    fn walk(&mut self, walk: &mut Walk, index: usize, frame: &mut Frame) -> Flow {
        walk.passed = index;
        let meets = match walk.claim.clauses.get(index) {
            None => {
                walk.cases += 1;
                return Ok(if self.holds(&walk.claim.statement, frame)? {
                    Continue(())
                } else {
                    Break(())
                });
            }
            Some(ClaimClause::Closed(clause)) => {
                return self.through(clause, frame, &mut |this, frame| {
                    let flow = this.walk(walk, index + 1, frame)?;
                    if flow.is_continue() {
                        walk.passed = index;
                    }
                    Ok(flow)
                });
            }
            Some(ClaimClause::From { slot, start: expr }) => {
                let start = self.eval(expr, frame)?;
                if start.int().is_negative() {
                    return Err(undefined(
                        expr.span,
                        format!(
                            "an open range starts at {}, but may not start below 0",
                            start.int()
                        ),
                    ));
                }
                frame[*slot].int() >= start.int()
            }
            Some(ClaimClause::Every { game, slots }) => {
                walk.passed = index + 1;
                let given: Vec<_> = slots.iter().map(|slot| frame[*slot].clone()).collect();
                match Position::if_sorted(self.spec, *game, &given) {
                    Some(position) => self.is_position(&position)?,
                    None => false,
                }
            }
        };
        if meets { self.walk(walk, index + 1, frame) } else { Ok(Continue(())) }
    }
}
