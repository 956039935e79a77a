//! What a table may speak of: the numbers and operations that the rules and the formula use themselves.

use itertools::Itertools;

use crate::base::number::Int;
use crate::kernel::{Aim, Procedure};
use crate::logic::query::Choice;
use crate::logic::term::{Folding, Op, Term, Var, run};
use crate::logic::translate::Definition;
use crate::tactics::enumeration::Operation::{self, *};

const MOST_BORROWED: usize = 8;
const MOST_CONSTANTS: usize = 3;

pub struct Vocabulary {
    /// Over the aim's variables, its value's variable, and `index`.
    pub atoms: Vec<Term>,
    /// The atoms that count digits, and so may be exponents.
    pub exponents: Vec<Term>,
    pub constants: Vec<i64>,
    pub operations: Vec<Operation>,
    /// The list in which a move picks an item, if any does, and a variable for that item's index.
    pub list: Option<Term>,
    pub index: Var,
    /// For each move, the coordinates of its target that are numbers.
    pub targets: Vec<Vec<Term>>,
}

/// The list whose indices a move's first binder runs over.
pub fn indexed_list(choice: &Choice) -> Option<&Term> {
    choice.binders.first()?.upper.as_last_index().map(|(list, _)| list)
}

impl Vocabulary {
    pub fn new(aim: &Aim, definition: &Definition, procedure: Procedure) -> Self {
        let query = &aim.query;
        let formula = query.formula();
        let lists = formula.list_variables();
        let index = Var(aim.value_var.0 + 1);
        let list = query.choices.iter().find_map(indexed_list).cloned();
        let numbers = query.variables.iter().map(|own| own.var).filter(|var| !lists.contains(var));
        let mut atoms = numbers.map(Term::from).collect_vec();
        atoms.extend(list.iter().map(|list| list.item(&index.into())));
        // Only a game with values has one to aim for besides 0.
        let wanted =
            query.variables.get(definition.parameters.len()).map(|own| Term::from(own.var));
        let counts_digits = |term: &Term| matches!(term.op(), Op::Multiplicity(_) | Op::Log(_));
        let value = aim.value.tidied(&definition.is_argument);
        atoms.extend(operands_of_bit_operations(aim, &value));
        let mut exponents = Vec::new();
        if let Some(wanted) = wanted {
            if is_digit_count(&value) {
                exponents.extend([wanted.clone(), aim.value_var.into()]);
                let heaps = atoms.iter().filter(|atom| **atom != wanted);
                let bits = heaps.map(|heap| heap.digit(&2.into(), &wanted)).collect_vec();
                atoms.extend(bits);
            }
            atoms.push(aim.value_var.into());
            let item = list.as_ref().map(|list| list.item(&index.into()));
            atoms.extend(replaced_summands(&value, &wanted, item.as_ref()));
        }
        let borrowed = borrowed(aim, &value);
        exponents.extend(borrowed.iter().filter(|own| counts_digits(own)).cloned());
        atoms.extend(borrowed);
        let constants = constants(&formula);
        let numeric_target = |each: &crate::logic::translate::ValuedMove| {
            let all = each.schema.target.iter().flat_map(|part| &part.coordinates);
            all.filter(|own| !own.has_list()).cloned().collect()
        };
        Self {
            atoms: atoms.into_iter().unique().collect(),
            exponents,
            operations: operations(&formula, procedure),
            constants,
            list,
            index,
            targets: definition.moves().iter().map(numeric_target).collect(),
        }
    }
}

/// Whether all that varies in it is a place among digits.
fn is_digit_count(term: &Term) -> bool {
    match (term.op(), term.operands()) {
        (Op::Multiplicity(_) | Op::Log(_) | Op::Int(_), _) => true,
        (Op::Choose, [_, sides @ ..]) | (Op::Sum(..) | Op::Min | Op::Max, sides) => {
            sides.iter().all(is_digit_count)
        }
        _ => false,
    }
}

/// In `a xor (c - b - 1)`, the gap plays the part of a heap.
fn operands_of_bit_operations(aim: &Aim, value: &Term) -> Vec<Term> {
    let on_bits =
        value.subterms().filter(|own| matches!(own.op(), Op::Xor | Op::BitOr | Op::BitAnd));
    let operands = on_bits.flat_map(Term::operands).map(|own| own.unclamped(&Int::ZERO));
    let sums = operands.filter(|own| matches!(own.op(), Op::Sum(..)));
    sums.filter(|own| is_open(aim, own)).unique().take(MOST_BORROWED).cloned().collect()
}

/// For each summand of the largest nim-sum in the formula, what it must become for the nim-sum to be `wanted`.
fn replaced_summands(value: &Term, wanted: &Term, item: Option<&Term>) -> Vec<Term> {
    let nim_sums =
        value.subterms().filter(|own| matches!(own.op(), Op::Xor | Op::Fold(Folding::Xor, _)));
    let Some(nim_sum) = nim_sums.max_by_key(|own| own.written_size()) else { return Vec::new() };
    let xor = |all: Term, own: &Term| Term::binary(Op::Xor, &all, own);
    if *nim_sum.op() != Op::Xor {
        return item.map(|item| xor(xor(wanted.clone(), nim_sum), item)).into_iter().collect();
    }
    let summands = run(&Op::Xor, nim_sum);
    let others = |own: &Term| {
        summands.iter().copied().filter(|other| *other != own).fold(wanted.clone(), xor)
    };
    summands.iter().copied().map(others).collect()
}

/// Whether a player can work it out from the position.
fn is_open(aim: &Aim, term: &Term) -> bool {
    !term.has_application() && aim.query.covers(term)
}

/// The parts of the formula, and of the binders' bounds, that do not depend on the move.
fn borrowed(aim: &Aim, value: &Term) -> Vec<Term> {
    let uppers = aim.query.choices.iter().flat_map(|own| &own.binders).map(|own| &own.upper);
    let is_useful = |term: &&Term| {
        let is_plain = matches!(term.op(), Op::Int(_) | Op::Var(_) | Op::Sum(..) | Op::Choose);
        let is_clamp = *term.op() == Op::Max && term.operands()[1].as_int().is_some();
        let is_number = !term.is_formula() && !term.op().gives_list() && *term.op() != Op::Length;
        is_number
            && is_open(aim, term)
            && !is_plain
            && !is_clamp
            && *term.op() != Op::Product
            && *term != value
    };
    let parts = [value].into_iter().chain(uppers).flat_map(Term::subterms);
    parts.filter(is_useful).unique().take(MOST_BORROWED).cloned().collect()
}

fn constants(formula: &Term) -> Vec<i64> {
    let written = |term: &Term| match term.op() {
        Op::Int(number) | Op::Sum(_, number) => number.abs().to_i64(),
        _ => None,
    };
    let small = formula.subterms().filter_map(written).filter(|own| (3..=64).contains(own));
    small.unique().take(MOST_CONSTANTS).collect()
}

/// The likeliest first. They keep to what the lemma's own solver can read.
fn operations(formula: &Term, procedure: Procedure) -> Vec<Operation> {
    let mut own = Vec::new();
    for term in formula.subterms() {
        match (term.op(), term.operands()) {
            (Op::Xor | Op::BitOr | Op::BitAnd | Op::Popcount | Op::Fold(Folding::Xor, _), _) => {
                own.extend(binary())
            }
            (Op::Power(base) | Op::Digit(base) | Op::Multiplicity(base) | Op::Log(base), _) => {
                own.extend(in_base(base));
                own.extend(binary().into_iter().filter(|_| *base == 2.into()));
            }
            (op @ Op::FloorTimes(_), _) | (op @ (Op::LeastSummand | Op::GreatestSummand), _) => {
                own.push(Of(op.clone()))
            }
            (Op::Quotient | Op::Remainder, [_, divisor])
                if let Some(modulus @ 2..=64) = divisor.as_int().and_then(Int::to_i64) =>
            {
                own.extend([Residue(modulus), Quotient(modulus), Times(modulus)])
            }
            _ => {}
        }
    }
    if procedure == Procedure::Nonlinear {
        own.retain(|operation| !matches!(operation, Of(Op::Xor | Op::BitOr | Op::BitAnd)));
    }
    let shared = [Plus(-1), Plus(1), Subtract, Add];
    let rarer = [Of(Op::Min), Of(Op::Max), Quotient(2), Residue(2), Times(2)];
    let mut all = Vec::new();
    for operation in shared.into_iter().chain(own).chain(rarer) {
        if !all.contains(&operation) {
            all.push(operation);
        }
    }
    all
}

fn binary() -> Vec<Operation> {
    [vec![Of(Op::Xor)], in_base(&2.into()), vec![Of(Op::BitAnd), Of(Op::BitOr)]].concat()
}

fn in_base(base: &Int) -> Vec<Operation> {
    [Op::Power, Op::Multiplicity, Op::Log].map(|op| Of(op(base.clone()))).to_vec()
}
