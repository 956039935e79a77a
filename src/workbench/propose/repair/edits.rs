//! Slips of the pen, undone: a bracket, a constant, a shift by one, a sign.
//! Many of these edits are not claims at all, and the parser weeds those out.

use std::ops::Range;

use super::Edit;
use super::wording::Wording;
use crate::workbench::propose::change::Change;

/// The edits of brackets grow with the cube of the length, so a longer claim gets only the others.
const LONGEST_TO_REBRACKET: usize = 90;
const LONGEST_TO_EDIT: usize = 600;

/// Words that are mistaken for each other. A form in the second list is read as one in the first.
const LOOKALIKES: [(&[&str], &[&str]); 11] = [
    (&["|", "&", "xor", "+"], &["∨", "∧", "⊕"]),
    (&["+", "-"], &["−", "–"]),
    (&["<", "<="], &["≤"]),
    (&[">", ">="], &["≥"]),
    (&["and", "or"], &[]),
    (&["min", "max"], &[]),
    (&["floor", "ceil"], &[]),
    (&["even", "odd"], &[]),
    (&["P", "N", "misere_P"], &[]),
    (&["grundy", "misere"], &[]),
    (&["div", "mod"], &["%", "//"]),
];

pub fn all(wording: &Wording, variables: &[String]) -> Vec<Edit> {
    let mut edits = Vec::new();
    if wording.words.len() <= LONGEST_TO_REBRACKET {
        brackets(wording, &mut edits);
    }
    if wording.words.len() <= LONGEST_TO_EDIT {
        constants(wording, &mut edits);
        shifts(wording, variables, &mut edits);
        lookalikes(wording, &mut edits);
    }
    // The left of an equation says what the claim is about, which is the less likely slip.
    let is_relation =
        |place: &usize| matches!(&*wording.words[*place].text, "==" | "=" | "<=>" | "⇔" | "⟺");
    let left = wording.statement()
        ..(wording.statement()..wording.words.len()).find(is_relation).unwrap_or(0);
    for edit in &mut edits {
        let same = wording
            .words
            .iter()
            .zip(&edit.wording.words)
            .take_while(|(old, new)| old.text == new.text)
            .count();
        edit.distance += usize::from(left.contains(&same));
    }
    edits
}

fn replaced(wording: &Wording, range: Range<usize>, text: &str, distance: usize) -> Edit {
    Edit {
        change: Change::Replaced { old: wording.shown(range.clone()), new: text.into() },
        wording: wording.replacing(range, text),
        distance,
    }
}

/// The balanced runs of the statement's words that begin and end with an operand and stay within one comparison.
fn phrases(wording: &Wording) -> Vec<Range<usize>> {
    const ARITHMETIC: [&str; 22] = [
        "+", "-", "−", "–", "*", "×", "·", "/", "//", "%", "^", "**", "|", "&", "∨", "∧", "⊕",
        "<<", ">>", "xor", "div", "mod",
    ];
    let words = &wording.words;
    let mut phrases = Vec::new();
    let follows_operand = |place: usize| words[place - 1].is_operand() || words[place - 1].closes();
    for start in (wording.statement()..words.len()).filter(|start| {
        !follows_operand(*start) && (words[*start].is_operand() || words[*start].opens())
    }) {
        let mut end = start;
        while let Some(word) = words
            .get(end)
            .filter(|word| word.is_operand() || word.opens() || ARITHMETIC.contains(&&*word.text))
        {
            end = 1 + if word.opens() { wording.closer(end).unwrap_or(end) } else { end };
            phrases.extend(
                (follows_operand(end) && words.get(end).is_none_or(|next| !next.opens()))
                    .then_some(start..end),
            );
        }
    }
    phrases
}

fn brackets(wording: &Wording, edits: &mut Vec<Edit>) {
    let mut add = |wording| edits.push(Edit { wording, distance: 1, change: Change::Brackets });
    let words = &wording.words;
    let mut bare = vec![wording.clone()];
    for opener in (wording.statement()..words.len()).filter(|place| words[*place].opens()) {
        let Some(closer) = wording.closer(opener) else { continue };
        let unclosed = wording.replacing(closer..closer + 1, "");
        let mark = &words[closer].text;
        if words[opener].text == "(" && !words[opener - 1].is_operand() {
            bare.push(unclosed.replacing(opener..opener + 1, ""));
            continue;
        }
        // A function takes in more of what follows, or less. What it had may then need brackets of its own.
        let inside = wording.shown(opener + 1..closer);
        let grouped = unclosed.replacing(opener + 1..closer, &format!("({inside})"));
        for open in [&unclosed, &grouped] {
            for phrase in phrases(open).into_iter().filter(|phrase| phrase.start == opener + 1) {
                add(open.replacing(phrase.end..phrase.end, mark));
            }
        }
    }
    for bare in bare {
        for phrase in phrases(&bare).into_iter().filter(|phrase| phrase.len() > 2) {
            add(bare.replacing(phrase.clone(), &format!("({})", bare.shown(phrase))));
        }
        add(bare);
    }
}

fn constants(wording: &Wording, edits: &mut Vec<Edit>) {
    for (place, word) in wording.words.iter().enumerate() {
        let Ok(number) = word.text.replace('_', "").parse::<u32>().map(i64::from) else { continue };
        let near = [number + 1, number - 1].map(|other| (other, 1));
        let far = [number + 2, number - 2, 2 * number, number / 2]
            .into_iter()
            .chain(0..10)
            .map(|other| (other, if (other - number).abs() == 2 { 3 } else { 4 }));
        for (other, distance) in near.into_iter().chain(far).filter(|(other, _)| *other >= 0) {
            edits.push(replaced(wording, place..place + 1, &other.to_string(), distance));
        }
    }
}

fn shifts(wording: &Wording, variables: &[String], edits: &mut Vec<Edit>) {
    let phrases = phrases(wording);
    for sign in ['+', '-'] {
        for phrase in &phrases {
            let shown = wording.shown(phrase.clone());
            // Brackets go in only where the phrase is not already alone between two marks.
            let is_alone = !phrases.iter().any(|other| {
                other != phrase
                    && (other.start == phrase.start && other.end > phrase.end
                        || other.end == phrase.end && other.start < phrase.start)
            });
            let bare = [format!("{shown} {sign} 1"), format!("({shown}) {sign} 1")];
            let is_bitwise = wording.words[phrase.clone()].iter().any(|word| {
                matches!(&*word.text, "|" | "&" | "∨" | "∧" | "⊕" | "xor" | "mod" | "<<" | ">>")
            });
            let is_enclosed = wording.words[phrase.start].opens()
                && wording.closer(phrase.start) == Some(phrase.end - 1);
            for text in &bare[..1 + usize::from(is_bitwise && !is_enclosed)] {
                edits.push(replaced(
                    wording,
                    phrase.clone(),
                    &if is_alone { text.clone() } else { format!("({text})") },
                    2,
                ));
            }
        }
        // The same variables throughout one phrase: the formula was for heaps counted from another start.
        let choices = variables.iter().map(std::slice::from_ref).chain([variables]);
        for (shifted, phrase) in
            choices.flat_map(|shifted| phrases.iter().map(move |phrase| (shifted, phrase)))
        {
            let places: Vec<_> = phrase
                .clone()
                .filter(|place| shifted.contains(&wording.words[*place].text))
                .collect();
            let shift = |edited: Wording, place: &usize| {
                let is_argument = |place: usize| {
                    edited
                        .words
                        .get(place)
                        .is_some_and(|word| matches!(&*word.text, "(" | "," | ")"))
                };
                let text = format!("{} {sign} 1", wording.words[*place].text);
                edited.replacing(
                    *place..place + 1,
                    &if is_argument(place - 1) && is_argument(place + 1) {
                        text
                    } else {
                        format!("({text})")
                    },
                )
            };
            edits.extend((places.len() > 1).then(|| Edit {
                wording: places.iter().rfold(wording.clone(), shift),
                distance: 2,
                change: Change::Shifted {
                    phrase: wording.shown(phrase.clone()),
                    is_up: sign == '+',
                },
            }));
        }
    }
}

fn lookalikes(wording: &Wording, edits: &mut Vec<Edit>) {
    for (place, word) in wording.words.iter().enumerate() {
        for (others, _) in LOOKALIKES.iter().filter(|(plain, other_forms)| {
            plain.iter().chain(*other_forms).any(|form| *form == word.text)
        }) {
            let everywhere = |other: &str| {
                let places = (0..wording.words.len())
                    .filter(|place| wording.words[*place].text == word.text);
                let edited = places.fold(wording.clone(), |edited, place| {
                    edited.replacing(place..place + 1, other)
                });
                Edit {
                    wording: edited,
                    distance: 2,
                    change: Change::ReplacedEverywhere {
                        old: word.text.clone(),
                        new: other.into(),
                    },
                }
            };
            edits.extend(others.iter().flat_map(|other| {
                [replaced(wording, place..place + 1, other, 2), everywhere(other)]
            }));
        }
        if let Some(closer) = wording.closer(place).filter(|_| matches!(&*word.text, "⌊" | "⌈"))
        {
            let inside = wording.shown(place + 1..closer);
            edits.extend(
                [format!("⌊{inside}⌋"), format!("⌈{inside}⌉")]
                    .map(|text| replaced(wording, place..closer + 1, &text, 2)),
            );
        }
    }
}
