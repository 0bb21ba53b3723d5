//! What the nodes of an SGF game do to a board.

use super::error::{Flaw, quoted};
use super::replay::{self, Readable, Replay};
use super::syntax::{Property, Syntax};
use crate::connect6::{Point, SIZE};
use crate::{Colour, Setup};

pub(super) fn main_line<G: Readable>(start: G, syntax: &Syntax) -> Result<Replay<G>, Flaw> {
    let mut replay = Replay::new(start);
    (0..syntax.main_line).try_for_each(|node| {
        set_up(&mut replay, syntax, node)?;
        syntax.moves(node).try_for_each(|entry| replay.enter(entry))
    })?;
    Ok(replay)
}

/// Obeys a node's `AB`, `AW`, `AE` and `PL`. Gives the position, if play begins anew from it.
pub(super) fn set_up<G: Readable>(
    replay: &mut Replay<G>,
    syntax: &Syntax,
    node: usize,
) -> Result<Option<Setup>, Flaw> {
    let game = &replay.record.game;
    // HexGui lets either side begin, and writes no `PL` for it.
    let light_opens = game.setting().hex_size().is_some()
        && game.turns().is_empty()
        && game.setup().is_none()
        && syntax.stone(node).is_some_and(|stone| stone.colour == Some(Colour::Light));
    if !light_opens && !syntax.sets_up(node) {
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
            Property::Move(_) | Property::Comment(_) | Property::Other(..) => {}
        }
    }
    let mut setup = Setup::of(|point| stones[point.index()], before.to_move);
    let next = syntax.moves(node).chain(syntax.moves_after(node)).next();
    let behind = if setup.dark.len() > setup.light.len() { Colour::Light } else { Colour::Dark };
    setup.to_move = stated.or(next.and_then(|entry| entry.colour)).unwrap_or(behind);
    let breaks_off_turn = replay.record.half_turn.is_some() && !may_be_within_turn(syntax, node);
    if setup == before && !breaks_off_turn {
        return Ok(None);
    }
    replay.set_up(&setup)?;
    Ok(Some(replay.record.game.snapshot()))
}

/// Whether a set-up node that follows a turn's first stone leads on to just one more.
pub(super) fn may_be_within_turn(syntax: &Syntax, node: usize) -> bool {
    let mut sides = syntax.moves_after(node).map(|entry| entry.colour);
    syntax.stone(node).is_some()
        || matches!((sides.next(), sides.next()), (Some(one), Some(next)) if one != next)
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
