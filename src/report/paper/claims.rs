//! A claim, and what became of it, as a paper would state them.

use itertools::Itertools;

use super::blocks::{Block, Inline, Text};
use super::math::{COMMA, Math, ROUND};
use super::rules::kind;
use super::typeset::Typesetter;
use crate::language::spec::Settings;
use crate::language::syntax::tree::{self, Clause, Pattern};
use crate::report::counts::counted;
use crate::report::proof::prose::{Heading, Paragraph};
use crate::report::proof::{self, Argument, Numbering};
use crate::report::{explanation, messages, obstacle};
use crate::workbench::check::{ClaimResult, Counterexample, Verdict};

impl Typesetter<'_> {
    /// `opening` leads into the clauses.
    pub(super) fn statement(&self, mut opening: Text, claim: &tree::Claim) -> Vec<Block> {
        for (place, clause) in claim.clauses.iter().enumerate() {
            let (words, rest) = self.clause_of_claim(clause);
            let (initial, others) = words.split_at(1);
            opening.push(match place {
                0 => format!("{}{others}", initial.to_uppercase()).into(),
                _ => format!(", {words}").into(),
            });
            opening.extend(rest);
        }
        opening.extend((!claim.clauses.is_empty()).then(|| ",".into()));
        vec![Block::Paragraph(opening), Block::Display(self.whole(&claim.body))]
    }

    fn clause_of_claim(&self, clause: &Clause) -> (String, Text) {
        let whole = || vec![self.clause(clause).into()];
        match clause {
            Clause::ForEvery(Pattern::Position(game, parts, _)) => {
                let coordinates = Math::joined(parts.iter().map(|part| self.pattern(part)), COMMA);
                let position =
                    if parts.len() > 1 { coordinates.within(ROUND) } else { coordinates };
                (
                    "for every position ".into(),
                    vec![position.into(), format!(" of {}", game.text).into()],
                )
            }
            Clause::ForAnyList(_, word) => (format!("for every {} ", kind(Some(word))), whole()),
            Clause::For(..) | Clause::ForFrom(..) | Clause::ForEvery(_) => {
                ("for all ".into(), whole())
            }
            Clause::If(condition) => ("if ".into(), vec![self.whole(condition).into()]),
            Clause::Let(..) => ("with ".into(), whole()),
        }
    }

    fn settings(&self, settings: &Settings) -> Text {
        let each = settings.0.iter().map(|(id, value)| {
            self.expression(&format!("{} = {}", self.spec[*id].name, self.spec.show(value)))
        });
        Itertools::intersperse(each, ", ".into()).collect()
    }

    /// The verdict of one run, and then its proof or its counterexample.
    pub(super) fn run(&self, result: &ClaimResult, numbering: &mut Numbering) -> Vec<Block> {
        let mut text: Text = match result.settings.0.is_empty() {
            true => vec!["This ".into()],
            false => {
                [vec!["With ".into()], self.settings(&result.settings), vec![", this ".into()]]
                    .concat()
            }
        };
        text.extend(self.verdict(result));
        let why_not = obstacle::of(self.spec, result).filter(|_| !result.verdict.holds());
        text.extend(why_not.map(|why| format!(" The obstacle: {why}.").into()));
        let mut blocks = vec![Block::Paragraph(text)];
        blocks.extend(result.verdict.counterexample().map(|found| self.evidence(found)));
        blocks.extend(self.argument(result, numbering));
        blocks
    }

    fn verdict(&self, result: &ClaimResult) -> Text {
        let claim = &self.spec.claims[result.claim];
        let cases = counted(result.coverage.map_or(1, |own| own.cases as usize), "case");
        let (word, rest) = match &result.verdict {
            Verdict::Proved(_) if result.proof().is_some() => ("proved", ".".into()),
            Verdict::Proved(_) if claim.variables.is_empty() => {
                ("proved", ", by evaluation on a machine.".into())
            }
            Verdict::Proved(_) => ("proved", format!(", by a machine's search of all {cases}.")),
            Verdict::ProvedBelow { bits, .. } => {
                ("proved in part", format!(", wherever the open variables are below $2^{bits}$."))
            }
            Verdict::Checked { upto } => (
                "not proved",
                format!(
                    ". A machine found it true in the {cases} up to {}.",
                    crate::report::size(claim, *upto)
                ),
            ),
            Verdict::Refuted(found) => ("false", self.place(result, found)),
            Verdict::Error(found) => ("undefined", self.place(result, found)),
            Verdict::Vacuous(Some(theorem)) if let Some(bits) = theorem.below_bits => {
                ("vacuous", format!(" wherever the open variables are below $2^{bits}$."))
            }
            Verdict::Vacuous(Some(_)) => ("vacuous", ": no case meets its conditions.".into()),
            Verdict::Vacuous(None) => ("vacuous", " as far as was searched.".into()),
            Verdict::Unknown => ("not settled", ".".into()),
        };
        [vec!["is ".into(), Inline::Emphasised(word.into())], self.sentence(&rest)].concat()
    }

    fn place(&self, result: &ClaimResult, found: &Counterexample) -> String {
        let variables = self.spec.claims[result.claim].variables.iter().zip(&found.case);
        let at = variables
            .map(|(own, value)| format!("${} = {}$", own.name, self.spec.show(value)))
            .join(", ");
        match (at.is_empty(), found.is_smallest) {
            (true, _) => ".".into(),
            (false, true) => format!(" at {at}, and in no smaller case."),
            (false, false) => format!(" at {at}."),
        }
    }

    fn evidence(&self, found: &Counterexample) -> Block {
        let undefined = found.undefined.iter().map(|own| {
            let expression = self.expression(&self.spec.sources.one_line(own.span));
            vec![expression, format!(" has no value: {}", messages::undefined(own)).into()]
        });
        let rows = explanation::rows(self.spec, &found.explanation).into_iter().map(|row| {
            let equation = self.text(&format!("({}) = ({})", row.expression, row.value));
            let as_written = || Inline::Code(format!("{} = {}", row.expression, row.value));
            let remark = row.remark.map(|remark| format!("; {remark}").into());
            [equation.map_or_else(as_written, Inline::Math)].into_iter().chain(remark).collect()
        });
        let points = found.lemmas.iter().filter_map(|lemma| proof::of_point(self.spec, lemma));
        Block::List(undefined.chain(rows).chain(points.map(|own| self.sentence(&own))).collect())
    }

    pub(super) fn argument(&self, result: &ClaimResult, numbering: &mut Numbering) -> Vec<Block> {
        let paragraphs = Argument::of(self.spec, result).map(|own| own.paragraphs(numbering));
        paragraphs.iter().flatten().flat_map(|paragraph| self.paragraph(paragraph)).collect()
    }

    fn paragraph(&self, Paragraph { lemma, lines }: &Paragraph) -> Vec<Block> {
        let proof = |opening: &str| self.lines(vec![Inline::Emphasised(opening.into())], lines);
        let Some(Heading { number, settings, statement }) = lemma else {
            return proof("Proof of the claim.");
        };
        let mut opening = vec![Inline::Strong(format!("Lemma {number}."))];
        if !settings.0.is_empty() {
            opening
                .extend([vec![" Let ".into()], self.settings(settings), vec![".".into()]].concat());
        }
        let mut blocks = self.lines(opening, statement);
        blocks.extend(if lines.is_empty() { Vec::new() } else { proof("Proof.") });
        blocks
    }
}
