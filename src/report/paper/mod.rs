//! Rules, claims and proofs in ordinary mathematical notation, for LaTeX and for the HTML page.
//!
//! It sets the syntax tree, and so keeps the user's own names and way of putting things. The terms of a proof
//! come to it as text in the language.

mod blocks;
mod calls;
mod claims;
pub mod latex;
mod math;
pub mod mathml;
mod notation;
mod rules;
mod typeset;

use itertools::Itertools;

use super::proof::Numbering;
use super::{FileResults, conventions};
use crate::base::source::Span;
use crate::language::spec::Spec;
use crate::language::syntax::{self, tree::Declaration};
use crate::workbench::check::{ClaimResult, Verdict};
use blocks::{Block, Inline, Text};
use typeset::Typesetter;

/// One rule file, ready to be set.
pub struct Paper<'a> {
    typesetter: Typesetter<'a>,
    declarations: Vec<(Declaration, Span)>,
}

impl<'a> Paper<'a> {
    pub fn new(spec: &'a Spec) -> Self {
        let spans = spec.definitions.iter().chain(spec.claims.iter().map(|claim| &claim.span));
        let files = spans.map(|span| span.file).unique();
        let declarations = files
            .flat_map(|file| syntax::parse_file(&spec.sources, file).declarations)
            .collect_vec();
        let plain_name = |(declaration, _): &(Declaration, Span)| match declaration {
            Declaration::Const { name, .. }
            | Declaration::Param { name, .. }
            | Declaration::Convention { name, .. } => Some(name.text.clone()),
            _ => None,
        };
        let plain_names = declarations.iter().filter_map(plain_name).collect();
        Self { typesetter: Typesetter::new(spec, plain_names), declarations }
    }

    pub fn rules(&self) -> Vec<Block> {
        let definitions = self.typesetter.spec.definitions.iter();
        let declared =
            definitions.filter_map(|span| self.declarations.iter().find(|own| own.1 == *span));
        declared.flat_map(|(declaration, _)| self.typesetter.declaration(declaration)).collect()
    }

    /// Of the claim with this index. `opening` leads into it.
    pub fn statement(&self, claim: usize, opening: Text) -> Vec<Block> {
        let span = self.typesetter.spec.claims[claim].span;
        let written = self.declarations.iter().find_map(|(declaration, _)| match declaration {
            Declaration::Claim(own) if own.name.span == span => Some(own),
            _ => None,
        });
        written.map(|own| self.typesetter.statement(opening, own)).unwrap_or_default()
    }

    /// With all its lemmas.
    pub fn argument(&self, result: &ClaimResult) -> Vec<Block> {
        self.typesetter.argument(result, &mut Numbering::default())
    }

    /// Explains the symbols that have been set so far.
    pub fn notation(&self) -> Option<Block> {
        let used = self.typesetter.used.borrow().clone();
        let explained = used.iter().map(|notation| {
            let letter = notation.letter().map(Inline::Math);
            letter.into_iter().chain(self.typesetter.sentence(notation.meaning())).collect_vec()
        });
        let all = Itertools::intersperse(explained, vec!["; ".into()]).concat();
        let opening = vec![Inline::Strong("Notation.".into()), " ".into()];
        (!all.is_empty()).then(|| Block::Paragraph([opening, all, vec![".".into()]].concat()))
    }

    /// All of it. A lemma is stated once, however many claims use it.
    fn whole(&self, file: &FileResults) -> Vec<Block> {
        let mut blocks = self.rules();
        if !blocks.is_empty() {
            blocks.insert(0, Block::Heading("Rules".into()));
        }
        blocks.push(Block::Heading("Results".into()));
        let mut numbering = Numbering::default();
        for runs in file.results.chunk_by(|a, b| a.claim == b.claim) {
            blocks.extend(self.statement(runs[0].claim, title(file, runs)));
            blocks
                .extend(runs.iter().flat_map(|result| self.typesetter.run(result, &mut numbering)));
        }
        if let Some(table) = conventions::table(file.spec, file.results) {
            blocks
                .extend([Block::Heading("Conventions".into()), by_conventions(file.spec, &table)]);
        }
        self.notation().into_iter().chain(blocks).collect()
    }
}

/// Only what is proved under all its settings is called a theorem.
fn title(file: &FileResults, runs: &[ClaimResult]) -> Text {
    let claim = &file.spec.claims[runs[0].claim];
    let has_every_run = !file.is_partial || runs[0].settings.0.is_empty();
    let is_theorem =
        has_every_run && runs.iter().all(|result| matches!(result.verdict, Verdict::Proved(_)));
    let citation = claim.citation.iter().map(|citation| format!(" ({citation})")).join("");
    vec![
        Inline::Strong((if is_theorem { "Theorem " } else { "Claim " }).into()),
        Inline::Code(claim.name.clone()),
        format!("{citation}. ").into(),
    ]
}

fn by_conventions(spec: &Spec, table: &conventions::ConventionTable) -> Block {
    let cell = |result: &Option<&ClaimResult>| {
        Vec::from_iter(result.map(|result| super::verdict(spec, result).into()))
    };
    let row = |row: &conventions::Row| {
        [vec![Inline::Code(row.name.clone())]]
            .into_iter()
            .chain(row.cells.iter().map(cell))
            .collect()
    };
    Block::Table {
        headings: table.headings.iter().map(|heading| vec![heading.as_str().into()]).collect(),
        rows: table.rows.iter().map(row).collect(),
    }
}
