//! Built-ins on graphs. A graph's vertices are 0, 1, 2, ..., and it is the list of their neighbours.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use super::{Applied, Fault, ListBuilder, numbers, sets};
use crate::base::limits::{LIST_ITEMS, Limit};
use crate::base::meter::Meter;
use crate::language::undefined::Cause;
use crate::language::value::Value;

type Edge = (usize, usize);

/// An edge may be given twice, or in either direction.
pub fn with_edges(
    vertices: usize,
    edges: impl IntoIterator<Item = Edge>,
    meter: &mut Meter,
) -> Result<Value, Limit> {
    if vertices > LIST_ITEMS {
        return Err(Limit::ListLength);
    }
    let mut neighbours = vec![Vec::new(); vertices];
    for (count, (a, b)) in edges.into_iter().enumerate() {
        if count > LIST_ITEMS {
            return Err(Limit::ListLength);
        }
        meter.spend(2)?;
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let ascending = |own: Vec<usize>| own.into_iter().sorted_unstable().dedup().collect();
    ListBuilder::collect(neighbours.into_iter().map(ascending), meter)
}

fn size(arguments: &[Value], least: i64) -> Result<usize, Fault> {
    let size = numbers::at_least(arguments, least)?.to_usize();
    Ok(size.filter(|size| *size <= LIST_ITEMS).ok_or(Limit::ListLength)?)
}

fn vertex(value: &Value, vertices: usize) -> Result<usize, Fault> {
    let vertex = value.int().to_usize().filter(|vertex| *vertex < vertices);
    vertex.ok_or_else(|| Cause::NoSuchVertex { vertex: value.int().clone(), vertices }.into())
}

/// Each once, with the smaller end first. Either end may list the other.
fn edges_of(graph: &Value, meter: &mut Meter) -> Result<Vec<Edge>, Fault> {
    meter.spend(graph.weight() as u64)?;
    let mut edges = Vec::new();
    for (own, neighbours) in graph.items().iter().enumerate() {
        for other in neighbours.items() {
            let other = vertex(other, graph.items().len())?;
            edges.push((own.min(other), own.max(other)));
        }
    }
    Ok(edges.into_iter().sorted_unstable().dedup().collect())
}

pub fn graph(arguments: &[Value], meter: &mut Meter) -> Applied {
    let vertices = size(arguments, 0)?;
    let edge = |pair: &Value| match pair.items() {
        [a, b] => Ok((vertex(a, vertices)?, vertex(b, vertices)?)),
        ends => Err(Fault::from(Cause::NotAnEdge { ends: ends.len() })),
    };
    let edges: Vec<_> = arguments[1].items().iter().map(edge).try_collect()?;
    Ok(with_edges(vertices, edges, meter)?)
}

pub fn path(arguments: &[Value], meter: &mut Meter) -> Applied {
    let vertices = size(arguments, 0)?;
    Ok(with_edges(vertices, (0..vertices).tuple_windows(), meter)?)
}

pub fn cycle(arguments: &[Value], meter: &mut Meter) -> Applied {
    let vertices = size(arguments, 3)?;
    Ok(with_edges(vertices, (0..vertices).map(|own| (own, (own + 1) % vertices)), meter)?)
}

pub fn complete(arguments: &[Value], meter: &mut Meter) -> Applied {
    let vertices = size(arguments, 0)?;
    let edges = (0..vertices).flat_map(|own| (0..own).map(move |other| (other, own)));
    Ok(with_edges(vertices, edges, meter)?)
}

pub fn grid(arguments: &[Value], meter: &mut Meter) -> Applied {
    let paths = [path(&arguments[..1], meter)?, path(&arguments[1..], meter)?];
    cartesian_product(&paths, meter)
}

/// Which of a vertex's two places an edge of a product changes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Changes {
    One,
    Both,
    OneOrBoth,
}

/// The pair (a, b) is the vertex `a * len(right) + b`.
fn product(arguments: &[Value], changes: Changes, meter: &mut Meter) -> Applied {
    let [rows, columns] = [0, 1].map(|side| arguments[side].items().len());
    let left = edges_of(&arguments[0], meter)?;
    let right = edges_of(&arguments[1], meter)?;
    let at = |row: usize, column: usize| row * columns + column;
    let down = iproduct!(&left, 0..columns).map(|(&(a, b), column)| (at(a, column), at(b, column)));
    let across = iproduct!(0..rows, &right).map(|(row, &(c, d))| (at(row, c), at(row, d)));
    let diagonal = iproduct!(&left, &right)
        .flat_map(|(&(a, b), &(c, d))| [(at(a, c), at(b, d)), (at(a, d), at(b, c))]);
    let straight = down.chain(across).take_while(|_| changes != Changes::Both);
    let edges = straight.chain(diagonal.take_while(|_| changes != Changes::One));
    Ok(with_edges(rows.saturating_mul(columns), edges, meter)?)
}

pub fn cartesian_product(arguments: &[Value], meter: &mut Meter) -> Applied {
    product(arguments, Changes::One, meter)
}

pub fn tensor_product(arguments: &[Value], meter: &mut Meter) -> Applied {
    product(arguments, Changes::Both, meter)
}

pub fn strong_product(arguments: &[Value], meter: &mut Meter) -> Applied {
    product(arguments, Changes::OneOrBoth, meter)
}

pub fn edges(arguments: &[Value], meter: &mut Meter) -> Applied {
    let pair = |(a, b): Edge| Value::Tuple([a.into(), b.into()].into());
    Ok(ListBuilder::collect(edges_of(&arguments[0], meter)?.into_iter().map(pair), meter)?)
}

pub fn neighbours(arguments: &[Value], _: &mut Meter) -> Applied {
    let graph = arguments[0].items();
    Ok(graph[vertex(&arguments[1], graph.len())?].clone())
}

pub fn closed_neighbours(arguments: &[Value], meter: &mut Meter) -> Applied {
    let itself = Value::List([arguments[1].clone()].into());
    sets::union(&[neighbours(arguments, meter)?, itself], meter)
}

/// Of the part of the graph on these vertices, in order of their least vertices.
pub fn connected_components(arguments: &[Value], meter: &mut Meter) -> Applied {
    let graph = arguments[0].items();
    let vertices = arguments[1].items().iter().map(|own| vertex(own, graph.len()));
    let vertices: Vec<_> = vertices.try_collect()?;
    let vertices = vertices.into_iter().sorted_unstable().dedup().collect_vec();
    // Each vertex points to an earlier one of its component, and the first to itself.
    let mut earlier = (0..vertices.len()).collect_vec();
    let first = |earlier: &mut [usize], mut place: usize| {
        while earlier[place] != place {
            earlier[place] = earlier[earlier[place]];
            place = earlier[place];
        }
        place
    };
    for (place, own) in vertices.iter().enumerate() {
        meter.spend(2 + graph[*own].items().len() as u64)?;
        for other in graph[*own].items() {
            if let Ok(other) = vertices.binary_search(&vertex(other, graph.len())?) {
                let (a, b) = (first(&mut earlier, place), first(&mut earlier, other));
                earlier[a.max(b)] = a.min(b);
            }
        }
    }
    let mut components: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (place, own) in vertices.iter().enumerate() {
        components.entry(first(&mut earlier, place)).or_default().push(*own);
    }
    Ok(ListBuilder::collect(components.into_values().map(Value::from_iter), meter)?)
}
