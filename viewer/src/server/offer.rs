use std::sync::{Mutex, PoisonError};

use sixfold_referee::contest::Entrant;
use sixfold_referee::event::Setting;

use crate::{Grid, Opponent};

type Enter<G> = dyn Fn(&G) -> Result<Entrant<G>, String> + Send + Sync;

/// A player that the page may play against. It is seated when first asked for a turn.
pub struct Offer<G: Grid> {
    pub(super) name: String,
    seed: u64,
    enter: Box<Enter<G>>,
    seated: Mutex<Option<(Setting, Opponent<G>)>>,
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

    /// Plays a turn. A player that fails gives up its seat, so that asking again starts it afresh.
    pub(super) fn play(&self, start: &G, game: &mut G) -> Result<(), String> {
        let mut seated = self.seated.lock().unwrap_or_else(PoisonError::into_inner);
        let mut opponent = match seated.take().filter(|(setting, _)| *setting == start.setting()) {
            Some((_, opponent)) => opponent,
            None => {
                Opponent::seat(&(self.enter)(start)?, self.seed).map_err(|why| why.to_string())?
            }
        };
        opponent.play(game).map_err(|why| why.to_string())?;
        *seated = Some((start.setting(), opponent));
        Ok(())
    }
}
