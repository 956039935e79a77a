//! The examples in the manual. `MEXCHECK_UPDATE=1` rewrites the transcripts.
//!
//! A block tagged `game` must pass and one tagged `refused` must be refused. One whose tag names a file,
//! as in `game a.game`, is saved, or with `+a.game` is added to it; its page then runs in an empty folder.

use std::path::Path;

use crate::{Scratch, files, run_in, run_on};

fn pages() -> impl Iterator<Item = (std::path::PathBuf, String)> {
    let paths = files("docs", ".md").into_iter().chain(["README.md".into()]);
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).expect("a readable page")))
}

fn each_block(tag: &str, status: i32) {
    let mut count = 0;
    for (_, page) in pages() {
        for block in page
            .split("```")
            .skip(1)
            .step_by(2)
            .filter_map(|block| block.strip_prefix(tag)?.strip_prefix('\n'))
        {
            run_on(block, &["check", "-"]).exits(status);
            count += 1;
        }
    }
    assert!(count > 0, "no `{tag}` blocks");
}

#[test]
fn rule_files_pass() {
    each_block("game", 0);
}

#[test]
fn refused_files_are_refused() {
    each_block("refused", 2);
}

/// The command, and what it prints.
fn exchange(command: &str, folder: &Path) -> String {
    let arguments = shlex::split(command).expect("shell words");
    let ran = run_in(folder, "", &Vec::from_iter(arguments.iter().map(String::as_str)));
    format!("$ mexcheck {command}\n{}{}", ran.stderr, ran.stdout).trim_end().to_owned() + "\n"
}

#[test]
fn transcripts_are_true() {
    for (path, page) in pages() {
        let scratch = Scratch::default();
        let mut folder = ".".to_owned();
        let mut parts = Vec::new();
        for (part, is_block) in page.split("```").zip([false, true].into_iter().cycle()) {
            let (tag, body) = part.split_once('\n').filter(|_| is_block).unwrap_or_default();
            if let Some((_, name)) = tag.split_once(' ') {
                let before = name.strip_prefix('+').map(|name| scratch.read(name) + "\n");
                scratch.write(name.trim_start_matches('+'), before.unwrap_or_default() + body);
                folder = scratch.path("");
            }
            let commands = body.lines().filter_map(|line| line.strip_prefix("$ mexcheck "));
            let transcript = || {
                commands.map(|command| exchange(command, Path::new(&folder))).collect::<String>()
            };
            parts.push(if tag == "console" {
                format!("console\n{}", transcript())
            } else {
                part.into()
            });
        }
        if std::env::var_os("MEXCHECK_UPDATE").is_some() {
            std::fs::write(path, parts.join("```")).expect("a writable page");
        } else {
            parts
                .iter()
                .zip(page.split("```"))
                .for_each(|(actual, shown)| assert_eq!(actual, shown, "{}", path.display()));
        }
    }
}

#[test]
fn the_readme_s_theorems_are_those_that_the_specs_expect_to_prove() {
    let read = |path: &str| std::fs::read_to_string(path).expect("a readable file");
    let readme = read("README.md");
    let rows: Vec<_> = readme.lines().filter(|line| line.contains("| ✓ proved for")).collect();
    assert_eq!(rows.len(), 3);
    for row in rows {
        let spec = read(row.split(['(', ')']).nth(1).expect("a link"));
        let statement = row.split('`').nth(1).expect("a statement");
        assert!(spec.contains(&format!(":\n  {statement}\n  expect proved")), "{row}");
    }
}
