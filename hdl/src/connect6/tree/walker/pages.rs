//! The cache of the candidates that passes of the network have given.

use rust_hdl::prelude::*;

use super::state::State;
use crate::connect6::cell::{CELL_BITS, Cell};
use crate::connect6::network::shape::{CACHED_PAGES, PAGE, PAGES};
use crate::connect6::tree::address::{ADDRESS_BITS, Address};
use crate::connect6::tree::trails::Place;
use crate::connect6::unit::task::{CANDIDATE_BITS, Finding, Page, SURPRISAL_BITS, TaskKind, Width};
use crate::parts::{BlockRam, constant};

const INDEX_BITS: usize = clog2(CACHED_PAGES);
const OWNER_BITS: usize = ADDRESS_BITS - INDEX_BITS;
/// A rank is the number of a page, above a place on it.
const NUMBER_BITS: usize = clog2(PAGES + 1);
const PLACE_BITS: usize = clog2(PAGE);
/// From an address to the verdict on its line.
const READ_CLOCKS: usize = 4;

/// A page, with the rest of its node's address. A `number` that no page has marks an empty line.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Line {
    page: Page,
    owner: Bits<OWNER_BITS>,
    number: Bits<NUMBER_BITS>,
}

/// Direct-mapped, by the low bits of a node's address. It stores the page of a `Rank` in `Store`,
/// and in `Grow` that of an `Assess` for the new node; a node that comes with none empties its line.
///
/// In `Recall` it looks for the candidate of `place`. It is `ready` in the second clock, or five after
/// the node has changed, and then says if it has a `hit`. From that clock until the walker is idle,
/// `recalled` is `finding` with this candidate in it. At other times it is just `finding`.
#[derive(LogicBlock)]
pub(super) struct PageCache {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub state: Signal<In, State>,
    pub place: Signal<In, Place>,
    /// The address of the node that is being grown.
    pub grown: Signal<In, Address>,
    /// The rank is past the quiet candidates, which are all that a page has.
    pub forcing: Signal<In, Bit>,
    pub finding: Signal<In, Finding>,
    pub page: Signal<In, Page>,
    pub ready: Signal<Out, Bit>,
    pub hit: Signal<Out, Bit>,
    pub recalled: Signal<Out, Finding>,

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
    point: Signal<Local, Cell>,
    candidate: DFF<Bits<CANDIDATE_BITS>>,
    exists: DFF<Bit>,
    holds: DFF<Bit>,
    recalling: DFF<Bit>,
    places: [Constant<Bits<PLACE_BITS>>; PAGE],
    empty: Constant<Bits<NUMBER_BITS>>,
}

impl Default for PageCache {
    fn default() -> Self {
        // The logic spells these out as places.
        const { assert!(PAGE == 8 && CANDIDATE_BITS == 14 && INDEX_BITS == 11) };
        with_defaults!(Self {
            places: std::array::from_fn(constant),
            empty: constant(PAGES);
            clock, clear, state, place, grown, forcing, finding, page, ready, hit, recalled, lines, target, writing,
            write_index, written, source, line, steady, rank, candidates, chosen, point, candidate, exists, holds,
            recalling
        })
    }
}

impl Logic for PageCache {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, lines, writing, write_index, written, source, line, steady);
        clock!(self, clock, candidate, exists, holds);
        dff_setup!(self, clock, recalling);
        self.rank.next = self.place.val().tag;

        // Every node but the root is grown before it is looked for, so `clear` empties one line.
        self.target.next = self.place.val().address;
        self.written.d.next.number = self.rank.val().get_bits::<NUMBER_BITS>(3);
        if self.clear.val() {
            self.written.d.next.number = self.empty.val();
        } else if self.state.val() == State::Grow {
            self.target.next = self.grown.val();
            self.written.d.next.number = self.empty.val();
            if self.place.val().kind == TaskKind::Assess && self.finding.val().has_page {
                self.written.d.next.number = 0.into();
            }
        }
        self.writing.d.next =
            self.clear.val() || self.state.val() == State::Grow || self.state.val() == State::Store;
        self.write_index.d.next = self.target.val().get_bits::<INDEX_BITS>(0);
        self.written.d.next.owner = self.target.val().get_bits::<OWNER_BITS>(11);
        self.written.d.next.page = self.page.val();
        self.lines.write.next = self.writing.q.val();
        self.lines.write_address.next = self.write_index.q.val();
        self.lines.write_data.next = self.written.q.val();

        self.source.d.next = self.place.val().address;
        self.lines.read_address.next = self.source.q.val().get_bits::<INDEX_BITS>(0);
        self.line.d.next = self.lines.read_data.val();
        self.steady.d.next = (self.steady.q.val() << 1) | 1;
        if self.writing.q.val() || self.source.q.val() != self.place.val().address {
            self.steady.d.next = 1.into();
        }

        self.candidates.next = self.line.q.val().page;
        self.chosen.next = 0.into();
        for rank_on_page in 0..8 {
            if self.rank.val().get_bits::<PLACE_BITS>(0) == self.places[rank_on_page].val() {
                self.chosen.next =
                    self.candidates.val().get_bits::<CANDIDATE_BITS>(14 * rank_on_page);
            }
        }
        self.point.next = self.chosen.val().get_bits::<CELL_BITS>(0);
        self.candidate.d.next = self.chosen.val();
        self.exists.d.next = !self.point.val().all();
        self.holds.d.next = !self.forcing.val()
            && self.line.q.val().owner == self.source.q.val().get_bits::<OWNER_BITS>(11)
            && self.line.q.val().number == self.rank.val().get_bits::<NUMBER_BITS>(3);

        if self.state.val() == State::Recall {
            self.recalling.d.next = true;
        } else if self.state.val() == State::Claim || self.state.val() == State::Idle {
            self.recalling.d.next = false;
        }
        self.ready.next = self.recalling.q.val() && self.steady.q.val().get_bit(3);
        self.hit.next = self.holds.q.val();
        self.recalled.next = self.finding.val();
        if self.recalling.q.val() {
            self.recalled.next.found = self.exists.q.val();
            self.recalled.next.forced = false;
            self.recalled.next.first = self.candidate.q.val().get_bits::<CELL_BITS>(0);
            self.recalled.next.surprisal = self.candidate.q.val().get_bits::<SURPRISAL_BITS>(10);
        }
    }
}
