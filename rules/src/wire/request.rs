//! What the host asks.

use super::Refusal;
use super::frame::Frame;
use super::layout::{
    CELLS_PER_SYMBOL, COUNT_SYMBOLS, MAX_COUNT, ROW_SYMBOLS, ROWS, SEARCH_FIELDS, SEARCH_LENGTH,
    SEARCH_ROWS_AT, kind, search_flag,
};
use super::symbols::{pack, unpack};
use crate::Colour;

/// A frame from the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Answered by an Identity.
    Identify,
    /// The budget for plain games until reset; 0 restores the default. Answered by an Ack.
    SetBudget(u32),
    /// Answered by an Ack at once, and by a Result when the search ends.
    Search(Search),
}

/// A whole position and how hard to think about it, so that the board needs to remember nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Search {
    /// By [`Colour::index`]: a word a row, with column 0 in the lowest bit.
    pub stones: [[u32; ROWS]; 2],
    /// The side to choose a turn for.
    pub to_move: Colour,
    /// The turn has one stone, not two. In Hex it is false only where the swap rule bears on the turn.
    pub one_stone: bool,
    /// Only the low twelve bits travel.
    pub seed: u16,
    /// 0, or more than the board's budget, means the board's.
    pub budget: u32,
}

impl Request {
    /// This request, under a sequence number for the reply to repeat.
    pub fn frame(&self, sequence: u16) -> Frame {
        let (kind, payload) = match self {
            Request::Identify => (kind::IDENTIFY, Vec::new()),
            Request::SetBudget(budget) => {
                (kind::SET_BUDGET, pack([(MAX_COUNT.min(*budget), COUNT_SYMBOLS)]))
            }
            Request::Search(search) => (kind::SEARCH, search.payload()),
        };
        Frame::new(sequence, kind, &payload)
    }

    /// The request in a frame, or the reason for which a board refuses it. Whether a position fits
    /// the board and has room for the turn is left to the one who knows the game.
    pub fn read(frame: &Frame) -> Result<Request, Refusal> {
        let payload = frame.payload();
        let request = match frame.kind() {
            kind::IDENTIFY => payload.is_empty().then_some(Request::Identify),
            kind::SET_BUDGET => unpack(payload, [COUNT_SYMBOLS]).map(|[n]| Request::SetBudget(n)),
            kind::SEARCH => return Search::read(payload).map(Request::Search),
            _ => return Err(Refusal::UnknownType),
        };
        request.ok_or(Refusal::WrongLength)
    }
}

impl Search {
    fn payload(&self) -> Vec<u8> {
        let flags = u8::from(self.to_move == Colour::Light) * search_flag::LIGHT
            + u8::from(self.one_stone) * search_flag::ONE_STONE;
        let fields = [flags.into(), self.seed.into(), self.budget.min(MAX_COUNT)];
        let mut payload = pack(fields.into_iter().zip(SEARCH_FIELDS));
        payload.resize(SEARCH_LENGTH, 0);
        for (row, symbols) in payload[SEARCH_ROWS_AT..].chunks_mut(ROW_SYMBOLS).enumerate() {
            for column in 0..ROWS {
                let [dark, light] = self.stones.map(|rows| (rows[row] >> column & 1) as u8);
                symbols[column / CELLS_PER_SYMBOL] |= (light << 1 | dark) << cell_shift(column);
            }
        }
        payload
    }

    fn read(payload: &[u8]) -> Result<Search, Refusal> {
        let (head, rows) = payload.split_at(SEARCH_ROWS_AT.min(payload.len()));
        let [flags, seed, budget] = unpack(head, SEARCH_FIELDS)
            .filter(|_| payload.len() == SEARCH_LENGTH)
            .ok_or(Refusal::WrongLength)?;
        let mut stones = [[0; ROWS]; 2];
        for (row, symbols) in rows.chunks(ROW_SYMBOLS).enumerate() {
            for column in 0..ROW_SYMBOLS * CELLS_PER_SYMBOL {
                match symbols[column / CELLS_PER_SYMBOL] >> cell_shift(column) & 0b11 {
                    0 => {}
                    cell @ (1 | 2) if column < ROWS => {
                        stones[usize::from(cell) - 1][row] |= 1 << column;
                    }
                    _ => return Err(Refusal::ImpossiblePosition),
                }
            }
        }
        let flag = |mask: u8| flags & u32::from(mask) != 0;
        Ok(Search {
            stones,
            to_move: if flag(search_flag::LIGHT) { Colour::Light } else { Colour::Dark },
            one_stone: flag(search_flag::ONE_STONE),
            seed: seed as u16,
            budget,
        })
    }
}

/// Where in its symbol a column's two bits lie.
fn cell_shift(column: usize) -> usize {
    2 * (column % CELLS_PER_SYMBOL)
}
