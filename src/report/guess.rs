//! Guesses and repairs. All but the claims are comments, so the whole text can be pasted into a rule file.

use super::text::{self, DIM, GOOD};
use super::{automaton, json, messages, naming, printable, schema};
use crate::language::spec::Spec;
use crate::report::counts::{counted, grouped};
use crate::solvers::automata::walnut_preparation;
use crate::tactics::guess::FamilyKind;
use crate::workbench::check::Verdict;
use crate::workbench::guess::{Guessed, Searched};
use crate::workbench::learn::Offer;
use crate::workbench::propose::Proposal;
use crate::workbench::propose::change::Change;
use crate::workbench::propose::formulas::Tried;
use crate::workbench::propose::repair::Repaired;

pub const NO_AUTOMATON: &str = "no automaton fits the values, so none was written";

fn comment(text: &str) -> String {
    text.lines().map(|line| format!("{DIM}# {}{DIM:#}\n", printable(line))).collect()
}

pub fn proposal(spec: &Spec, proposal: &Proposal) -> String {
    let Proposal { text, result, .. } = proposal;
    let verdict = format!("{GOOD}{}{GOOD:#}", super::verdict(spec, result));
    let how = text::comment(spec, result, false);
    let remarks: String = std::iter::once(how)
        .chain(difference(spec, proposal))
        .filter(|remark| !remark.is_empty())
        .map(|remark| format!("; {remark}"))
        .collect();
    let lead = if result.verdict.holds() { "not proved for all sizes: " } else { "" };
    let obstacle =
        super::obstacle::of(spec, result).map(|obstacle| comment(&format!("{lead}{obstacle}")));
    format!("# {verdict}{remarks}\n{}{text}\n\n", obstacle.unwrap_or_default())
}

/// How a repair differs from its claim.
pub(super) fn difference(
    spec: &Spec,
    Proposal { change, pinned, .. }: &Proposal,
) -> Option<String> {
    let left = pinned.iter().map(|(name, value)| format!("{name} = {}", spec.show_briefly(value)));
    let left = left.collect::<Vec<_>>().join(" and ");
    let narrowing = if left.is_empty() { left } else { format!(", which leaves only {left}") };
    Some(self::change(change.as_ref()?) + &narrowing)
}

fn change(change: &Change) -> String {
    match change {
        Change::Guard { condition } => format!("only where {condition}"),
        Change::Brackets => "other brackets".into(),
        Change::Replaced { old, new } => format!("`{new}` for `{old}`"),
        Change::ReplacedEverywhere { old, new } => format!("`{new}` for each `{old}`"),
        Change::Shifted { phrase, is_up: true } => format!("plus 1 throughout `{phrase}`"),
        Change::Shifted { phrase, is_up: false } => format!("less 1 throughout `{phrase}`"),
        Change::Within { function, change } => format!("{} in `{function}`", self::change(change)),
        Change::Both(both) => both.each_ref().map(self::change).join(", and "),
    }
}

/// What follows the proposals that were announced. A proved automaton comes before a formula that is not.
pub fn ending(spec: &Spec, guessed: &Guessed) -> String {
    let waiting = guessed.proposals.iter().filter(|own| !own.is_announced);
    let (proved, unproved): (Vec<_>, Vec<_>) = waiting
        .partition(|own| matches!(own.result.verdict, Verdict::Proved(_)) || own.change.is_some());
    let listed =
        |all: Vec<&Proposal>| all.iter().map(|own| proposal(spec, own)).collect::<String>();
    let mut text = listed(proved) + &comment(&why_none(spec, guessed).join("\n"));
    match &guessed.automaton {
        Some(offer) if offer.obstacle.is_none() && !unproved.is_empty() => {
            text += &(automaton_text(spec, offer) + "\n" + &listed(unproved))
        }
        offer => {
            text += &(listed(unproved)
                + &offer.iter().map(|own| automaton_text(spec, own)).collect::<String>())
        }
    }
    text
}

fn automaton_text(spec: &Spec, offer: &Offer) -> String {
    let values = naming::capped_valuation(spec, &offer.callee, offer.cap);
    let described = naming::automaton(&offer.learned.automaton);
    let verdict = match &offer.obstacle {
        None => format!("# {GOOD}proved{GOOD:#}: {values} are given by {described}\n"),
        Some(why) => comment(&format!(
            "{values} fit {described} up to {}, but {}",
            grouped(offer.learned.upto),
            super::obstacle::why_unproved(spec, why)
        )),
    };
    let preparation = walnut_preparation(offer.learned.automaton.digits());
    let preparation = preparation.map(|command| format!(", after `{command}`")).unwrap_or_default();
    verdict
        + &comment(&format!(
            "--dot FILE draws it, and --walnut FILE writes it for Walnut{preparation}"
        ))
}

pub fn automaton_picture(spec: &Spec, offer: &Offer) -> String {
    let is_outcome = offer.callee.as_subject().is_some() && offer.callee.is_binary();
    let label = |output: i64| match offer.cap {
        _ if offer.callee.is_loopy_outcome() => ["P", "N", "D"][output.clamp(0, 2) as usize].into(),
        _ if is_outcome => (if output == 0 { "P" } else { "N" }).into(),
        _ if offer.callee.is_binary() => (output != 0).to_string(),
        Some(cap) if output == cap as i64 => format!("≥{cap}"),
        _ => output.to_string(),
    };
    let title =
        format!("An automaton for {}.", naming::capped_valuation(spec, &offer.callee, offer.cap));
    automaton::dot(&offer.learned.automaton, &title, label)
}

fn automaton_json(spec: &Spec, offer: &Offer) -> schema::LearnedAutomaton {
    let own = &offer.learned.automaton;
    schema::LearnedAutomaton {
        settings: json::settings(spec, &offer.settings),
        states: own.states().len(),
        digits: naming::digits(own.digits()),
        cap: offer.cap,
        verdict: if offer.obstacle.is_none() { "proved" } else { "checked" },
        upto: offer.learned.upto,
        obstacle: offer.obstacle.as_ref().map(|why| super::obstacle::why_unproved(spec, why)),
        outputs: own.states().iter().map(|state| state.output).collect(),
        transitions: own.states().iter().map(|state| state.next.clone()).collect(),
    }
}

/// Empty if there is a proposal.
fn why_none(
    spec: &Spec,
    Guessed { proposals, searched, interruption, .. }: &Guessed,
) -> Vec<String> {
    if !proposals.is_empty() {
        return Vec::new();
    }
    let mut lines = match searched {
        Searched::Formulas(own) => tried(spec, own),
        Searched::Repairs(own) => unrepaired(spec, own),
        Searched::Nothing(limit) => {
            vec![format!("no table of values was completed: {}", messages::limit(limit))]
        }
    };
    let is_told = |cause| matches!(searched, Searched::Nothing(limit) if limit == cause);
    lines.extend(interruption.iter().filter(|cause| !is_told(*cause)).map(messages::limit));
    lines
}

fn tried(spec: &Spec, tried: &Tried) -> Vec<String> {
    if tried.families.is_empty() {
        let positions = counted(tried.positions, "position");
        return vec![
            format!("no formula was looked for: the table has {positions}, too few to tell a formula from a list of them"),
            "a table ends with the budget, or at a value that is neither a truth nor an integer below 2^62".into(),
        ];
    }
    let mut lines = vec![format!(
        "no formula was found for the {} up to size {}",
        counted(tried.positions, "position"),
        grouped(tried.upto)
    )];
    if tried.terms > 0 {
        lines.push(
            "tried: periods, arithmetic periods, lookups by residues and quadratic forms".into(),
        );
        lines.push(format!(
            "tried, with case splits, a few exceptions and up to {} terms each:",
            grouped(tried.terms)
        ));
        lines.extend(tried.families.iter().map(|kind| format!("  {}", family(*kind))));
    }
    for Proposal { text, result, .. } in &tried.refuted {
        lines.push(format!(
            "fits them, but is {}: {}",
            super::verdict(spec, result),
            text.lines().last().unwrap_or_default().trim()
        ));
    }
    lines
}

fn family(kind: FamilyKind) -> String {
    match kind {
        FamilyKind::Sums => "sums".into(),
        FamilyKind::Linear => "linear arithmetic with residues".into(),
        FamilyKind::Binary => "binary digits".into(),
        FamilyKind::Golden => "the golden ratio".into(),
        FamilyKind::Digits { base } => format!("base-{base} digits"),
        FamilyKind::Multiples { radicand } => format!("multiples of √{radicand}"),
        FamilyKind::Products => "products and quotients".into(),
        FamilyKind::Residues { modulus } => {
            format!("each heap's residue and quotient by {modulus}")
        }
        FamilyKind::Heaps => "what each heap is worth alone".into(),
        FamilyKind::Parameters => "division by the parameters".into(),
        FamilyKind::Primes => "prime factors, divisors and gcd".into(),
    }
}

fn unrepaired(spec: &Spec, Repaired { original, edits }: &Repaired) -> Vec<String> {
    let name = &spec.claims[original.claim].name;
    match original.verdict {
        Verdict::Refuted(_) | Verdict::Error(_) => vec![
            format!("none of {} to `{name}` survives", counted(*edits, "small edit")),
            "tried: settings, guards, brackets, constants, shifts by one and other operators, in the claim and the functions that it calls, and pairs of those".into(),
            "without --repair, `guess` looks for a formula afresh".into(),
        ],
        _ => vec![format!("`{name}` has no counterexample to repair: it is {}", super::verdict(spec, original))],
    }
}

pub fn json(spec: &Spec, guessed: &Guessed) -> schema::Guesses {
    let guess = |proposal @ Proposal { text, result, .. }: &Proposal| schema::Guess {
        claim: text.clone(),
        conclusion: json::conclusion(spec, result),
        obstacle: super::obstacle::of(spec, result),
        change: difference(spec, proposal),
    };
    schema::Guesses {
        format: schema::FORMAT,
        guesses: guessed.proposals.iter().map(guess).collect(),
        automaton: guessed.automaton.as_ref().map(|offer| automaton_json(spec, offer)),
        tried: why_none(spec, guessed).iter().map(|line| line.trim().into()).collect(),
    }
}
