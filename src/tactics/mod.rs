//! Heuristics that look for proofs. Nothing here is trusted: the kernel checks every proof that they
//! propose, and the interpreter replays every counterexample. A fault here can lose a verdict, or
//! call a counterexample the smallest when it is not, but cannot make a false claim `proved`.

mod asker;
mod cache;
mod claim;
pub mod enumeration;
mod examiner;
mod findings;
pub mod guess;
mod heap_kinds;
mod helpers;
mod hunches;
pub mod learn;
mod lemmas;
mod obstacle;
mod playbook;
mod pruning;
pub mod quotient;
mod samples;
mod session;
mod setting;
mod strategy;
mod values;
mod winning;
mod witness;

pub use findings::{Findings, Held, Suspect};
pub use lemmas::period::{Heaps, period_lemma};
pub use obstacle::{Obstacle, TriedFormula};
pub use setting::{Allowed, Claims};
pub use strategy::{Prover, Trying};
pub use winning::winning_move;
