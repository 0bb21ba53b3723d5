//! What an SGF game means, in the dialects of NCTU6, HexGui, MoHex and Little Golem.

use super::error::{Flaw, quoted};
use super::nodes;
use super::replay::{self, Readable};
use super::syntax::{self, Property, Syntax};
use crate::record::tree::MAX_PROPERTIES;
use crate::record::{AnyRecord, Ending, Header, Record, Tree};
use crate::{Colour, Outcome, connect6, hex};

/// The SGF standard's size for a Hex game that gives none.
const DEFAULT_HEX_SIZE: &str = "11";

/// How sixfold 0.1.0 began a Hex game. With no `AP` after it, `RE` names stones and not players.
const FIRST_RELEASE: &str = "(;FF[4]CA[UTF-8]GM[11]SZ[";

/// Reads the game at the start of `rest`, and moves `rest` past it. Its variations and comments
/// are read only if there is a `tree` to put them in.
pub(super) fn read(rest: &mut &str, tree: Option<&mut Tree>) -> Result<AnyRecord, Flaw> {
    let like_first_release = rest.starts_with(FIRST_RELEASE);
    let mut syntax = syntax::parse(rest)?;
    let result_names_stones = like_first_release && syntax.text("AP").is_empty();
    let size = syntax.text("SZ");
    // A board may be given as columns:rows.
    let size = size.split_once(':').filter(|(a, b)| a == b).map_or(size.as_str(), |(side, _)| side);
    let fits_connect6 = size.is_empty() || size.parse() == Ok(connect6::SIZE);
    let first = syntax.properties.iter().find(|first| !matches!(first, Property::Comment(_)));
    let light_starts =
        first.and_then(Property::entry).is_some_and(|first| first.colour == Some(Colour::Light));
    let swaps = syntax.properties.iter().filter_map(Property::entry).any(|entry| entry.is_swap());
    let is_hex = match syntax.text("GM").as_str() {
        "11" => true,
        "511" => false,
        "" => !fits_connect6 || !size.is_empty() && light_starts || swaps,
        other => {
            let game = quoted(other);
            return Err(Flaw::new(format!("GM is {game}; Connect6 is 511 and Hex is 11")));
        }
    };
    if is_hex {
        let little_golem = light_starts && syntax.text("GM").is_empty();
        settle_hex_moves(&mut syntax, little_golem);
        let size = if size.is_empty() { DEFAULT_HEX_SIZE } else { size };
        let size: hex::Size =
            size.parse().map_err(|why| Flaw::new(format!("SZ is {}, but {why}", quoted(size))))?;
        game(replay::hex_board(size, swaps), &syntax, result_names_stones, tree).map(AnyRecord::Hex)
    } else if fits_connect6 {
        game(connect6::Position::default(), &syntax, false, tree).map(AnyRecord::Connect6)
    } else {
        Err(Flaw::new(format!("SZ is {}, but Connect6 is played on 19×19", quoted(size))))
    }
}

/// Rewrites each move as the standard would have it.
fn settle_hex_moves(syntax: &mut Syntax, little_golem: bool) {
    let first_player_won = result(syntax).0 == Some(Outcome::Win(Colour::Dark));
    for node in 0..syntax.nodes.len() {
        for place in syntax.nodes[node].properties.clone() {
            let Some(mut entry) = syntax.properties[place].entry() else { continue };
            if little_golem {
                // It labels the first player's moves W, though that player is PB and wins as B.
                entry.colour = entry.colour.map(Colour::other);
            } else if entry.is_swap() {
                // Old programs write `swap-pieces` for a swap of sides, so who moves next decides.
                // But a player may also resign out of turn, which the result then shows.
                let light_goes_on = syntax.move_after(node).is_some_and(|next| {
                    next.colour == Some(Colour::Light)
                        && !(next.ending().is_some() && first_player_won)
                });
                entry.text = if light_goes_on { "swap-sides" } else { entry.text };
            }
            syntax.properties[place] = Property::Move(entry);
        }
    }
}

fn game<G: Readable>(
    start: G,
    syntax: &Syntax,
    result_names_stones: bool,
    tree: Option<&mut Tree>,
) -> Result<Record<G>, Flaw> {
    let replay = nodes::main_line(start.clone(), syntax)?;
    let mut record = Record {
        names: [syntax.text("PB"), syntax.text("PW")],
        // Little Golem's word for a game outside any event.
        event: Some(syntax.text("EV")).filter(|event| event != "null").unwrap_or_default(),
        round: syntax.text("RO"),
        date: syntax.text("DT"),
        comment: syntax.text("GC"),
        ..replay.record
    };
    // RE names the winner as PB and PW do, by the colour that the player began with.
    let swapped = replay.swapped_earlier || record.game.sides_swapped();
    let (stated, ending) = result(syntax);
    record.state_result(
        stated.map(|stated| stated.swapped_if(swapped && !result_names_stones)),
        ending,
    );

    if let Some(tree) = tree {
        let (nodes, flaw) = nodes::variations(start, syntax);
        *tree = Tree { header: Header::with_sides(&record, swapped), nodes };
        record.caveat = flaw.map(|flaw| format!("a variation is left out, since {}", flaw.reason));
        if syntax.is_cut {
            record.caveat =
                Some(format!("variations past the limit of {MAX_PROPERTIES} nodes are left out"));
        }
    }
    if replay.swapped_earlier {
        record.names.reverse();
    }
    Ok(record)
}

fn result(syntax: &Syntax) -> (Option<Outcome>, Option<Ending>) {
    let text = syntax.text("RE").to_ascii_uppercase();
    let (winner, how) = text.split_once('+').unwrap_or((&text, ""));
    let winner = match winner {
        "B" | "BLACK" => Colour::Dark,
        "W" | "WHITE" => Colour::Light,
        "0" | "DRAW" => return (Some(Outcome::Draw), None),
        _ => return (None, None),
    };
    let ending = match how.chars().next() {
        Some('R') => Some(Ending::Resignation),
        Some('T') => Some(Ending::Time),
        Some('F') => Some(Ending::Forfeit),
        _ => None,
    };
    (Some(Outcome::Win(winner)), ending)
}
