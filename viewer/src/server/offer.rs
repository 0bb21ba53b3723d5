use std::sync::{Mutex, PoisonError, TryLockError};

use sixfold_referee::contest::Entrant;
use sixfold_rules::{Setting, Setup};

use crate::{Grid, Opponent};

type Enter<G> = dyn Fn(&G) -> Result<Entrant<G>, String> + Send + Sync;

/// A player that the page may play against. It is seated when first asked for a turn.
pub struct Offer<G: Grid> {
    pub(super) name: String,
    seed: u64,
    enter: Box<Enter<G>>,
    seated: Mutex<Option<Seated<G>>>,
}

/// An opponent, and the board and set-up stones of the game that it last played in.
struct Seated<G: Grid> {
    opponent: Opponent<G>,
    setting: Setting,
    setup: Option<Setup>,
}

impl<G: Grid> Offer<G> {
    /// `enter` gives the entrant for an empty board, since the page chooses the size in Hex.
    pub fn new(
        name: &str,
        seed: u64,
        enter: impl Fn(&G) -> Result<Entrant<G>, String> + Send + Sync + 'static,
    ) -> Self {
        Offer { name: name.to_owned(), seed, enter: Box::new(enter), seated: Mutex::new(None) }
    }

    /// Makes sure that the player can answer the side to move, so that a game is not begun in vain.
    pub(super) fn seat(&self, start: &G, game: &G) -> Result<(), String> {
        let mut seated = match self.seated.try_lock() {
            Ok(seated) => seated,
            Err(TryLockError::Poisoned(seated)) => seated.into_inner(),
            // It is thinking, so it is there.
            Err(TryLockError::WouldBlock) => return Ok(()),
        };
        let taken = self.take(&mut seated, start)?;
        let joined = seated.insert(taken).opponent.join(game);
        joined.map_err(|why| format!("{} cannot play this game: {why}", self.name))
    }

    /// Plays a turn. A player that fails gives up its seat, so that asking again starts it afresh.
    pub(super) fn play(
        &self,
        start: &G,
        game: &mut G,
        is_abandoned: impl Fn() -> bool,
    ) -> Result<(), String> {
        let mut seated = self.seated.lock().unwrap_or_else(PoisonError::into_inner);
        if is_abandoned() {
            return Err("Nobody waits for this turn.".to_owned());
        }
        let Seated { mut opponent, setting, setup } = self.take(&mut seated, start)?;
        if setup.as_ref() != game.setup() {
            opponent.finish(game);
        }
        opponent.play(game).map_err(|why| why.to_string())?;
        *seated = Some(Seated { opponent, setting, setup: game.setup().cloned() });
        Ok(())
    }

    fn take(&self, seated: &mut Option<Seated<G>>, start: &G) -> Result<Seated<G>, String> {
        let setting = start.setting();
        if let Some(seated) = seated.take().filter(|seated| seated.setting == setting) {
            return Ok(seated);
        }
        let opponent =
            Opponent::seat(&(self.enter)(start)?, self.seed).map_err(|why| why.to_string())?;
        Ok(Seated { opponent, setting, setup: None })
    }
}
