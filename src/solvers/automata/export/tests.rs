//! An emitted proof is always valid, so it alone would not notice an encoding that always is.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::select;

use super::{mona_checks, mona_input};
use crate::base::meter::Budget;
use crate::base::number::Digits;
use crate::language::spec::Settings;
use crate::logic::query::{Query, Variable};
use crate::logic::term::Var;
use crate::logic::translate;
use crate::solvers::automata::{Automata, Library};
use crate::solvers::{Answer, Solver};
use crate::testing::formulas::{self, Flavour};
use crate::testing::{for_all, load};

fn is_valid(input: &str) -> bool {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let ran = std::process::Command::new("mona").arg("-q").arg(file.path()).output().expect("mona");
    let said = String::from_utf8_lossy(&ran.stdout);
    assert!(said.contains("Formula is valid") || said.contains("counter-example"), "{ran:?}");
    said.contains("Formula is valid")
}

fn counterexamples(clauses: &str, condition: &str) -> Query {
    let rule_file = load(&format!("claim c for x in 0.., y in 0.. {clauses}: {condition}"));
    let spec = &rule_file.spec;
    let claim = translate::claim(spec, &spec.claims[0], &Settings::default(), &Budget::default());
    let variables = [0, 1].map(|index| Variable { var: Var(index), name: "v".into(), upper: None });
    Query::plain(variables.to_vec(), claim.value.expect("a claim on numbers").is_false())
}

fn mona_agrees(cases: u32, conditions: impl Strategy<Value = String>) {
    let answers = Cell::new([0, 0]);
    for_all(cases, (conditions, 0..20, 0..20), |(condition, x, y)| {
        let query = counterexamples(&format!("if x == {x} and y in {y}..{y} + 1"), &condition);
        let ours = Automata { budget: &Budget::default(), library: &Library::default() }
            .solve(&query, &[]);
        let (Ok(ours), Some((input, _))) = (ours, mona_input(&query)) else { return Ok(()) };
        let holds = matches!(ours, Answer::Impossible);
        prop_assert_eq!(is_valid(&input), holds);
        answers.update(|[valid, invalid]| [valid + u32::from(holds), invalid + u32::from(!holds)]);
        Ok(())
    });
    assert!(answers.get().iter().all(|count| *count > cases / 10), "{answers:?}");
}

#[test]
#[ignore = "needs the mona program"]
fn mona_and_our_automata_agree_in_base_two() {
    mona_agrees(200, formulas::condition(Flavour::Binary));
}

#[test]
#[ignore = "needs the mona program"]
fn mona_and_our_automata_agree_in_other_digits() {
    let terms = vec![
        "floor(phi * x)",
        "zeckendorf(x + 1)[0] + 3",
        "floor(sqrt(2) * x)",
        "floor(sqrt(3) * x)",
        "3^vp(x + 1, 3) + 5",
        "5^ilog(2 * x + 1, 5)",
        "((x div 3^vp(y + 1, 3)) mod 3) + 9",
    ];
    let tests = vec!["<= y", "> y + 2", "!= y", "< 2 * y - 3"];
    mona_agrees(
        60,
        (select(terms), select(tests)).prop_map(|(term, test)| format!("({term}) {test}")),
    );
}

#[test]
#[ignore = "needs the mona program"]
fn mona_confirms_each_numeration_and_notices_a_wrong_predicate() {
    let digits_of =
        |term: &str| mona_input(&counterexamples("", &format!("{term} == y"))).unwrap().1;
    let roots = [2, 3, 13].map(|radicand| digits_of(&format!("floor(sqrt({radicand}) * x)")));
    for digits in [Digits::Base(3), Digits::Base(10), Digits::zeckendorf()].into_iter().chain(roots)
    {
        assert!(is_valid(&mona_checks(&digits).unwrap()), "{digits:?}");
    }
    let wrong = |digits, right: &str, wrong| mona_checks(&digits).unwrap().replace(right, wrong);
    assert!(!is_valid(&wrong(Digits::zeckendorf(), "B = A + 1", "B = A + 2")));
    assert!(!is_valid(&wrong(Digits::Base(3), "0 notin C", "0 in C")));
}
