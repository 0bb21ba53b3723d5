//! The boards of the lanes that share a scanner.

use rust_hdl::prelude::*;

use crate::connect6::cell::{Coordinate, Row, SLOT_BITS, Slot, Touch};
use crate::parts::LutRam;

/// A board for each slot. Each column is a memory of its own, so that one stone can be written
/// without reading its row first.
///
/// A `touch` shows in a read that starts two clocks later. `us` and `them` come a clock after
/// `slot` and `row`.
#[derive(LogicBlock)]
pub(super) struct Boards {
    pub clock: Signal<In, Clock>,
    pub touch: Signal<In, Touch>,
    pub slot: Signal<In, Slot>,
    pub row: Signal<In, Coordinate>,
    pub us: Signal<Out, Row>,
    pub them: Signal<Out, Row>,

    point: Signal<Local, Bits<10>>,
    first_column: Signal<Local, Row>,
    written: DFF<Row>,
    address: DFF<Bits<8>>,
    stone: DFF<Bits<2>>,
    columns: [LutRam<Bits<2>, 8>; 19],
    gathered: [Signal<Local, Row>; 2],
}

impl Default for Boards {
    fn default() -> Self {
        with_defaults!(Self {
            columns: std::array::from_fn(|_| LutRam::with_depth(19 << SLOT_BITS));
            clock, touch, slot, row, us, them, point, first_column, written, address, stone, gathered
        })
    }
}

impl Logic for Boards {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, written, address, stone);
        self.point.next = self.touch.val().point;
        self.first_column.next = bit_cast::<19, 1>(self.touch.val().valid.into());
        self.written.d.next = self.first_column.val() << self.point.val().get_bits::<5>(0);
        self.address.d.next = (bit_cast::<8, 5>(self.point.val().get_bits::<5>(5)) << 3)
            | bit_cast::<8, 3>(self.touch.val().slot);
        self.stone.d.next = bit_cast::<2, 1>(self.touch.val().us.into())
            | (bit_cast::<2, 1>(self.touch.val().them.into()) << 1);

        self.gathered[0].next = 0.into();
        self.gathered[1].next = 0.into();
        for place in 0..19 {
            self.columns[place].clock.next = self.clock.val();
            self.columns[place].write.next = self.written.q.val().get_bit(place);
            self.columns[place].write_address.next = self.address.q.val();
            self.columns[place].write_data.next = self.stone.q.val();
            self.columns[place].read_address.next =
                (bit_cast::<8, 5>(self.row.val()) << 3) | bit_cast::<8, 3>(self.slot.val());
            for side in 0..2 {
                self.gathered[side].next = self.gathered[side]
                    .val()
                    .replace_bit(place, self.columns[place].read_data.val().get_bit(side));
            }
        }
        self.us.next = self.gathered[0].val();
        self.them.next = self.gathered[1].val();
    }
}
