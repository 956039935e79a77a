//! Games on graphs and boards, as a user meets them.

use crate::{Scratch, run};

#[test]
fn a_board_is_drawn_however_it_is_written() {
    let scratch = Scratch::default();
    let games = [
        (
            "const B = grid_graph(2, 3) game G(s: set) { move difference(s, [a, b]) for (a, b) in edges(B) if a in s and b in s }",
            "[0, 1, 2, 3, 5]",
        ),
        ("game G(m) { move m - d for d in [3, 6, 24, 48, 9, 18, 36] if m & d == d }", "47"),
        (
            "game G(b: list) { move replace(replace(b, u, 1), v, 1) for (u, v) in edges(grid_graph(2, 3)) if b[u] + b[v] == 0 }",
            "[1, 1, 1, 1, 0, 1]",
        ),
    ];
    for (game, position) in games {
        let shown = run(&["explain", &scratch.write("a.game", game), position]).exits(0).stdout;
        let rows: Vec<_> =
            shown.lines().skip_while(|line| !line.contains("the board")).skip(1).take(2).collect();
        assert!(
            rows.len() == 2 && rows[0].starts_with("  ● ● ●") && rows[1].starts_with("  ● · ●"),
            "{shown}"
        );
    }
}

#[test]
fn a_graph6_file_is_read_as_it_was_saved_or_refused_at_its_line() {
    let scratch = Scratch::default();
    let file = scratch.write(
        "a.game",
        "const L = graph6(\"g.g6\") claim c: L == [path_graph(2), cycle_graph(3)]",
    );
    for saved in ["A_\nBw", "\u{feff}>>graph6<<A_\r\n\r\nBw \r\n", "A_\rBw\r"] {
        scratch.write("g.g6", saved);
        run(&["check", &file]).exits(0);
    }
    for (saved, cause) in
        [("A_\n:Fa@x^", "sparse6"), ("A_\nBww", "order 3"), ("A_\n0 1", "no character `0`")]
    {
        scratch.write("g.g6", saved);
        let message = run(&["check", &file]).exits(2).stderr;
        assert!(message.contains(cause) && message.contains("g.g6:2"), "{message}");
    }
}

#[test]
fn every_command_takes_the_fast_path_on_any_number_of_threads() {
    let file = "benches/workloads/node_kayles_as_list.game";
    for jobs in ["1", "3"] {
        // The interpreter alone would need many times this effort.
        let value = run(&["eval", file, "grundy(0..V - 1)", "--effort", "0.05", "--jobs", jobs]);
        assert_eq!(value.exits(0).stdout.trim(), "0");
    }
}

#[test]
fn no_fast_path_hides_a_rule_that_never_applies() {
    let mirrored = "game G(x, y) { where min(x, y) >= 1
          move (x - k * y, y) for k in 1..x div y
          move (x, y - k * x) for k in 1..y div x
          move (x - 1, y - 1) if x + y == 2 }
        claim c for G(x, y): grundy(x, y) <= x + y upto 300";
    let on_heaps = "game G(p: heaps) {
          move replace(p, i, a) for i in indices(p) for a in 0..p[i] - 1
          move replace(p, i, a) for i in indices(p) for a in 90..p[i] - 1 }
        value V for G(p) = if terminal(p) then 0 else 1 + max(V(q) for q in options(p))
        claim c for G(p): V(p) == sum(p) upto 22";
    let folded = "game G(x, y) { where x mod 2 == 0
          move (x, a) for a in 0..y - 1
          move (x - 1, a) for a in 0..y - 1 }
        claim c for G(x, y): count(true for q in options(x, y)) == y upto 90";
    for text in [mirrored, on_heaps, folded] {
        let ran = crate::run_on(text, &["check", "-", "--engine", "search"]).exits(0);
        assert_eq!(
            ran.stderr.matches("never gave a legal move").count(),
            1,
            "{text}\n{}",
            ran.stderr
        );
    }
}
