//! A theorem in a mathematician's words. Nothing here solves anything.

mod argument;
mod lemma;
mod names;
mod period;
pub mod prose;
pub mod quotient;
mod solvers;
mod statement;
pub mod strategy;

pub use argument::{Argument, Numbering, method};
pub use lemma::{of_point, reasons};
