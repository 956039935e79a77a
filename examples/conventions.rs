//! Checks a formula under two conventions, and looks at the position where it fails.

use mexcheck::{Options, Rules, Verdict};

const DELETE_NIM: &str = "
    convention heaps in {zero_allowed, positive}

    game DeleteNim(x, y) {
      where heaps == zero_allowed or min(x, y) >= 1
      move (a, x - 1 - a) for a in 0..x - 1
      move (a, y - 1 - a) for a in 0..y - 1
    }

    claim formula for DeleteNim(x, y): grundy(x, y) == v2((x | y) + 1)";

fn main() -> Result<(), mexcheck::Error> {
    let mut rules = Rules::parse("delete_nim.game", DELETE_NIM)?;
    let outcomes = rules.check(&Options::default())?;
    for outcome in &outcomes {
        let (name, value) = &outcome.settings()[0];
        println!("{} with {name} = {value}: {outcome}", outcome.claim());
    }
    assert_eq!(outcomes[0].verdict(), Verdict::Proved);
    assert_eq!(outcomes[1].verdict(), Verdict::Refuted);

    rules.set("heaps", "positive")?;
    assert_eq!(rules.evaluate("grundy(1, 1)")?.as_i64(), Some(0));
    Ok(())
}
