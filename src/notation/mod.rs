//! Parsers for notations that others defined. Knows nothing of the `.game` language.

mod cell;
mod code;
mod latex;
mod layout;
pub mod table;

pub use code::TakeAndBreak;
