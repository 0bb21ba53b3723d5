use rust_hdl::prelude::*;

/// Dark's first stone, if the host lays it for the board, and light's turn.
const MOST_OWED: usize = 3;

#[derive(LogicState, Clone, Copy, Debug, PartialEq)]
enum State {
    Off,
    /// The host owes stones, or the board is still being cleared.
    Listening,
    Thinking,
    LayingFirst,
    LayingSecond,
    Answering,
}

/// The order of a plain game: whose stones come next, and when to search and to answer.
///
/// All that it gives and takes are pulses, but for the levels marked so. A stone that the board
/// does not lay is not counted, so the host may send another in its place. Each pulse that it
/// gives comes a clock after its cause.
#[derive(LogicBlock, Default)]
pub struct PlainGame {
    pub clock: Signal<In, Clock>,
    /// Ends the game: a reset, or a framed Search.
    pub stop: Signal<In, Bit>,
    pub new_game: Signal<In, Bit>,
    /// Levels, read at `new_game`.
    pub light: Signal<In, Bit>,
    pub opening_2011: Signal<In, Bit>,
    pub digit: Signal<In, Bit>,
    pub stone: Signal<In, Bit>,
    pub gap: Signal<In, Bit>,

    /// Levels, from the board.
    pub board_idle: Signal<In, Bit>,
    pub board_full: Signal<In, Bit>,
    pub lay: Signal<Out, Bit>,
    pub laid: Signal<In, Bit>,
    pub occupied: Signal<In, Bit>,
    /// Levels that say which stone `lay` means, if not the host's, and whose it is.
    pub lay_first: Signal<Out, Bit>,
    pub lay_second: Signal<Out, Bit>,
    pub is_own: Signal<Out, Bit>,

    pub search: Signal<Out, Bit>,
    /// A level: the search is for the game's first stone.
    pub one_stone: Signal<Out, Bit>,
    pub search_ended: Signal<In, Bit>,
    /// The turn had too many digits, so the board's stones cannot be trusted and the game is over.
    pub overrun: Signal<Out, Bit>,
    pub answer: Signal<Out, Bit>,
    pub answered: Signal<In, Bit>,

    /// Levels.
    pub playing: Signal<Out, Bit>,
    pub listening: Signal<Out, Bit>,

    state: DFF<State>,
    stones_owed: DFF<Bits<{ clog2(MOST_OWED + 1) }>>,
    /// The board is dark, and its first stone is yet to be laid.
    opening: DFF<Bit>,
    /// The line has not been idle since the host's turn.
    turn_fresh: DFF<Bit>,
    laying: DFF<Bit>,
    searching: DFF<Bit>,
    overran: DFF<Bit>,
    answering: DFF<Bit>,
    stone_settled: Signal<Local, Bit>,
}

impl Logic for PlainGame {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, stones_owed, opening, turn_fresh);
        dff_setup!(self, clock, laying, searching, overran, answering);
        self.lay.next = self.laying.q.val();
        self.lay_first.next = self.state.q.val() == State::LayingFirst;
        self.lay_second.next = self.state.q.val() == State::LayingSecond;
        self.is_own.next = self.opening.q.val() || self.state.q.val() != State::Listening;
        self.search.next = self.searching.q.val();
        self.one_stone.next = self.opening.q.val();
        self.overrun.next = self.overran.q.val();
        self.answer.next = self.answering.q.val();
        self.playing.next = self.state.q.val() != State::Off;
        self.listening.next = self.state.q.val() == State::Listening;

        self.laying.d.next = false;
        self.searching.d.next = false;
        self.overran.d.next = false;
        self.answering.d.next = false;
        self.stone_settled.next = self.laid.val() || self.occupied.val();
        if self.gap.val() {
            self.turn_fresh.d.next = false;
        }
        match self.state.q.val() {
            State::Listening => {
                self.laying.d.next = self.stone.val();
                if self.laid.val() {
                    self.stones_owed.d.next = self.stones_owed.q.val() - 1;
                    self.opening.d.next = false;
                    self.turn_fresh.d.next = true;
                }
                if self.stones_owed.q.val() == 0 && self.board_idle.val() {
                    self.searching.d.next = true;
                    self.state.d.next = State::Thinking;
                }
                if self.board_full.val() {
                    self.searching.d.next = false;
                    self.state.d.next = State::Off;
                }
            }
            State::Thinking => {
                if self.digit.val() && self.turn_fresh.q.val() {
                    self.overran.d.next = true;
                    self.state.d.next = State::Off;
                } else if self.search_ended.val() {
                    self.laying.d.next = true;
                    self.state.d.next = State::LayingFirst;
                }
            }
            State::LayingFirst => {
                if self.stone_settled.val() && self.opening.q.val() {
                    self.answering.d.next = true;
                    self.state.d.next = State::Answering;
                } else if self.stone_settled.val() {
                    self.laying.d.next = true;
                    self.state.d.next = State::LayingSecond;
                }
            }
            State::LayingSecond => {
                if self.stone_settled.val() {
                    self.answering.d.next = true;
                    self.state.d.next = State::Answering;
                }
            }
            State::Answering => {
                if self.answered.val() {
                    self.stones_owed.d.next = 2.into();
                    self.opening.d.next = false;
                    self.state.d.next = State::Listening;
                }
            }
            _ => {}
        }

        if self.new_game.val() {
            self.opening.d.next = !self.light.val();
            self.turn_fresh.d.next = false;
            self.state.d.next = State::Listening;
            if self.light.val() {
                self.stones_owed.d.next = 1.into();
            } else if self.opening_2011.val() {
                self.stones_owed.d.next = 0.into();
            } else {
                self.stones_owed.d.next = 3.into();
            }
        }
        if self.stop.val() {
            self.state.d.next = State::Off;
        }
        if self.new_game.val() || self.stop.val() {
            self.laying.d.next = false;
            self.searching.d.next = false;
            self.answering.d.next = false;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::bench::{Bench, on_bench, pulse};

    fn begin(light: bool, opening_2011: bool) -> Bench<PlainGame> {
        let mut game = on_bench!(PlainGame::default());
        (game.light.next, game.opening_2011.next) = (light, opening_2011);
        game.board_idle.next = true;
        pulse!(game.new_game);
        game
    }

    /// Gives stones until the game asks for a search, and tells whose each was taken to be.
    fn stones_until_search(game: &mut Bench<PlainGame>) -> Vec<bool> {
        let mut owners = Vec::new();
        while game.count(1, |game| game.search.val()) == 0 && owners.len() < 5 {
            pulse!(game.stone);
            assert!(game.lay.val());
            owners.push(game.is_own.val());
            pulse!(game.laid);
        }
        owners
    }

    #[test]
    fn each_opening_waits_for_its_own_stones() {
        for (light, opening_2011, owners) in
            [(true, true, &[false][..]), (false, false, &[true, false, false]), (false, true, &[])]
        {
            let mut game = begin(light, opening_2011);
            assert_eq!(stones_until_search(&mut game), owners);
            assert_eq!(game.one_stone.val(), owners.is_empty());
            pulse!(game.search_ended);
            for _ in 0..if owners.is_empty() { 1 } else { 2 } {
                assert!(game.lay.val() && game.is_own.val() && !game.answer.val());
                pulse!(game.laid);
            }
            assert!(game.answer.val());
            pulse!(game.answered);
            assert_eq!(stones_until_search(&mut game), [false, false]);
        }
    }

    #[test]
    fn a_digit_too_many_ends_the_game_but_a_later_one_is_noise() {
        for late in [false, true] {
            let mut game = begin(true, false);
            stones_until_search(&mut game);
            if late {
                pulse!(game.gap);
            }
            pulse!(game.digit);
            assert_eq!((game.playing.val(), game.overrun.val()), (late, !late));
        }
    }
}
