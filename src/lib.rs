//! Proves, checks or refutes conjectures about impartial games.
//!
//! [`Rules`] loads a `.game` file, checks its claims, guesses new ones, and gives a game's values, period
//! and misère quotient. The README and the pages under `docs/` describe the language and the verdicts.
//!
//! ```
#![doc = include_str!("../examples/conventions.rs")]
//! ```

#![warn(missing_docs)]
// The library does not offer all that the program does, so only the whole can show what is dead.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
mod base;
#[cfg(feature = "cli")]
mod cli;
#[cfg(any(fuzzing, test))]
#[doc(hidden)]
pub mod fuzzing;
mod kernel;
mod language;
mod logic;
#[cfg(feature = "cli")]
mod lsp;
mod report;
mod search;
mod semantics;
mod solvers;
mod tactics;
#[cfg(test)]
mod testing;
mod workbench;

#[cfg(feature = "cli")]
pub use api::Plot;
pub use api::{
    Canceller, Column, Diagnostic, Error, ErrorKind, Guess, Guesses, Line, Options, Outcome,
    Period, Quotient, Rules, Subject, Table, Value, Verdict,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{run_command_line, run_program};
