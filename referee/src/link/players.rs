//! A connection as a player.

use sixfold_rules::Player;
use sixfold_rules::connect6::Position;
use sixfold_rules::wire::FramedGame;

use super::connection::game_name;
use super::{Connection, FramedPlayer, LinkError, PlainPlayer, Protocol};

impl Connection {
    /// The board as a player of Connect6, over either protocol.
    pub fn into_connect6_player(self) -> Result<Box<dyn Player<Position>>, LinkError> {
        self.check_game(&Position::default())?;
        Ok(match self.protocol() {
            Protocol::Plain => Box::new(PlainPlayer::new(self)),
            Protocol::Framed => Box::new(FramedPlayer::new(self)),
        })
    }

    /// The board as a player of any game, over the framed protocol.
    pub fn into_framed_player<G: FramedGame>(self) -> Result<Box<dyn Player<G>>, LinkError> {
        match (self.settings.protocol, self.identity()) {
            (Some(Protocol::Plain), _) => Err(LinkError::NoPlainProtocol(G::NAME)),
            (_, None) => Err(LinkError::NoFrames(G::NAME)),
            (_, Some(identity)) if identity.game != G::WIRE_GAME => {
                let plays = game_name(identity.game, identity.size);
                Err(LinkError::Game { plays, wanted: G::NAME.into() })
            }
            _ => Ok(Box::new(FramedPlayer::new(self))),
        }
    }
}
