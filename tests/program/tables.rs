//! Printed tables, read by `rows` and `grid`.

use crate::{Ran, Scratch, run};

const RULES: &str = "game G(x, y) { move (a, y) for a in 0..x - 1  move (x, a) for a in 0..y - 1 }";

fn check(reader: &str, table: impl AsRef<[u8]>, cells: usize) -> Ran {
    let scratch = Scratch::default();
    scratch.write("table.txt", table);
    let text = format!(
        "{RULES} const T = {reader}(\"table.txt\")
        claim whole: len(T) == {cells}  claim right for (x, y, g) in T: grundy(x, y) == g"
    );
    run(&["check", &scratch.write("rules.game", text)])
}

#[test]
fn what_table_prints_reads_back() {
    for (format, reader) in
        [("csv", "rows"), ("text", "grid"), ("latex", "grid"), ("markdown", "grid")]
    {
        let printed =
            crate::run_on(RULES, &["table", "-", "--upto", "11", "--format", format]).exits(0);
        check(reader, &printed.stdout, 144).exits(0);
    }
}

#[test]
fn a_mismatch_cites_its_line() {
    let ran =
        check("rows", "\u{feff}Nim values\r\n\r\nx;y;g\r\n1;2;3\r\n;;\r\n2;2;1\r\n", 2).exits(1);
    assert!(
        ran.stdout.contains("refuted at (2, 2, 1)") && ran.stdout.contains("table.txt:6"),
        "{}",
        ran.stdout
    );
}

#[test]
fn a_cell_that_cannot_be_read_is_an_error_with_its_line() {
    for cell in ["3?", "l", "1.5", "2 or 3"] {
        let ran = check("rows", format!("x,y,g\n0,0,0\n1,2,{cell}\n1,1,0\n"), 3).exits(2);
        assert!(ran.stderr.contains("table.txt:3") && ran.stderr.contains(cell), "{}", ran.stderr);
    }
}
