//! The unit's network: it asks for the lanes' passes, and keeps their answers.

use rust_hdl::prelude::*;

use super::task::{ASSESS_SCAN_BITS, Finding, Odds, Page, Task, TaskKind, Width};
use crate::connect6::cell::{Coordinate, LANE_BITS, Lane, Lanes, MAX_LANES, StoneWrite};
use crate::connect6::network::shape::{PAGE, PAGES};
use crate::connect6::network::{Network, NetworkWeights, Pass};
use crate::connect6::sizes::{TASK_SCAN_BITS, TENSIONS};
use crate::connect6::tables;
use crate::job::SEED_BITS;
use crate::parts::{LutRam, rom};

/// A rank is the number of a page, above a place on it.
const PAGE_NUMBER_BITS: usize = clog2(PAGES);
const PLACE_BITS: usize = clog2(PAGE);
constants!(PLACE_BITS);

/// The `asker` asks for a pass with a `finding` that has a page, and whose scans count it as one. The
/// answers are those of the `lane` of a clock ago, which is `pending` from the clock after it asks.
#[derive(LogicInterface, Default)]
pub(super) struct PassPort {
    pub clear: Signal<In, Bit>,
    pub seed: Signal<In, Bits<SEED_BITS>>,
    pub stone: Signal<In, StoneWrite>,
    pub asker: Signal<In, Lane>,
    pub job: Signal<In, Task>,
    pub finding: Signal<In, Finding>,
    /// A pulse for each pass.
    pub passed: Signal<Out, Bit>,
    pub busy: Signal<Out, Bit>,

    pub lane: Signal<In, Lane>,
    pub pending: Signal<Out, Bit>,
    pub odds: Signal<Out, Odds>,
    pub rows: Signal<Out, Coordinate>,
    pub page: Signal<Out, Page>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Answer {
    odds: Odds,
    rows: Coordinate,
    page: Page,
}

/// A pass is always the last step of a task, so its answer does not go back through the stepper.
#[derive(LogicBlock)]
pub(super) struct Passes {
    pub clock: Signal<In, Clock>,
    pub port: PassPort,

    network: Network,
    tensions: ROM<Bits<{ clog2(TENSIONS) }>, ASSESS_SCAN_BITS>,
    rank: Signal<Local, Width>,
    asking: DFF<Bit>,
    request: DFF<Pass>,
    waiting: DFF<Lanes>,
    lane_waits: DFF<Bit>,
    answers: LutRam<Answer, LANE_BITS>,
    constants: Constants,
}

impl Passes {
    pub fn new(weights: &NetworkWeights) -> Self {
        with_defaults!(Self {
            network: Network::new(weights),
            tensions: rom(|scans| tables::tension((scans as u32).saturating_sub(1)).to_bits());
            clock, port, rank, asking, request, waiting, lane_waits, answers, constants
        })
    }
}

impl Logic for Passes {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, network, asking, request, waiting, lane_waits, answers);
        self.tensions.address.next =
            bit_cast::<ASSESS_SCAN_BITS, TASK_SCAN_BITS>(self.port.finding.val().scans);
        self.rank.next = self.port.job.val().rank;
        self.asking.d.next = self.port.finding.val().has_page;
        self.request.d.next.lane = self.port.asker.val();
        self.request.d.next.them = self.port.job.val().them;
        self.request.d.next.second = self.port.job.val().second;
        self.request.d.next.tension = self.tensions.data.val();
        self.request.d.next.page = 0.into();
        if self.port.job.val().kind == TaskKind::Rank {
            self.request.d.next.page = self.rank.val().get_bits::<PAGE_NUMBER_BITS>(PLACE_BITS);
        }
        self.network.clear.next = self.port.clear.val();
        self.network.seed.next = self.port.seed.val();
        self.network.requests.stone.next = self.port.stone.val();
        self.network.requests.ask.next = self.asking.q.val();
        self.network.requests.pass.next = self.request.q.val();

        self.waiting.d.next = (self.waiting.q.val()
            & !(bit_cast::<MAX_LANES, 1>(self.network.done.val().into())
                << self.network.lane.val()))
            | (bit_cast::<MAX_LANES, 1>(self.port.finding.val().has_page.into())
                << self.port.asker.val());
        if self.port.clear.val() {
            self.waiting.d.next = 0.into();
        }
        self.lane_waits.d.next = self.waiting.q.val().get_bit(self.port.lane.val().index());
        self.port.pending.next = self.lane_waits.q.val();

        self.port.busy.next = self.network.busy.val();
        self.port.passed.next = self.network.done.val();
        self.answers.write.next = self.network.done.val();
        self.answers.write_address.next = self.network.lane.val();
        self.answers.write_data.next.odds = self.network.odds.val();
        self.answers.write_data.next.rows = self.network.rows.val();
        self.answers.write_data.next.page = self.network.page.val();
        self.answers.read_address.next = self.port.lane.val();
        self.port.odds.next = self.answers.read_data.val().odds;
        self.port.rows.next = self.answers.read_data.val().rows;
        self.port.page.next = self.answers.read_data.val().page;
    }
}
