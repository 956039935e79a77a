//! The fast path against the interpreter: whole tables, and whole searches.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::stretches::{Order, stretches};
use super::table::{BLANK, NOT_A_POSITION};
use super::{DenseTables, SharedTables};
use crate::base::meter::Budget;
use crate::language::spec::{Component, GameId, Position, Settings, Value};
use crate::semantics::{Interpreter, ValueKind};
use crate::testing::formulas::{self, Flavour};
use crate::testing::{for_all, games, load, searches_agree};

/// Compares every entry that is not blank, and requires that most are not.
fn tables_agree(
    cases: u32,
    games: impl Strategy<Value = String>,
    extents: &[i64],
    recursions: &[ValueKind],
) {
    let cells = Cell::new(0);
    let compared = Cell::new(0);
    for_all(cases, (games, select(recursions.to_vec())), |(game, value_kind)| {
        let bytecode = load(&game);
        let settings = Settings::default();
        let budget = Budget::default();
        let shared = SharedTables::default();
        let spec = &bytecode.spec;
        let table = DenseTables::new(spec, &settings, &budget, &shared).covering(
            GameId(0),
            value_kind,
            extents,
            &mut budget.meter(1 << 32),
        );
        cells.set(cells.get() + extents.iter().product::<i64>());
        let Some(table) = table.expect("a small table") else { return Ok(()) };
        let mut interpreter = Interpreter::new(spec, settings.clone(), budget.meter(1 << 32));
        for run in stretches(&vec![0; extents.len()], extents, Order::Dictionary) {
            for point in (0..run.length).map(|lane| run.point(lane).collect::<Vec<_>>()) {
                let entry = table.entries[table.shape.index(&point) as usize];
                if entry != BLANK {
                    let position = Position::Single(Component::new(
                        spec,
                        GameId(0),
                        point.iter().copied().map(Value::from).collect::<Vec<_>>(),
                    ));
                    let actual = match interpreter.is_position(&position) {
                        Ok(true) => {
                            interpreter.value(value_kind, &position, spec[GameId(0)].span).ok()
                        }
                        other => other.ok().map(|_| u32::from(NOT_A_POSITION).into()),
                    };
                    prop_assert_eq!(Some(u32::from(entry).into()), actual, "at {:?}", point);
                    compared.set(compared.get() + 1);
                }
            }
        }
        Ok(())
    });
    assert!(compared.get() > cells.get() / 2, "only {compared:?} of {cells:?} entries were filled");
}

#[test]
fn tables_of_two_heaps_match_the_interpreter() {
    tables_agree(
        300,
        games::arbitrary(),
        &[23, 19],
        &[ValueKind::Grundy, ValueKind::Grundy, ValueKind::Misere],
    );
}

#[test]
fn tables_that_span_several_runs_match_the_interpreter() {
    let rules = vec![
        "where min(x, y) >= 1",
        "move (x - k * y, y) if y >= 1 for k in 1..x div y",
        "move (x, y - k * x) if x >= 1 for k in 1..y div x",
        "move (x - 1, y + 1) if y == 255",
        "move (x - 1, y - 2)",
        "move (x, a) for a in 0..y - 1",
        "move (a, y) for a in 0..x - 1",
    ];
    let games = subsequence(rules, 2..=4)
        .prop_map(|rules| format!("game G(x, y) {{ {} }}", rules.join(" ")));
    tables_agree(24, games, &[5, 530], &[ValueKind::Grundy, ValueKind::Misere]);
}

#[test]
fn a_slide_along_a_run_survives_what_interrupts_it() {
    let interruptions = vec![
        "where y mod 70 != 65",
        "terminal if y == 130",
        "move (x, y) if y == 280",
        "move (a, y) for a in 0..x - 1",
        "move (x - 1, y)",
        "move (x - k, y - k) for k in 1..x",
    ];
    let slides = vec![
        "0..y - 1",
        "0..y - 1",
        "3..y - 1",
        "0..y - 2",
        "0..min(y - 1, 200)",
        "y div 100..y - 1",
    ];
    let games = (select(slides), subsequence(interruptions, 0..=3)).prop_map(|(slide, others)| {
        format!("game G(x, y) {{ move (x, a) for a in {slide} {} }}", others.join(" "))
    });
    tables_agree(40, games, &[4, 300], &[ValueKind::Grundy, ValueKind::Misere]);
}

#[test]
fn tables_of_three_heaps_match_the_interpreter() {
    let rules = vec![
        "unordered",
        "move (a, y, z) for a in 0..x - 1",
        "move (x, y - k, z) for k in 1..y",
        "move (x, y, z - k) for k in 1..z",
        "where x + y != z + 2",
        "move (x - k, y - k, z - k) for k in 1..x",
        "move (x, a, z - 1 - a) for a in 0..z - 1",
        "move (x - k, y + k, z) for k in 1..x",
    ];
    let games = subsequence(rules, 2..=5)
        .prop_map(|rules| format!("game G(x, y, z) {{ {} }}", rules.join(" ")));
    tables_agree(60, games, &[11, 10, 12], &[ValueKind::Grundy, ValueKind::Misere]);
}

#[test]
fn tables_of_one_heap_match_the_interpreter() {
    let rules = vec![
        "move n - k^2 for k in 1..isqrt(n)",
        "move n - 2^k for k in 0..ilog2(n + 1)",
        "move n - k for k in 1..n if k mod 7 == 3",
        "move n - k for k in 1..n div 2",
        "move G(a) + G(n - a) for a in 1..(n - 1) div 2",
        "move G(n - 2 - a) + G(a) for a in 0..n",
        "move G(a) + G(n - 1 - a) for a in 3..min(n, 40)",
        "move G(a) + G(n - a) for a in 0..n if n == 400",
        "move n + k^2 for k in 0..3 if n == 350",
        "where n != 300",
        "move n - k for k in 1..n",
        "move n - 5",
    ];
    let written =
        subsequence(rules, 1..=3).prop_map(|rules| format!("game G(n) {{ {} }}", rules.join(" ")));
    let far = [
        "move n - k^2 for k in 1..isqrt(n)",
        "move n - 250 - k^2 div 50 for k in 0..min(n, 120)",
        "move n - 1",
        "where n != 900",
        "move n - k for k in 1..n",
    ];
    let far = subsequence(far.to_vec(), 1..=3)
        .prop_map(|rules| format!("game G(n) {{ {} }}", rules.join(" ")));
    tables_agree(20, far, &[1100], &[ValueKind::Grundy, ValueKind::Misere]);
    let coded = games::code(7)
        .prop_map(|digits| format!("game G = octal(\"{}\")", games::code_text(&digits)));
    tables_agree(
        60,
        prop_oneof![written, coded],
        &[600],
        &[ValueKind::Grundy, ValueKind::Grundy, ValueKind::Grundy, ValueKind::Misere],
    );
}

#[test]
fn searches_find_the_same_errors_counterexamples_and_counts() {
    let statements = vec![
        "grundy(x, y) <= x + y",
        "P(x, y) or N(x, y)",
        "grundy(x, y) != 9",
        "misere(x, y) <= grundy(x + 1, y) + 6",
        "tame(x, y)",
    ];
    let of_game = (games::arbitrary(), select(statements)).prop_map(|(game, statement)| {
        // In misère play a sum is one position, and there are vastly many.
        let upto = if game.contains("+ G(") && !statement.contains("<= x") { 9 } else { 20 };
        format!("{game} claim c for G(x, y): {statement} upto {upto}")
    });
    let condition = || formulas::condition(Flavour::Anything);
    let of_formula = (condition(), condition(), 0..40u32, select(vec![0u64, 0, 70_000, 3_000_000_000])).prop_map(|(guard, statement, threshold, start)| {
        let (guard, statement) = if start == 0 { (guard, statement) } else { ("x * y % 7 != 3".into(), "(x * x - y) div (y + 1) != x mod 11".to_owned()) };
        format!("claim c for x in {start}.., y in {start}.. if x + y >= {threshold} if {guard}: {statement} upto {start} + 20")
    });
    for_all(200, prop_oneof![of_game, games::with_claim(), of_formula], |text| {
        searches_agree(&text)
    });
}

#[test]
fn tables_of_remoteness_match_the_interpreter() {
    let rules = vec![
        "where x + y != 30",
        "move (a, y) for a in 0..x - 1",
        "move (x, y - k) for k in 1..y",
        "move (x - k, y - k) for k in 1..min(x, y)",
        "move (x, y - k * x) if x >= 1 for k in 1..y div x",
        "move (x - 1, y)",
        "move (x, y) if x == 25 and y == 70",
    ];
    let two = subsequence(rules, 1..=4)
        .prop_map(|rules| format!("game G(x, y) {{ {} }}", rules.join(" ")));
    tables_agree(40, two, &[30, 90], &[ValueKind::Remoteness]);
    let rules = vec![
        "move n - k^2 for k in 1..isqrt(n)",
        "move n - 1",
        "move a for a in n div 2..n - 2",
        "where n != 90",
    ];
    let one =
        subsequence(rules, 1..=3).prop_map(|rules| format!("game G(n) {{ {} }}", rules.join(" ")));
    tables_agree(20, one, &[400], &[ValueKind::Remoteness]);
}

#[test]
fn tables_are_halved_only_where_the_rules_are_mirrored() {
    let rule = || {
        select(vec![
            "move (x - k * y, y) if y >= 1 for k in 1..x div y",
            "move (x - 1, y)",
            "move (x - 2, y - 1)",
            "move (x - y, y - 1) if x > 40",
        ])
    };
    let mirror = |rule: &str| match rule {
        "move (x - 1, y)" => "move (x, y - 1)",
        "move (x - 2, y - 1)" => "move (x - 1, y - 2)",
        "move (x - y, y - 1) if x > 40" => "move (x - 1, y - x) if y > 41",
        _ => "move (x, y - j * x) if x >= 1 for j in 1..y div x",
    };
    let conditions =
        select(vec!["", "", "where x * y != 60", "where x != 50", "terminal if x + 2 * y == 99"]);
    let games = (rule(), rule(), rule(), conditions, any::<bool>()).prop_map(
        move |(a, b, c, condition, is_even)| {
            format!(
                "game G(x, y) {{ {condition} {a} {} {b} {} }}",
                mirror(a),
                mirror(if is_even { b } else { c })
            )
        },
    );
    tables_agree(
        40,
        games,
        &[70, 70],
        &[ValueKind::Grundy, ValueKind::Misere, ValueKind::Remoteness],
    );

    let is_mirrored = |rules: &str| {
        let file = load(&format!("game G(x, y) {{ {rules} }}"));
        let ruleset = crate::logic::translate::ruleset(
            &file.spec,
            GameId(0),
            &Settings::default(),
            &Budget::default(),
        );
        super::mirror::mirrored_rules(&ruleset.value.expect("rules on numbers")).is_some()
    };
    assert!(is_mirrored(
        "where min(x, y) > 0 move (x - k * y, y) for k in 1..x div y move (x, y - j * x) for j in 1..y div x"
    ));
    assert!(!is_mirrored("move (x - 1, y) move (x, y - 1) if y != 2^40"));
}

fn games_of_lines() -> impl Strategy<Value = String> {
    let rules = vec![
        "unordered",
        "where x + y != 17",
        "move (a, y) for a in 0..x - 1",
        "move (x - k, y) for k in 1..x",
        "move (x, y - k) for k in 1..y",
        "move (x - k, y - k) for k in 1..min(x, y)",
        "move (x, y - 2 * k) for k in 1..y div 3",
        "move (a, x - 1 - a) for a in 0..x - 1",
        "move (x - 1, y + 1)",
        "move (x, y) if x == 21 and y == 22",
    ];
    subsequence(rules, 2..=4).prop_map(|rules| format!("game G(x, y) {{ {} }}", rules.join(" ")))
}

#[test]
fn quantifiers_over_options_match_the_interpreter() {
    let statements = select(vec![
        "miserable(x, y)",
        "strongly_miserable(x, y) or x + y < 30",
        "any(P(q) for q in options(x, y)) <=> N(x, y)",
        "all(grundy(q) < 25 for q in options(x, y))",
        "all(grundy(a, b) != a + 9 or b < 12 for G(a, b) in options(x, y))",
        "not any(misere(q) == 3 and 7 div grundy(q) > 1 for q in options(x, y)) or x + y > 2",
        "all(grundy(x, b) != 20 for b in y div 2..y + 3)",
        "terminal(x, y) or max(grundy(q) for q in options(x, y)) < 31",
        "not terminal(x, y) or x + y < 16",
        "any(remoteness(q) == 6 for q in options(x, y)) => x + y < 45",
    ]);
    let scanned = Cell::new(0);
    for_all(150, (games_of_lines(), statements), |(game, statement)| {
        let text = format!("{game} claim c for G(x, y): {statement} upto 24");
        let (file, settings, budget, shared) =
            (load(&text), Settings::default(), Budget::default(), SharedTables::default());
        let claim = &file.spec.claims[0];
        let axes = crate::semantics::cases::axes_of_claim(&file.spec, claim);
        let tables = DenseTables::new(&file.spec, &settings, &budget, &shared);
        let found = super::scan(&tables, claim, &axes, 8, &mut budget.meter(1 << 32));
        scanned.set(scanned.get() + u32::from(matches!(found, Ok(super::Scanned::Holds(_)))));
        searches_agree(&text)
    });
    assert!(scanned.get() > 50, "only {scanned:?} claims were scanned");
}

#[test]
fn running_folds_match_the_interpreter() {
    let bodies = select(vec![
        "if terminal(x, y) then 0 else 1 + max(V(q) for q in options(x, y))",
        "if terminal(x, y) then x else min(7 - V(q) + a for q in options(x, y) let G(a, b) = q)",
        "int(any(V(q) == 0 for q in options(x, y)))",
        "int(all(V(a, b) == 1 or b > 9 for G(a, b) in options(x, y) if a != 3))",
        "count(odd(V(q)) for q in options(x, y))",
        "(1 + sum(V(q) for q in options(x, y))) mod 1009",
        "1 + sum(V(q) for q in options(x, y))",
        "len([q for q in options(x, y) if P(q)])",
        "max(V(a, b) + x - a for G(a, b) in options(x, y) if a > 0)",
        "int(any(100 div (a + b - 25) > -9 for G(a, b) in options(x, y)))",
        "min(a for G(a, b) in options(x, y) if b == 11)",
    ]);
    let saved = Cell::new(0);
    for_all(100, (games_of_lines(), bodies), |(game, body)| {
        let mut file = load(&format!("{game} value V for G(x, y) = {body}"));
        let cases: Vec<_> =
            (0..24 * 24).map(|case| [Value::from(case / 24), Value::from(case % 24)]).collect();
        let (body, _) = file.expression("test", "let p = G(0, 0); V(p)").expect("an expression");
        let crate::language::spec::ExprKind::Let(_, call) = &body.expr.kind else { unreachable!() };
        let (settings, budget, shared) =
            (Settings::default(), Budget::default(), SharedTables::default());
        let fast = crate::search::FastPaths::new(&file.spec, &settings, &budget, &shared);
        let new = || Interpreter::new(&file.spec, settings.clone(), budget.meter(1 << 28));
        let mut both = [new(), new().trusting(&fast)];
        for case in cases {
            let position =
                Value::Position(Position::Single(Component::new(&file.spec, GameId(0), case)));
            let [plain, fast] =
                both.each_mut().map(|own| own.eval(call, &mut vec![position.clone()]).ok());
            prop_assert_eq!(plain, fast, "at {:?}", position);
        }
        saved.set(saved.get() + u32::from(4 * both[1].meter.work() < 3 * both[0].meter.work()));
        Ok(())
    });
    assert!(saved.get() > 20, "the running totals saved work only {saved:?} times");
}
