//! An argument before it has a format.
//!
//! In a sentence, an expression of the language stands between dollar signs, and a name that is quoted
//! between backticks. A user's names have neither mark.

use crate::language::spec::Settings;

pub struct Paragraph {
    /// Only for a lemma.
    pub lemma: Option<Heading>,
    /// The proof.
    pub lines: Vec<Line>,
}

pub struct Heading {
    pub number: usize,
    /// Those that it depends on.
    pub settings: Settings,
    pub statement: Vec<Line>,
}

pub enum Line {
    Sentence(String),
    /// Each row has a case, and what goes with it.
    Cases(Vec<[String; 2]>),
}

impl<Text: Into<String>> From<Text> for Line {
    fn from(sentence: Text) -> Self {
        Self::Sentence(sentence.into())
    }
}

pub fn plain(sentence: &str) -> String {
    sentence.replace('$', "")
}

impl Paragraph {
    /// With no marks. `rows` lays out a table of cases.
    pub fn plain_lines(&self, rows: impl Fn(Vec<[String; 2]>) -> Vec<String>) -> Vec<String> {
        let of_line = |line: &Line| match line {
            Line::Sentence(sentence) => vec![plain(sentence)],
            Line::Cases(cases) => {
                rows(cases.iter().map(|row| row.each_ref().map(|cell| plain(cell))).collect())
            }
        };
        let statement = self.lemma.iter().flat_map(|heading| &heading.statement);
        let mut lines: Vec<_> = statement.chain(&self.lines).flat_map(of_line).collect();
        if let Some(Heading { number, .. }) = self.lemma {
            lines[0] = format!("Lemma {number}. {}", lines[0]);
        }
        lines
    }
}
