//! `mexcheck lsp`, driven over its protocol.

mod client;

use client::{Editor, bytes_of, edited, start_of};
use lsp_server::Message;
use serde_json::{Value as Json, json};

use crate::{Scratch, results, run_on};

const URI: &str = "file:///nowhere/a.game";
const TAKE: &str = "game Take(n) { move n - t for t in 1..2 }\n";
/// With the flags, its check goes on until it is stopped.
const SLOW: &str = "claim slow for n in 1..: len(divisors(n)) >= 1 upto 10^11\n";
const TIRELESS: [&str; 2] = ["--effort", "1e9"];

fn at(text: &str, piece: &str) -> Json {
    json!({ "textDocument": { "uri": URI }, "position": start_of(text, piece) })
}

fn over(text: &str, piece: &str) -> Json {
    let place = start_of(text, piece);
    json!({ "textDocument": { "uri": URI }, "range": { "start": place, "end": place }, "context": {} })
}

fn message(diagnostic: &Json) -> &str {
    diagnostic["message"].as_str().expect("a message")
}

fn hover(editor: &mut Editor, text: &str, piece: &str) -> String {
    let answer = editor.ask("textDocument/hover", at(text, piece));
    answer["contents"]["value"].as_str().unwrap_or_default().into()
}

#[test]
fn an_error_covers_its_word_after_wide_characters_and_any_line_ending() {
    for text in [
        "claim c for x in 0..3: (x ∨ 1) < φ + 𝜑 + totl  const total = 9",
        "\u{feff}claim c: 𝜑 < totl\r\nconst total = 9",
        "# ∨\r\n\r\nconst total = 9 claim c \"😀\": φ < totl",
    ] {
        let errors = Editor::with(URI, text).diagnostics(URI, 1, |_| true);
        assert_eq!(errors.len(), 1, "{errors:?}");
        assert_eq!(&text[bytes_of(text, &errors[0]["range"])], "totl");
        assert!(errors[0]["severity"] == 1 && message(&errors[0]).contains("`total`"));
    }
}

#[test]
fn each_claim_gets_its_verdict_at_its_name() {
    let text = &format!(
        "{TAKE}param k in 3..4
        claim right for Take(n): grundy(n) == n mod 3
        claim partly for Take(n): P(n) <=> n mod k == 0
        claim known: P(1) expect refuted
        claim beyond: 2^(2^30) > 0"
    );
    let mut editor = Editor::with(URI, text);
    let all = editor.diagnostics(URI, 1, |all| all.len() == 4);
    for (found, (name, severity, start)) in all.iter().zip([
        ("right", 4, "proved; periodicity"),
        ("partly", 1, "[k = 4] refuted at 3"),
        ("known", 4, "refuted; as expected"),
        ("beyond", 2, "unknown"),
    ]) {
        assert_eq!(&text[bytes_of(text, &found["range"])], name);
        assert!(found["severity"] == severity && message(found).starts_with(start), "{found}");
    }
    let hints = editor.ask("textDocument/inlayHint", over(text, "partly"));
    assert_eq!(hints[0]["label"], "✗ [k = 4] refuted at 3");
    assert_eq!(hints[0]["position"], start_of(text, "\n        claim known"));
    let account = hover(&mut editor, text, "partly");
    assert!(account.contains("options: ") && account.contains("✓ [k = 3] proved"), "{account}");
}

#[test]
fn an_edit_drops_the_verdicts_and_the_work() {
    let mut editor = Editor::start(&TIRELESS, json!({}));
    editor.open(URI, &format!("claim c: 1 < 2\n{SLOW}"));
    editor.diagnostics(URI, 1, |all| all.len() == 1);
    editor.edit(URI, 2, "claim c: 2 < 1");
    assert!(editor.diagnostics(URI, 2, |_| true).is_empty());
    assert!(message(&editor.diagnostics(URI, 2, |_| true)[0]).starts_with("refuted"));
    // A slow claim does not hold back those after it.
    editor.edit(URI, 3, &format!("{SLOW}claim c: 1 < 2"));
    editor.diagnostics(URI, 3, |all| all.len() == 1);
    // The server ends only when all its work has.
    editor.ask("shutdown", Json::Null);
    assert!(!format!("{:?}", editor.unread).contains("checked"));
    assert_eq!(editor.exit(), Some(0));
}

#[test]
fn a_file_with_an_error_gets_no_verdict() {
    let mut editor = Editor::with(URI, "claim c: true\nconst a = (");
    // By the time that a later document has its verdict, the first would have had its own.
    editor.open("untitled:1", &format!("{TAKE}claim c for Take(n): grundy(n) < 3"));
    editor.diagnostics("untitled:1", 1, |all| all.len() == 1);
    assert_eq!(editor.diagnostics(URI, 1, |_| true)[0]["code"], "syntax");
    assert!(!format!("{:?}", editor.unread).contains(URI));
}

#[test]
fn an_import_is_read_from_its_unsaved_buffer_and_else_from_the_disk() {
    let scratch = Scratch::default();
    let path = std::fs::canonicalize(scratch.write("my φ.game", "const K = 1")).expect("a file");
    let imported = format!("file://{}", path.display()).replace(' ', "%20").replace('φ', "%CF%86");
    let uri = &format!("file://{}", scratch.path("main.game"));
    let text = "claim c: K == 1\nimport \"my φ.game\"";
    let watching =
        json!({ "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } });
    let mut editor = Editor::start(&[], watching);
    editor.wait_for(|own| matches!(own, Message::Request(_)).then_some(()));
    let next = |editor: &mut Editor| editor.diagnostics(uri, 1, |all| !all.is_empty()).remove(0);
    editor.open(uri, text);
    assert!(message(&next(&mut editor)).starts_with("proved"));
    for piece in ["K", "my"] {
        let place = json!({ "textDocument": { "uri": uri }, "position": start_of(text, piece) });
        assert_eq!(editor.ask("textDocument/definition", place)["uri"], imported);
    }
    editor.unread.clear();
    editor.open(&imported, "\nconst K = none");
    let error = next(&mut editor);
    assert_eq!(&text[bytes_of(text, &error["range"])], "\"my φ.game\"");
    assert_eq!(error["relatedInformation"][0]["location"]["range"]["start"]["line"], 1);
    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": imported } }));
    editor.diagnostics(uri, 1, |all| all.iter().any(|own| message(own).starts_with("proved")));
    scratch.write("my φ.game", "const K = 2");
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [{ "uri": imported }] }));
    editor.diagnostics(uri, 1, |all| all.iter().any(|own| message(own).starts_with("refuted")));
}

#[test]
fn an_error_goes_when_the_missing_file_is_made() {
    let scratch = Scratch::default();
    std::fs::create_dir(scratch.path("inner")).expect("a new folder");
    let uri = &format!("file://{}", scratch.path("inner/main.game"));
    let mut editor = Editor::with(uri, "import \"../part.game\"");
    editor.diagnostics(uri, 1, |all| all.len() == 1);
    let made = format!("file://{}", scratch.write("part.game", ""));
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [{ "uri": made }] }));
    editor.diagnostics(uri, 1, <[_]>::is_empty);
}

#[test]
fn a_name_leads_to_the_declaration_that_it_means() {
    let text = "const n = 1  const N = 2  convention c in {a, b}
# Twice ```its``` argument.
fn gcd(n) = n + n
game G(m) { move m - t for t in 1..n if c == b }
claim G for G(x): (x ∨ 1) > φ or (let x = N; x * gcd(x)) > period(G) or N(x) or P(x + 0)";
    let mut editor = Editor::with(URI, text);
    for (mention, declaration) in [
        ("n + n", "n) = "),
        ("n if", "n = 1"),
        ("t for", "t in"),
        ("b }", "b}"),
        ("x ∨", "x): "),
        ("x * gcd", "x = N"),
        ("x + 0", "x): "),
        ("N;", "N = 2"),
        ("gcd(x", "gcd(n"),
        ("G) or", "G(m"),
    ] {
        let found = editor.ask("textDocument/definition", at(text, mention));
        assert_eq!(found["range"]["start"], start_of(text, declaration), "{mention}");
    }
    for built_in_or_claim in ["N(x)", "G for"] {
        assert_eq!(editor.ask("textDocument/definition", at(text, built_in_or_claim)), Json::Null);
    }
    assert_eq!(
        hover(&mut editor, text, "gcd(x"),
        "````game\n# Twice ```its``` argument.\nfn gcd(n) = n + n\n````"
    );
    assert!(hover(&mut editor, text, "x ∨").contains("x: int"));
    assert!(
        hover(&mut Editor::with(URI, "const a = 1 xor 2"), "const a = 1 xor 2", "xor")
            .contains("exclusive")
    );
    assert!(hover(&mut editor, text, "let").contains("names a value"));
    assert!(hover(&mut editor, text, "φ").contains("(1 + √5) / 2"));
    assert!(hover(&mut editor, text, "P(x").contains("the player to move loses"));
    assert!(hover(&mut editor, text, "move").contains("one move for each way through the clauses"));
}

#[test]
fn completion_offers_what_is_in_reach_and_describes_every_built_in() {
    let text = &format!("{TAKE}claim c for Take(heap): grundy(he # a remark\nconst LAST = 1");
    let mut editor = Editor::with(URI, text);
    let items = editor.ask("textDocument/completion", at(text, " # a"));
    let items = items.as_array().expect("a list");
    let has = |label: &str| items.iter().any(|item| item["label"] == label);
    assert!(["Take", "LAST", "heap", "v2", "miserable", "phi", "expect"].into_iter().all(has));
    assert!(!["he", "t", "c", "+", "xs[i]"].into_iter().any(has));
    let functions = items.iter().filter(|item| item["kind"] == 3);
    let undescribed = functions.clone().filter(|item| item["documentation"].is_null());
    assert_eq!(Vec::from_iter(undescribed), [&Json::Null; 0]);
    assert!(functions.count() > 80);
    assert_eq!(editor.ask("textDocument/completion", at(text, "remark")), json!([]));
    let unclosed = "import \"li ";
    editor.edit(URI, 2, unclosed);
    assert_eq!(editor.ask("textDocument/completion", at(unclosed, "li")), json!([]));
}

#[test]
fn a_quick_fix_makes_the_claim_true() {
    for (claim, title, kept) in [
        (
            "claim c \"φ\" for Take(n): P(n) <=> n mod 4 == 0 expect proved",
            "Repair: ",
            "claim c \"φ\" for",
        ),
        (
            "fn f(n) = 2 * (n mod 4)\nclaim c for Take(n): 2 * grundy(n) == f(n)",
            "Repair: ",
            "(n mod 4)",
        ),
        (
            "claim c for Take(n): P(n) <=> n mod 4 == 0 expect refuted # so",
            "Add ",
            "refuted # so\n\n",
        ),
    ] {
        let text = &format!("{TAKE}{claim}");
        let mut editor = Editor::with(URI, text);
        editor.diagnostics(URI, 1, |all| !all.is_empty());
        let actions = editor.ask("textDocument/codeAction", over(text, "for Take"));
        assert!(
            actions[0]["title"].as_str().is_some_and(|own| own.starts_with(title)),
            "{actions}"
        );
        let repaired = edited(text, &actions[0]["edit"]["changes"][URI]);
        let outcomes = results(&repaired, &[]);
        assert!(repaired.contains(kept), "{repaired}");
        assert!(outcomes.iter().all(|own| own["expected"] == true), "{repaired}");
        assert_eq!(outcomes.last().expect("a claim")["verdict"], "proved");
        assert_eq!(editor.ask("textDocument/codeAction", over(text, "move")), json!([]));
    }
}

#[test]
fn a_quick_fix_hides_no_change_and_loses_no_comment() {
    let first_fix = |text: &str| {
        let mut editor = Editor::with(URI, text);
        editor.diagnostics(URI, 1, |all| !all.is_empty());
        editor.ask("textDocument/codeAction", over(text, "for G"))
    };
    let actions = first_fix(
        "param k in 1..2  game G(n) { move n - k }  claim c for G(n): grundy(n) == (n div 3) mod 2",
    );
    for action in actions.as_array().expect("a list") {
        let is_narrowed = action["edit"].to_string().contains("if k ==");
        assert!(is_narrowed && action["title"].to_string().contains("only where k =="), "{action}");
    }
    let text = "game G(n) { move n - 1 }  claim c for G(n): # why\n grundy(n) == n mod 3";
    assert!(edited(text, &first_fix(text)[0]["edit"]["changes"][URI]).starts_with(text));
}

#[test]
fn a_request_that_waits_for_a_repair_is_answered_when_it_is_cancelled_or_outdated() {
    let text = "claim c for n in 1..: len(divisors(n)) >= 2 upto 10^11";
    let mut editor = Editor::start(&TIRELESS, json!({}));
    editor.open(URI, text);
    editor.diagnostics(URI, 1, |all| !all.is_empty());
    let [first, second] =
        [(); 2].map(|()| editor.send("textDocument/codeAction", over(text, "c ")));
    editor.notify("$/cancelRequest", json!({ "id": first }));
    assert_eq!(editor.reply_to(first).map_err(|error| error.code), Err(-32800));
    editor.edit(URI, 2, "");
    assert_eq!(editor.reply_to(second).map_err(|error| error.code), Err(-32801));
}

#[test]
fn odd_messages_do_not_stop_the_server() {
    let mut editor = Editor::with(URI, "claim c: 𝜑 > 1");
    editor.notify("textDocument/didChange", json!(7));
    for (method, params, code) in [
        ("textDocument/rename", json!({}), -32601),
        ("textDocument/hover", json!({ "textDocument": { "uri": URI } }), -32602),
        ("textDocument/codeAction", Json::Null, -32602),
    ] {
        let request = editor.send(method, params);
        assert_eq!(editor.reply_to(request).map_err(|error| error.code), Err(code));
    }
    // Inside a character, past the line, past the text, and in a document that is not open.
    for (uri, line, character) in [(URI, 0, 10), (URI, 0, 999), (URI, 999, 0), ("file:///b", 0, 0)]
    {
        let position = json!({ "line": line, "character": character });
        let place = json!({ "textDocument": { "uri": uri }, "position": position });
        editor.ask("textDocument/completion", place.clone());
        editor.ask("textDocument/hover", place.clone());
        assert_eq!(editor.ask("textDocument/definition", place), Json::Null);
    }
    assert_eq!(editor.exit(), Some(1));
    assert!(run_on("hello\n", &["lsp"]).exits(2).stderr.contains("for an editor"));
}
