//! Text with mathematics in it, in no particular format.

use super::math::Math;
use super::typeset::Typesetter;
use crate::report::proof::prose::Line;

#[derive(Clone)]
pub enum Inline {
    Plain(String),
    Strong(String),
    Emphasised(String),
    Code(String),
    Math(Math),
}

pub type Text = Vec<Inline>;

pub enum Block {
    Heading(String),
    Paragraph(Text),
    Display(Math),
    List(Vec<Text>),
    Table { headings: Vec<Text>, rows: Vec<Vec<Text>> },
}

impl From<&str> for Inline {
    fn from(text: &str) -> Self {
        Self::Plain(text.into())
    }
}

impl From<String> for Inline {
    fn from(text: String) -> Self {
        Self::Plain(text)
    }
}

impl From<Math> for Inline {
    fn from(math: Math) -> Self {
        Self::Math(math)
    }
}

impl Typesetter<'_> {
    /// An expression that is too deep to be read again stays as it was written.
    pub fn expression(&self, text: &str) -> Inline {
        self.text(text).map_or_else(|| Inline::Code(text.into()), Inline::Math)
    }

    /// Of a sentence of an argument, with its marks.
    pub fn sentence(&self, sentence: &str) -> Text {
        let quoted = |(place, part): (usize, &str)| match place % 2 {
            0 => Inline::Plain(part.into()),
            _ => Inline::Code(part.into()),
        };
        let piece = |(place, part): (usize, &str)| match place % 2 {
            0 => part.split('`').enumerate().map(quoted).collect(),
            _ => vec![self.expression(part)],
        };
        sentence.split('$').enumerate().flat_map(piece).collect()
    }

    /// The sentences run on from `opening`, until a table parts them.
    pub fn lines(&self, opening: Text, lines: &[Line]) -> Vec<Block> {
        let mut blocks = vec![Block::Paragraph(opening)];
        for line in lines {
            match (line, blocks.last_mut()) {
                (Line::Sentence(sentence), Some(Block::Paragraph(text))) => {
                    text.extend([" ".into()].into_iter().chain(self.sentence(sentence)))
                }
                (Line::Sentence(sentence), _) => {
                    blocks.push(Block::Paragraph(self.sentence(sentence)))
                }
                (Line::Cases(cases), _) => {
                    let row =
                        |row: &[String; 2]| row.iter().map(|cell| self.sentence(cell)).collect();
                    blocks.push(Block::Table {
                        headings: Vec::new(),
                        rows: cases.iter().map(row).collect(),
                    });
                }
            }
        }
        blocks
    }
}
