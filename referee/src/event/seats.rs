use sixfold_rules::{Game, Seat};

use super::Plan;
use crate::contest::Entrant;

/// Whether a player can be given games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Presence {
    /// It can.
    Here,
    /// It takes turns with others at one cable, and has not got it now.
    Waiting,
    /// It is out for the rest of the run, for this reason.
    Away(String),
}

/// Seats between games, kept so that an engine is not started, nor a port opened, for each game.
/// A player is a place in the plan.
pub(super) struct Seats<'a, G: Game> {
    /// `None` for a player that is withdrawn.
    entrants: Vec<Option<&'a Entrant<G>>>,
    presence: Vec<Presence>,
    /// How many games each player is in.
    playing: Vec<usize>,
    /// Each with its player, the longest idle first.
    idle: Vec<(usize, Seat<G>)>,
    /// How many to keep, besides those that hold something exclusively.
    kept: usize,
}

impl<'a, G: Game> Seats<'a, G> {
    /// Nobody is seated yet, so all who play are waiting.
    pub fn new(plan: &Plan, entrants: &'a [Entrant<G>], kept: usize) -> Self {
        let named = |name: &str| entrants.iter().find(|entrant| entrant.name == name);
        let entrants = Vec::from_iter(plan.players.iter().map(|player| named(&player.name)));
        let presence = entrants.iter().map(|entrant| match entrant {
            Some(_) => Presence::Waiting,
            None => Presence::Away("it is withdrawn".to_owned()),
        });
        let playing = vec![0; entrants.len()];
        Seats { presence: presence.collect(), entrants, playing, idle: Vec::new(), kept }
    }

    pub fn entrant(&self, player: usize) -> &'a Entrant<G> {
        self.entrants[player].expect("a withdrawn player is never called on")
    }

    pub fn presence(&self, player: usize) -> &Presence {
        &self.presence[player]
    }

    /// A player that is not here gives up its seats.
    pub fn mark(&mut self, player: usize, presence: Presence) {
        if presence != Presence::Here {
            self.idle.retain(|(idle, _)| *idle != player);
        }
        self.presence[player] = presence;
    }

    pub fn here(&self) -> usize {
        self.presence.iter().filter(|&presence| *presence == Presence::Here).count()
    }

    /// What only one seat can hold at a time, if this player needs such a thing.
    pub fn exclusive(&self, player: usize) -> Option<&'a str> {
        self.entrants[player]?.exclusive.as_deref()
    }

    /// The others that need the same.
    pub fn rivals(&self, player: usize) -> Vec<usize> {
        let needed = self.exclusive(player);
        let is_rival = |&other: &usize| other != player && self.exclusive(other) == needed;
        (0..self.entrants.len()).filter(|other| needed.is_some() && is_rival(other)).collect()
    }

    /// Whether the player can begin a game now. One that is exclusive plays one at a time.
    pub fn free(&self, player: usize) -> bool {
        self.exclusive(player).is_none() || self.playing[player] == 0
    }

    /// Begins a game for the player, in its idle seat if it has one.
    pub fn begin_game(&mut self, player: usize) -> Option<Seat<G>> {
        self.playing[player] += 1;
        let place = self.idle.iter().position(|(idle, _)| *idle == player)?;
        Some(self.idle.remove(place).1)
    }

    /// `seat` is `None` if the player could not be seated for it.
    pub fn end_game(&mut self, player: usize, seat: Option<Seat<G>>) {
        self.playing[player] -= 1;
        seat.into_iter().for_each(|seat| self.keep(player, seat));
    }

    pub fn keep(&mut self, player: usize, seat: Seat<G>) {
        if self.entrant(player).fresh_each_game && self.exclusive(player).is_none() {
            return;
        }
        self.idle.push((player, seat));
        let spare = |(player, _): &(usize, Seat<G>)| self.exclusive(*player).is_none();
        if self.idle.iter().filter(|seat| spare(seat)).count() > self.kept
            && let Some(oldest) = self.idle.iter().position(spare)
        {
            self.idle.remove(oldest);
        }
    }
}
