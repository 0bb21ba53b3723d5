//! The routes of a game against one of the site's players.

use serde::Deserialize;
use sixfold_rules::record::Record;
use sixfold_rules::with_start;

use super::Offer;
use super::call::{Answered, Call, Failure};
use super::position::Position;
use crate::Study;
use crate::view::GameView;

#[derive(Deserialize)]
pub(super) struct Against {
    #[serde(flatten)]
    position: Position,
    /// A place in the site's list.
    player: usize,
}

pub(super) fn game(call: &Call, position: Position) -> Answered {
    with_start!(position.setting, start => call.reply(&GameView::of(&position.replay(&start)?)))
}

pub(super) fn seat(call: &Call, Against { position, player }: Against) -> Answered {
    with_start!(position.setting, start => {
        let record = position.replay(&start)?;
        offer(call, player)?.seat(&start, &record.game).map_err(Failure::unavailable)?;
        call.reply(&GameView::of(&record))
    })
}

pub(super) fn reply(call: &Call, Against { position, player }: Against) -> Answered {
    with_start!(position.setting, start => {
        let Record { mut game, result: None, half_turn: None, .. } = position.replay(&start)? else {
            return Err(Failure::bad_request("It is not the opponent's turn."));
        };
        let played = offer(call, player)?.play(&start, &mut game, || call.is_abandoned());
        played.map_err(Failure::unavailable)?;
        call.reply(&GameView::of(&Record::new(game)))
    })
}

fn offer<G: Study>(call: &Call, player: usize) -> Result<&Offer<G>, Failure> {
    let offer = call.site.staff()?.players.get(player);
    offer.ok_or_else(|| Failure::bad_request("The server offers no such player."))
}
