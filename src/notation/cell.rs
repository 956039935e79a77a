//! One cell of a printed table: an integer, perhaps in bold or between dollar signs.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_until};
use nom::character::complete::{alpha1, alphanumeric1, char, digit1, one_of, space0};
use nom::combinator::{all_consuming, opt, verify};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::limits::NUMBER_BITS;
use crate::number::Int;

const BRACKETS: [(&str, &str); 12] = [
    ("$", "$"),
    ("\\(", "\\)"),
    ("{", "}"),
    ("*", "*"),
    ("_", "_"),
    ("`", "`"),
    ("<b>", "</b>"),
    ("<i>", "</i>"),
    ("<u>", "</u>"),
    ("<em>", "</em>"),
    ("<strong>", "</strong>"),
    ("\"", "\""),
];
/// Commands that change only how what follows them looks.
const STYLES: [&str; 25] = [
    "textbf",
    "mathbf",
    "bm",
    "boldsymbol",
    "pmb",
    "bf",
    "bfseries",
    "boldmath",
    "emph",
    "textit",
    "mathit",
    "it",
    "text",
    "mathrm",
    "textrm",
    "texttt",
    "mathtt",
    "underline",
    "boxed",
    "fbox",
    "num",
    "small",
    "footnotesize",
    "scriptsize",
    "large",
];

#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// Without its styling.
    pub text: String,
    pub line: usize,
}

impl Cell {
    pub fn new(written: &str, line: usize) -> Self {
        let is_space = |c: char| c.is_whitespace() || c == '~' || c == '\u{200b}';
        let mut text = written.trim_matches(is_space);
        while let Some(inner) = unwrapped(text) {
            text = inner.trim_matches(is_space);
        }
        Self { text: text.into(), line }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn integer(&self) -> Option<Int> {
        integer(&self.text)
    }

    /// As an integer, or as `y = 3`.
    pub fn label(&self) -> Option<Int> {
        integer(named(&self.text).map_or(&self.text, |(rest, _)| rest))
    }

    /// Whether it was surely meant to be a number.
    pub fn looks_numeric(&self) -> bool {
        // Markup that is not known may hide a number anywhere but in a subscript or a power.
        let words: Vec<_> = self
            .text
            .split(['{', '}', '<', '>', ' ', '$'])
            .filter(|word| !word.is_empty())
            .collect();
        let is_number =
            |pair: &[&str]| !pair[0].ends_with(['_', '^']) && integer(pair[1]).is_some();
        self.text.trim_start_matches(|c: char| !c.is_alphanumeric()).starts_with(char::is_numeric)
            || (self.text.contains(['\\', '<']) && words.windows(2).any(is_number))
    }

    pub fn has_word(&self) -> bool {
        self.text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().nth(2).is_some())
    }
}

fn unwrapped(text: &str) -> Option<&str> {
    let bracketed =
        BRACKETS.iter().find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close));
    bracketed.or_else(|| style(text).ok().map(|(rest, _)| rest))
}

fn style(input: &str) -> IResult<&str, &str> {
    let group = |open, close| delimited(tag(open), take_until(close), tag(close));
    let command = |names: &'static [&str]| verify(alpha1, move |name: &str| names.contains(&name));
    // The first argument of these is a colour, or padding that is not printed.
    let unseen = preceded(
        (
            command(&["color", "textcolor", "cellcolor", "phantom", "hphantom"]),
            opt(group("[", "]")),
        ),
        group("{", "}"),
    );
    let over_rows = preceded((tag("multirow"), group("{", "}")), group("{", "}"));
    preceded(char('\\'), alt((command(&STYLES), unseen, over_rows))).parse(input)
}

fn named(input: &str) -> IResult<&str, char> {
    delimited((alphanumeric1, space0), char('='), space0).parse(input)
}

/// `3.0` is how a data frame saves 3. But `3.000` and `007` may mean something else, and are refused.
fn integer(text: &str) -> Option<Int> {
    let digits = verify(digit1, |digits: &str| {
        (digits.len() == 1 || !digits.starts_with('0')) && digits.len() as u64 <= NUMBER_BITS / 4
    });
    let whole: IResult<_, _> =
        all_consuming((opt(one_of("+-−–")), digits, opt(alt((tag(".00"), tag(".0")))))).parse(text);
    let (_, (sign, digits, _)) = whole.ok()?;
    Int::parse(digits, 10)
        .map(|number| if sign.is_some_and(|sign| sign != '+') { -&number } else { number })
}
