//! Rids a claim of its quantifiers along lines, such as those of `any` and `all` over options.
//!
//! A test of one point is worked out once for every point of a box. A running count along each line then
//! tells how far it is to the next point that passes, and so whether any does within a range.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::affine::{Affine, Span};
use super::bytecode::Bytecode;
use super::machine::{LANES, LaneMachine};
use super::table::Shape;
use crate::base::limits::Limit;
use crate::base::meter::Meter;
use crate::logic::callee::Callee;
use crate::logic::term::{Op, PartialValue, Term, Var, first_vars};

/// The distance to a point that is this far away or more, or that does not exist.
const FAR: u16 = u16::MAX;

/// The inputs, and a bound for each variable that the term quantifies.
pub fn with_binders(inputs: &[(Var, i64)], whole: &Term) -> Option<Vec<(Var, i64)>> {
    let mut bounds = inputs.to_vec();
    for term in whole.subterms() {
        let Some(var) = term.op().bound_var() else { continue };
        let greatest = Bytecode::greatest(&bounds, &term.operands()[0])?.max(0);
        match bounds.iter_mut().find(|(known, _)| *known == var) {
            Some((_, bound)) => *bound = greatest.max(*bound),
            None => bounds.push((var, greatest)),
        }
    }
    Some(bounds)
}

/// For each point of a box, how many steps it takes to reach one that passes a test.
#[derive(PartialEq)]
pub struct Distances {
    pub shape: Shape,
    step: Vec<i64>,
    /// Of the first variables.
    pub test: Term,
}

pub struct Eliminator<'a> {
    inputs: &'a [(Var, i64)],
    /// The place of the first table of distances, after those of values.
    first_array: usize,
    done: FxHashMap<Term, Term>,
    pub needed: Vec<Distances>,
    /// The results are right wherever all these hold.
    pub conditions: Vec<Term>,
}

impl<'a> Eliminator<'a> {
    pub fn new(inputs: &'a [(Var, i64)], first_array: usize) -> Self {
        let (done, needed, conditions) = Default::default();
        Self { inputs, first_array, done, needed, conditions }
    }

    pub fn without_quantifiers(&mut self, term: &Term) -> Option<Term> {
        if let Some(known) = self.done.get(term) {
            return Some(known.clone());
        }
        let result = match (term.op(), term.operands()) {
            (_, []) => term.clone(),
            (Op::Exists(k), [upper, body]) => self.exists(*k, upper, body)?,
            (op, _) if op.bound_var().is_some() => return None,
            (_, operands) => {
                let each = operands.iter().map(|operand| self.without_quantifiers(operand));
                let plain: Vec<_> = crate::base::stack::ensure(|| each.collect::<Option<_>>())?;
                if plain == operands { term.clone() } else { term.with_operands(plain) }
            }
        };
        self.done.insert(term.clone(), result.clone());
        Some(result)
    }

    fn exists(&mut self, k: Var, upper: &Term, body: &Term) -> Option<Term> {
        let (span, filters) = Span::of(k, upper, &Term::all(conjuncts(body)));
        let test = Term::all(filters);
        let count = span.count();
        if !test.mentions(k) {
            return Some(count.is_positive().and(&test));
        }
        let point = point_of(&test, k)?;
        let test = in_terms_of(&test, &point)?;
        let lines: Vec<_> = point.iter().map(|own| Affine::of(own, k)).collect::<Option<_>>()?;
        let step = lines.iter().map(|line| line.slope.as_int()?.to_i64()).collect::<Option<_>>()?;
        let bounds = [self.inputs, &[(k, Bytecode::greatest(self.inputs, upper)?.max(0))]].concat();
        let extent = |own: &Term| Some(Bytecode::greatest(&bounds, own)?.max(0).saturating_add(1));
        let shape = Shape::new(point.iter().map(extent).collect::<Option<_>>()?)?;
        (shape.extents.iter().all(|extent| *extent < FAR.into())).then_some(())?;

        let ends =
            [&span.first, &span.last].map(|k| Vec::from_iter(lines.iter().map(|line| line.at(k))));
        let is_inside = ends
            .iter()
            .flat_map(|end| end.iter().zip(&shape.extents))
            .map(|(own, extent)| own.is_non_negative().and(&own.less_than(&Term::int(*extent))));
        self.conditions.push(count.is_positive().implies(&Term::all(is_inside)));
        let cell = shape.cell(&ends[0]).max(&Term::int(0));
        let distances = Distances { shape, step, test };
        let place = self.needed.iter().position(|known| *known == distances).unwrap_or_else(|| {
            self.needed.push(distances);
            self.needed.len() - 1
        });
        let distance =
            PartialValue::applying(&Callee::Array(self.first_array + place), &[cell]).value;
        Some(distance.less_than(&count))
    }
}

/// Also those of a disjunction that is denied, as the body of a denied `all` is.
fn conjuncts(formula: &Term) -> Vec<Term> {
    match (formula.op(), formula.operands()) {
        (Op::And, parts) => parts.iter().flat_map(conjuncts).collect(),
        (Op::Not, [denied]) if *denied.op() == Op::Or => {
            denied.operands().iter().flat_map(|part| conjuncts(&part.not())).collect()
        }
        _ => vec![formula.clone()],
    }
}

/// The coordinates of the first position that a test values and that moves with `k`, before any sorting.
fn point_of(test: &Term, k: Var) -> Option<Vec<Term>> {
    let moves = |arguments: &&[Term]| arguments.iter().any(|own| own.mentions(k));
    let mut pending = test.applications().map(|(_, arguments)| arguments).find(moves)?.to_vec();
    let mut point = Vec::new();
    while let Some(term) = pending.pop() {
        if matches!(term.op(), Op::Min | Op::Max) {
            pending.extend_from_slice(term.operands());
        } else if !term.free().is_empty() && !point.contains(&term) {
            point.push(term);
        }
    }
    point.reverse();
    Some(point)
}

/// The test with the point's coordinates as the first variables, if it depends on nothing else.
fn in_terms_of(test: &Term, point: &[Term]) -> Option<Term> {
    let first_new = point.iter().chain([test]).map(Term::next_var).max()?;
    let new: Vec<_> = (first_new..).map(Var).take(point.len()).collect();
    let mut solved: Vec<(Var, Term)> = Vec::new();
    for (coordinate, var) in point.iter().zip(&new) {
        let equation = &coordinate.substitute(&solved) - &Term::from(*var);
        let old = equation.free().iter().rev().filter(|own| own.0 < first_new);
        let solution = old.copied().find_map(|own| Some((own, equation.solved_for(own)?)))?;
        for (_, earlier) in &mut solved {
            *earlier = earlier.substitute(std::slice::from_ref(&solution));
        }
        solved.push(solution);
    }
    let test = test.substitute(&solved);
    let is_of_the_point =
        test.free().iter().all(|own| own.0 >= first_new) && !test.has_quantifier();
    is_of_the_point
        .then(|| test.substitute(&Vec::from_iter(new.into_iter().zip(first_vars(point.len())))))
}

impl Distances {
    /// `test` is this one's, reading its values from `tables`. `None` if it does not compile.
    pub fn fill(
        &self,
        test: &Term,
        tables: &[&[u16]],
        meter: &mut Meter,
    ) -> Result<Option<Vec<u16>>, Limit> {
        let Shape { extents, cells, .. } = &self.shape;
        let inputs: Vec<_> = (0..).map(Var).zip(extents.iter().map(|extent| extent - 1)).collect();
        let Some(bytecode) = Bytecode::new(&inputs, &[test.indicator()]) else { return Ok(None) };
        meter.spend((cells * (32 + bytecode.cost()) / 64) as u64)?;
        let last = extents.len() - 1;
        let width = extents[last] as usize;
        let start_of = |row: usize| self.shape.point((row * width) as i64);
        let mut distances = vec![FAR; *cells];
        let test_row = |(machine, passes): &mut (LaneMachine, Vec<i64>),
                        (row, entries): (usize, &mut [u16])| {
            let mut point: Vec<_> = start_of(row).map(|coordinate| (coordinate, 0)).collect();
            for (block, entries) in entries.chunks_mut(LANES).enumerate() {
                point[last] = ((block * LANES) as i64, 1);
                machine.run(&point, entries.len(), tables, passes);
                let passing = entries.iter_mut().zip(&*passes).filter(|(_, passes)| **passes == 1);
                passing.for_each(|(entry, _)| *entry = 0);
            }
        };
        let rows = distances.par_chunks_mut(width).enumerate().with_min_len(64);
        rows.for_each_init(|| (LaneMachine::new(&bytecode), Vec::new()), test_row);

        // The next point along the line must have its distance first.
        let offset = self.shape.index(&self.step);
        let in_order =
            |index: usize, count: usize| if offset < 0 { index } else { count - 1 - index };
        for row in (0..cells / width).map(|row| in_order(row, cells / width)) {
            let next = start_of(row).zip(&self.step).map(|(coordinate, step)| coordinate + step);
            if !next.zip(&extents[..last]).all(|(own, extent)| (0..*extent).contains(&own)) {
                continue;
            }
            for column in (0..width).map(|column| in_order(column, width)) {
                let cell = row * width + column;
                if distances[cell] != 0
                    && (0..extents[last]).contains(&(column as i64 + self.step[last]))
                {
                    distances[cell] = distances[(cell as i64 + offset) as usize].saturating_add(1);
                }
            }
        }
        Ok(Some(distances))
    }
}
