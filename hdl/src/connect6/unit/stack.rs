//! What each lane remembers between two scans: its progress, and the threat search's stack.

use rust_hdl::prelude::*;

use super::gate::Frame;
use super::task::{Distance, Purpose, TaskScans, Width};
use crate::connect6::cell::{Cell, Depth, Slot};
use crate::parts::LutRam;

/// What a lane must remember while its scan is under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Progress {
    /// What the scan is for.
    pub purpose: Purpose,
    /// Stones that the threat search has laid. Bit 0 tells a second stone and bit 1 the defender's.
    pub level: Depth,
    /// Attacks that may yet be tried at this level; or the rank yet to be paged down to; or the
    /// value's channel.
    pub count: Width,
    pub scans: TaskScans,
    /// Attacking turns allowed in this pass, and whether any line wanted more.
    pub allowed: Bits<4>,
    pub wanted_more: Bit,
    /// The longest win met in this pass.
    pub turns: Distance,
    pub threatened: Bit,
    pub paged: Bit,
    pub best_score: Bits<8>,
    pub first: Cell,
}

/// `save` stores `progress` for `slot`, and `saved` shows it a clock after `slot`. `push` stores
/// `frame` at the level of `progress`. `below` is the frame under that level a clock later, or
/// under the level of `saved` if `loading`; `parent` is the same after one more.
#[derive(LogicBlock, Default)]
pub(super) struct Stack {
    pub clock: Signal<In, Clock>,
    pub slot: Signal<In, Slot>,
    pub progress: Signal<In, Progress>,
    pub save: Signal<In, Bit>,
    pub saved: Signal<Out, Progress>,
    pub loading: Signal<In, Bit>,
    pub frame: Signal<In, Frame>,
    pub push: Signal<In, Bit>,
    pub below: Signal<Out, Frame>,
    pub parent: Signal<Out, Frame>,

    lanes: LutRam<Progress, 3>,
    frames: RAM<Frame, 9>,
    level: Signal<Local, Depth>,
    base: Signal<Local, Bits<9>>,
    held: DFF<Frame>,
}

impl Logic for Stack {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, lanes, held);
        self.lanes.write.next = self.save.val();
        self.lanes.write_address.next = self.slot.val();
        self.lanes.write_data.next = self.progress.val();
        self.lanes.read_address.next = self.slot.val();
        self.saved.next = self.lanes.read_data.val();

        self.base.next = bit_cast::<9, 3>(self.slot.val()) << 6;
        self.level.next = self.progress.val().level;
        self.frames.write_clock.next = self.clock.val();
        self.frames.write_enable.next = self.push.val();
        self.frames.write_address.next = self.base.val() | bit_cast::<9, 6>(self.level.val());
        self.frames.write_data.next = self.frame.val();
        if self.loading.val() {
            self.level.next = self.lanes.read_data.val().level;
        }
        self.level.next = self.level.val() - 1;
        self.frames.read_clock.next = self.clock.val();
        self.frames.read_address.next = self.base.val() | bit_cast::<9, 6>(self.level.val());
        self.below.next = self.frames.read_data.val();
        self.held.d.next = self.frames.read_data.val();
        self.parent.next = self.held.q.val();
    }
}
