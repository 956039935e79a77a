//! Formulas for a game's values, as claims. A counterexample to one joins the table for the next try.

use super::tabulate::Target;
use super::{Failure, MOST_PROPOSALS, Proposal, Proposer, selecting, strength};
use crate::tactics::guess::gather;
use crate::tactics::guess::{
    self, FamilyKind, Features, Formula, Repetition, SampleTable, Thoroughness,
};
use crate::workbench::check::{ClaimResult, Shortfall, Verdict};

const ROUNDS: usize = 6;
/// How many formulas that hold are tried, in the hope of one that can be proved.
const MOST_UNPROVED: usize = 4;

/// What a search for formulas covered.
pub struct Tried {
    pub positions: usize,
    pub upto: u64,
    pub families: Vec<FamilyKind>,
    pub terms: usize,
    /// Claims that fit the table and failed beyond it.
    pub refuted: Vec<Proposal>,
}

struct Wording {
    stem: String,
    /// The clauses, up to where a guard would go.
    clauses: String,
    value: String,
    variables: String,
    /// What follows the value, where only the positions of one value are described.
    test: String,
}

impl Proposer<'_> {
    /// Those that are proved come first, and only they are announced.
    pub fn formulas(&mut self, target: &Target) -> Result<Tried, Failure> {
        let spec = &self.rule_file.spec;
        let names = self.rule_file.variables_for(target.game);
        let features = target.features(spec, self.budget);
        let mut table =
            target.table(spec, &names, &features, self.budget).map_err(Failure::Stopped)?;
        let selector = match selecting(spec, &target.constant_settings()) {
            none if none.is_empty() => none,
            some => format!(" if {some}"),
        };
        let value = target.quantity.name(spec);
        let wording = Wording {
            stem: format!("{value}_formula"),
            clauses: format!("for {}({}){selector}", spec[target.game].name, names.join(", ")),
            value: value.into(),
            variables: names.join(", "),
            test: target.level.map(|level| format!(" == {level}")).unwrap_or_default(),
        };
        let mut tried = Tried {
            positions: table.len(),
            upto: table.upto,
            families: Vec::new(),
            terms: 0,
            refuted: Vec::new(),
        };
        for _ in 0..ROUNDS {
            let guesses = guess::formulas(&table, Thoroughness::Full, self.budget);
            let known = table.len();
            tried.families = guesses.families;
            tried.terms = tried.terms.max(guesses.terms);
            for formula in &guesses.formulas {
                if !self.proposals.is_empty() && formula.size() > guesses.formulas[0].size() + 1 {
                    break;
                }
                // One that is in hand at a timeout is still worth showing.
                let has_enough = !self.wants_more() || self.unproved.len() == MOST_UNPROVED;
                if self.has_answer() && has_enough
                    || table.misses_from(known, formula).next().is_some()
                {
                    continue;
                }
                let statement = wording.statement(formula, &table);
                if let Some(refuted) = self.offer(&wording, &statement, &table)? {
                    learn(&mut table, formula, &refuted.result, target, &features);
                    tried.refuted.push(refuted);
                }
            }
            let has_nothing = !self.has_answer() && tried.refuted.is_empty();
            if let Some(repetition) = guesses.repetition.filter(|_| has_nothing) {
                tried.refuted.extend(self.offer(
                    &wording,
                    &repeats(&wording, repetition),
                    &table,
                )?);
            }
            if self.has_answer() || table.len() == known {
                break;
            }
        }
        self.add_the_unproved(&wording.stem);
        Ok(tried)
    }

    /// Returns the claim if it is false.
    fn offer(
        &mut self,
        wording: &Wording,
        rest: &str,
        table: &SampleTable,
    ) -> Result<Option<Proposal>, Failure> {
        let text = format!("claim {} {}{rest}", self.name(&wording.stem), wording.clauses);
        let Some(mut result) = self.weakest(&text, self.fixed)? else { return Ok(None) };
        if matches!(result.verdict, Verdict::Unknown) {
            result.obstacle = result
                .obstacle
                .map(|why| Shortfall::OnlyFits { upto: table.upto, why: why.into() });
        }
        let proposal = Proposal::new(text, result);
        match proposal.result.verdict {
            Verdict::Refuted(_) | Verdict::Error(_) => return Ok(Some(proposal)),
            Verdict::Proved(_) => self.accept(proposal),
            _ => self.unproved.push(proposal),
        }
        Ok(None)
    }

    /// Beside a theorem, they would only be other words for it.
    fn add_the_unproved(&mut self, stem: &str) {
        let mut unproved = std::mem::take(&mut self.unproved);
        unproved.retain(|_| self.proposals.is_empty());
        unproved.sort_by_key(|own| std::cmp::Reverse(strength(&own.result).0));
        let first_name = self.name(stem);
        for mut proposal in unproved.into_iter().take(MOST_PROPOSALS) {
            proposal.text = proposal.text.replacen(&first_name, &self.name(stem), 1);
            self.proposals.push(proposal);
        }
    }
}

impl Wording {
    fn statement(&self, formula: &Formula, table: &SampleTable) -> String {
        let Self { value, variables, test, .. } = self;
        let relation = if table.is_of_truths { "<=>" } else { "==" };
        format!(":\n  {value}({variables}){test} {relation} {}", formula.spelt(&table.columns))
    }
}

/// For a period that is too long to write out.
fn repeats(
    Wording { value, variables: heap, test, .. }: &Wording,
    Repetition { start, period, saltus }: Repetition,
) -> String {
    let guard = if start == 0 { String::new() } else { format!(" if {heap} >= {start}") };
    let added = if saltus == 0 { String::new() } else { format!(" + {saltus}") };
    let relation = if test.is_empty() { "==" } else { "<=>" };
    format!("{guard}:\n  {value}({heap} + {period}){test} {relation} {value}({heap}){test}{added}")
}

/// A point that the table has already teaches nothing: the file has given a built-in another meaning.
fn learn(
    table: &mut SampleTable,
    formula: &Formula,
    refuted: &ClaimResult,
    target: &Target,
    features: &Features,
) {
    let Some(found) = refuted.verdict.counterexample() else { return };
    let point = features.point(&found.open).zip(target.parameter_columns(&refuted.settings));
    let Some(point) = point.map(|(own, parameters)| [own, parameters].concat()).filter(|point| {
        point.iter().all(|number| *number < 1 << 62)
            && (0..table.len()).all(|index| table.point(index) != point)
    }) else {
        return;
    };
    let value = match table.is_of_truths {
        true => formula.value(&point).map(|said| 1 - said),
        // The interpreter might not reach this value again unaided.
        false => found.explanation.left_side.as_ref().and_then(gather::cell),
    };
    value.inspect(|value| table.push_far(&point, *value));
}
