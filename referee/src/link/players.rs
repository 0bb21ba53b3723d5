//! A connection as a player.

use std::time::Duration;

use sixfold_rules::connect6::{Position, Turn};
use sixfold_rules::wire::FramedGame;
use sixfold_rules::{Answer, Colour, Fault, Player, game_in_words};

use super::{Connection, FramedPlayer, LinkError, PlainPlayer, Protocol};

impl Connection {
    /// The board as a player of Connect6, over either protocol.
    pub fn into_connect6_player(self) -> Result<Box<dyn Player<Position>>, LinkError> {
        self.check_game(&Position::default())?;
        Ok(match self.protocol() {
            _ if self.may_yet_greet() => {
                Box::new(Stranger(FramedPlayer::new(PlainPlayer::new(self))))
            }
            Protocol::Plain => Box::new(PlainPlayer::new(self)),
            Protocol::Framed => Box::new(FramedPlayer::new(self)),
        })
    }

    /// The board as a player of any game, over the framed protocol.
    pub fn into_framed_player<G: FramedGame>(mut self) -> Result<Box<dyn Player<G>>, LinkError> {
        self.greet()?;
        match (self.settings.protocol, self.identity()) {
            (Some(Protocol::Plain), _) => Err(LinkError::NoPlainProtocol(G::NAME)),
            (_, None) => Err(LinkError::NoFrames(G::NAME)),
            (_, Some(identity)) if identity.game != G::WIRE_GAME => {
                let plays = game_in_words(identity.game, identity.size);
                Err(LinkError::Game { plays, wanted: G::NAME.into() })
            }
            _ => Ok(Box::new(FramedPlayer::new(self))),
        }
    }
}

/// A board that has not been asked what it is. It plays the plain protocol until a game needs the
/// framed one, and that from then on, if it turns out to speak it.
struct Stranger(FramedPlayer<PlainPlayer>);

impl Stranger {
    fn player(&mut self) -> &mut dyn Player<Position> {
        let speaks_frames = self.0.connection.connection.identity().is_some();
        if speaks_frames { &mut self.0 } else { &mut self.0.connection }
    }
}

impl Player<Position> for Stranger {
    fn start(&mut self, opening: &Position, colour: Colour, seed: u64) -> Result<(), Fault> {
        if !PlainPlayer::can_be_told(opening, colour) {
            self.0.connection.connection.greet().map_err(|why| Fault::Gone(why.to_string()))?;
        }
        self.player().start(opening, colour, seed)
    }

    fn choose(&mut self, game: &Position, limit: Option<Duration>) -> Result<Answer<Turn>, Fault> {
        self.player().choose(game, limit)
    }

    fn finish(&mut self, game: &Position) {
        self.player().finish(game);
    }

    fn identity(&self) -> Option<String> {
        self.0.connection.identity()
    }
}
