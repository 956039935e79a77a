//! Expressions of the language in ordinary notation.
//!
//! The brackets that were written are dropped, and put back wherever the new notation needs them.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::math::*;
use super::notation::{self, Notation};
use crate::base::source::{Origin, Sources};
use crate::language::operator::{Arithmetic, Comparison, Connective};
use crate::language::spec::{FunctionKind, Spec};
use crate::language::syntax;
use crate::language::syntax::tree::{Clause, Expr, ExprKind, Infix, Pattern};

/// How loosely a formula binds, from tightest to loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Atom,
    /// A power or a fraction, which cannot take an exponent.
    Power,
    Product,
    Sum,
    /// It gets brackets wherever it meets other arithmetic.
    Mixed,
    Relation,
    And,
    Or,
    Arrow,
    /// It reaches as far to the right as it can.
    Open,
}

pub type Set = (Math, Level);

pub struct Typesetter<'a> {
    pub spec: &'a Spec,
    pub used: RefCell<BTreeSet<Notation>>,
    /// The names of the file's constants and settings.
    plain_names: BTreeSet<String>,
}

impl<'a> Typesetter<'a> {
    pub fn new(spec: &'a Spec, plain_names: BTreeSet<String>) -> Self {
        Self { spec, used: RefCell::default(), plain_names }
    }

    /// `None` if the text is no expression.
    pub fn text(&self, text: &str) -> Option<Math> {
        let mut sources = Sources::default();
        let file = sources.add(Origin::Snippet, "", text);
        Some(self.whole(&syntax::parse_expression(&sources, file).ok()?))
    }

    pub fn whole(&self, expr: &Expr) -> Math {
        self.within(expr, Level::Open)
    }

    pub fn within(&self, expr: &Expr, allowed: Level) -> Math {
        let (math, level) = crate::base::stack::ensure(|| self.set(expr.without_parentheses()));
        if level > allowed { math.within(ROUND) } else { math }
    }

    pub fn listed(&self, items: &[Expr]) -> Math {
        Math::joined(items.iter().map(|item| self.within(item, Level::Arrow)), COMMA)
    }

    pub fn using(&self, notation: Notation) {
        self.used.borrow_mut().insert(notation);
    }

    pub fn letter(&self, notation: Notation) -> Math {
        self.using(notation);
        notation.letter().unwrap_or(Math::Row(Vec::new()))
    }

    /// Whether a game or a function of the file hides the built-in of this name.
    pub fn is_declared(&self, name: &str) -> bool {
        let mut functions =
            self.spec.functions.iter().filter(|own| own.kind != FunctionKind::Class);
        functions.any(|own| own.name == name) || self.spec.games.iter().any(|own| own.name == name)
    }

    pub fn name(&self, name: &str) -> Math {
        match name {
            "phi" | "φ" if !self.plain_names.contains(name) => self.letter(Notation::Phi),
            _ if self.spec.symbols.iter().any(|own| own == name) => Math::Name(name.into()),
            _ => Math::variable(name),
        }
    }

    fn set(&self, expr: &Expr) -> Set {
        let atom = |math| (math, Level::Atom);
        match &expr.kind {
            ExprKind::Number(digits, 0) => atom(Math::Number(digits.clone())),
            ExprKind::Number(digits, places) => {
                let (whole, part) = digits.split_at(digits.len() - places);
                atom(Math::Number(format!("{whole}.{part}")))
            }
            ExprKind::Bool(truth) => atom(Math::Name(truth.to_string())),
            ExprKind::Name(name) => atom(self.name(&name.text)),
            ExprKind::Call(name, arguments) => self.call(&name.text, arguments),
            ExprKind::Parenthesised(inner) => self.set(inner),
            ExprKind::Tuple(items) => atom(self.listed(items).within(ROUND)),
            ExprKind::List(items) => atom(self.listed(items).within(SQUARE)),
            ExprKind::Comprehension(item, clauses) => {
                atom(self.builder(item, clauses).within(SQUARE))
            }
            ExprKind::Floor(inner) => atom(self.whole(inner).within(FLOOR)),
            ExprKind::Ceiling(inner) => atom(self.whole(inner).within(CEILING)),
            ExprKind::Index(list, index) => {
                self.using(Notation::Item);
                (self.within(list, Level::Atom).below(self.whole(index)), Level::Power)
            }
            ExprKind::Not(inner) => (
                Math::row([Math::Words("not "), self.within(inner, Level::Power)]),
                Level::Relation,
            ),
            ExprKind::Negate(inner) => (
                Math::row([prefix("-", "−").into(), self.within(inner, Level::Product)]),
                Level::Sum,
            ),
            ExprKind::Binary(operator, _, left, right) => self.binary(*operator, left, right),
            ExprKind::Chain(first, rest) => self.chain(first, rest),
            ExprKind::If(..) => (self.cases(expr), Level::Open),
            ExprKind::Let(pattern, value, body) => {
                let binding =
                    self.pattern(pattern).beside(EQUALS, self.within(value, Level::Arrow));
                let then = Math::Words(", then ");
                (Math::row([Math::Words("let "), binding, then, self.whole(body)]), Level::Open)
            }
        }
    }

    fn binary(&self, operator: Infix, left: &Expr, right: &Expr) -> Set {
        let sides = |symbol: Math, [before, after]: [Level; 2], level| {
            (self.within(left, before).beside(symbol, self.within(right, after)), level)
        };
        // One that is associative needs no brackets beside itself.
        let run = |symbol: Math, operands: Level, level: Level| {
            let allowed = |side: &Expr| match side.without_parentheses().kind {
                ExprKind::Binary(own, ..) if own == operator => level,
                _ => operands,
            };
            sides(symbol, [allowed(left), allowed(right)], level)
        };
        let bitwise = |notation, symbol: Symbol| {
            self.using(notation);
            run(symbol.into(), Level::Power, Level::Mixed)
        };
        let mixed = |symbol: Symbol| sides(symbol.into(), [Level::Power; 2], Level::Mixed);
        let arrow = |symbol: Symbol| sides(symbol.into(), [Level::Or; 2], Level::Arrow);
        let fraction = || self.whole(left).over(self.whole(right));
        let additive =
            |symbol: Symbol| sides(symbol.into(), [Level::Sum, Level::Product], Level::Sum);
        match operator {
            Infix::Connective(Connective::Iff) => arrow(infix("\\iff ", "⟺")),
            Infix::Connective(Connective::Implies) => arrow(infix("\\;\\Longrightarrow\\;", "⟹")),
            Infix::Connective(Connective::Or) => {
                run(Math::Words(" or "), Level::Relation, Level::Or)
            }
            Infix::Connective(Connective::And) => {
                run(Math::Words(" and "), Level::Relation, Level::And)
            }
            Infix::Comparison(own) => {
                sides(relation(own).into(), [Level::Mixed; 2], Level::Relation)
            }
            Infix::Range => (self.range(left, right).within(SQUARE), Level::Atom),
            Infix::Join => bitwise(Notation::Join, notation::JOIN),
            Infix::Mod | Infix::Arithmetic(Arithmetic::Remainder) => mixed(infix("\\bmod ", "mod")),
            Infix::Arithmetic(Arithmetic::Add) => additive(infix("+", "+")),
            Infix::Arithmetic(Arithmetic::Subtract) => additive(infix("-", "−")),
            Infix::Arithmetic(Arithmetic::Multiply) => {
                let symbol = match self.may_adjoin(left, right) {
                    true => Math::Row(Vec::new()),
                    false => infix("\\cdot ", "⋅").into(),
                };
                sides(symbol, [Level::Product, Level::Power], Level::Product)
            }
            Infix::Arithmetic(Arithmetic::Divide) => (fraction(), Level::Power),
            Infix::Arithmetic(Arithmetic::FloorDivide) => (fraction().within(FLOOR), Level::Atom),
            Infix::Arithmetic(Arithmetic::Power) => {
                (self.within(left, Level::Atom).above(self.whole(right)), Level::Power)
            }
            Infix::Arithmetic(Arithmetic::BitOr) => bitwise(Notation::Or, notation::OR),
            Infix::Arithmetic(Arithmetic::BitAnd) => bitwise(Notation::And, notation::AND),
            Infix::Arithmetic(Arithmetic::Xor) => bitwise(Notation::Xor, notation::XOR),
            Infix::Arithmetic(Arithmetic::ShiftLeft) => mixed(infix("\\ll ", "≪")),
            Infix::Arithmetic(Arithmetic::ShiftRight) => mixed(infix("\\gg ", "≫")),
        }
    }

    /// As `2n` and `ky`, which nobody takes for one name or for a call.
    fn may_adjoin(&self, left: &Expr, right: &Expr) -> bool {
        let is_letter = |expr: &Expr| match &expr.without_parentheses().kind {
            ExprKind::Name(name) => name.text.chars().count() == 1 || name.text == "phi",
            _ => false,
        };
        let is_number = matches!(left.without_parentheses().kind, ExprKind::Number(..));
        is_letter(right) && (is_number || is_letter(left))
    }

    fn range(&self, first: &Expr, last: &Expr) -> Math {
        let dots = letter("\\ldots ", "…").into();
        Math::joined(
            [self.within(first, Level::Mixed), dots, self.within(last, Level::Mixed)],
            COMMA,
        )
    }

    fn chain(&self, first: &Expr, rest: &[(Comparison, Expr)]) -> Set {
        if let [(comparison, second)] = rest
            && let Some(congruence) = self.congruence(first, *comparison, second)
        {
            return (congruence, Level::Relation);
        }
        let link = |(place, (comparison, operand)): (usize, &(Comparison, Expr))| {
            let is_last_cases = place + 1 == rest.len()
                && matches!(operand.without_parentheses().kind, ExprKind::If(..));
            let operand = match comparison.is_membership() {
                true => self.as_set(operand),
                false => {
                    self.within(operand, if is_last_cases { Level::Open } else { Level::Mixed })
                }
            };
            Math::row([relation(*comparison).into(), operand])
        };
        let links = rest.iter().enumerate().map(link);
        (Math::row([self.within(first, Level::Mixed)].into_iter().chain(links)), Level::Relation)
    }

    /// `a mod m == r`, for numerals with r below m.
    fn congruence(&self, left: &Expr, comparison: Comparison, right: &Expr) -> Option<Math> {
        let numeral = |expr: &Expr| match &expr.without_parentheses().kind {
            ExprKind::Number(digits, 0) => digits.parse::<u64>().ok(),
            _ => None,
        };
        let ExprKind::Binary(
            Infix::Mod | Infix::Arithmetic(Arithmetic::Remainder),
            _,
            number,
            modulus,
        ) = &left.without_parentheses().kind
        else {
            return None;
        };
        let symbol = match comparison {
            Comparison::Equal => infix("\\equiv ", "≡"),
            Comparison::NotEqual => infix("\\not\\equiv ", "≢"),
            _ => return None,
        };
        (numeral(right)? < numeral(modulus)?).then_some(())?;
        let modulus =
            Math::row([Math::Name("mod".into()), Math::Words("\u{a0}"), self.whole(modulus)]);
        let congruent = self.within(number, Level::Mixed).beside(symbol, self.whole(right));
        Some(congruent.beside(Math::Words("\u{a0}"), modulus.within(ROUND)))
    }

    /// Of a list whose order does not matter.
    pub fn as_set(&self, list: &Expr) -> Math {
        match &list.without_parentheses().kind {
            ExprKind::List(items) => self.listed(items).within(CURLY),
            ExprKind::Binary(Infix::Range, _, first, last) => self.range(first, last).within(CURLY),
            ExprKind::Comprehension(item, clauses) => self.builder(item, clauses).within(CURLY),
            _ => self.within(list, Level::Mixed),
        }
    }

    fn cases(&self, mut expr: &Expr) -> Math {
        let mut rows = Vec::new();
        while let ExprKind::If(condition, yes, no) = &expr.without_parentheses().kind {
            let opening = Math::Words(if rows.is_empty() { "if " } else { "else if " });
            rows.push([self.whole(yes), Math::row([opening, self.whole(condition)])]);
            expr = no;
        }
        rows.push([self.whole(expr), Math::Words("otherwise")]);
        Math::Cases(rows)
    }

    fn builder(&self, item: &Expr, clauses: &[Clause]) -> Math {
        self.within(item, Level::Arrow).beside(COLON, self.clauses(clauses))
    }

    pub fn clauses(&self, clauses: &[Clause]) -> Math {
        Math::joined(clauses.iter().map(|clause| self.clause(clause)), Math::Words(", "))
    }

    pub fn clause(&self, clause: &Clause) -> Math {
        match clause {
            Clause::For(pattern, list) => match &list.without_parentheses().kind {
                ExprKind::Binary(Infix::Range, _, first, last) => {
                    let [first, last] = [first, last].map(|end| self.within(end, Level::Mixed));
                    Math::joined([first, self.pattern(pattern), last], AT_MOST)
                }
                // A sum takes an item as often as it is listed.
                _ => self.pattern(pattern).beside(IN, self.within(list, Level::Mixed)),
            },
            Clause::ForFrom(pattern, first, _) => {
                self.pattern(pattern).beside(AT_LEAST, self.within(first, Level::Mixed))
            }
            Clause::ForEvery(pattern) | Clause::ForAnyList(pattern, _) => self.pattern(pattern),
            Clause::If(condition) => self.within(condition, Level::And),
            Clause::Let(pattern, value) => {
                self.pattern(pattern).beside(EQUALS, self.within(value, Level::Mixed))
            }
        }
    }

    pub fn pattern(&self, pattern: &Pattern) -> Math {
        let items = |items: &[Pattern]| {
            Math::joined(items.iter().map(|item| self.pattern(item)), COMMA).within(ROUND)
        };
        match pattern {
            Pattern::Name(name) => Math::variable(&name.text),
            Pattern::Tuple(parts, _) => items(parts),
            Pattern::Position(game, parts, _) => {
                Math::row([Math::Name(game.text.clone()), items(parts)])
            }
        }
    }
}

fn relation(comparison: Comparison) -> Symbol {
    match comparison {
        Comparison::Equal => EQUALS,
        Comparison::NotEqual => infix("\\ne ", "≠"),
        Comparison::Less => infix("<", "<"),
        Comparison::AtMost => AT_MOST,
        Comparison::Greater => infix(">", ">"),
        Comparison::AtLeast => AT_LEAST,
        Comparison::In => IN,
        Comparison::NotIn => infix("\\notin ", "∉"),
    }
}
