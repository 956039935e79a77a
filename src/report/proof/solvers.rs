//! Says what decided the steps of a proof.

use itertools::Itertools;

use crate::base::number::Digits;
use crate::kernel::{Obligation, Procedure};
use crate::report::naming::digits;
use crate::solvers::automata::Numeration;
use crate::solvers::lists::Treatment;

pub fn decided_by(obligations: &[&Obligation]) -> String {
    let numeration = |obligation: &&Obligation| {
        Numeration::for_formula(&obligation.query.formula(), &[])
            .ok()
            .map(|numeration| numeration.digits)
            .filter(|found| *found != Digits::Base(2))
    };
    let solver = |procedure| match procedure {
        Procedure::Automata => {
            format!(
                "automata over {}",
                digits(&obligations.iter().find_map(numeration).unwrap_or(Digits::Base(2)))
            )
        }
        Procedure::Integer => "z3 over the integers".into(),
        Procedure::Nonlinear => "z3, after scaling to the reals or multiplying inequalities".into(),
        Procedure::BitVector => {
            "z3 over bit-vectors that are wide enough for no term to wrap around".into()
        }
        Procedure::Periodic
            if obligations
                .iter()
                .any(|own| own.query.formula().has_list() || own.query.variables.len() > 1) =>
        {
            "trying each of the finitely many cases that its counts and residues tell apart".into()
        }
        Procedure::Periodic => "trying every value up to the end of its first period".into(),
    };
    let procedures = obligations.iter().map(|obligation| obligation.evidence.procedure);
    let lists = match obligations.iter().map(|obligation| obligation.lists).max() {
        None | Some(Treatment::NoLists) => "",
        Some(Treatment::WrittenOut) => ", with each list written out at every length it can have",
        Some(Treatment::Summarised) => {
            ", with a list of any length given by a few of its items and the totals of the rest"
        }
    };
    format!("{}{lists}", procedures.unique().map(solver).join(", or by "))
}
