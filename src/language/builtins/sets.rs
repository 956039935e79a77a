//! Built-ins on sets of integers. A set is given as any list, and comes back ascending with no repeats.

use std::collections::BTreeSet;

use super::{Applied, ListBuilder};
use crate::base::limits::Limit;
use crate::base::meter::Meter;
use crate::base::number::Int;
use crate::language::value::Value;

fn members<'a>(list: &'a Value, meter: &mut Meter) -> Result<BTreeSet<&'a Int>, Limit> {
    meter.spend(2 * list.items().len() as u64)?;
    Ok(list.items().iter().map(Value::int).collect())
}

fn combined(arguments: &[Value], keeps: fn(bool, bool) -> bool, meter: &mut Meter) -> Applied {
    let left = members(&arguments[0], meter)?;
    let right = members(&arguments[1], meter)?;
    let kept = left.union(&right).filter(|item| keeps(left.contains(*item), right.contains(*item)));
    Ok(ListBuilder::collect(kept.map(|item| Value::Int((*item).clone())), meter)?)
}

pub fn union(arguments: &[Value], meter: &mut Meter) -> Applied {
    combined(arguments, |_, _| true, meter)
}

pub fn intersection(arguments: &[Value], meter: &mut Meter) -> Applied {
    combined(arguments, |in_left, in_right| in_left && in_right, meter)
}

pub fn difference(arguments: &[Value], meter: &mut Meter) -> Applied {
    combined(arguments, |_, in_right| !in_right, meter)
}
