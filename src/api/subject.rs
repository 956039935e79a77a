use crate::workbench::choose::Wanted;

/// Which game to look at, and which of its values. The default is the Grundy value of the only game.
/// A setting that is not [fixed](super::Rules::set) has its first value.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Subject {
    game: Option<String>,
    value: Option<String>,
}

impl Subject {
    /// The game of this name.
    pub fn game(self, name: &str) -> Self {
        Self { game: Some(name.into()), ..self }
    }

    /// A valuation such as `P`, `misere` or `remoteness`, one of Gurvich's classes, or a `value` of the file.
    pub fn value(self, name: &str) -> Self {
        Self { value: Some(name.into()), ..self }
    }

    pub(super) fn wanted(&self) -> Wanted<'_> {
        Wanted { game: self.game.as_deref(), quantity: self.value.as_deref().unwrap_or("grundy") }
    }
}
