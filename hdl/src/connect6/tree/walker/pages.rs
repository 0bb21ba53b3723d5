//! The cache of the candidates that passes of the network have given.

use rust_hdl::prelude::*;

use super::cursor::At;
use super::state::State;
use crate::connect6::cell::{CELL_BITS, Cell};
use crate::connect6::network::shape::{CACHED_PAGES, PAGE, PAGES};
use crate::connect6::tree::memory::{ADDRESS_BITS, Address};
use crate::connect6::unit::task::{CANDIDATE_BITS, Page, TaskKind, Width};
use crate::parts::BlockRam;
use crate::search::words::{SURPRISAL_BITS, Surprisal};

const INDEX_BITS: usize = clog2(CACHED_PAGES);
const OWNER_BITS: usize = ADDRESS_BITS - INDEX_BITS;
/// A rank is the number of a page, above a place on it.
const NUMBER_BITS: usize = clog2(PAGES + 1);
const PLACE_BITS: usize = clog2(PAGE);
/// From an address to the verdict on its line.
const READ_CLOCKS: usize = 4;
constants!(CANDIDATE_BITS, CELL_BITS, INDEX_BITS, PAGES, PLACE_BITS, READ_CLOCKS);

/// A page, with the rest of its node's address. A `number` that no page has marks an empty line.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Line {
    page: Page,
    owner: Bits<OWNER_BITS>,
    number: Bits<NUMBER_BITS>,
}

/// What the cache has found.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Recalled {
    /// It has looked, and has the page.
    pub ready: Bit,
    pub hit: Bit,
    /// From the second clock of `Recall` until the walker is idle, this candidate is the lane's finding.
    pub stands_in: Bit,
    pub exists: Bit,
    pub point: Cell,
    pub surprisal: Surprisal,
}

#[derive(LogicInterface, Default)]
pub(super) struct CachePort {
    pub at: At,
    /// The rank is past the quiet candidates, which are all that a page has.
    pub forcing: Signal<In, Bit>,
    /// The page that came with the finding.
    pub page: Signal<In, Page>,
    pub recalled: Signal<Out, Recalled>,
}

/// Direct-mapped, by the low bits of a node's address. It stores the page of a `Rank` in `Store`,
/// and in `Grow` that of an `Assess` for the new node; a node that comes with none empties its line.
///
/// In `Recall` it looks for the candidate of the place. It is ready in the second clock, or five after
/// the node has changed.
#[derive(LogicBlock, Default)]
pub(super) struct PageCache {
    pub clock: Signal<In, Clock>,
    pub port: CachePort,

    lines: BlockRam<Line, INDEX_BITS>,
    target: Signal<Local, Address>,
    writing: DFF<Bit>,
    write_index: DFF<Bits<INDEX_BITS>>,
    written: DFF<Line>,
    source: DFF<Address>,
    line: DFF<Line>,
    /// Bit `n` is set once `source` and its line have stood for `n + 1` clocks.
    steady: DFF<Bits<READ_CLOCKS>>,
    rank: Signal<Local, Width>,
    candidates: Signal<Local, Page>,
    chosen: Signal<Local, Bits<CANDIDATE_BITS>>,
    candidate: DFF<Bits<CANDIDATE_BITS>>,
    exists: DFF<Bit>,
    holds: DFF<Bit>,
    recalling: DFF<Bit>,
    constants: Constants,
}

impl Logic for PageCache {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, lines, writing, write_index, written, source, line, steady);
        clock!(self, clock, candidate, exists, holds);
        dff_setup!(self, clock, recalling);
        self.rank.next = self.port.at.place.val().tag;

        // Every node but the root is grown before it is looked for, so `clear` empties one line.
        self.target.next = self.port.at.place.val().address;
        self.written.d.next.number = self.rank.val().get_bits::<NUMBER_BITS>(PLACE_BITS);
        if self.port.at.clear.val() {
            self.written.d.next.number = PAGES.to_bits();
        } else if self.port.at.state.val() == State::Grow {
            self.target.next = self.port.at.node.val().child;
            self.written.d.next.number = PAGES.to_bits();
            if self.port.at.place.val().kind == TaskKind::Assess
                && self.port.at.finding.val().has_page
            {
                self.written.d.next.number = 0.into();
            }
        }
        self.writing.d.next = self.port.at.clear.val()
            || self.port.at.state.val() == State::Grow
            || self.port.at.state.val() == State::Store;
        self.write_index.d.next = self.target.val().get_bits::<INDEX_BITS>(0);
        self.written.d.next.owner = self.target.val().get_bits::<OWNER_BITS>(INDEX_BITS);
        self.written.d.next.page = self.port.page.val();
        self.lines.write.next = self.writing.q.val();
        self.lines.write_address.next = self.write_index.q.val();
        self.lines.write_data.next = self.written.q.val();

        self.source.d.next = self.port.at.place.val().address;
        self.lines.read_address.next = self.source.q.val().get_bits::<INDEX_BITS>(0);
        self.line.d.next = self.lines.read_data.val();
        self.steady.d.next = (self.steady.q.val() << 1) | 1;
        if self.writing.q.val() || self.source.q.val() != self.port.at.place.val().address {
            self.steady.d.next = 1.into();
        }

        self.candidates.next = self.line.q.val().page;
        self.chosen.next = 0.into();
        for place in 0..PAGE {
            if self.rank.val().get_bits::<PLACE_BITS>(0) == place.val() {
                self.chosen.next =
                    self.candidates.val().get_bits::<CANDIDATE_BITS>(CANDIDATE_BITS * place);
            }
        }
        self.candidate.d.next = self.chosen.val();
        self.exists.d.next = !self.chosen.val().get_bits::<CELL_BITS>(0).all();
        self.holds.d.next = !self.port.forcing.val()
            && self.line.q.val().owner == self.source.q.val().get_bits::<OWNER_BITS>(INDEX_BITS)
            && self.line.q.val().number == self.rank.val().get_bits::<NUMBER_BITS>(PLACE_BITS);

        if self.port.at.state.val() == State::Recall {
            self.recalling.d.next = true;
        } else if self.port.at.state.val() == State::Claim
            || self.port.at.state.val() == State::Idle
        {
            self.recalling.d.next = false;
        }
        self.port.recalled.next.ready =
            self.recalling.q.val() && self.steady.q.val().get_bit(READ_CLOCKS - 1);
        self.port.recalled.next.hit = self.holds.q.val();
        self.port.recalled.next.stands_in = self.recalling.q.val();
        self.port.recalled.next.exists = self.exists.q.val();
        self.port.recalled.next.point = self.candidate.q.val().get_bits::<CELL_BITS>(0);
        self.port.recalled.next.surprisal =
            self.candidate.q.val().get_bits::<SURPRISAL_BITS>(CELL_BITS);
    }
}
