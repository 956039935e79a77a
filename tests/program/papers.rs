//! What `check` writes for a paper: strategies, whole statements, LaTeX and MathML.

use std::process::Command;

use crate::{Scratch, files, results, run, run_on, snapshot};

#[test]
fn delete_nim_gets_the_move_of_its_paper() {
    let flags = ["--claim", "formula", "--set", "heaps=zero_allowed", "--json", "--explain"];
    let found = &run(&[&["check", "specs/delete_nim.game"], &flags[..]].concat()).results()[0];
    let table = found["strategies"].to_string();
    assert!(
        table.contains("(2^h - 1, x - 2^h)") && table.contains("(2^h - 1, y - 2^h)"),
        "{table}"
    );
}

#[test]
fn a_long_statement_is_whole() {
    let late = (1..=9).map(|own| (7 * own).to_string()).collect::<Vec<_>>().join(", ");
    let text = format!(
        "game G(n) {{ move n - 1  move n - 2 if n in [{late}] }}
         claim c for G(n) if n > 70: grundy(n) == grundy(n + 2)"
    );
    let found = &results(&text, &["--explain"])[0];
    assert_eq!(found["verdict"], "proved");
    assert!(!found["argument"].to_string().contains('…'), "{found}");
}

#[test]
fn the_latex_has_rules_claims_proofs_and_conventions() {
    let scratch = Scratch::default();
    run(&["check", "specs/delete_nim.game", "--latex", &scratch.path("paper.tex")]).exits(0);
    snapshot("delete_nim-latex", &scratch.read("paper.tex"));
}

#[test]
fn the_latex_claims_no_more_than_was_shown() {
    let latex = |text: &str, flags: &[&str]| {
        run_on(text, &[&["check", "-", "--latex", "-"], flags].concat()).stdout
    };
    let one_setting = latex("param k in 1..2  claim c: k == 1", &["--set", "k=1"]);
    assert!(one_setting.contains("{Claim ") && !one_setting.contains("Theorem"), "{one_setting}");
    let far = "claim c for n in 0.. if n > 2^20: true";
    let bounded = latex(far, &["--engine", "bitvector", "--bits", "8"]);
    assert!(bounded.contains("wherever the open variables are below"), "{bounded}");
}

const UNRULY: &str = r#"convention règle_1 in {a_b, ø}
    game Jeu_é(x_1) { move x_1 - 1 }
    claim c_1 "\end{document} 100% $ <script>&" for Jeu_é(x_1) if règle_1 == ø: P(x_1) <=> even(x_1)
    claim d for Jeu_é(x_1): grundy(x_1) < 1 expect refuted"#;

#[test]
fn a_user_s_text_stays_text() {
    let scratch = Scratch::default();
    let [latex, page] = ["paper.tex", "page.html"].map(|name| scratch.path(name));
    run_on(UNRULY, &["check", "-", "--latex", &latex, "--report", &page, "--engine", "automata"])
        .exits(0);
    let [latex, page] = ["paper.tex", "page.html"].map(|name| scratch.read(name));
    assert!(latex.is_ascii() && latex.contains(r"100\% \$"), "{latex}");
    assert!(!latex.contains(r"\end{document}") && !page.contains("<script>"), "{latex}");
    assert!(page.contains("<math") && page.contains("The strategy"), "{page}");
}

#[test]
#[ignore = "needs the pdflatex program"]
fn the_latex_of_the_founding_papers_compiles_with_no_package() {
    let scratch = Scratch::default();
    let wrapper = r"\documentclass{article}\begin{document}\input{paper}\end{document}";
    let wrapper = scratch.write("wrapper.tex", wrapper);
    let founding = ["delete_nim.game", "euclid.game", "candy_nim.game"];
    let specs = files("specs", ".game")
        .into_iter()
        .filter(|own| founding.iter().any(|name| own.ends_with(name)));
    for path in specs.chain([scratch.write("unruly.game", UNRULY).into()]) {
        run(&["check", &path.to_string_lossy(), "--latex", &scratch.path("paper.tex")]).exits(0);
        let flags = ["-interaction=nonstopmode", "-halt-on-error", &wrapper];
        let ran = Command::new("pdflatex").args(flags).current_dir(scratch.path("")).output();
        let ran = ran.expect("pdflatex");
        assert!(ran.status.success(), "{path:?}: {}", String::from_utf8_lossy(&ran.stdout));
        assert!(!scratch.read("paper.tex").contains("[U+"), "{path:?}");
    }
}
