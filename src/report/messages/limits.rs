//! Why work stopped, and which flag lets it go on.

use crate::base::limits::{GRAPH_MOVES, LIST_ITEMS, Limit, NUMBER_BITS, SHOWN_POSITIONS};
use crate::report::counts::grouped;

pub fn limit(limit: &Limit) -> String {
    match limit {
        Limit::Work => "the work limit was reached; --effort raises it".into(),
        Limit::Memory => "the memory limit was reached; --memory raises it".into(),
        Limit::GrowingPlay { from, moves } => format!(
            "play from {from} was still growing at the limit, after {} moves, and may never \
                 end; --memory and --effort raise the limit",
            grouped(*moves)
        ),
        Limit::DeepRecursion { function, calls } => format!(
            "the recursion of `{function}` reached the limit {} calls deep, and may never \
                 end; --memory and --effort raise the limit",
            grouped(*calls)
        ),
        Limit::UnsettledPlay { from, positions } => format!(
            "{} positions do not settle {from}, and perhaps no number would; --memory and --effort raise the limit",
            grouped(positions)
        ),
        Limit::GrowingQuotient => {
            "the misère quotient then grows past the limits, and may be infinite".into()
        }
        Limit::Cases => "`upto` passes the limit of 10^12 cases; --upto sets another bound".into(),
        Limit::ShownPositions => format!(
            "that passes the limit of {} positions; give a smaller --upto",
            grouped(SHOWN_POSITIONS)
        ),
        Limit::GraphMoves => format!(
            "the graph passes the limit of {} moves; start from a smaller position, or give a --depth",
            grouped(GRAPH_MOVES)
        ),
        Limit::PlottedValue => {
            "a value passes the limit of 10^300 for a plot; give a smaller --upto".into()
        }
        Limit::NumberSize => {
            format!("a number passed the limit of {} bits", grouped(NUMBER_BITS))
        }
        Limit::ListLength => {
            format!("a list passed the limit of {} items", grouped(LIST_ITEMS))
        }
        Limit::Primality => "primes are certified only up to the limit of 2^81".into(),
        Limit::UnprovedPeriod { game } => {
            format!("no period of {game} could be proved; --effort looks further")
        }
        Limit::Timeout => "the time limit was reached; --timeout raises it".into(),
        Limit::Interrupted => "interrupted".into(),
    }
}

pub fn no_threads(cause: &dyn std::error::Error) -> String {
    format!("cannot start the threads: {cause}")
}
