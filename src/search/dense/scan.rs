//! Evaluates a claim on every case up to a size, reading its valuations from tables.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::bytecode::Bytecode;
use super::machine::LaneMachine;
use super::quantifiers::{self, Eliminator};
use super::store::DenseTables;
use super::stretches::{Order, Stretch, stretches};
use super::table::{DenseTable, LARGEST_VALUE};
use crate::base::limits::Limit;
use crate::base::meter::Meter;
use crate::language::spec::Claim;
use crate::logic::callee::{Callee, Subject};
use crate::logic::term::{PartialValue, Replacer, Term, Var, first_vars};
use crate::logic::translate;
use crate::semantics::cases::Axis;

/// In units of [`Bytecode::cost`] for a run. The clock is read between batches.
const COST_PER_BATCH: usize = 1 << 18;

#[derive(Clone, Copy, Debug)]
pub enum Scanned {
    /// True in all these cases.
    Holds(u64),
    /// The least size at which some case is not seen to be true. The interpreter must say what it is.
    InDoubtAt(u64),
    /// The claim has parts that only the interpreter can evaluate.
    Unsuited,
}

pub fn scan(
    tables: &DenseTables,
    claim: &Claim,
    axes: &[Axis],
    size: u64,
    meter: &mut Meter,
) -> Result<Scanned, Limit> {
    let inputs: Vec<_> = (0..axes.len() as u32).map(|index| (Var(index), size as i64)).collect();
    let Some(Reading { count, tables: filled, distances }) =
        reading(tables, claim, &inputs, meter)?
    else {
        return Ok(Scanned::Unsuited);
    };
    let Some(bytecode) = Bytecode::new(&inputs, &[count]) else { return Ok(Scanned::Unsuited) };

    let values = filled.iter().map(|table| &table.entries[..]);
    let entries: Vec<&[u16]> = values.chain(distances.iter().map(Vec::as_slice)).collect();
    let evaluate = |(machine, counts): &mut (LaneMachine, Vec<i64>), run: &Stretch| {
        machine.run(&run.coordinates, run.length, &entries, counts);
        let first_doubt = || {
            counts
                .iter()
                .position(|count| *count < 0)
                .and_then(|lane| run.point(lane).max())
                .unwrap_or(i64::MAX)
        };
        let is_doubtful = counts.iter().fold(0, |all, count| all | count) < 0;
        if is_doubtful { (0, first_doubt()) } else { (counts.iter().sum(), i64::MAX) }
    };
    let lows: Vec<_> = axes.iter().map(|axis| axis.least as i64).collect();
    let mut runs = stretches(&lows, &vec![size as i64 + 1; axes.len()], Order::Dictionary);
    let mut total = (0, i64::MAX);
    let combine = |a: (i64, i64), b: (i64, i64)| (a.0 + b.0, a.1.min(b.1));
    let cost = bytecode.cost();
    let runs_per_batch = COST_PER_BATCH.div_ceil(cost);
    loop {
        let batch: Vec<_> = runs.by_ref().take(runs_per_batch).collect();
        if batch.is_empty() {
            return Ok(if total.1 == i64::MAX {
                Scanned::Holds(total.0 as u64)
            } else {
                Scanned::InDoubtAt(total.1 as u64)
            });
        }
        meter.spend(
            batch.iter().map(|run| 8 + (run.length + 16) * cost / 64).sum::<usize>() as u64
        )?;
        let found = batch
            .par_iter()
            .with_min_len(runs_per_batch.div_ceil(64))
            .map_init(|| (LaneMachine::new(&bytecode), Vec::new()), evaluate);
        total = combine(total, found.reduce(|| (0, i64::MAX), combine));
    }
}

/// A claim as a term that reads arrays: first the tables, and then the distances.
struct Reading {
    /// The number of ways through its clauses if it is seen to hold on all, and else -1.
    count: Term,
    tables: Vec<Arc<DenseTable>>,
    distances: Vec<Vec<u16>>,
}

fn reading(
    tables: &DenseTables,
    claim: &Claim,
    inputs: &[(Var, i64)],
    meter: &mut Meter,
) -> Result<Option<Reading>, Limit> {
    let Some(count) = counted_ways(tables, claim) else { return Ok(None) };
    let Some(needed) = needed_tables(&count, inputs) else { return Ok(None) };
    let mut eliminator = Eliminator::new(inputs, needed.len());
    let Some(count) = eliminator.without_quantifiers(&count) else { return Ok(None) };
    let count = Term::all(eliminator.conditions).choose(&count, &Term::int(-1));

    let mut readings = FxHashMap::default();
    let mut filled = Vec::new();
    for (subject, extents) in needed {
        let Some(table) = tables.covering(subject.game, subject.value_kind, &extents, meter)?
        else {
            return Ok(None);
        };
        readings.insert(subject, entry_of(&table, filled.len()));
        filled.push(table);
    }
    let mut replacer = Replacer::new(|callee, coordinates| {
        let subject = callee.as_subject()?;
        Some(subject.read_from_full(readings.get(&subject.full())?.at(coordinates)))
    });
    let shapes = filled
        .iter()
        .map(|table| &table.shape)
        .chain(eliminator.needed.iter().map(|own| &own.shape));
    if shapes.map(|shape| 2 * shape.cells as u64).sum::<u64>() > tables.budget.memory_bytes {
        return Err(Limit::Memory);
    }
    let entries: Vec<&[u16]> = filled.iter().map(|table| &table.entries[..]).collect();
    let distances =
        eliminator.needed.iter().map(|own| own.fill(&replacer.replace(&own.test), &entries, meter));
    let Some(distances) = distances.collect::<Result<_, _>>()? else { return Ok(None) };
    Ok(Some(Reading { count: replacer.replace(&count), tables: filled, distances }))
}

/// As [`Reading::count`], but with its valuations and quantifiers still in it.
fn counted_ways(tables: &DenseTables, claim: &Claim) -> Option<Term> {
    let translation = translate::claim(tables.spec, claim, tables.settings, tables.budget);
    let formula = translation.value.filter(|formula| {
        translation.gap.is_none()
            && formula.ways.iter().all(|way| way.is_exact && way.binders.is_empty())
    })?;
    let ways = Term::sum(formula.ways.iter().map(|way| way.guard.indicator()));
    Some(formula.is_settled.and(&formula.is_false().not()).choose(&ways, &Term::int(-1)))
}

/// Each kind of value that a term asks for, with the extents of a box that holds all its positions.
fn needed_tables(term: &Term, inputs: &[(Var, i64)]) -> Option<Vec<(Subject, Vec<i64>)>> {
    let bounds = quantifiers::with_binders(inputs, term)?;
    let extent = |term: &Term| Some(Bytecode::greatest(&bounds, term)?.max(0).saturating_add(1));
    let mut needed: Vec<(Subject, Vec<i64>)> = Vec::new();
    for (callee, arguments) in term.applications() {
        let subject = callee.as_subject()?.full();
        let extents: Vec<_> = arguments.iter().map(extent).collect::<Option<_>>()?;
        match needed.iter_mut().find(|(known, _)| *known == subject) {
            Some((_, known)) => {
                known
                    .iter_mut()
                    .zip(extents)
                    .for_each(|(known, extent)| *known = extent.max(*known));
            }
            None => needed.push((subject, extents)),
        }
    }
    Some(needed)
}

/// The value at the first variables, in the table that is the array at this place.
fn entry_of(table: &DenseTable, place: usize) -> PartialValue {
    let coordinates = first_vars(table.shape.extents.len());
    let bounds = coordinates.iter().zip(&table.shape.extents);
    let is_inside = Term::all(bounds.map(|(term, extent)| term.less_than(&Term::int(*extent))));
    let cell = table.shape.cell(&coordinates).max(&Term::int(0));
    let value = PartialValue::applying(&Callee::Array(place), &[cell]).value;
    let domain = is_inside.and(&value.at_most(&Term::int(u32::from(LARGEST_VALUE))));
    PartialValue { domain, value }
}
