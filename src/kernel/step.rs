//! The names of what a proof has to show.

/// What an obligation shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The rules are defined.
    Defined,
    /// Every value that is read is covered, by the hypothesis or by a lemma.
    Closed,
    /// The measure falls wherever the hypothesis is used. In a loopy game, it falls as the winner plays.
    Ends,
    /// No option has a value that the position's value rules out.
    Distinct,
    /// Every value that the position's value needs is some option's.
    Reach,
    /// In misère play, a position with no moves has value 1.
    Last,
    /// The formula meets the function's defining equation.
    Equation,
    /// Every heap follows the rules of one family of games.
    Rules,
    /// An arithmetic period obeys the mex rule.
    Mex,
    /// A table of cases names the moves of `Reach`.
    Strategy,
    /// The claim is defined and true.
    Claim,
}

impl Step {
    /// As emitted files are named.
    pub fn name(self) -> &'static str {
        match self {
            Self::Defined => "defined",
            Self::Closed => "closed",
            Self::Ends => "ends",
            Self::Distinct => "distinct",
            Self::Reach => "reach",
            Self::Last => "last",
            Self::Equation => "equation",
            Self::Rules => "rules",
            Self::Mex => "mex",
            Self::Strategy => "strategy",
            Self::Claim => "claim",
        }
    }
}
