//! Random games called `G(xs)` on a list of heaps, with a `value V` and a `fn f`, and expressions about them.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

pub fn game() -> impl Strategy<Value = String> {
    let usual = vec![
        "move replace(xs, i, h) for i in indices(xs) for h in 0..xs[i] - 1",
        "move replace(xs, i, xs[i] - 2) for i in indices(xs)",
        "move remove(xs, i) for i in indices(xs) if xs[i] != 2",
        "move remove(xs, i) ++ [a, xs[i] - 2 - a] for i in indices(xs) for a in 0..xs[i] - 2",
        "move [h - 1 for h in xs] if len(xs) > 0",
        "move reverse(xs[1..len(xs) - 1]) if len(xs) > 1",
        "move G(xs[0..0]) + G(xs[2..len(xs) - 1]) if len(xs) > 2",
        "move let ys = [h div 2 for h in xs]; ys if sum(xs) > 0",
        "where len(xs) != 3 or xs[1] != 2",
        "terminal if sum(xs) == 3",
        "move replace(xs, i, xs[i] - i) for i in indices(xs) if i > 0",
        "move replace(xs, i, 0)[0..len(xs) - 2] for i in indices(xs)",
        "move replace(xs, 0, xs[0] - 1) if len(xs) > 0",
    ];
    let odd = vec![
        "move xs if sum(xs) == 5",
        "move [xs[2] - 3] if sum(xs) == 6",
        "where 6 div (7 - sum(xs)) >= 0",
        "move replace(xs, 0, 300) if xs == [2, 2] terminal if 300 in xs",
    ];
    let values = vec![
        "if terminal(xs) then 0 else max(sum(xs) - sum(q) - V(q) for G(q) in options(xs))",
        "mex(V(q) for G(q) in options(xs) if nimsum(q) != 1)",
        "mex(V(q) for G(q) in options(xs) if 1 == nimsum(q))",
        "if nimsum(xs) == 0 then len(xs) else min(V(q) + sum(q) for G(q) in options(xs) if nimsum(q) == 0)",
        "1 + sum(V(q) for q in options(xs))",
        "if len(xs) == 0 then 300 else min(V(q) * 100_000 - 7 for q in options(xs))",
        "int(any(V(q) == 0 for q in options(xs)))",
        "count(grundy(q) < len(xs) for q in options(xs))",
    ];
    (select(vec!["heaps", "heaps", "bag", "list"]), subsequence(usual, 1..=3), proptest::option::weighted(0.2, select(odd)), select(values)).prop_map(
        |(kind, rules, odd, value)| {
            format!(
                "game G(xs: {kind}) {{ {} {} }}\nvalue V for G(xs) = {value}\nfn f(ys: list, k) = if k <= 0 then ys else f(reverse(ys) ++ [k], k - 2)\n",
                rules.join(" "),
                odd.unwrap_or_default()
            )
        },
    )
}

fn filled(
    templates: Vec<&'static str>,
    list: impl Strategy<Value = String> + Clone,
) -> impl Strategy<Value = String> {
    (select(templates), list.clone(), list, -1..4i32).prop_map(|(template, a, b, k)| {
        template.replace("$A", &a).replace("$B", &b).replace("$K", &format!("({k})"))
    })
}

fn list() -> BoxedStrategy<String> {
    let templates = vec![
        "($A ++ $B)",
        "replace($A, $K, 2)",
        "remove($A, $K)",
        "sort($A)",
        "f($A, $K)",
        "[h - $K for h in $A if h != 1]",
        "[h * 2^58 for h in $A]",
        "[sum(p) for p in [[h, len($B)] for h in $A]]",
        "(let G(ys) = G($A); ys)",
        "(let ys = $A ++ [1]; let G(zs) = G(ys); zs ++ ys)",
        "[len(q) for G(q) in options($A)]",
        "(if $A == $B or $K in $A then $A else $B)",
    ];
    select(vec!["xs", "xs", "xs", "[2, 0, 1]", "(1..len(xs))"])
        .prop_map(String::from)
        .prop_recursive(2, 4, 2, move |inner| filled(templates.clone(), inner))
        .boxed()
}

pub fn number() -> impl Strategy<Value = String> {
    let templates = vec![
        "V(xs)",
        "V(xs)",
        "grundy(xs)",
        "misere(xs)",
        "remoteness(xs)",
        "int(tame(xs))",
        "len(options(xs))",
        "grundy(G(xs) + G([2]))",
        "sum($A)",
        "nimsum($A)",
        "mex($A)",
        "min($A)",
        "max(len($A), $K)",
        "$A[$K]",
        "int(all(h div (h - 1) > 0 and h < 3 for h in $A))",
        "max(len(q) + h for G(q) in options(xs) for h in $A)",
    ];
    filled(templates, list())
}

pub fn expression() -> impl Strategy<Value = String> {
    let compound = vec![
        "options(xs)",
        "[G($A), G($B) + G(xs)]",
        "components(G($A) + G($B))",
        "[(h, $A) for h in $B]",
        "G($A) in options(xs)",
        "[[q for q in options(p)] for p in options(xs)]",
    ];
    prop_oneof![number(), number(), list(), filled(compound, list())]
}
