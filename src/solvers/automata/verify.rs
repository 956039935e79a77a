//! Checks a numeration's adder against the order of its words, before any query relies on it.
//!
//! Valid words in dictionary order are the naturals, which defines 0 and "next" with no arithmetic. By
//! induction on y, a relation is x + y = z if it is so where y is 0, and if the next y gives the next z.

use crate::base::number::{Digits, Int};
use crate::solvers::automata::compile::Compiler;
use crate::solvers::automata::relation::{
    DigitRelation, Form, Kind, Reading, Relation, Test, Track,
};
use crate::solvers::{GaveUp, Unsupported};

const X: Track = Track(0);
const Y: Track = Track(1);
const Z: Track = Track(2);
const EARLIER_Y: Track = Track(3);
const EARLIER_Z: Track = Track(4);
const BETWEEN: Track = Track(5);

fn precedes(a: Track, b: Track) -> Relation {
    Relation::digits(DigitRelation::Precedes, &[a, b])
}

fn is_next(earlier: Track, later: Track) -> Relation {
    let between = Relation::all([precedes(earlier, BETWEEN), precedes(BETWEEN, later)]);
    Relation::all([precedes(earlier, later), between.exists(BETWEEN).not()])
}

fn linear(parts: &[(i32, Track)], constant: i32, test: Test) -> Relation {
    let add =
        |form: Form, (factor, track): &(i32, Track)| form.plus(*factor, &Form::number(*track));
    Relation::new(Kind::Linear(parts.iter().fold(Form::constant(Int::from(constant)), add), test))
}

pub fn adds(a: Track, b: Track, total: Track) -> Relation {
    linear(&[(1, a), (1, b), (-1, total)], 0, Test::Zero)
}

impl Compiler<'_> {
    /// A base adds by carrying. Any other adder prunes its states by bounds, and is checked once.
    pub fn verify_numeration(&mut self) -> Result<(), GaveUp> {
        let digits = self.numeration.digits.clone();
        if self.numeration.radix().is_none() && !self.library.verified.borrow().contains(&digits) {
            verify_adder(self)?;
            self.library.verified.borrow_mut().insert(digits);
        }
        Ok(())
    }
}

fn verify_adder(compiler: &mut Compiler) -> Result<(), GaveUp> {
    for (own, fault) in [is_less(), adds(X, Y, Z)].iter().zip(faults_of_adder()) {
        if !compiler.compile(own)?.ignores_leading_zeros() || compiler.is_satisfiable(&fault)? {
            return Err(Unsupported::WrongAdder.into());
        }
    }
    Ok(())
}

fn is_less() -> Relation {
    linear(&[(-1, X), (1, Y)], -1, Test::NonNegative)
}

/// Where `<` and `+` depart from their definitions. Both relations must be empty.
pub fn faults_of_adder() -> Vec<Relation> {
    let y_is_zero = precedes(BETWEEN, Y).exists(BETWEEN).not();
    let z_is_x = Relation::all([precedes(X, Z).not(), precedes(Z, X).not()]);
    let one_more =
        Relation::all([adds(X, EARLIER_Y, EARLIER_Z), is_next(EARLIER_Z, Z)]).exists(EARLIER_Z);
    let by_step = Relation::all([one_more, is_next(EARLIER_Y, Y)]).exists(EARLIER_Y);
    let by_recursion = Relation::any([Relation::all([y_is_zero, z_is_x]), by_step]);
    let differ = |(own, defined): (Relation, Relation)| {
        Relation::any([
            Relation::all([own.clone(), defined.not()]),
            Relation::all([own.not(), defined]),
        ])
    };
    [(is_less(), precedes(X, Y)), (adds(X, Y, Z), by_recursion)].map(differ).to_vec()
}

/// Where [`Kind::NextMultiple`] departs from giving each digit the numerator of its place. It must be a
/// function, add up over the digits, and obey the numerators' recurrence on the units.
pub fn faults_of_multiples(digits: &Digits) -> Vec<Relation> {
    let Digits::Ostrowski(own) = digits else { return Vec::new() };
    let numbers = [0, 1, 2].map(Track);
    let images = [3, 4, 5].map(Track);
    let ([a, b, c], [of_a, of_b, of_c]) = (numbers, images);
    let maps = |number, image| Relation::new(Kind::NextMultiple(number, image));
    let is = |track, value: &Int| {
        Relation::new(Kind::Linear(
            Form::constant(-value).plus(1, &Form::number(track)),
            Test::Zero,
        ))
    };
    let unless = |premise: Relation, parts: &[(i32, Track)]| {
        let each = numbers.into_iter().zip(images).map(|(number, image)| maps(number, image));
        Relation::all([premise].into_iter().chain(each).chain([linear(parts, 0, Test::Zero).not()]))
    };
    let mut faults = vec![
        maps(a, of_a).exists(of_a).not(),
        Relation::all([maps(a, of_a), maps(a, of_b), precedes(of_a, of_b)]),
        unless(
            Relation::all([Relation::digits(DigitRelation::Highest, &[a, b]), adds(b, c, a)]),
            &[(1, of_a), (-1, of_b), (-1, of_c)],
        ),
    ];
    for first in own.convergents().skip(1).take(2) {
        faults.push(Relation::all([
            is(a, &first.unit),
            maps(a, of_a),
            is(of_a, &first.numerator).not(),
        ]));
    }
    let place = |track| Form::of(track, Reading::Place);
    let follows = |upper, lower| {
        Relation::new(Kind::Counting(
            Form::constant(-1).plus(1, &place(upper)).plus(-1, &place(lower)),
            Test::Zero,
        ))
    };
    for (phase, quotient) in (0..).zip(&own.quotients) {
        let in_phase = Kind::Counting(
            Form::constant(-phase).plus(1, &place(b)),
            Test::MultipleOf(own.quotients.len() as i64),
        );
        let units = numbers.map(|track| Relation::digits(DigitRelation::IsPower, &[track]));
        let places = [follows(a, b), follows(b, c), Relation::new(in_phase)];
        let premise = Relation::all(units.into_iter().chain(places));
        faults.push(unless(premise, &[(1, of_a), (-(*quotient as i32), of_b), (-1, of_c)]));
    }
    faults
}
