//! What the nodes of an SGF game do to a board: along the main line, and in every variation.

use super::error::{Flaw, quoted};
use super::replay::{self, Readable, Replay};
use super::syntax::{Property, Syntax, unescape};
use crate::connect6::{Point, SIZE};
use crate::record::Node;
use crate::{Colour, Setup};

pub(super) fn main_line<G: Readable>(start: G, syntax: &Syntax) -> Result<Replay<G>, Flaw> {
    let mut replay = Replay::new(start);
    (0..syntax.main_line).try_for_each(|node| {
        set_up(&mut replay, syntax, node)?;
        syntax.of(node).iter().filter_map(Property::entry).try_for_each(|entry| replay.enter(entry))
    })?;
    Ok(replay)
}

/// Obeys a node's `AB`, `AW`, `AE` and `PL`. Gives the new position, if they changed it.
fn set_up<G: Readable>(
    replay: &mut Replay<G>,
    syntax: &Syntax,
    node: usize,
) -> Result<Option<Setup>, Flaw> {
    if !syntax.of(node).iter().any(Property::sets_up) {
        return Ok(None);
    }
    let before = replay.record.snapshot();
    let (mut stones, mut stated) = ([None; SIZE * SIZE], None);
    before.stones().for_each(|(colour, point)| stones[point.index()] = Some(colour));
    for property in syntax.of(node) {
        match *property {
            Property::Place(stone, points) => {
                rectangle(points)?.into_iter().for_each(|point| stones[point.index()] = stone);
            }
            Property::ToMove(side) => stated = Some(colour(side)?),
            Property::Move(_) | Property::Comment(_) => {}
        }
    }
    let mut setup = Setup::of(|point| stones[point.index()], before.to_move);
    let next = syntax.of(node).iter().find_map(Property::entry).or_else(|| syntax.move_after(node));
    let behind = if setup.dark.len() > setup.light.len() { Colour::Light } else { Colour::Dark };
    setup.to_move = stated.or(next.and_then(|entry| entry.colour)).unwrap_or(behind);
    if setup == before {
        return Ok(None);
    }
    replay.set_up(&setup)?;
    Ok(Some(replay.record.game.snapshot()))
}

/// The points of `c3`, or of SGF's shorthand `aa:cc`.
fn rectangle(text: &str) -> Result<Vec<Point>, Flaw> {
    let text = text.trim();
    if text.is_empty() {
        return Ok(Vec::new());
    }
    let (from, to) = text.split_once(':').unwrap_or((text, text));
    let corner = |text| {
        replay::point(text).map_err(|why| Flaw::new(format!("among the set-up stones, {why}")))
    };
    let (from, to) = (corner(from)?, corner(to)?);
    let span = |of: fn(Point) -> usize| of(from).min(of(to))..=of(from).max(of(to));
    let row = |row| span(Point::column).filter_map(move |column| Point::new(row, column));
    Ok(span(Point::row).flat_map(row).collect())
}

fn colour(text: &str) -> Result<Colour, Flaw> {
    match text.trim().to_ascii_uppercase().as_str() {
        "B" | "1" | "BLACK" => Ok(Colour::Dark),
        "W" | "2" | "WHITE" => Ok(Colour::Light),
        _ => Err(Flaw::new(format!("PL is {}, but a side is B or W", quoted(text)))),
    }
}

/// Where one line of play has got to.
#[derive(Clone)]
struct Line<G: Readable> {
    /// The SGF node that was read last.
    read: usize,
    replay: Replay<G>,
    /// The node of the tree that stands for it. SGF may take two nodes for a turn; a tree takes one.
    node: usize,
    /// Comments that wait for the second stone of their turn.
    waiting: String,
}

/// The tree's nodes, and why a variation was left out, if one was.
pub(super) fn variations<G: Readable>(start: G, syntax: &Syntax) -> (Vec<Node>, Option<Flaw>) {
    let mut children = vec![0_usize; syntax.nodes.len()];
    syntax.nodes.iter().filter_map(|node| node.parent).for_each(|parent| children[parent] += 1);
    let first_fork = children.iter().position(|&count| count > 1).unwrap_or(usize::MAX);
    let (mut nodes, mut first_flaw) = (vec![Node::default()], None);
    // The lines that have children still to be read, the innermost last.
    let mut forks =
        vec![Line { read: 0, replay: Replay::new(start), node: 0, waiting: String::new() }];
    for (index, written) in syntax.nodes.iter().enumerate() {
        let parent = written.parent.unwrap_or(0);
        while forks.last().is_some_and(|fork| fork.read > parent) {
            forks.pop();
        }
        // Below a node that is illegal there is no line to go on from.
        let Some(fork) = forks.last_mut().filter(|fork| fork.read == parent) else { continue };
        let mut line = Line { read: index, ..fork.clone() };
        fork.waiting.clear();
        children[parent] -= usize::from(index > 0);
        if index == 0 || children[parent] == 0 {
            forks.pop();
        }
        match line.read(syntax, &mut nodes, index <= first_fork) {
            Ok(()) if children[index] > 0 => forks.push(line),
            Ok(()) => line.keep_half_turn(&mut nodes),
            Err(flaw) => first_flaw = first_flaw.or(Some(flaw)),
        }
    }
    (nodes, first_flaw)
}

impl<G: Readable> Line<G> {
    /// `is_on_trunk` says that no variation has parted from this line yet.
    fn read(
        &mut self,
        syntax: &Syntax,
        nodes: &mut Vec<Node>,
        is_on_trunk: bool,
    ) -> Result<(), Flaw> {
        let half_turn = self.replay.record.half_turn;
        if let Some(setup) = set_up(&mut self.replay, syntax, self.read)? {
            if let Some(stone) = half_turn {
                self.add_turn(stone, nodes);
            }
            // Stones that are set up before anything else has happened belong to the root.
            if nodes.len() == 1 && is_on_trunk {
                nodes[0].setup = Some(setup);
            } else {
                self.add(Node { setup: Some(setup), ..Node::default() }, nodes);
            }
        }
        for entry in syntax.of(self.read).iter().filter_map(Property::entry) {
            let played = self.replay.record.game.turns().len();
            self.replay.enter(entry)?;
            if let Some(&turn) = self.replay.record.game.turns().get(played) {
                self.add_turn(turn, nodes);
            }
        }
        for property in syntax.of(self.read) {
            if let Property::Comment(text) = property {
                let comment = match self.replay.record.half_turn {
                    Some(_) => &mut self.waiting,
                    None => &mut nodes[self.node].comment,
                };
                let gap = if comment.is_empty() { "" } else { "\n" };
                *comment += &format!("{gap}{}", unescape(text, false));
            }
        }
        Ok(())
    }

    fn keep_half_turn(&mut self, nodes: &mut Vec<Node>) {
        if let Some(stone) = self.replay.record.half_turn {
            self.add_turn(stone, nodes);
        }
    }

    fn add_turn(&mut self, turn: G::Turn, nodes: &mut Vec<Node>) {
        self.add(Node { turn: Some(turn.to_string()), ..Node::default() }, nodes);
    }

    fn add(&mut self, node: Node, nodes: &mut Vec<Node>) {
        nodes.push(Node { parent: self.node, comment: std::mem::take(&mut self.waiting), ..node });
        self.node = nodes.len() - 1;
    }
}
