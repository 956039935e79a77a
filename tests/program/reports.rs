//! What `check` writes for CI and for co-authors, and `--watch`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::{Scratch, run};

const CITATION: &str = "<script>alert(\"1\")</script> 100%0A 'a' & b, c: ]]>";

#[test]
fn a_citation_stays_text_in_every_format() {
    let scratch = Scratch::default();
    let rules =
        format!("game G(n) {{ move n - 1 }}\nclaim c “{CITATION}” for G(n): P(n) # </pre><script>");
    let file = scratch.write("a<b>,c.game", rules);
    let (page, junit) = (scratch.path("page.html"), scratch.path("junit.xml"));
    let ran =
        run(&["check", &file, "--json", "--github", "--report", &page, "--junit", &junit]).exits(1);
    assert_eq!(ran.results()[0]["citation"], CITATION);
    let escaped =
        "&lt;script&gt;alert(&quot;1&quot;)&lt;/script&gt; 100%0A &#39;a&#39; &amp; b, c: ]]&gt;";
    for written in [scratch.read("page.html"), scratch.read("junit.xml")] {
        assert!(
            written.contains(escaped) && !written.contains("<script") && !written.contains("a<b>")
        );
    }
    assert!(scratch.read("junit.xml").contains("failures=\"1\""));
    let [annotation] = ran.stderr.lines().collect::<Vec<_>>()[..] else { panic!("{}", ran.stderr) };
    assert!(
        annotation.starts_with("::error file=") && annotation.contains("%2Cc.game,line=2"),
        "{annotation}"
    );
    assert!(annotation.contains("100%250A"), "{annotation}");
}

#[test]
fn the_page_needs_no_other_file() {
    let scratch = Scratch::default();
    run(&["check", "specs/delete_nim.game", "--report", &scratch.path("page.html")]).exits(0);
    let page = scratch.read("page.html");
    assert!(page.contains("refuted at (1, 1)") && page.contains("move keep_x"));
    for link in page.split(" src=\"").skip(1).chain(page.split(" href=\"").skip(1)) {
        assert!(link.starts_with("data:") || link.starts_with('#'));
    }
}

#[test]
fn watch_checks_again_when_an_import_is_saved() {
    let scratch = Scratch::default();
    scratch.write("part.game", "const K = 1");
    let file = scratch.write("main.game", "import \"part.game\" claim c: K == 1");
    let mut child = Command::new(env!("CARGO_BIN_EXE_mexcheck"))
        .args(["check", &file, "--watch"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .expect("the program starts");
    let (sender, lines) = std::sync::mpsc::channel();
    let output = BufReader::new(child.stdout.take().expect("a pipe"));
    std::thread::spawn(move || {
        output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let sees = |words: &str| {
        std::iter::from_fn(|| lines.recv_timeout(std::time::Duration::from_secs(60)).ok())
            .any(|line| line.contains(words))
    };
    let first = sees("1 proved");
    scratch.write("part.game", "const K = 22");
    let second = sees("1 refuted");
    child.kill().and_then(|()| child.wait()).expect("the program stops");
    assert!(first && second);
}

#[cfg(unix)]
#[test]
fn an_output_file_is_written_through_a_link_and_leaves_nothing_else() {
    let scratch = Scratch::default();
    let (file, link) = (scratch.write("a.game", "claim c: (1 < 2)"), scratch.path("link.html"));
    std::os::unix::fs::symlink(scratch.write("page.html", "old"), &link).expect("a link");
    run(&["check", &file, "--report", &link]).exits(0);
    assert!(scratch.read("page.html").contains("claim c: (1 &lt; 2)"));
    run(&["check", &file, "--junit", &scratch.path("")]).exits(2);
    assert_eq!(std::fs::read_dir(scratch.path("")).expect("a folder").count(), 3);
}
