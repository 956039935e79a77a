//! Any text as ASCII that pdfLaTeX sets with no package, and so in the OT1 encoding.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The result is for text mode, and is safe at the start of a row of a `tabular`.
pub fn escape(text: &str) -> String {
    let mut pieces = Vec::new();
    let mut characters = text.nfc().peekable();
    while let Some(base) = characters.next() {
        let marks = std::iter::from_fn(|| characters.next_if(|next| is_combining_mark(*next)));
        push_letter(&mut pieces, base, marks);
    }
    let escaped = joined(&pieces);
    // After `\\`, these would be read as part of that command.
    if escaped.starts_with(['[', '*']) { format!("{{{escaped}}}") } else { escaped }
}

/// As [`escape`], but a dash that joins a word to what follows is a hyphen.
pub fn prose(text: &str) -> String {
    let is_hyphen =
        |place: &usize| text[..*place].ends_with(char::is_alphabetic) && text.len() > place + 1;
    let mut latex = String::new();
    let mut start = 0;
    for place in text.match_indices('-').map(|(place, _)| place).filter(is_hyphen) {
        latex += &escape(&text[start..place]);
        latex.push('-');
        start = place + 1;
    }
    latex + &escape(&text[start..])
}

/// As [`escape`], but a negative number or a genus is set as mathematics.
pub fn table_cell(text: &str) -> String {
    let is_numeral = |part: &str, marks: &str| {
        !part.is_empty() && part.chars().all(|own| own.is_ascii_digit() || marks.contains(own))
    };
    match (text.strip_prefix('-'), text.split_once('^')) {
        (Some(size), _) if is_numeral(size, "") => format!("${text}$"),
        (_, Some((grundy, twos))) if is_numeral(grundy, "") && is_numeral(twos, "(,)") => {
            format!("${grundy}^{{{twos}}}$")
        }
        _ => escape(text),
    }
}

enum Piece {
    Text(String),
    /// Never starts with a letter, so it may follow a command.
    Math(String),
    Script(Level, String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    Sub,
    Super,
}

impl Piece {
    fn in_text(&self) -> String {
        joined(std::slice::from_ref(self))
    }

    fn in_math(&self) -> String {
        match self {
            Self::Text(text) => format!("\\mbox{{{text}}}"),
            Self::Math(math) => math.clone(),
            Self::Script(Level::Sub, math) => format!("_{{{math}}}"),
            Self::Script(Level::Super, math) => format!("^{{{math}}}"),
        }
    }
}

/// Neighbours in math mode share one pair of dollars.
fn joined(pieces: &[Piece]) -> String {
    let mut latex = String::new();
    let mut previous = None;
    for piece in pieces {
        if let Piece::Text(text) = piece {
            latex.push_str(text);
        } else {
            if matches!(previous, None | Some(&Piece::Text(_))) {
                latex.push('$');
            } else {
                latex.pop();
            }
            // TeX refuses a second subscript on one symbol.
            if matches!((previous, piece), (Some(&Piece::Script(..)), Piece::Script(..))) {
                latex.push_str("{}");
            }
            latex.push_str(&piece.in_math());
            latex.push('$');
        }
        previous = Some(piece);
    }
    latex
}

fn push_letter(pieces: &mut Vec<Piece>, letter: char, marks: impl Iterator<Item = char>) {
    if let Some((level, math)) = script(letter) {
        match pieces.last_mut() {
            Some(Piece::Script(open, run)) if *open == level => run.push_str(&math),
            _ => pieces.push(Piece::Script(level, math)),
        }
        pieces.extend(marks.map(spelled_out));
        return;
    }
    // Decomposing turns `é` into `e` and an accent, and the variant `𝛼` into `α`.
    let mut parts: Vec<_> =
        if symbol(letter).is_some() { vec![letter] } else { letter.nfkd().collect() };
    let is_one_letter = parts[1..].iter().all(|part| is_combining_mark(*part));
    let Some(base) = symbol(parts[0]).filter(|_| is_one_letter) else {
        pieces.extend(std::iter::once(letter).chain(marks).map(spelled_out));
        return;
    };
    parts.extend(marks);
    let (known, unknown): (Vec<char>, Vec<char>) =
        parts[1..].iter().partition(|mark| accent(**mark).is_some());
    pieces.push(accented(base, known.into_iter().filter_map(accent).collect()));
    pieces.extend(unknown.into_iter().map(spelled_out));
}

/// By its commands in text mode and in math mode.
enum Accent {
    Above { text: Option<&'static str>, math: &'static str },
    Below { text: &'static str },
}

fn accent(mark: char) -> Option<Accent> {
    let above = |text, math| Accent::Above { text: Some(text), math };
    Some(match mark {
        '\u{300}' => above("`", "grave"),
        '\u{301}' => above("'", "acute"),
        '\u{302}' => above("^", "hat"),
        '\u{303}' | '\u{342}' => above("~", "tilde"),
        '\u{304}' | '\u{305}' => above("=", "bar"),
        '\u{306}' => above("u", "breve"),
        '\u{307}' => above(".", "dot"),
        '\u{308}' => above("\"", "ddot"),
        '\u{30a}' => above("r", "mathring"),
        '\u{30b}' => above("H", "ddot"),
        '\u{30c}' => above("v", "check"),
        '\u{20d7}' => Accent::Above { text: None, math: "vec" },
        '\u{323}' => Accent::Below { text: "d" },
        // OT1 has no comma below and no ogonek. The cedilla is the nearest.
        '\u{326}'..='\u{328}' => Accent::Below { text: "c" },
        '\u{331}' | '\u{332}' => Accent::Below { text: "b" },
        _ => return None,
    })
}

fn accented(base: Piece, mut accents: Vec<Accent>) -> Piece {
    // A text accent above needs a bare letter, so it goes on first, and any more are math accents.
    accents.sort_by_key(|accent| matches!(accent, Accent::Below { .. }));
    let base = match (base, accents.first()) {
        (Piece::Text(letter), Some(Accent::Above { .. })) if letter == "i" || letter == "j" => {
            Piece::Text(format!("\\{letter}"))
        }
        (base, _) => base,
    };
    accents.iter().enumerate().fold(base, |piece, (index, accent)| match (accent, &piece) {
        (Accent::Above { text: Some(command), .. }, Piece::Text(letter)) if index == 0 => {
            Piece::Text(format!("\\{command}{{{letter}}}"))
        }
        (Accent::Above { math, .. }, _) => Piece::Math(format!("\\{math}{{{}}}", piece.in_math())),
        (Accent::Below { text }, _) => Piece::Text(format!("\\{text}{{{}}}", piece.in_text())),
    })
}

/// A raised or lowered character, as what goes between the braces.
fn script(character: char) -> Option<(Level, String)> {
    let level = match character {
        '₀'..='₉' | 'ₐ'..='ₜ' | 'ᵢ'..='ᵪ' | 'ⱼ' => Level::Sub,
        '⁰'..='ⁿ' | '¹' | '²' | '³' | 'ʰ'..='ʸ' | 'ˡ'..='ˣ' | 'ᴬ'..='ᵡ' | 'ᶛ'..='ᶿ' => {
            Level::Super
        }
        _ => return None,
    };
    let plain = character.nfkd().next()?;
    if plain.is_ascii_alphanumeric() {
        return Some((level, plain.into()));
    }
    Some((level, format!("{{\\{}}}", math_command(plain)?)))
}

/// A character that LaTeX's own fonts have.
fn symbol(character: char) -> Option<Piece> {
    if let Some(command) = math_command(character) {
        return Some(Piece::Math(format!("\\{command}")));
    }
    Some(Piece::Text(match character {
        '-' | '<' | '>' | '|' => return Some(Piece::Math(character.into())),
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '^' | '~' => format!("\\{character}{{}}"),
        '`' => "{`}".into(),
        ' '..='~' => character.into(),
        _ => text_letter(character)?.into(),
    }))
}

fn text_letter(character: char) -> Option<&'static str> {
    Some(match character {
        '–' => "--",
        '—' => "---",
        'ß' => "{\\ss}",
        'æ' => "{\\ae}",
        'Æ' => "{\\AE}",
        'œ' => "{\\oe}",
        'Œ' => "{\\OE}",
        'ø' => "{\\o}",
        'Ø' => "{\\O}",
        'ł' => "{\\l}",
        'Ł' => "{\\L}",
        'ı' => "{\\i}",
        'ȷ' => "{\\j}",
        // TeX has no commands for the Greek letters that look like Latin ones.
        'Α' => "A",
        'Β' => "B",
        'Ε' => "E",
        'Ζ' => "Z",
        'Η' => "H",
        'Ι' => "I",
        'Κ' => "K",
        'Μ' => "M",
        'Ν' => "N",
        'Ο' => "O",
        'Ρ' => "P",
        'Τ' => "T",
        'Χ' => "X",
        'ο' => "\\textit{o}",
        _ => return None,
    })
}

fn math_command(character: char) -> Option<&'static str> {
    Some(match character {
        'α' => "alpha",
        'β' => "beta",
        'γ' => "gamma",
        'δ' => "delta",
        'ε' => "varepsilon",
        'ϵ' => "epsilon",
        'ζ' => "zeta",
        'η' => "eta",
        'θ' => "theta",
        'ϑ' => "vartheta",
        'ι' => "iota",
        'κ' => "kappa",
        'λ' => "lambda",
        'μ' => "mu",
        'ν' => "nu",
        'ξ' => "xi",
        'π' => "pi",
        'ϖ' => "varpi",
        'ρ' => "rho",
        'ϱ' => "varrho",
        'σ' => "sigma",
        'ς' => "varsigma",
        'τ' => "tau",
        'υ' => "upsilon",
        'φ' => "varphi",
        'ϕ' => "phi",
        'χ' => "chi",
        'ψ' => "psi",
        'ω' => "omega",
        'Γ' => "Gamma",
        'Δ' => "Delta",
        'Θ' => "Theta",
        'Λ' => "Lambda",
        'Ξ' => "Xi",
        'Π' => "Pi",
        'Σ' => "Sigma",
        'Υ' => "Upsilon",
        'Φ' => "Phi",
        'Ψ' => "Psi",
        'Ω' => "Omega",
        'ℓ' => "ell",
        'ℏ' => "hbar",
        '→' => "to",
        '≤' => "le",
        '≥' => "ge",
        '≠' => "ne",
        '∨' => "lor",
        '∧' => "land",
        '¬' => "lnot",
        '⊕' => "oplus",
        '×' => "times",
        '·' => "cdot",
        '…' => "ldots",
        '∞' => "infty",
        'ℵ' => "aleph",
        'ℜ' => "Re",
        'ℑ' => "Im",
        '\\' => "backslash",
        _ => return None,
    })
}

/// In Latin letters, or failing that as a code point. A spelling with digits could pass for a value.
fn spelled_out(character: char) -> Piece {
    let spelling = deunicode::deunicode_char(character).unwrap_or_default().trim();
    let is_readable = !spelling.is_empty()
        && spelling.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '\'');
    Piece::Text(if is_readable {
        spelling.into()
    } else {
        format!("[U+{:04X}]", u32::from(character))
    })
}

#[cfg(test)]
mod tests {
    use super::{escape, prose, table_cell};

    #[test]
    fn any_text_becomes_ascii_that_needs_no_package() {
        for (text, latex) in [
            ("α", r"$\alpha$"),
            ("4^146", "$4^{146}$"),
            ("∞(0,1)", r"$\infty$(0,1)"),
            ("x₁₂", r"x$_{12}$"),
            ("Δ₁x", r"$\Delta_{1}$x"),
            ("xᵢʲₖ", r"x$_{i}{}^{j}{}_{k}$"),
            ("misère", r"mis\`{e}re"),
            ("mise\u{300}re", r"mis\`{e}re"),
            ("naïve_ß", r#"na\"{\i}ve\_{\ss}"#),
            ("ά", r"$\acute{\alpha}$"),
            ("ệ", r"\d{\^{e}}"),
            ("ế", r"$\acute{\mbox{\^{e}}}$"),
            ("𝒢", "G"),
            ("куча", "kucha"),
            ("x\u{20dd}", "x[U+20DD]"),
            ("[1, -2]", "{[1, $-$2]}"),
            ("50% & {#}", r"50\% \& \{\#\}"),
        ] {
            assert_eq!(table_cell(text), latex);
        }
        assert_eq!(prose("a P-position → -2"), r"a P-position $\to$ $-$2");
        for character in '\0'..=char::MAX {
            let latex = escape(&format!("{character}{character}"));
            assert!(latex.bytes().all(|byte| matches!(byte, b' '..=b'~')), "{character:?}");
        }
    }
}
