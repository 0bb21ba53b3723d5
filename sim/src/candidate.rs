//! What a search thinks of each turn that it has considered.

use sixfold_rules::Proof;

/// One of the best turns in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate<T> {
    /// The turn, and then the play that the search expects of both sides.
    pub line: Vec<T>,
    /// For the side to move, as in a [`sixfold_rules::Report`].
    pub value: i16,
    /// What is proven of the game after this turn.
    pub proof: Option<Proof>,
}
