//! Proves, checks or refutes conjectures about impartial games.
//!
//! The product is the `mexcheck` program; `docs/architecture.md` describes these modules.

mod automata;
mod builtins;
mod check;
mod cli;
mod diagnostic;
mod enumeration;
mod eval;
mod guess;
mod limits;
mod logic;
mod meter;
mod notation;
mod number;
mod operator;
mod periodicity;
mod propose;
mod report;
mod resolve;
mod search;
mod smt;
mod source;
mod spec;
mod stack;
mod study;
mod syntax;
#[cfg(test)]
mod testing;
mod witness;

pub use cli::run_command_line;
