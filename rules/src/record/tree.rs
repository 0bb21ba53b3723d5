//! A game with its variations and comments.

use serde::{Deserialize, Serialize};

use super::properties::{Properties, WRITERS_OWN};
use super::sgf::{Header, Notation, empty_board, escape_lines, setup_properties, turn_nodes};
use super::{Ending, Record};
use crate::{IllegalTurn, ParseError, Setup};

/// The deepest that SGF variations may nest. A game that branches at every stone needs 361.
pub const MAX_DEPTH: usize = 1000;

/// The most nodes that are kept of one SGF game.
pub(super) const MAX_NODES: usize = 50_000;

/// The most values that are kept of all its properties together.
pub(super) const MAX_VALUES: usize = 1_000_000;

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
///
/// A node with no step holds a remark or a resignation. As a first child with no children, it ends
/// the line there, so that a turn that is tried at the end of a game stays a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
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
    /// Everything else that SGF said here, a resignation included.
    #[serde(skip_serializing_if = "Properties::is_empty")]
    pub(crate) properties: Properties,
    /// The same for the first stone of a turn of two, which has an SGF node of its own.
    #[serde(skip_serializing_if = "Properties::is_empty")]
    pub(crate) first_stone: Properties,
}

/// Why a [`Tree`] cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TreeError {
    /// There is no root, or a node does not come after its parent.
    #[error("the nodes do not form a tree")]
    Shape,
    /// It could not be read back.
    #[error(
        "the tree is past the limit of {MAX_NODES} nodes, {MAX_VALUES} values or {MAX_DEPTH} nested variations"
    )]
    TooLarge,
    /// It would not be read back as a property of that name.
    #[error("{0:?} cannot be kept as a property")]
    Property(String),
    /// A turn is misspelt.
    #[error(transparent)]
    Unreadable(#[from] ParseError),
    /// A turn or a set-up stone is against the rules.
    #[error(transparent)]
    Illegal(#[from] IllegalTurn),
}

/// What the writer has still to do.
enum Pending<G: Notation> {
    Node { index: usize, record: Box<Record<G>>, has_siblings: bool },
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

    /// The tree in SGF, played on the board and by the rules of `game`.
    pub fn to_sgf<G: Notation>(&self, game: &G) -> Result<String, TreeError> {
        let children = self.children()?;
        let has_turn =
            |turn: &str| self.nodes.iter().any(|node| node.turn.as_deref() == Some(turn));
        let mut text = self.header.root(game, has_turn);
        let record = Box::new(Record::new(game.set_up(&empty_board())?));
        let mut pending =
            vec![Pending::Close, Pending::Node { index: 0, record, has_siblings: false }];
        let (mut depth, mut nodes, mut values) = (1, 1, 0);
        while let Some(next) = pending.pop() {
            match next {
                Pending::Open => (text, depth) = (text + "\n(", depth + 1),
                Pending::Close => (text, depth) = (text + ")", depth - 1),
                Pending::Node { index, mut record, has_siblings } => {
                    let node = &self.nodes[index];
                    let step = node.step(&mut record, index == 0)?;
                    let remarks = node.remarks(&mut record)?;
                    nodes += step.len();
                    let written = step.concat() + &remarks;
                    values += written.matches('[').count();
                    if written != ";" || has_siblings {
                        text += &written;
                    }
                    match children[index][..] {
                        [index] => {
                            pending.push(Pending::Node { index, record, has_siblings: false })
                        }
                        ref several => pending.extend(several.iter().rev().flat_map(|&index| {
                            let node =
                                Pending::Node { index, record: record.clone(), has_siblings: true };
                            [Pending::Close, node, Pending::Open]
                        })),
                    }
                }
            }
            if depth > MAX_DEPTH || nodes > MAX_NODES || values > MAX_VALUES {
                return Err(TreeError::TooLarge);
            }
        }
        Ok(text)
    }

    fn children(&self) -> Result<Vec<Vec<usize>>, TreeError> {
        if self.nodes.len() > MAX_NODES {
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
    /// Takes this node's step, and gives it as SGF nodes. The root's own has been begun already.
    fn step<G: Notation>(
        &self,
        record: &mut Record<G>,
        is_root: bool,
    ) -> Result<Vec<String>, TreeError> {
        let opening = if is_root { "" } else { ";" };
        let mut nodes = Vec::new();
        if let Some(setup) = &self.setup {
            nodes.push(opening.to_owned() + &setup_properties::<G>(&record.snapshot(), setup));
            *record = Record::new(record.game.set_up(setup)?);
        }
        if let Some(turn) = &self.turn {
            if record.ending.is_some() {
                return Err(IllegalTurn::GameOver.into());
            }
            let (colour, turn) = (record.game.to_move(), turn.parse()?);
            record.play(turn)?;
            // A stone after the winning one has been dropped.
            let turn = record.turns().last().map_or(turn, |(_, turn)| turn);
            let mut stones = turn_nodes::<G>(colour, turn);
            stones[0] += &checked(&self.first_stone, record)?;
            nodes.extend(stones);
        }
        if nodes.is_empty() && !is_root {
            nodes.push(opening.to_owned());
        }
        Ok(nodes)
    }

    fn remarks<G: Notation>(&self, record: &mut Record<G>) -> Result<String, TreeError> {
        let mut text = checked(&self.properties, record)?;
        if !self.comment.is_empty() {
            text += &format!("C[{}]", escape_lines(&self.comment));
        }
        Ok(text)
    }
}

/// Kept properties in SGF. Of moves they may hold only a resignation or a forfeit, which ends the
/// record.
fn checked<G: Notation>(kept: &Properties, record: &mut Record<G>) -> Result<String, TreeError> {
    for (name, values) in kept.iter() {
        let is_fit = match (name, values) {
            ("B" | "W", [word]) => {
                record.ending = Ending::named(word);
                record.ending.is_some()
            }
            ("B" | "W" | "", _) => false,
            _ => name.bytes().all(|byte| byte.is_ascii_uppercase()) && !WRITERS_OWN.contains(&name),
        };
        if !is_fit {
            return Err(TreeError::Property(name.to_owned()));
        }
    }
    Ok(kept.to_sgf())
}
