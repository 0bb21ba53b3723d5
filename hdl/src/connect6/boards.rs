//! The boards of the lanes that share a scanner.

use rust_hdl::prelude::*;

use super::cell::{Cell, Coordinate, LANE_BITS, Lane, Row, StoneWrite};
use crate::job::{COORDINATE_BITS, ROW_BITS};
use crate::parts::{LutRam, constant};

const ADDRESS_BITS: usize = COORDINATE_BITS + LANE_BITS;
/// A cell has a bit for each.
const SIDES: usize = 2;
constants!(COORDINATE_BITS);

/// A board for each lane. Each column is a memory of its own, so that one stone can be written
/// without reading its row first.
///
/// A `stone` shows in a read that starts two clocks later. `us` and `them` come a clock after
/// `lane` and `row`.
#[derive(LogicBlock)]
pub(super) struct Boards {
    pub clock: Signal<In, Clock>,
    pub stone: Signal<In, StoneWrite>,
    pub lane: Signal<In, Lane>,
    pub row: Signal<In, Coordinate>,
    pub us: Signal<Out, Row>,
    pub them: Signal<Out, Row>,

    point: Signal<Local, Cell>,
    first_column: Signal<Local, Row>,
    written: DFF<Row>,
    address: DFF<Bits<ADDRESS_BITS>>,
    sides: DFF<Bits<SIDES>>,
    columns: [LutRam<Bits<SIDES>, ADDRESS_BITS>; ROW_BITS],
    /// An address is a row above as many bits as the lanes need.
    lane_bits: Constant<Bits<{ clog2(LANE_BITS + 1) }>>,
    gathered: [Signal<Local, Row>; SIDES],
    constants: Constants,
}

impl Boards {
    pub fn new(lanes: usize) -> Self {
        with_defaults!(Self {
            columns: std::array::from_fn(|_| LutRam::with_depth(ROW_BITS << clog2(lanes))),
            lane_bits: constant(clog2(lanes));
            clock, stone, lane, row, us, them, point, first_column, written, address, sides, gathered,
            constants
        })
    }
}

impl Logic for Boards {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, written, address, sides);
        self.point.next = self.stone.val().point;
        self.first_column.next = bit_cast::<ROW_BITS, 1>(self.stone.val().valid.into());
        self.written.d.next =
            self.first_column.val() << self.point.val().get_bits::<COORDINATE_BITS>(0);
        self.address.d.next = (bit_cast::<ADDRESS_BITS, COORDINATE_BITS>(
            self.point.val().get_bits::<COORDINATE_BITS>(COORDINATE_BITS),
        ) << self.lane_bits.val())
            | bit_cast::<ADDRESS_BITS, LANE_BITS>(self.stone.val().lane);
        self.sides.d.next = bit_cast::<SIDES, 1>(self.stone.val().us.into())
            | (bit_cast::<SIDES, 1>(self.stone.val().them.into()) << 1);

        self.gathered[0].next = 0.into();
        self.gathered[1].next = 0.into();
        for place in 0..ROW_BITS {
            self.columns[place].clock.next = self.clock.val();
            self.columns[place].write.next = self.written.q.val().get_bit(place);
            self.columns[place].write_address.next = self.address.q.val();
            self.columns[place].write_data.next = self.sides.q.val();
            self.columns[place].read_address.next =
                (bit_cast::<ADDRESS_BITS, COORDINATE_BITS>(self.row.val()) << self.lane_bits.val())
                    | bit_cast::<ADDRESS_BITS, LANE_BITS>(self.lane.val());
            for side in 0..SIDES {
                self.gathered[side].next = self.gathered[side]
                    .val()
                    .replace_bit(place, self.columns[place].read_data.val().get_bit(side));
            }
        }
        self.us.next = self.gathered[0].val();
        self.them.next = self.gathered[1].val();
    }
}
