//! How a repair differs from its claim. Each text is a piece of one of the two.

#[derive(Clone, Debug)]
pub enum Change {
    Guard {
        condition: String,
    },
    Brackets,
    Replaced {
        old: String,
        new: String,
    },
    ReplacedEverywhere {
        old: String,
        new: String,
    },
    /// Some variables are one more, or one less, wherever the phrase has them.
    Shifted {
        phrase: String,
        is_up: bool,
    },
    /// In a copy of this function, which the repair calls instead.
    Within {
        function: String,
        change: Box<Change>,
    },
    Both(Box<[Change; 2]>),
}
