//! `--shard` and `merge`.

use std::path::Path;
use std::process::Command;

use crate::{run, run_on};

const SWEEP: &str = "param a in 1..3 param b in a + 1..4 game G(n) { move n - s for s in [a, b] }
    claim period for G(n): grundy(n + a + b) == grundy(n) claim short for G(n): grundy(n) < 2";

fn shard(folder: &Path, name: &str, flags: &[&str]) -> String {
    let path = folder.join(name);
    std::fs::write(&path, run_on(SWEEP, &[&["check", "-", "--json"], flags].concat()).stdout)
        .expect("a writable folder");
    path.to_string_lossy().into_owned()
}

#[test]
fn shards_merge_into_the_whole_and_into_nothing_less() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let parts = ["1/5", "2/5", "3/5", "4/5", "5/5"]
        .map(|part| shard(folder.path(), &part[..1], &["--shard", part]));
    let [a, b, c, d, e] = parts.each_ref().map(String::as_str);
    assert_eq!(
        run(&["merge", e, c, a, b, d]).exits(1).stdout,
        run_on(SWEEP, &["check", "-", "--json"]).exits(1).stdout
    );

    let other_flags = shard(folder.path(), "other", &["--shard", "5/5", "--upto", "9"]);
    let whole = shard(folder.path(), "whole", &[]);
    let cut_short = folder.path().join("cut");
    std::fs::write(&cut_short, &std::fs::read(e).expect("a shard")[..200])
        .expect("a writable folder");
    for (last, words) in [
        (d, "both shard 4/5"),
        (&other_flags, "different sweeps"),
        (&whole, "not written with --shard"),
        (&cut_short.to_string_lossy(), "not whole JSON"),
    ] {
        assert!(run(&["merge", a, b, c, d, last]).exits(2).stderr.contains(words), "{words}");
    }
    assert!(run(&["merge", a, b, d, e]).exits(2).stderr.contains("shard 3/5 is missing"));
}

#[test]
#[ignore = "needs GNU parallel"]
fn a_sweep_runs_under_gnu_parallel() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    std::fs::write(folder.path().join("sweep.game"), SWEEP).expect("a writable folder");
    let script = "parallel \"'$MEXCHECK' check sweep.game --json --jobs 1 --shard {}/3 > {}.json\" ::: 1 2 3
        \"$MEXCHECK\" merge 1.json 2.json 3.json > merged; \"$MEXCHECK\" check sweep.game --json > whole; test -s whole && cmp merged whole";
    let status = Command::new("bash")
        .args(["-c", script])
        .env("MEXCHECK", env!("CARGO_BIN_EXE_mexcheck"))
        .current_dir(&folder)
        .status();
    assert!(status.expect("a shell").success());
}

#[test]
fn stored_shards_still_merge_into_what_they_did() {
    let merged =
        run(&["merge", "tests/stored/format-1/1.json", "tests/stored/format-1/2.json"]).exits(0);
    assert_eq!(merged.stdout, include_str!("../stored/format-1/merged.json"));
}
