//! Nine bits of every node.

use rust_hdl::prelude::*;

use super::memory::{ADDRESS_BITS, Address};
use crate::parts::{BlockRam, Replica, several};

/// A bank is one block RAM of each column: 2,048 words of nine bits.
pub const COLUMN_BITS: usize = 9;
pub const OFFSET_BITS: usize = 11;
pub const BANK_BITS: usize = ADDRESS_BITS - OFFSET_BITS;
pub const MAX_BANKS: usize = 1 << BANK_BITS;
/// They choose among four banks, or among four such groups.
const GROUP_BITS: usize = 2;
const GROUP: usize = 1 << GROUP_BITS;
constants!(GROUP, GROUP_BITS, OFFSET_BITS);

/// The block RAMs that hold the same bits of different banks, with address registers of their own.
/// The columns lie all over the chip, and this way only paths between two registers have to cross it.
///
/// `data` comes three clocks after `read_address`. `write_banks`, which has a bit for each bank,
/// follows `write_offset` and `write_data` by a clock.
#[derive(LogicBlock)]
pub(super) struct Column {
    pub clock: Signal<In, Clock>,
    pub read_address: Signal<In, Address>,
    pub data: Signal<Out, Bits<COLUMN_BITS>>,
    pub write_offset: Signal<In, Bits<OFFSET_BITS>>,
    pub write_data: Signal<In, Bits<COLUMN_BITS>>,
    pub write_banks: Signal<In, Bits<MAX_BANKS>>,

    source: Replica<Address>,
    target: Replica<Bits<OFFSET_BITS>>,
    written: DFF<Bits<COLUMN_BITS>>,
    banks: Vec<BlockRam<Bits<COLUMN_BITS>, OFFSET_BITS>>,
    bank_read: DFF<Bits<BANK_BITS>>,
    /// A block RAM leaves time for one LUT, which can choose among four banks. The groups of four
    /// that were not read hold zero.
    groups: Vec<DFF<Bits<COLUMN_BITS>>>,
    chosen: Signal<Local, Bits<COLUMN_BITS>>,
    constants: Constants,
}

impl Column {
    pub fn new(banks: usize) -> Self {
        with_defaults!(Self {
            source: Replica::new(banks > 1),
            target: Replica::new(banks > 1),
            banks: several(banks),
            groups: several(banks.div_ceil(GROUP));
            clock, read_address, data, write_offset, write_data, write_banks, written, bank_read, chosen,
            constants
        })
    }
}

impl Logic for Column {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, source, target, written, bank_read);
        self.source.d.next = self.read_address.val();
        self.target.d.next = self.write_offset.val();
        self.written.d.next = self.write_data.val();
        self.bank_read.d.next = self.source.q.val().get_bits::<BANK_BITS>(OFFSET_BITS);

        for group in 0..self.groups.len() {
            self.groups[group].clock.next = self.clock.val();
            self.groups[group].d.next = self.banks[GROUP * group].read_data.val();
        }
        for bank in 0..self.banks.len() {
            self.banks[bank].clock.next = self.clock.val();
            self.banks[bank].read_address.next = self.source.q.val().get_bits::<OFFSET_BITS>(0);
            self.banks[bank].write.next = self.write_banks.val().get_bit(bank);
            self.banks[bank].write_address.next = self.target.q.val();
            self.banks[bank].write_data.next = self.written.q.val();
            if self.bank_read.q.val().get_bits::<GROUP_BITS>(0) == (bank & (GROUP - 1)).val() {
                self.groups[bank / GROUP].d.next = self.banks[bank].read_data.val();
            }
        }
        self.chosen.next = 0.into();
        for group in 0..self.groups.len() {
            if self.bank_read.q.val().get_bits::<GROUP_BITS>(GROUP_BITS) != group.val() {
                self.groups[group].d.next = 0.into();
            }
            self.chosen.next = self.chosen.val() | self.groups[group].q.val();
        }
        self.data.next = self.chosen.val();
    }
}
