//! What an SGF game means, in the dialects of NCTU6, HexGui, MoHex and Little Golem.

use super::error::{Flaw, quoted};
use super::replay::{self, Entry};
use super::tree::{self, MainLine};
use crate::record::{AnyRecord, Ending, Record};
use crate::{Colour, Game, Outcome, connect6, hex};

/// The SGF standard's size for a Hex game that gives none.
const DEFAULT_HEX_SIZE: &str = "11";

/// Reads the game at the start of `rest`, and moves `rest` past it.
pub(super) fn read(rest: &mut &str) -> Result<AnyRecord, Flaw> {
    let mut line = tree::parse(rest)?;
    if !(line.text("AB") + &line.text("AW")).is_empty() {
        return Err(Flaw::new("it sets up stones with AB or AW; only games played out are read"));
    }
    let size = line.text("SZ");
    // A board may be given as columns:rows.
    let size = size.split_once(':').filter(|(a, b)| a == b).map_or(size.as_str(), |(side, _)| side);
    let fits_connect6 = size.is_empty() || size.parse() == Ok(connect6::SIZE);
    let light_starts = line.moves.first().is_some_and(|first| first.colour == Some(Colour::Light));
    let is_hex = match line.text("GM").as_str() {
        "11" => true,
        "511" => false,
        "" => {
            !fits_connect6
                || !size.is_empty() && light_starts
                || line.moves.iter().any(Entry::is_swap)
        }
        other => {
            let game = quoted(other);
            return Err(Flaw::new(format!("GM is {game}; Connect6 is 511 and Hex is 11")));
        }
    };
    if is_hex {
        // Little Golem labels the first player's moves W, though that player is PB and wins as B.
        if light_starts && line.text("GM").is_empty() {
            line.moves.iter_mut().for_each(|entry| entry.colour = entry.colour.map(Colour::other));
        }
        let size = if size.is_empty() { DEFAULT_HEX_SIZE } else { size };
        let size: hex::Size =
            size.parse().map_err(|why| Flaw::new(format!("SZ is {}, but {why}", quoted(size))))?;
        Ok(AnyRecord::Hex(with_header(replay::hex(size, &line.moves)?, &line)))
    } else if fits_connect6 {
        Ok(AnyRecord::Connect6(with_header(replay::connect6(&line.moves)?, &line)))
    } else {
        Err(Flaw::new(format!("SZ is {}, but Connect6 is played on 19×19", quoted(size))))
    }
}

fn with_header<G: Game>(mut record: Record<G>, line: &MainLine) -> Record<G> {
    let (result, ending) = result(&line.text("RE").to_ascii_uppercase());
    record.state_result(result, ending);
    Record {
        names: [line.text("PB"), line.text("PW")],
        // Little Golem's word for a game outside any event.
        event: Some(line.text("EV")).filter(|event| event != "null").unwrap_or_default(),
        date: line.text("DT"),
        comment: line.text("GC"),
        ..record
    }
}

fn result(text: &str) -> (Option<Outcome>, Option<Ending>) {
    let (winner, how) = text.split_once('+').unwrap_or((text, ""));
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
