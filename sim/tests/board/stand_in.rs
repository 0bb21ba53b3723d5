//! An engine simple enough to test the link with, in gateware and as a twin.
//!
//! It takes the first empty cells after a cycle for each scan of its budget, and shows in its
//! report the rest of what it was given.

use std::sync::LazyLock;

use rust_hdl::prelude::*;
use sixfold_hdl::job::{JobSink, JobSource};
use sixfold_hdl::link::{Link, LinkConfig, LinkGame};
use sixfold_hdl::verilog::emit;
use sixfold_rules::wire::Choice;
use sixfold_rules::{Colour, Proof, Report};
use sixfold_sim::board::{Design, TwinBoard, VerilatedBoard};
use sixfold_sim::{Job, Twin};

const CELLS: usize = 361;

/// A fast line, and a deadline that no budget reaches.
pub const CONFIG: LinkConfig = LinkConfig {
    deadline_cycles: Some(60_000),
    design_hash: 0x2BAD_CAFE,
    ..LinkConfig::new(LinkGame::Connect6, 50_000).with_clocks_a_bit(8)
};

pub fn design(config: &LinkConfig) -> Design {
    let top = Top {
        clock: Signal::default(),
        reset_n: Signal::default(),
        uart_rx: Signal::default(),
        uart_tx: Signal::default(),
        switches: Signal::default(),
        leds: Signal::default(),
        link: Link::new(config),
        engine: Engine::default(),
    };
    Design::new(emit(top).unwrap_or_else(|error| panic!("{error}")), config)
}

pub fn rtl() -> VerilatedBoard {
    static DESIGN: LazyLock<Design> = LazyLock::new(|| design(&CONFIG));
    VerilatedBoard::new(&DESIGN).unwrap()
}

pub fn twin() -> TwinBoard {
    TwinBoard::new(Box::new(StandIn), CONFIG)
}

pub struct StandIn;

impl Twin for StandIn {
    fn search(&mut self, job: &Job, hurry: &mut dyn FnMut() -> bool) -> Choice {
        let mut empty = (0..CELLS as u16)
            .map(|cell| ((cell / 19) as u8, (cell % 19) as u8))
            .filter(|&(row, column)| {
                (job.own[row as usize] | job.other[row as usize]) >> column & 1 == 0
            });
        let own_stones: u32 = job.own.iter().map(|row| row.count_ones()).sum();
        let report = Report {
            value: (job.seed << 4) as i16 >> 4,
            proof: Some(match job.to_move {
                Colour::Light => Proof::Win(own_stones as u8 % 64),
                Colour::Dark => Proof::Loss(own_stones as u8 % 64),
            }),
            scans: job.budget,
            cycles: job.budget + CELLS as u32 + 3,
            deadline_fired: hurry(),
        };
        let first = empty.next().expect("the link gives the engine room");
        Choice { first, second: empty.next().filter(|_| !job.one_stone), report }
    }
}

#[derive(LogicBlock)]
struct Top {
    pub clock: Signal<In, Clock>,
    pub reset_n: Signal<In, Bit>,
    pub uart_rx: Signal<In, Bit>,
    pub uart_tx: Signal<Out, Bit>,
    pub switches: Signal<In, Bits<3>>,
    pub leds: Signal<Out, Bits<4>>,
    link: Link,
    engine: Engine,
}

impl Logic for Top {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, link, engine);
        self.link.reset_n.next = self.reset_n.val();
        self.link.uart_rx.next = self.uart_rx.val();
        self.link.switches.next = self.switches.val();
        self.uart_tx.next = self.link.uart_tx.val();
        self.leds.next = self.link.leds.val();
        JobSource::join(&mut self.link.job, &mut self.engine.job);
    }
}

#[derive(LogicBlock, Default)]
struct Engine {
    pub clock: Signal<In, Clock>,
    pub job: JobSink,
    own: DFF<Bits<CELLS>>,
    other: DFF<Bits<CELLS>>,
    running: DFF<Bit>,
    row: DFF<Bits<5>>,
    column: DFF<Bits<5>>,
    found: DFF<Bits<2>>,
    first_row: DFF<Bits<5>>,
    first_column: DFF<Bits<5>>,
    second_row: DFF<Bits<5>>,
    second_column: DFF<Bits<5>>,
    own_stones: DFF<Bits<6>>,
    scans: DFF<Bits<30>>,
    done: DFF<Bit>,
}

impl Logic for Engine {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, own, other, running, row, column, found, own_stones, scans, done);
        dff_setup!(self, clock, first_row, first_column, second_row, second_column);
        self.job.done.next = self.done.q.val();
        self.job.first_row.next = self.first_row.q.val();
        self.job.first_column.next = self.first_column.q.val();
        self.job.second_row.next = self.second_row.q.val();
        self.job.second_column.next = self.second_column.q.val();
        self.job.value.next = self.job.seed.val();
        self.job.won.next = self.job.light.val();
        self.job.lost.next = !self.job.light.val();
        self.job.distance.next = self.own_stones.q.val();
        self.job.scans.next = self.scans.q.val();

        self.done.d.next = false;
        if self.job.row_write.val() {
            self.own.d.next =
                (self.own.q.val() >> 19) | (bit_cast::<CELLS, 19>(self.job.row_own.val()) << 342);
            self.other.d.next = (self.other.q.val() >> 19)
                | (bit_cast::<CELLS, 19>(self.job.row_other.val()) << 342);
        } else if self.running.q.val() && self.row.q.val() < 19 {
            self.own.d.next = self.own.q.val() >> 1;
            self.other.d.next = self.other.q.val() >> 1;
            if self.own.q.val().get_bit(0) {
                self.own_stones.d.next = self.own_stones.q.val() + 1;
            } else if !self.other.q.val().get_bit(0) && self.found.q.val() == 0 {
                self.first_row.d.next = self.row.q.val();
                self.first_column.d.next = self.column.q.val();
                self.found.d.next = 1.into();
            } else if !self.other.q.val().get_bit(0) && self.found.q.val() == 1 {
                self.second_row.d.next = self.row.q.val();
                self.second_column.d.next = self.column.q.val();
                self.found.d.next = 2.into();
            }
            self.column.d.next = self.column.q.val() + 1;
            if self.column.q.val() == 18 {
                self.column.d.next = 0.into();
                self.row.d.next = self.row.q.val() + 1;
            }
        } else if self.running.q.val() {
            if self.scans.q.val() == self.job.budget.val() || self.job.hurry.val() {
                self.running.d.next = false;
                self.done.d.next = true;
            } else {
                self.scans.d.next = self.scans.q.val() + 1;
            }
        }
        if self.job.start.val() {
            self.running.d.next = true;
        }
        if self.job.cancel.val() {
            self.running.d.next = false;
            self.row.d.next = 0.into();
            self.column.d.next = 0.into();
            self.found.d.next = 0.into();
            self.own_stones.d.next = 0.into();
            self.scans.d.next = 0.into();
        }
    }
}
