//! A file's declarations, as a paper would state them.

use super::blocks::{Block, Inline, Text};
use super::calls::function_name;
use super::math::{COMMA, CURLY, EQUALS, IN, Math, ROUND};
use super::typeset::Typesetter;
use crate::language::syntax::tree::{
    Constant, Declaration, Expr, Function, Game, GameBody, GameItem, Name, Parameter, TableFile,
};

impl Typesetter<'_> {
    pub(super) fn declaration(&self, declaration: &Declaration) -> Vec<Block> {
        let sentence = |text: Text| vec![Block::Paragraph(text)];
        let ranges = |what: &str, name: &Name, values: Math| {
            let range = Math::variable(&name.text).beside(IN, values);
            sentence(vec![format!("There is a {what} ").into(), range.into(), ".".into()])
        };
        match declaration {
            Declaration::Convention { name, symbols } => {
                let symbols = symbols.iter().map(|symbol| Math::Name(symbol.text.clone()));
                ranges("convention", name, Math::joined(symbols, COMMA).within(CURLY))
            }
            Declaration::Param { name, values } => ranges("parameter", name, self.as_set(values)),
            Declaration::Const { name, value: Constant::Expr(value) } => {
                let equation = Math::variable(&name.text).beside(EQUALS, self.whole(value));
                sentence(vec!["Let ".into(), equation.into(), ".".into()])
            }
            Declaration::Const {
                name,
                value: Constant::Table(TableFile { path, .. }) | Constant::Graphs(path),
            } => sentence(vec![
                "Let ".into(),
                Math::variable(&name.text).into(),
                " be what is listed in ".into(),
                Inline::Code(path.text.clone()),
                ".".into(),
            ]),
            Declaration::Function(function) => self.function(function),
            Declaration::Game(game) => self.game(game),
            Declaration::Claim(_) | Declaration::Import(_) => Vec::new(),
        }
    }

    fn function(&self, Function { name, game, parameters, body }: &Function) -> Vec<Block> {
        let call = Math::row([function_name(&name.text), variables(parameters).within(ROUND)]);
        let opening = match game {
            Some(game) => format!("On the positions of {}, define", game.text),
            None => "Define".into(),
        };
        let sign = Math::Words(" := ");
        vec![
            Block::Paragraph(vec![opening.into()]),
            Block::Display(call.beside(sign, self.whole(body))),
        ]
    }

    fn game(&self, Game { name, body }: &Game) -> Vec<Block> {
        let mut text = vec![Inline::Strong(format!("{}.", name.text))];
        let (coordinates, items) = match body {
            GameBody::Rules { coordinates, items } => (coordinates, items),
            GameBody::Octal(code) => {
                text.push(
                    format!(" This is the take-and-break game with code {}.", code.text).into(),
                );
                return vec![Block::Paragraph(text)];
            }
        };
        text.extend(position(coordinates));
        let mut moves = Vec::new();
        let mut says = |opening: &str, condition: Option<&Expr>| {
            text.push(opening.into());
            text.extend(condition.map(|own| self.whole(own).into()));
            text.push(".".into());
        };
        for item in items {
            match item {
                GameItem::Where(condition) => says(" It must have ", Some(condition)),
                GameItem::Terminal(condition) => says(" It has no move if ", Some(condition)),
                GameItem::Unordered(_) => {
                    says(" Their order does not matter, and they are listed from the least", None)
                }
                GameItem::Loopy => says(" Play may go on for ever, which is a draw", None),
                GameItem::Move { target, clauses, .. } => {
                    let mut rule = vec![self.whole(target).into()];
                    if !clauses.is_empty() {
                        rule.extend([", where ".into(), self.clauses(clauses).into()]);
                    }
                    moves.push(rule);
                }
            }
        }
        text.push(match moves.len() {
            0 => " There are no moves.".into(),
            _ => " A move goes to any position of the form".into(),
        });
        vec![Block::Paragraph(text), Block::List(moves)]
    }
}

fn variables(parameters: &[Parameter]) -> Math {
    Math::joined(parameters.iter().map(|own| Math::variable(&own.name.text)), COMMA)
}

/// "a multiset of positive integers"
pub fn kind(word: Option<&Name>) -> &'static str {
    match word.map(|word| word.text.as_str()) {
        Some("list") => "list of natural numbers",
        Some("bag") => "multiset of natural numbers",
        Some("heaps") => "multiset of positive integers",
        Some("set") => "set of natural numbers",
        _ => "natural number",
    }
}

fn position(coordinates: &[Parameter]) -> Text {
    let kind_of = |coordinate: &Parameter| kind(coordinate.type_words.first());
    let mut text: Text = vec![" A position is ".into()];
    if coordinates.len() > 1 && coordinates.iter().all(|own| kind_of(own) == kind(None)) {
        let tuple = ["a pair ", "a triple "].get(coordinates.len() - 2).unwrap_or(&"a tuple ");
        text.extend([(*tuple).into(), variables(coordinates).within(ROUND).into()]);
        text.push(" of natural numbers.".into());
        return text;
    }
    for (place, coordinate) in coordinates.iter().enumerate() {
        let opening = if place == 0 { "a" } else { " and a" };
        text.push(format!("{opening} {} ", kind_of(coordinate)).into());
        text.push(Math::variable(&coordinate.name.text).into());
    }
    text.push(".".into());
    text
}
