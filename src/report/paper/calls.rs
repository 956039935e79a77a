//! The built-ins that have a notation of their own.

use super::math::*;
use super::notation::Notation;
use super::typeset::{Level, Set, Typesetter};
use crate::language::syntax::tree::{Clause, Expr, ExprKind};

/// Wider clauses follow a large operator, instead of standing under it.
const WIDEST_LIMITS: usize = 28;

const SUM: Symbol = prefix("\\sum ", "∑");

/// A name of one letter is in italics, as a variable is.
pub fn function_name(name: &str) -> Math {
    if name.chars().count() == 1 { Math::variable(name) } else { Math::Name(name.into()) }
}

impl Typesetter<'_> {
    pub(super) fn call(&self, name: &str, arguments: &[Expr]) -> Set {
        let special = (!self.is_declared(name)).then(|| {
            self.of_position(name, arguments)
                .or_else(|| self.of_numbers(name, arguments))
                .or_else(|| self.fold(name, arguments))
        });
        special.flatten().unwrap_or_else(|| self.applied(function_name(name), arguments))
    }

    fn applied(&self, function: Math, arguments: &[Expr]) -> Set {
        let inside = match arguments {
            [only] => self.whole(only),
            _ => self.listed(arguments),
        };
        (Math::row([function, inside.within(ROUND)]), Level::Atom)
    }

    fn of_position(&self, name: &str, arguments: &[Expr]) -> Option<Set> {
        let is_in = |class| {
            let position = match arguments {
                [only] => self.within(only, Level::Mixed),
                _ => self.listed(arguments).within(ROUND),
            };
            (position.beside(IN, self.letter(class)), Level::Relation)
        };
        Some(match name {
            "grundy" => self.applied(self.letter(Notation::Grundy), arguments),
            "misere" => self.applied(self.letter(Notation::Misere), arguments),
            "P" => is_in(Notation::P),
            "N" => is_in(Notation::N),
            "misere_P" => is_in(Notation::MisereP),
            _ => return None,
        })
    }

    fn of_numbers(&self, name: &str, arguments: &[Expr]) -> Option<Set> {
        let (first, rest) = arguments.split_first()?;
        let two = || Math::Number("2".into());
        let atom = |math| (math, Level::Atom);
        let of_first = |function| self.applied(function, std::slice::from_ref(first));
        let multiplicity = |base| {
            self.using(Notation::Multiplicity);
            of_first(Math::variable("v").below(base))
        };
        let log = |base| atom(of_first(Math::Name("log".into()).below(base)).0.within(FLOOR));
        let is = |words| {
            (Math::row([self.within(first, Level::Mixed), Math::Words(words)]), Level::Relation)
        };
        Some(match (name, rest) {
            ("abs", []) => atom(self.whole(first).within(BARS)),
            ("floor", []) => atom(self.whole(first).within(FLOOR)),
            ("ceil", []) => atom(self.whole(first).within(CEILING)),
            ("sqrt", []) => (Math::Root(self.whole(first).into()), Level::Power),
            ("isqrt", []) => atom(Math::Root(self.whole(first).into()).within(FLOOR)),
            ("v2", []) => multiplicity(two()),
            ("vp", [base]) => multiplicity(self.whole(base)),
            ("ilog2", []) => log(two()),
            ("ilog", [base]) => log(self.whole(base)),
            ("bit", [place]) => of_first(Math::Name("bit".into()).below(self.whole(place))),
            ("even", []) => is(" is even"),
            ("odd", []) => is(" is odd"),
            ("is_prime", []) => is(" is prime"),
            ("int", []) => atom(self.indicator(first)),
            ("factorial", []) => (
                Math::row([self.within(first, Level::Atom), letter("!", "!").into()]),
                Level::Power,
            ),
            ("fib", []) => {
                self.using(Notation::Fibonacci);
                atom(Math::variable("F").below(self.whole(first)))
            }
            _ => return None,
        })
    }

    fn indicator(&self, condition: &Expr) -> Math {
        self.using(Notation::Indicator);
        Math::row([letter("\\mathbf{1}", "𝟏").into(), self.whole(condition).within(SQUARE)])
    }

    fn fold(&self, name: &str, arguments: &[Expr]) -> Option<Set> {
        let [list] = arguments else { return None };
        let operator = match name {
            "sum" | "count" => SUM,
            "product" => prefix("\\prod ", "∏"),
            "nimsum" => {
                self.using(Notation::Xor);
                prefix("\\bigoplus ", "⨁")
            }
            "any" => prefix("\\exists\\,", "∃"),
            "all" => prefix("\\forall\\,", "∀"),
            "min" | "max" | "mex" if is_written_out(list) => {
                return Some((
                    Math::row([Math::Name(name.into()), self.as_set(list)]),
                    Level::Atom,
                ));
            }
            _ => return None,
        };
        let ExprKind::Comprehension(item, clauses) = &list.without_parentheses().kind else {
            let is_total = !matches!(name, "any" | "all" | "count");
            return is_total.then(|| self.applied(operator.into(), arguments));
        };
        Some(match name {
            "any" | "all" => {
                let bound = Math::row([operator.into(), self.clauses(clauses)]);
                (bound.beside(COLON, self.whole(item)), Level::Open)
            }
            "count" => self.total(operator, self.indicator(item), clauses),
            _ => self.total(operator, self.within(item, Level::Product), clauses),
        })
    }

    fn total(&self, operator: Symbol, item: Math, clauses: &[Clause]) -> Set {
        let limits = self.clauses(clauses);
        if limits.width() <= WIDEST_LIMITS {
            return (Math::row([Math::from(operator).below(limits), item]), Level::Mixed);
        }
        (Math::row([operator.into(), item.beside(COLON, limits).within(SQUARE)]), Level::Atom)
    }
}

fn is_written_out(list: &Expr) -> bool {
    matches!(list.without_parentheses().kind, ExprKind::Comprehension(..) | ExprKind::List(_))
}
