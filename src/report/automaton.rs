//! A learned automaton: as a picture.

use std::fmt::Write;

use itertools::Itertools;

use super::graph::quoted;
use super::naming::digits;
use crate::logic::term::Automaton;

/// A state that nothing leaves is not drawn, if there is just one. `label` words an output.
pub fn dot(automaton: &Automaton, title: &str, label: impl Fn(i64) -> String) -> String {
    let states = automaton.states();
    let hidden = (1..states.len()).filter(|state| automaton.is_sink(*state)).exactly_one().ok();
    let mut key = format!("{title}\nIt reads {}, highest first.", digits(automaton.digits()));
    if let Some(hidden) = hidden {
        let _ = write!(
            key,
            "\nWhere there is no arrow, the result is {}.",
            label(states[hidden].output)
        );
    }
    let mut dot = format!("digraph automaton {{\n  label={};\n  rankdir=LR;\n", quoted(&key));
    dot += "  fontname=\"Helvetica\";\n  node [shape=circle, fontname=\"Helvetica\"];\n";
    dot += "  edge [fontname=\"Helvetica\", fontsize=10, arrowsize=0.7];\n";
    dot += "  start [shape=point];\n  start -> q0;\n";
    for (number, state) in states.iter().enumerate().filter(|(number, _)| Some(*number) != hidden) {
        let is_unusual = hidden.is_some_and(|hidden| states[hidden].output != state.output);
        let fill = if is_unusual { ", style=filled, fillcolor=\"#cfe3f7\"" } else { "" };
        let _ = writeln!(dot, "  q{number} [label={}{fill}];", quoted(&label(state.output)));
        for next in state.next.iter().unique().filter(|next| Some(**next as usize) != hidden) {
            let letters = state.next.iter().positions(|own| own == next);
            let letters = letters.map(|letter| automaton.digits_in(letter).join(",")).join("\n");
            let _ = writeln!(dot, "  q{number} -> q{next} [label={}];", quoted(&letters));
        }
    }
    dot + "}\n"
}
