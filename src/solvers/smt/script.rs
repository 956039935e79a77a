//! The frame of an SMT-LIB script: declarations, shared subterms, connectives and quantifiers.

use std::fmt::Write;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::encoded::Encoded;
use super::{Theory, bitvector, integer};
use crate::base::number::Int;
use crate::logic::query::Query;
use crate::logic::term::{Interval, Op, Periodic, Term, Var};
use crate::solvers::{GaveUp, Unsupported};

/// A longer periodic table is not written out.
const LONGEST_TABLE: usize = 600;

/// A declared constant whose value can be read back. `width` is `None` for an integer.
#[derive(Clone, Debug)]
pub struct Constant {
    pub name: String,
    pub width: Option<u32>,
}

#[derive(Debug)]
pub struct Script {
    pub logic: &'static str,
    /// Declarations, definitions and assertions.
    pub commands: String,
    pub assertions: usize,
    pub variables: Vec<Constant>,
    pub objectives: Vec<Constant>,
    /// Whether it is in a fragment that z3 is good at.
    pub is_easy: bool,
}

impl Script {
    /// Any choices are left as quantifiers.
    pub fn new(theory: Theory, query: &Query, objectives: &[Term]) -> Result<Self, GaveUp> {
        let mut writer = Writer {
            theory,
            names: query.names(),
            scopes: vec![Scope::default()],
            commands: String::new(),
            count: 0,
            assertions: 0,
            tables: Vec::new(),
        };
        let mut variables = Vec::new();
        for variable in &query.variables {
            let high = variable
                .upper
                .as_ref()
                .map(|upper| writer.encode(upper))
                .transpose()?
                .and_then(|upper| upper.range.high);
            let plain: String = variable.name.chars().filter(char::is_ascii_alphanumeric).collect();
            let (constant, encoded) =
                writer.declare(format!("v{}_{plain}", variable.var.0), high)?;
            writer.scopes[0].known.insert(variable.var.into(), encoded);
            variables.push(constant);
        }
        let formula = query.formula();
        let asserted = writer.encode(&formula)?;
        writer.assert(&asserted.text);
        let mut constants = Vec::new();
        for (index, objective) in objectives.iter().enumerate() {
            let value = writer.encode(objective)?;
            let (constant, encoded) =
                writer.declare(format!("least{index}"), value.range.high.clone())?;
            writer.assert(&writer.compare("=", &encoded, &value));
            constants.push(constant);
        }
        let is_quantified = formula.has_quantifier();
        let is_linear = !formula.subterms().any(Term::is_nonlinear);
        let definitions = integer::definitions(&writer.commands);
        let logic = match (theory, is_quantified, is_linear) {
            (Theory::BitVector, false, _) => "QF_BV",
            (Theory::BitVector, true, _) => "BV",
            _ if !definitions.is_empty() => "ALL",
            (_, false, true) => "QF_LIA",
            (_, true, true) => "LIA",
            (_, false, false) => "QF_NIA",
            (_, true, false) => "NIA",
        };
        let is_easy = is_linear && logic != "BV";
        Ok(Self {
            logic,
            commands: definitions + &writer.commands,
            assertions: writer.assertions,
            variables,
            objectives: constants,
            is_easy,
        })
    }

    /// A solver would then need an induction to decide it.
    pub fn is_recursive(&self) -> bool {
        self.commands.contains("(define-fun-rec ")
    }

    /// A whole file, for any solver.
    pub fn standalone(&self) -> String {
        // Strictly, the linear logics have no `div` or `mod`.
        let logic = if self.logic.ends_with("BV") { self.logic } else { "ALL" };
        format!("(set-logic {logic})\n(set-info :status unsat)\n{}(check-sat)\n", self.commands)
    }
}

/// The whole script, or the body of one quantifier.
#[derive(Default)]
struct Scope {
    bound: Option<Var>,
    known: FxHashMap<Term, Encoded>,
    lets: Vec<(String, String)>,
}

struct Writer {
    theory: Theory,
    names: Vec<(Var, String)>,
    scopes: Vec<Scope>,
    commands: String,
    count: usize,
    assertions: usize,
    /// Those that have been defined.
    tables: Vec<Arc<Periodic>>,
}

impl Writer {
    fn assert(&mut self, formula: &str) {
        self.assertions += 1;
        let _ = writeln!(self.commands, "(assert {formula})");
    }

    fn sort(&self, range: &Interval) -> String {
        if self.theory == Theory::BitVector {
            format!("(_ BitVec {})", bitvector::width(range))
        } else {
            "Int".into()
        }
    }

    fn compare(&self, relation: &str, a: &Encoded, b: &Encoded) -> String {
        match self.theory {
            Theory::BitVector => bitvector::compare(relation, a, b),
            _ => format!("({relation} {} {})", a.text, b.text),
        }
    }

    /// A natural variable: its sort, and its value. A bit-vector one has no sign bit to constrain.
    fn natural(
        &self,
        name: &str,
        high: Option<Int>,
    ) -> Result<(Constant, String, Encoded), GaveUp> {
        if self.theory != Theory::BitVector {
            let encoded = Encoded { text: name.into(), range: Interval::naturals(None) };
            return Ok((Constant { name: name.into(), width: None }, "Int".into(), encoded));
        }
        let bits =
            high.map(|high| high.max(Int::ONE).bits()).filter(|bits| *bits < bitvector::WIDEST);
        let bits = bits.ok_or(Unsupported::NoBitVectorBound)?;
        // The range is all that the vector can hold, since its bound is only one more assertion.
        let range = Interval::naturals(Some(&Int::power_of_two(bits) - &Int::ONE));
        let encoded = Encoded { text: format!("((_ zero_extend 1) {name})"), range };
        Ok((
            Constant { name: name.into(), width: Some(bits as u32) },
            format!("(_ BitVec {bits})"),
            encoded,
        ))
    }

    fn declare(&mut self, name: String, high: Option<Int>) -> Result<(Constant, Encoded), GaveUp> {
        let (constant, sort, encoded) = self.natural(&name, high)?;
        let _ = writeln!(self.commands, "(declare-const {name} {sort})");
        if constant.width.is_none() {
            self.assert(&format!("(>= {name} 0)"));
        }
        Ok((constant, encoded))
    }

    /// Names each term once, in the outermost scope that binds all its variables.
    fn encode(&mut self, term: &Term) -> Result<Encoded, GaveUp> {
        let depth = self
            .scopes
            .iter()
            .rposition(|scope| scope.bound.is_none_or(|var| term.mentions(var)))
            .unwrap_or(0);
        if let Some(known) = self.scopes[depth].known.get(term) {
            return Ok(known.clone());
        }
        let inner = self.scopes.split_off(depth + 1);
        let result = crate::base::stack::ensure(|| self.compound(term));
        self.scopes.extend(inner);
        let mut encoded = result?;
        if !term.operands().is_empty() {
            self.count += 1;
            let name = format!("t{}", self.count);
            let text = std::mem::replace(&mut encoded.text, name.clone());
            if depth == 0 {
                let sort =
                    if term.is_formula() { "Bool".into() } else { self.sort(&encoded.range) };
                let _ = writeln!(self.commands, "(define-fun {name} () {sort} {text})");
            } else {
                self.scopes[depth].lets.push((name, text));
            }
        }
        self.scopes[depth].known.insert(term.clone(), encoded.clone());
        Ok(encoded)
    }

    fn compound(&mut self, term: &Term) -> Result<Encoded, GaveUp> {
        match (term.op(), term.operands()) {
            (Op::Exists(var), [upper, body]) => return self.exists(*var, upper, body),
            (op @ (Op::NonNegative | Op::IsZero), [difference])
                if matches!(difference.op(), Op::Sum(..)) =>
            {
                return self.comparison(*op == Op::IsZero, difference);
            }
            (Op::Lookup(table), [index]) if table.values.len() <= LONGEST_TABLE => {
                return self.encode(&Term::spelt_out(table, index));
            }
            _ => {}
        }
        let operands = term
            .operands()
            .iter()
            .map(|operand| self.encode(operand))
            .collect::<Result<Vec<_>, _>>()?;
        let range = Interval::of(
            term.op(),
            &operands.iter().map(|operand| &operand.range).collect::<Vec<_>>(),
        );
        let joined = |head: &str| {
            format!(
                "({head} {})",
                operands.iter().map(|each| each.text.as_str()).collect::<Vec<_>>().join(" ")
            )
        };
        let text = match (term.op(), self.theory) {
            (Op::Lookup(table), Theory::IntegerWithDefinitions) => {
                let known = self.tables.iter().position(|own| own == table);
                let name = format!("table{}", known.unwrap_or(self.tables.len()));
                if known.is_none() {
                    self.commands += &integer::table_definition(&name, table);
                    self.tables.push(table.clone());
                }
                Some(joined(&name))
            }
            (Op::Bool(truth), _) => Some(truth.to_string()),
            (Op::Not, _) => Some(joined("not")),
            (Op::And, _) => Some(joined("and")),
            (Op::Or, _) => Some(joined("or")),
            (op, Theory::BitVector) => bitvector::apply(op, &operands, &range),
            (op, Theory::Integer) => integer::apply(op, &operands),
            (op, Theory::IntegerWithDefinitions) => {
                integer::apply(op, &operands).or_else(|| integer::apply_defined(op, &operands))
            }
        };
        let text = text.ok_or_else(|| Unsupported::NotInTheory {
            term: term.show(&self.names),
            theory: self.theory,
        })?;
        Ok(Encoded { text, range })
    }

    /// Comparing two sides is far easier on a bit-blasting solver than subtracting them.
    fn comparison(&mut self, is_equation: bool, difference: &Term) -> Result<Encoded, GaveUp> {
        let is_strict = !is_equation && difference.linear().constant.is_negative();
        let (added, subtracted) = difference.plus(i64::from(is_strict)).sides();
        let added = self.encode(&added)?;
        let subtracted = self.encode(&subtracted)?;
        let text = match (is_equation, is_strict) {
            (true, _) => self.compare("=", &added, &subtracted),
            (_, true) => format!("(not {})", self.compare("<=", &added, &subtracted)),
            _ => self.compare("<=", &subtracted, &added),
        };
        Ok(Encoded { text, range: Interval::TRUTHS })
    }

    fn exists(&mut self, var: Var, upper: &Term, body: &Term) -> Result<Encoded, GaveUp> {
        let upper = self.encode(upper)?;
        self.count += 1;
        let (constant, sort, encoded) =
            self.natural(&format!("k{}", self.count), upper.range.high.clone())?;
        let mut in_range = self.compare("<=", &encoded, &upper);
        if constant.width.is_none() {
            in_range = format!("(>= {} 0) {in_range}", constant.name);
        }
        self.scopes.push(Scope {
            bound: Some(var),
            known: [(var.into(), encoded)].into_iter().collect(),
            lets: Vec::new(),
        });
        let body = self.encode(body);
        let lets = self.scopes.pop().unwrap_or_default().lets;
        let opening: String =
            lets.iter().map(|(name, text)| format!("\n  (let (({name} {text}))")).collect();
        let text = format!(
            "(exists (({} {sort})){opening}\n  (and {in_range} {}){})",
            constant.name,
            body?.text,
            ")".repeat(lets.len())
        );
        Ok(Encoded { text, range: Interval::TRUTHS })
    }
}
