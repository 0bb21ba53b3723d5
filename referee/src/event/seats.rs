use sixfold_rules::{Game, Seat};

use super::EventError;
use crate::contest::Entrant;

/// Seats between games, kept so that an engine is not started, nor a port opened, for each game.
pub(super) struct Seats<'a, G: Game> {
    entrants: &'a [Entrant<G>],
    /// Each with its entrant, the longest idle first.
    idle: Vec<(usize, Seat<G>)>,
    /// How many to keep, besides those that hold something exclusively.
    kept: usize,
}

impl<'a, G: Game> Seats<'a, G> {
    pub fn new(entrants: &'a [Entrant<G>], kept: usize) -> Result<Self, EventError> {
        for (index, entrant) in entrants.iter().enumerate() {
            let Some(held) = &entrant.exclusive else { continue };
            if let Some(rival) = entrants[..index].iter().find(|e| e.exclusive == entrant.exclusive)
            {
                let names = (rival.name.clone(), entrant.name.clone());
                return Err(EventError::Shared(names.0, names.1, held.clone()));
            }
        }
        let mut seats = Seats { entrants, idle: Vec::new(), kept };
        // A missing program or port is the organiser's mistake, to be found before any game.
        for (player, entrant) in entrants.iter().enumerate() {
            seats.put_back(player, entrant.seat()?);
        }
        Ok(seats)
    }

    /// Whether the player can begin a game now. One that is exclusive has only its first seat.
    pub fn free(&self, player: usize) -> bool {
        self.entrants[player].exclusive.is_none() || self.idle.iter().any(|(p, _)| *p == player)
    }

    pub fn take(&mut self, player: usize) -> Option<Seat<G>> {
        let place = self.idle.iter().position(|(idle, _)| *idle == player)?;
        Some(self.idle.remove(place).1)
    }

    pub fn put_back(&mut self, player: usize, seat: Seat<G>) {
        let entrant = &self.entrants[player];
        if entrant.fresh_each_game && entrant.exclusive.is_none() {
            return;
        }
        self.idle.push((player, seat));
        let spare = |(player, _): &(usize, Seat<G>)| self.entrants[*player].exclusive.is_none();
        if self.idle.iter().filter(|seat| spare(seat)).count() > self.kept
            && let Some(oldest) = self.idle.iter().position(spare)
        {
            self.idle.remove(oldest);
        }
    }
}
