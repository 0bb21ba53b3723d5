//! The twin of the link's plain game.

use sixfold_rules::Colour;
use sixfold_rules::connect6::{Board, Point};
use sixfold_rules::wire::Choice;
use sixfold_rules::wire::plain::{decode_stone, encode_stone};

use crate::Job;

pub(super) struct PlainGame {
    colour: Colour,
    seed: u16,
    board: Board,
    /// Stones that the host must send before the board is to move.
    stones_owed: u8,
    digits: Vec<u8>,
}

impl PlainGame {
    pub(super) fn new(colour: Colour, opening_2011: bool, seed: u16) -> Self {
        let stones_owed = match colour {
            Colour::Light => 1,
            Colour::Dark if opening_2011 => 0,
            Colour::Dark => 3,
        };
        PlainGame { colour, seed, board: Board::default(), stones_owed, digits: Vec::new() }
    }

    /// Takes a byte while stones are owed.
    pub(super) fn hear(&mut self, byte: u8) {
        match byte {
            b'0'..=b'9' => self.digits.push(byte),
            b' ' => {}
            _ => self.drop_digits(),
        }
        let Ok(digits) = self.digits[..].try_into() else { return };
        self.drop_digits();
        if let Ok(point) = decode_stone(digits)
            && self.board.stone(point).is_none()
        {
            let first = self.board.stone_count() == 0;
            self.board.set(point, Some(if first { Colour::Dark } else { self.colour.other() }));
            self.stones_owed -= 1;
        }
    }

    pub(super) fn drop_digits(&mut self) {
        self.digits.clear();
    }

    /// The search that the game waits for, if it is the board's turn and there is room.
    pub(super) fn job(&self, budget: u32) -> Option<Job> {
        (self.stones_owed == 0 && self.board.empty_points().next().is_some()).then(|| Job {
            own: self.board.rows(self.colour),
            other: self.board.rows(self.colour.other()),
            to_move: self.colour,
            one_stone: self.board.stone_count() == 0,
            seed: self.seed,
            budget,
        })
    }

    pub(super) fn owes_stones(&self) -> bool {
        self.stones_owed > 0
    }

    /// Lays the engine's stones, and spells them.
    pub(super) fn play(&mut self, choice: &Choice) -> Vec<u8> {
        self.stones_owed = 2;
        let stones = [Some(choice.first), choice.second].into_iter().flatten();
        stones
            .filter_map(|(row, column)| Point::new(row.into(), column.into()))
            .inspect(|&point| self.board.set(point, Some(self.colour)))
            .flat_map(encode_stone)
            .collect()
    }
}
