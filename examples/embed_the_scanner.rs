//! Embeds the Connect6 scanner in another rust-hdl design, and prints that design as Verilog.
//!
//! Run it with `cargo run --example embed_the_scanner > coach.v`.

use rust_hdl::prelude::*;
use sixfold_hdl::connect6::WindowWeights;
use sixfold_hdl::connect6::scanner::{Cell, Pick, Query, Row, Scanner, weight_table};
use sixfold_hdl::verilog::{Error, emit};

/// Watches boards go by, a row a clock from `start`. It holds the best cell of the last one, and
/// whether the other side had a threat there.
#[derive(LogicBlock)]
struct Coach {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub own: Signal<In, Row>,
    pub other: Signal<In, Row>,
    pub hint: Signal<Out, Cell>,
    pub danger: Signal<Out, Bit>,

    scanner: Scanner,
    query: Constant<Query>,
    best: DFF<Pick>,
    threatened: DFF<Bit>,
}

impl Coach {
    fn new(weights: WindowWeights, threat: u8) -> Coach {
        let query = Query { weights: weight_table(weights, threat), ..Query::default() };
        Coach {
            clock: Signal::default(),
            start: Signal::default(),
            own: Signal::default(),
            other: Signal::default(),
            hint: Signal::default(),
            danger: Signal::default(),
            scanner: Scanner::default(),
            query: Constant::new(query),
            best: DFF::default(),
            threatened: DFF::default(),
        }
    }
}

impl Logic for Coach {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, scanner);
        dff_setup!(self, clock, best, threatened);
        self.scanner.start.next = self.start.val();
        self.scanner.own.next = self.own.val();
        self.scanner.other.next = self.other.val();
        self.scanner.query.next = self.query.val();
        if self.scanner.done.val() {
            self.best.d.next = self.scanner.picks[0].val();
            self.threatened.d.next = self.scanner.other_threats.val().any();
        }
        self.hint.next = self.best.q.val().point;
        self.danger.next = self.threatened.q.val();
    }
}

fn main() -> Result<(), Error> {
    let weights = WindowWeights { own: [1, 3, 7], other: [1, 3, 9] };
    print!("{}", emit(Coach::new(weights, 31))?);
    Ok(())
}
