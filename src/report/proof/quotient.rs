//! Why a misère quotient is right, a sentence a line.

use crate::kernel::{Quotient, Reach};
use crate::language::spec::Spec;
use crate::logic::callee::Callee;
use crate::report::counts::counted;
use crate::report::naming::{self, valuation};

pub fn statement(spec: &Spec, callee: &Callee, quotient: &Quotient) -> String {
    format!(
        "A commutative monoid of {}, {} of them marked P, gives {}: a sum has the product of its heaps' elements. `mexcheck quotient` shows it.",
        counted(quotient.monoid.order(), "element"),
        quotient.is_p.iter().filter(|is_p| **is_p).count(),
        valuation(spec, callee)
    )
}

pub fn reasons(spec: &Spec, quotient: &Quotient) -> Vec<String> {
    let verified = format!(
        "In sums of the {} listed, the empty sum is not marked P, no move joins two that are, and every other has a move to one that is.",
        counted(quotient.parts.len(), "position")
    );
    let further = match &quotient.reach {
        Reach::Listed => None,
        Reach::AllHeaps { games } => {
            Some(format!("There are no other positions of {}.", naming::games(spec, games)))
        }
        Reach::Periodic { games, preperiod, period } => Some(format!(
            "The elements of the heaps of {} have period {period} from {preperiod} on, for so long that each later heap has options with the same elements as the heap {period} smaller.",
            naming::games(spec, games)
        )),
    };
    [verified].into_iter().chain(further).collect()
}
