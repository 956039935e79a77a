//! Tests on places and on counts of ones.

use crate::base::number::Int;
use crate::solvers::automata::relation::{Form, Part, Reading, Test, Track};

/// Splits on the value of each part in turn; only a gap between two places has unboundedly many.
/// `name` gives the set of a track's ones.
pub fn counting(form: &Form, test: Test, name: &dyn Fn(Track) -> String) -> String {
    let small = |number: &Int| number.to_i64().unwrap_or(0);
    let constant = small(&form.constant);
    let Some((Part { track, reading, factor }, rest)) = form.parts.split_first() else {
        return test.accepts(&form.constant).to_string();
    };
    if let ([Part { track: other, factor: opposite, .. }], Test::NonNegative | Test::Zero) =
        (rest, test)
        && factor.is_negative() != opposite.is_negative()
    {
        let (added, subtracted) =
            if factor.is_negative() { (other, track) } else { (track, other) };
        let unit = small(factor).abs();
        let order = if test == Test::Zero { "=" } else { ">=" };
        let gap = constant.div_euclid(unit);
        let is_possible = test != Test::Zero || constant % unit == 0;
        return format!(
            "{is_possible} & ex1 p, q: {} = {{p}} & {} = {{q}} & p + {} {order} q + {}",
            name(*added),
            name(*subtracted),
            gap.max(0),
            (-gap).max(0)
        );
    }
    let set = name(*track);
    // The places to be counted: the ones themselves, or the zeros below the only one.
    let counted = if *reading == Reading::Ones {
        format!("C = {set}")
    } else {
        format!("(ex1 p: {set} = {{p}} & all1 i: i in C <=> i < p)")
    };
    let last = if let Test::MultipleOf(modulus) = test { modulus - 1 } else { constant.abs() + 1 };
    let cases = (0..=last).filter_map(|value| {
        let rest = counting(
            &Form { parts: rest.to_vec(), constant: (constant + value * small(factor)).into() },
            test,
            name,
        );
        (rest != "false").then(|| format!("({} & ({rest}))", has_size(value, test, value == last)))
    });
    let cases: Vec<_> = cases.chain(["false".into()]).collect();
    format!("ex2 C: {counted} & ({})", cases.join(" | "))
}

/// The size of `C`: modulo the test's modulus, or else exactly `size`, or at least that if `or_more`.
fn has_size(size: i64, test: Test, or_more: bool) -> String {
    // Takes the least element of `from` away `count` times, leaving `to`.
    let without_least = |from: &str, count: i64, to: &str| {
        (0..count).rev().fold(format!("R{count} = {to}"), |rest, step| {
            format!("(ex2 R{0}: (ex1 p: p in R{step} & (all1 i: i in R{step} => p <= i) & R{0} = R{step} \\ {{p}}) & {rest})", step + 1)
        }) + &format!(" & R0 = {from}")
    };
    let Test::MultipleOf(modulus) = test else {
        return format!(
            "(ex2 R0, E: {} & {})",
            without_least("C", size, "E"),
            if or_more { "true" } else { "E = empty" }
        );
    };
    // `M` marks every modulus-th element of `C`, from the least one that `size` others do not cover.
    let between = |count: i64| format!("(ex2 R0: {})", without_least("G", count, "empty"));
    format!(
        "(ex2 M: M sub C & (ex2 G: (all1 i: i in G <=> (i in C & all1 m: m in M => i < m)) & {}) & all1 m: m in M => \
         ex2 G: (all1 i: i in G <=> (i in C & m <= i & all1 n: (n in M & m < n) => i < n)) & {})",
        between(size),
        between(modulus)
    )
}
