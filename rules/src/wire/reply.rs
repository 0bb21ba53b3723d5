//! What the board answers.

use super::frame::{Frame, SYMBOL_BITS};
use super::layout::{
    IDENTITY_FIELDS, REFUSAL_LENGTH, RESULT_FIELDS, VALUE_SYMBOLS, kind, result_flag,
};
use super::symbols::{pack, unpack};
use crate::{Proof, Report};

/// A frame from the board. It bears the sequence number of the request that it answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The answer to an Identify.
    Identity(Identity),
    /// The request came whole.
    Ack,
    /// The answer to a Search, once the board has thought.
    Result(Choice),
    /// The request arrived whole, but cannot be met.
    Refusal(Refusal),
}

/// A design's account of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identity {
    /// See [`super::layout::VERSION`].
    pub version: u8,
    /// One of [`super::layout::game`].
    pub game: u8,
    /// Rows, and columns, on the board.
    pub size: u8,
    /// The clock that the design runs at.
    pub clock_khz: u32,
    /// The board's budget.
    pub budget: u32,
    /// Thirty bits that tell one design from another.
    pub design_hash: u32,
}

/// The outcome of a search. Stones are (row, column) from 0, as sent: they may be off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The first stone.
    pub first: (u8, u8),
    /// The second stone, if the turn has one.
    pub second: Option<(u8, u8)>,
    /// What the search found, and what it cost.
    pub report: Report,
}

impl Choice {
    /// The same with no cycles, for comparing a board with a twin, which only models them.
    pub fn untimed(self) -> Choice {
        Choice { report: Report { cycles: 0, ..self.report }, ..self }
    }
}

/// Why a board will not act on a frame that came whole. The discriminant is the symbol sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[repr(u8)]
pub enum Refusal {
    /// No request has this type.
    #[error("unknown type")]
    UnknownType = 1,
    /// The payload's length is not that of the type.
    #[error("wrong length")]
    WrongLength = 2,
    /// No turn can be searched for in this position.
    #[error("impossible position")]
    ImpossiblePosition = 3,
}

impl Reply {
    /// This reply, to the request with that sequence number.
    pub fn frame(&self, sequence: u16) -> Frame {
        let (kind, payload) = match *self {
            Reply::Identity(identity) => (kind::IDENTITY, identity.payload()),
            Reply::Ack => (kind::ACK, Vec::new()),
            Reply::Result(choice) => (kind::RESULT, choice.payload()),
            Reply::Refusal(reason) => (kind::REFUSAL, vec![reason as u8]),
        };
        Frame::new(sequence, kind, &payload)
    }

    /// The reply in a frame, if it holds one.
    pub fn read(frame: &Frame) -> Option<Reply> {
        let payload = frame.payload();
        match frame.kind() {
            kind::IDENTITY => Identity::read(payload).map(Reply::Identity),
            kind::ACK => payload.is_empty().then_some(Reply::Ack),
            kind::RESULT => Choice::read(payload).map(Reply::Result),
            kind::REFUSAL => Refusal::read(payload).map(Reply::Refusal),
            _ => None,
        }
    }
}

impl Identity {
    fn payload(self) -> Vec<u8> {
        let Identity { version, game, size, clock_khz, budget, design_hash } = self;
        let fields = [version.into(), game.into(), size.into(), clock_khz, budget, design_hash];
        pack(fields.into_iter().zip(IDENTITY_FIELDS))
    }

    fn read(payload: &[u8]) -> Option<Identity> {
        let [version, game, size, clock_khz, budget, design_hash] =
            unpack(payload, IDENTITY_FIELDS)?;
        let [version, game, size] = [version, game, size].map(|symbol| symbol as u8);
        Some(Identity { version, game, size, clock_khz, budget, design_hash })
    }
}

impl Choice {
    fn payload(self) -> Vec<u8> {
        let Choice { first, second, report } = self;
        let (proof_flag, distance) = match report.proof {
            Some(Proof::Win(turns)) => (result_flag::WON, turns),
            Some(Proof::Loss(turns)) => (result_flag::LOST, turns),
            None => (0, 0),
        };
        let flags = proof_flag
            + u8::from(second.is_none()) * result_flag::ONE_STONE
            + u8::from(report.deadline_fired) * result_flag::DEADLINE_FIRED;
        let second = second.unwrap_or_default();
        let head = [flags, first.0, first.1, second.0, second.1].map(u32::from);
        let tail = [report.value as u32, distance.into(), report.scans, report.cycles];
        pack(head.into_iter().chain(tail).zip(RESULT_FIELDS))
    }

    fn read(payload: &[u8]) -> Option<Choice> {
        const SPARE_BITS: usize = i16::BITS as usize - SYMBOL_BITS * VALUE_SYMBOLS;
        let [flags, row, column, second_row, second_column, value, distance, scans, cycles] =
            unpack(payload, RESULT_FIELDS)?;
        let flag = |mask: u8| flags & u32::from(mask) != 0;
        let proof = match (flag(result_flag::WON), flag(result_flag::LOST)) {
            (true, _) => Some(Proof::Win(distance as u8)),
            (_, true) => Some(Proof::Loss(distance as u8)),
            _ => None,
        };
        let value = (value as i16) << SPARE_BITS >> SPARE_BITS;
        let deadline_fired = flag(result_flag::DEADLINE_FIRED);
        let second = (second_row as u8, second_column as u8);
        Some(Choice {
            first: (row as u8, column as u8),
            second: (!flag(result_flag::ONE_STONE)).then_some(second),
            report: Report { value, proof, scans, cycles, deadline_fired },
        })
    }
}

impl Refusal {
    fn read(payload: &[u8]) -> Option<Refusal> {
        let [symbol] = unpack(payload, [REFUSAL_LENGTH])?;
        [Refusal::UnknownType, Refusal::WrongLength, Refusal::ImpossiblePosition]
            .into_iter()
            .find(|&reason| reason as u32 == symbol)
    }
}
