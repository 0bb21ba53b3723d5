//! The envelope of the framed protocol:
//!
//! ```text
//! START | sequence (2) | type (1) | length (2) | payload (length) | CRC (4)
//! ```
//!
//! Every byte after [`START`] is a symbol: [`SYMBOL_MARK`] and six bits. So no byte of a frame is
//! ASCII, and no single flipped bit turns one into the `D` or `L` that begins a plain game.

use crc::{CRC_24_OPENPGP, Crc};

pub use super::symbols::SYMBOL_BITS;
use super::symbols::{SYMBOL_MASK, join, pack, split};

/// Begins a frame, wherever it comes.
pub const START: u8 = 0xC6;
/// The top two bits of every other byte of a frame.
pub const SYMBOL_MARK: u8 = 0x80;

/// The width of the sequence number, which pairs a reply with its request.
pub const SEQUENCE_SYMBOLS: usize = 2;
/// The width of the payload's length.
pub const LENGTH_SYMBOLS: usize = 2;
/// The sequence number, the type and the length.
pub const HEADER_SYMBOLS: usize = SEQUENCE_SYMBOLS + 1 + LENGTH_SYMBOLS;
/// The width of the checksum.
pub const CRC_SYMBOLS: usize = 4;

/// Sequence numbers count modulo this.
pub const SEQUENCES: u16 = 1 << (SYMBOL_BITS * SEQUENCE_SYMBOLS);
/// The most symbols that a length can announce.
pub const MAX_PAYLOAD: usize = (1 << (SYMBOL_BITS * LENGTH_SYMBOLS)) - 1;

/// CRC-24/OPENPGP takes whole bytes, highest bit first, and has no final inversion.
pub const CRC_POLYNOMIAL: u32 = CRC_24_OPENPGP.poly;
/// The CRC of no bytes.
pub const CRC_INITIAL: u32 = CRC_24_OPENPGP.init;
static CRC: Crc<u32> = Crc::<u32>::new(&CRC_24_OPENPGP);

/// After this many byte times of silence a board gives up on a frame and hears ASCII again.
pub const IDLE_BYTE_TIMES: u32 = 40;

/// The bytes on the line for a payload of so many symbols.
pub const fn frame_bytes(payload_symbols: usize) -> usize {
    1 + HEADER_SYMBOLS + payload_symbols + CRC_SYMBOLS
}

/// One frame, whether or not its type and payload mean anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    sequence: u16,
    kind: u8,
    payload: Vec<u8>,
}

impl Frame {
    /// Each value keeps the low bits that its field has room for, and the payload its first
    /// [`MAX_PAYLOAD`] symbols.
    pub fn new(sequence: u16, kind: u8, payload: &[u8]) -> Frame {
        let payload = payload.iter().take(MAX_PAYLOAD).map(|symbol| symbol & SYMBOL_MASK).collect();
        Frame { sequence: sequence % SEQUENCES, kind: kind & SYMBOL_MASK, payload }
    }

    /// A reply has that of its request.
    pub fn sequence(&self) -> u16 {
        self.sequence
    }

    /// The type: one of [`super::layout::kind`], if the sender speaks this version.
    pub fn kind(&self) -> u8 {
        self.kind
    }

    /// Six bits a symbol, without their marks.
    pub fn payload(&self) -> &[u8] {
        &self.payload
    }

    /// A request repeats the last one when this and the sequence number are both equal.
    pub fn crc(&self) -> u32 {
        CRC.checksum(&self.checked_bytes())
    }

    /// The bytes to send.
    pub fn encode(&self) -> Vec<u8> {
        let crc = split(self.crc(), CRC_SYMBOLS).map(mark);
        [START].into_iter().chain(self.checked_bytes()).chain(crc).collect()
    }

    /// The bytes that the CRC covers.
    fn checked_bytes(&self) -> Vec<u8> {
        let header = pack([
            (self.sequence.into(), SEQUENCE_SYMBOLS),
            (self.kind.into(), 1),
            (self.payload.len() as u32, LENGTH_SYMBOLS),
        ]);
        header.iter().chain(&self.payload).copied().map(mark).collect()
    }
}

fn mark(symbol: u8) -> u8 {
    SYMBOL_MARK | symbol
}

/// Finds the whole frames in a stream of bytes, and passes over everything else.
#[derive(Clone, Debug, Default)]
pub struct Decoder {
    /// The bytes since [`START`], while they may yet become a frame.
    open: Option<Vec<u8>>,
}

impl Decoder {
    /// Takes the next byte, and gives the frame that it ends if that frame's CRC is right.
    pub fn push(&mut self, byte: u8) -> Option<Frame> {
        if byte & !SYMBOL_MASK != SYMBOL_MARK {
            self.open = (byte == START).then(Vec::new);
            return None;
        }
        let bytes = self.open.as_mut()?;
        bytes.push(byte);
        let length = join(bytes.get(HEADER_SYMBOLS - LENGTH_SYMBOLS..HEADER_SYMBOLS)?) as usize;
        if bytes.len() < HEADER_SYMBOLS + length + CRC_SYMBOLS {
            return None;
        }
        let bytes = self.open.take()?;
        let (checked, crc) = bytes.split_at(HEADER_SYMBOLS + length);
        (CRC.checksum(checked) == join(crc)).then(|| {
            let sequence = join(&checked[..SEQUENCE_SYMBOLS]) as u16;
            Frame::new(sequence, checked[SEQUENCE_SYMBOLS], &checked[HEADER_SYMBOLS..])
        })
    }
}
