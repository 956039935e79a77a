//! One step of a proof, in each format that can express it.

use itertools::Itertools;

use super::Folder;
use super::manifest::Tool;
use crate::base::number::Digits;
use crate::kernel::{Choosing, Obligation, Procedure};
use crate::logic::query::Query;
use crate::logic::term::{Op, Term};
use crate::solvers::automata::mona_input;
use crate::solvers::lists::Treatment;
use crate::solvers::nonlinear::{Method, Relaxation};
use crate::solvers::smt::{Script, Theory};

const IF_UNSATISFIABLE: &str = "It holds if this is unsatisfiable.";
/// MONA reads the lowest digits first, so it has to reverse a learned automaton.
const MOST_STATES_FOR_MONA: usize = 200;

/// A step, or one of the cases that it came to.
#[derive(Clone, Copy)]
struct Part<'a> {
    stem: &'a str,
    title: &'a str,
    obligation: &'a Obligation,
}

impl Folder {
    pub(super) fn add_step(&mut self, stem: &str, title: &str, obligation: &Obligation) {
        let whole = Part { stem, title, obligation };
        let decided = obligation.decided.iter().zip(&obligation.relaxations);
        let decided = decided.unique_by(|(query, _)| query.formula()).collect_vec();
        let title = match obligation.lists {
            Treatment::NoLists => title.into(),
            Treatment::WrittenOut => format!("{title} This part has its lists written out."),
            Treatment::Summarised => {
                format!("{title} This part is a case of it, or closes a fixpoint.")
            }
        };
        let is_whole = obligation.lists == Treatment::NoLists
            && !matches!(obligation.evidence.choosing, Choosing::BySolverInCases);
        let mut is_covered = true;
        for ((query, relaxations), number) in decided.iter().zip(1..) {
            let stem = if decided.len() == 1 { stem.into() } else { format!("{stem}-{number}") };
            let part = Part { stem: &stem, title: &title, obligation };
            let by_z3 =
                obligation.lists != Treatment::Summarised && self.add_smt(part, query, relaxations);
            let by_automata = !is_whole && self.add_automata(part, query);
            is_covered &= by_z3 || by_automata;
        }
        let without_witnesses = match obligation.evidence.choosing {
            Choosing::BySolver => obligation.decided.first(),
            _ => Some(&obligation.query),
        };
        is_covered |=
            is_whole && without_witnesses.is_some_and(|query| self.add_automata(whole, query));
        if !is_covered {
            self.not_covered.push(format!("{stem}, which no tool here can decide for all sizes"));
        }
        if obligation.lists != Treatment::NoLists {
            self.not_covered.push("that the queries about numbers cover every list".into());
        }
    }

    /// Says whether there is a file.
    fn add_automata(&mut self, Part { stem, title, obligation }: Part, query: &Query) -> bool {
        // Where our own automata were not used, those of other digits may well be too large.
        let was_by_automata = obligation.evidence.procedure == Procedure::Automata;
        let input = mona_input(query).filter(|(_, own)| was_by_automata || *own == Digits::Base(2));
        let Some((text, digits)) = input else { return false };
        let text = format!("# {title}\n# It holds if this formula is valid.\n{text}");
        if has_a_large_automaton(query) {
            self.add(Tool::None, format!("{stem}.mona"), title, text);
            self.not_covered
                .push(format!("{stem}, in MONA, whose tables such an automaton overflows"));
        } else {
            self.add(Tool::Mona, format!("{stem}.mona"), title, text);
        }
        self.digits.push(digits);
        if self.walnut.add(&stem.replace('-', "_"), query).is_none() {
            self.not_covered.push(format!("{stem}, in Walnut, whose numbers have 32 bits"));
        }
        true
    }

    /// Says whether z3 can be expected to confirm all that the step shows.
    fn add_smt(&mut self, part: Part, query: &Query, relaxations: &[Relaxation]) -> bool {
        let script = |theory| Script::new(theory, &query.skolemised(), &[]).ok();
        let mut add = |tool, ending: &str, scope: &str, script: Option<Script>| {
            script
                .map(|own| self.add_script(part, tool, ending, scope, &own.standalone()))
                .is_some()
        };
        let procedure = part.obligation.evidence.procedure;
        if procedure == Procedure::BitVector {
            return add(Tool::Z3, ".bv.smt2", IF_UNSATISFIABLE, script(Theory::BitVector));
        }
        let is_nonlinear = query.formula().subterms().any(Term::is_nonlinear);
        let defined = || script(Theory::IntegerWithDefinitions);
        let plain = script(Theory::Integer).or_else(|| defined().filter(|own| !own.is_recursive()));
        if procedure == Procedure::Nonlinear && (is_nonlinear || plain.is_none()) {
            let scope = format!("{IF_UNSATISFIABLE} That is nonlinear, so expect `unknown`.");
            add(Tool::None, ".nonlinear.smt2", &scope, defined());
            self.add_relaxations(part, relaxations);
            // Where the terms simplify to false, there was nothing to ask.
            return !relaxations.is_empty() || query.skolemised().premise.as_bool() == Some(false);
        }
        if add(Tool::Z3, ".smt2", IF_UNSATISFIABLE, plain) {
            return true;
        }
        let scope = format!("{IF_UNSATISFIABLE} That needs induction, so expect `unknown`.");
        add(Tool::None, ".recursive.smt2", &scope, defined());
        let Obligation { evidence, decided_in_bit_vectors, .. } = part.obligation;
        for (check, bounded) in evidence.in_bit_vectors.iter().zip(decided_in_bit_vectors) {
            let scope = format!("It holds below 2^{} if this is unsatisfiable.", check.bits);
            let script = Script::new(Theory::BitVector, &bounded.skolemised(), &[]).ok();
            add(Tool::Z3, ".bv.smt2", &scope, script);
        }
        false
    }

    fn add_relaxations(&mut self, part: Part, relaxations: &[Relaxation]) {
        for (Relaxation { method, script }, number) in relaxations.iter().zip(1..) {
            let (ending, how) = match method {
                Method::Scaling => (
                    format!(".scaled{number}.smt2"),
                    "It is scaled to the reals: one file has the unit positive, and one has it 0. It holds if both are unsatisfiable.",
                ),
                Method::Products => (
                    ".products.smt2".into(),
                    "Each product is an unknown of its own, and products of its inequalities are added. It holds if this is unsatisfiable.",
                ),
            };
            self.add_script(part, Tool::Z3, &ending, how, script);
            self.not_covered
                .push("that scaling, and multiplying inequalities, only weaken a step".into());
        }
    }

    fn add_script(&mut self, part: Part, tool: Tool, ending: &str, scope: &str, script: &str) {
        let Part { stem, title, .. } = part;
        let text = format!("; {title}\n; {scope}\n{script}");
        self.add(tool, format!("{stem}{ending}"), &format!("{title} {scope}"), text);
    }
}

fn has_a_large_automaton(query: &Query) -> bool {
    let is_large = |term: &Term| matches!(term.op(), Op::Output(own) if own.states().len() > MOST_STATES_FOR_MONA);
    query.formula().subterms().any(is_large)
}
