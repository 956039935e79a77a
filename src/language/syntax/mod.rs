//! Text to a tree with spans. Knows nothing of names, types or games.

mod declarations;
mod expressions;
mod failure;
mod file;
mod foreign;
mod lost;
mod operators;
mod passages;
mod quantifiers;
mod tokens;
pub mod tree;

use pest::Parser;
use pest::iterators::Pair;

use crate::base::source::{FileId, Sources, Span};
use crate::language::diagnostic::Diagnostic;
pub use file::{ParsedFile, parse_file};
use grammar::{Grammar, Rule};
pub use lost::Lost;
pub use tokens::{DECLARATIONS, is_reserved, words};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/game.pest"]
    pub struct Grammar;
}

type Parsed<T> = Result<T, Diagnostic>;
type Node<'a> = Pair<'a, Rule>;

pub fn parse_expression(sources: &Sources, file: FileId) -> Parsed<tree::Expr> {
    let text = &sources.file(file).text;
    let tokens = tokens::scan(text, file)?;
    foreign::refuse_marks(&tokens)?;
    tokens::pair_brackets(&tokens, &[])?;
    let mut nodes = Grammar::parse(Rule::lone_expression, text)
        .map_err(|error| failure::explain(&error, 0, &tokens, file))?;
    let root = nodes.next().expect("a parse has a root");
    Reader { sources, file, offset: 0 }.expression(Parts::of(root).required())
}

/// Builds the tree of one source text.
#[derive(Clone, Copy)]
struct Reader<'a> {
    sources: &'a Sources,
    file: FileId,
    /// Where the text that pest was given starts in the file.
    offset: usize,
}

impl Reader<'_> {
    /// Exact for a node that ends in a token; others may take in trailing space.
    fn span(self, node: &Node) -> Span {
        Span::new(
            self.file,
            self.offset + node.as_span().start(),
            self.offset + node.as_span().end(),
        )
    }

    fn name(self, node: Node) -> tree::Name {
        tree::Name { text: node.as_str().to_owned(), span: self.span(&node) }
    }

    /// A string without its quotes; the span keeps them.
    fn string(self, node: Node) -> tree::Name {
        let mut inside = node.as_str().chars();
        inside.next();
        inside.next_back();
        tree::Name { text: inside.as_str().to_owned(), span: self.span(&node) }
    }
}

/// The children of a node, without keywords and punctuation.
struct Parts<'a>(std::iter::Peekable<std::vec::IntoIter<Node<'a>>>);

impl<'a> Parts<'a> {
    fn of(node: Node<'a>) -> Self {
        let meaningful = |child: &Node| failure::spelling(child.as_rule()).is_none();
        Self(node.into_inner().filter(meaningful).collect::<Vec<_>>().into_iter().peekable())
    }

    fn required(&mut self) -> Node<'a> {
        self.next().expect("the grammar requires this part")
    }

    fn optional(&mut self, rule: Rule) -> Option<Node<'a>> {
        self.0.next_if(|node| node.as_rule() == rule)
    }
}

impl<'a> Iterator for Parts<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        self.0.next()
    }
}
