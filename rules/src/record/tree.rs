//! A game with its variations and comments.

use serde::{Deserialize, Serialize};

use super::Record;
use super::sgf::{Header, Notation, escape_lines, setup_properties, turn_nodes};
use crate::{IllegalTurn, ParseError, Setup};

/// The deepest that SGF variations may nest. A game that branches at every stone needs 361.
pub const MAX_DEPTH: usize = 1000;

/// The most nodes, and the most moves, set-up stones and comments, that are kept of one SGF game.
pub(super) const MAX_PROPERTIES: usize = 50_000;

/// A game with its variations and comments.
///
/// ```
/// use sixfold_rules::{connect6::Position, record::RecordFile};
///
/// let sgf = b"(;B[j10](;W[i9k9]C[solid])(;W[a1a2]))";
/// let (_, tree) = RecordFile::from_bytes("a.sgf", sgf.to_vec())?.trees().next().unwrap()?;
/// assert_eq!(tree.nodes[2].comment, "solid");
/// assert!(tree.to_sgf(&Position::default())?.ends_with("(;W[AA];W[AB]))"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tree {
    /// What is known about the game as a whole.
    #[serde(default)]
    pub header: Header,
    /// The root, then each node after its parent. A node's first child carries on its line.
    pub nodes: Vec<Node>,
}

/// A position in a [`Tree`], by the step that leads to it from its parent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Node {
    /// A place in [`Tree::nodes`]. The root's is 0, its own.
    pub parent: usize,
    /// The whole position, if it is set up here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub setup: Option<Setup>,
    /// A turn as in a move list, or only its first stone if no turn follows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<String>,
    /// Any text, on any number of lines.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
}

/// Why a [`Tree`] cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TreeError {
    /// There is no root, or a node does not come after its parent.
    #[error("the nodes do not form a tree")]
    Shape,
    /// It could not be read back.
    #[error(
        "the tree is past the limit of {MAX_PROPERTIES} stones, or of {MAX_DEPTH} nested variations"
    )]
    TooLarge,
    /// A turn is misspelt.
    #[error(transparent)]
    Unreadable(#[from] ParseError),
    /// A turn or a set-up stone is against the rules.
    #[error(transparent)]
    Illegal(#[from] IllegalTurn),
}

/// What the writer has still to do.
enum Pending<G: Notation> {
    Node(usize, Box<Record<G>>),
    Open,
    Close,
}

impl Tree {
    /// A record's one line of play.
    pub fn of<G: Notation>(record: &Record<G>) -> Tree {
        let root = Node { setup: record.game.setup().cloned(), ..Node::default() };
        let turns = record.turns().enumerate().map(|(parent, (_, turn))| Node {
            parent,
            turn: Some(turn.to_string()),
            ..Node::default()
        });
        Tree { header: Header::of(record), nodes: [root].into_iter().chain(turns).collect() }
    }

    /// The tree in SGF, played on the empty board `start`.
    pub fn to_sgf<G: Notation>(&self, start: &G) -> Result<String, TreeError> {
        let children = self.children()?;
        let swaps = self.nodes.iter().any(|node| node.turn.as_deref() == Some("swap-sides"));
        let mut text = self.header.root(start, swaps);
        let mut pending =
            vec![Pending::Close, Pending::Node(0, Box::new(Record::new(start.clone())))];
        let (mut depth, mut properties) = (1, 0);
        while let Some(next) = pending.pop() {
            match next {
                Pending::Open => (text, depth) = (text + "\n(", depth + 1),
                Pending::Close => (text, depth) = (text + ")", depth - 1),
                Pending::Node(index, mut record) => {
                    let node = &self.nodes[index];
                    let written = node.write(&mut record, index == 0)?;
                    properties += written.matches('[').count() + 1;
                    text += &written;
                    if !node.comment.is_empty() {
                        text += &format!("C[{}]", escape_lines(&node.comment));
                    }
                    match children[index][..] {
                        [only] => pending.push(Pending::Node(only, record)),
                        ref several => pending.extend(several.iter().rev().flat_map(|&child| {
                            [Pending::Close, Pending::Node(child, record.clone()), Pending::Open]
                        })),
                    }
                }
            }
            if depth > MAX_DEPTH || properties >= MAX_PROPERTIES {
                return Err(TreeError::TooLarge);
            }
        }
        Ok(text)
    }

    fn children(&self) -> Result<Vec<Vec<usize>>, TreeError> {
        if self.nodes.len() >= MAX_PROPERTIES {
            return Err(TreeError::TooLarge);
        }
        let mut children = vec![Vec::new(); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().skip(1) {
            children[..index].get_mut(node.parent).ok_or(TreeError::Shape)?.push(index);
        }
        if children.is_empty() { Err(TreeError::Shape) } else { Ok(children) }
    }
}

impl Node {
    /// Takes this node's step, and gives it in SGF.
    fn write<G: Notation>(
        &self,
        record: &mut Record<G>,
        is_root: bool,
    ) -> Result<String, TreeError> {
        let mut text = String::new();
        if !is_root && (self.setup.is_some() || self.turn.is_none()) {
            text.push(';');
        }
        if let Some(setup) = &self.setup {
            text += &setup_properties::<G>(&record.snapshot(), setup);
            *record = Record::new(record.game.set_up(setup)?);
        }
        if let Some(turn) = &self.turn {
            let (colour, turn) = (record.game.to_move(), turn.parse()?);
            record.play(turn)?;
            text += &turn_nodes::<G>(colour, turn);
        }
        Ok(text)
    }
}
