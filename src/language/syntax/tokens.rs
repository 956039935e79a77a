//! A first pass over the words and marks. It pairs the brackets, and bounds the nesting before the
//! recursive parser runs.

use pest::Parser;

use super::{Grammar, Parsed, Rule};
use crate::base::limits::NESTING;
use crate::base::source::{FileId, Span};
use crate::language::diagnostic::{Diagnostic, SyntaxProblem};

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub rule: Rule,
    pub text: &'a str,
    pub span: Span,
}

pub const DECLARATIONS: [&str; 8] =
    ["game", "claim", "convention", "param", "const", "fn", "value", "import"];
const BRACKETS: [(&str, &str); 5] = [("(", ")"), ("[", "]"), ("{", "}"), ("⌊", "⌋"), ("⌈", "⌉")];

/// The last token is the end of the text.
pub(super) fn scan(text: &str, file: FileId) -> Parsed<Vec<Token<'_>>> {
    let root = Grammar::parse(Rule::tokens, text)
        .map_err(|_| Diagnostic::new(Span::new(file, 0, 0), SyntaxProblem::ParserNesting))?;
    let token = |node: super::Node<'_>| {
        let start = node.as_span().start();
        let end = node.as_span().end();
        Token { rule: node.as_rule(), text: &text[start..end], span: Span::new(file, start, end) }
    };
    Ok(root.flat_map(|root| root.into_inner()).map(token).collect())
}

pub(super) fn closer_of(opener: &str) -> Option<&'static str> {
    BRACKETS.iter().find(|(known, _)| *known == opener).map(|(_, closer)| *closer)
}

pub(super) fn is_closer(mark: &str) -> bool {
    BRACKETS.iter().any(|(_, closer)| *closer == mark)
}

fn ends_declaration(token: &Token) -> bool {
    matches!(token.text, "game" | "claim" | "fn") || token.rule == Rule::EOI
}

/// The tokens `after` these show where a bracket was left open.
pub(super) fn pair_brackets(tokens: &[Token], after: &[Token]) -> Parsed<()> {
    // Each open bracket, its closer, and the depth outside it. `if`, `let` and `for` nest too.
    let mut open: Vec<(Token, &'static str, usize)> = Vec::new();
    let mut depth = 0;
    for token in tokens {
        let item_depth = open.last().map_or(0, |(_, _, outside)| outside + 1);
        if let Some(closer) = closer_of(token.text) {
            open.push((*token, closer, depth));
            depth += 1;
        } else if is_closer(token.text) {
            match open.pop() {
                Some((_, closer, outside)) if closer == token.text => depth = outside,
                Some((opener, closer, _)) => return Err(unclosed(opener, closer, token)),
                None => return Err(Diagnostic::new(token.span, SyntaxProblem::UnopenedBracket)),
            }
        } else {
            // None of these words can stand inside brackets, but for a game's own braces.
            let starts_item = matches!(token.text, "move" | "where");
            let starts_declaration = ends_declaration(token);
            if let Some((opener, closer, _)) = open.last()
                && (starts_declaration || (starts_item && opener.text != "{"))
            {
                return Err(unclosed(*opener, closer, token));
            }
            match token.text {
                "if" | "let" | "in" => depth += 1,
                "," | "expect" => depth = item_depth,
                "const" | "param" | "value" if open.is_empty() => depth = 0,
                _ if starts_item || starts_declaration => depth = item_depth,
                _ => {}
            }
        }
        if depth > NESTING {
            return Err(Diagnostic::new(token.span, SyntaxProblem::Nesting));
        }
    }
    let Some((opener, closer, _)) = open.last() else { return Ok(()) };
    let end = after.iter().find(|token| ends_declaration(token));
    Err(unclosed(*opener, closer, end.expect("the text has an end")))
}

fn unclosed(opener: Token, closer: &'static str, found: &Token) -> Diagnostic {
    let before = (found.rule != Rule::EOI).then_some(found.span);
    Diagnostic::new(opener.span, SyntaxProblem::UnclosedBracket { closer, before })
}

/// The words and marks of a text, without its comments.
pub fn words(text: &str) -> Vec<std::ops::Range<usize>> {
    let nodes =
        Grammar::parse(Rule::tokens, text).into_iter().flatten().flat_map(|root| root.into_inner());
    nodes
        .map(|node| node.as_span().start()..node.as_span().end())
        .filter(|range| !range.is_empty())
        .collect()
}

pub fn is_reserved(word: &str) -> bool {
    Grammar::parse(Rule::reserved, word).is_ok()
}
