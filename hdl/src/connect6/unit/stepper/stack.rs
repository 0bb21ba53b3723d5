//! What each lane remembers between two scans: its progress, and the threat search's stack.

use rust_hdl::prelude::*;

use super::gate::Frame;
use super::registers::Now;
use super::state::State;
use crate::connect6::cell::{CELL_BITS, Cell, DEPTH_BITS, Depth, LANE_BITS};
use crate::connect6::scanner::{STONES_BITS, Score, Stones};
use crate::connect6::unit::task::{Distance, Points, Purpose, TURN_BITS, TaskScans, Turns, Width};
use crate::parts::{BlockRam, LutRam};

const FRAME_ADDRESS_BITS: usize = LANE_BITS + DEPTH_BITS;
const ATTACK_ADDRESS_BITS: usize = LANE_BITS + TURN_BITS;
/// A level's lowest bits: which of the four stones of an attack and its defence.
pub(super) const PHASE_BITS: usize = 2;
const _: () = assert!(TURN_BITS + PHASE_BITS <= DEPTH_BITS, "a level is held as a depth");
constants!(CELL_BITS, DEPTH_BITS, PHASE_BITS, TURN_BITS);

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
    pub allowed: Turns,
    pub wanted_more: Bit,
    /// Turns whose defences are tried one by one in this pass, and whether any line got past them.
    pub exact: Turns,
    pub walled: Bit,
    /// The cells of this turn's defences, as far as they are known.
    pub wall: Points,
    pub wall_begun: Bit,
    /// Its second stones may fill a four.
    pub thorough: Bit,
    /// The longest win met in this pass.
    pub turns: Distance,
    pub threatened: Bit,
    pub paged: Bit,
    pub best_score: Score,
    pub first: Cell,
}

/// Each lane's progress, and its stack of frames.
///
/// A request for a scan stores the progress, and `saved` shows it a clock after its lane. `Lay` stores
/// the frame at the progress's level. `below` is the frame under that level a clock later, or in `Load`
/// under the level of `saved`; `parent` is the same after one more. `last_attack` is the attacker's
/// turn before that level, also a clock later.
#[derive(LogicBlock)]
pub(super) struct Stack {
    pub clock: Signal<In, Clock>,
    pub now: Now,
    pub saved: Signal<Out, Progress>,
    pub below: Signal<Out, Frame>,
    pub parent: Signal<Out, Frame>,
    pub last_attack: Signal<Out, Stones>,

    lanes: LutRam<Progress, LANE_BITS>,
    frames: BlockRam<Frame, FRAME_ADDRESS_BITS>,
    /// The first and second stone of each attacking turn.
    attacks: [LutRam<Cell, ATTACK_ADDRESS_BITS>; 2],
    turn: Signal<Local, Turns>,
    last_turn: Signal<Local, Turns>,
    level: Signal<Local, Depth>,
    above: Signal<Local, Depth>,
    base: Signal<Local, Bits<FRAME_ADDRESS_BITS>>,
    attack_base: Signal<Local, Bits<ATTACK_ADDRESS_BITS>>,
    held: DFF<Frame>,
    constants: Constants,
}

impl Stack {
    pub fn new(lanes: usize) -> Self {
        with_defaults!(Self {
            lanes: LutRam::with_depth(lanes),
            frames: BlockRam::with_depth(lanes << DEPTH_BITS),
            attacks: std::array::from_fn(|_| LutRam::with_depth(lanes << TURN_BITS));
            clock, now, saved, below, parent, last_attack, turn, last_turn, level, above, base, attack_base, held,
            constants
        })
    }
}

impl Logic for Stack {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, lanes, frames, held);
        self.lanes.write.next = self.now.status.val().ask;
        self.lanes.write_address.next = self.now.lane.val();
        self.lanes.write_data.next = self.now.progress.val();
        self.lanes.read_address.next = self.now.lane.val();
        self.saved.next = self.lanes.read_data.val();

        self.base.next =
            bit_cast::<FRAME_ADDRESS_BITS, LANE_BITS>(self.now.lane.val()) << DEPTH_BITS.val();
        self.level.next = self.now.progress.val().level;
        // A frame is kept under the level above its own, so that a read needs no sum.
        self.above.next = self.level.val() + 1;
        self.frames.write.next = self.now.status.val().state == State::Lay;
        self.frames.write_address.next =
            self.base.val() | bit_cast::<FRAME_ADDRESS_BITS, DEPTH_BITS>(self.above.val());
        self.frames.write_data.next = self.now.frame.val();

        self.attack_base.next =
            bit_cast::<ATTACK_ADDRESS_BITS, LANE_BITS>(self.now.lane.val()) << TURN_BITS.val();
        self.turn.next = self.level.val().get_bits::<TURN_BITS>(PHASE_BITS);
        self.last_turn.next = self.turn.val() - 1;
        for stone in 0..self.attacks.len() {
            self.attacks[stone].clock.next = self.clock.val();
            self.attacks[stone].write.next = self.frames.write.val()
                && self.level.val().get_bits::<PHASE_BITS>(0) == stone.val();
            self.attacks[stone].write_address.next = self.attack_base.val()
                | bit_cast::<ATTACK_ADDRESS_BITS, TURN_BITS>(self.turn.val());
            self.attacks[stone].write_data.next = self.now.point.val();
            self.attacks[stone].read_address.next = self.attack_base.val()
                | bit_cast::<ATTACK_ADDRESS_BITS, TURN_BITS>(self.last_turn.val());
        }
        self.last_attack.next =
            (bit_cast::<STONES_BITS, CELL_BITS>(self.attacks[0].read_data.val())
                << CELL_BITS.val())
                | bit_cast::<STONES_BITS, CELL_BITS>(self.attacks[1].read_data.val());

        if self.now.status.val().state == State::Load {
            self.level.next = self.lanes.read_data.val().level;
        }
        self.frames.read_address.next =
            self.base.val() | bit_cast::<FRAME_ADDRESS_BITS, DEPTH_BITS>(self.level.val());
        self.below.next = self.frames.read_data.val();
        self.held.d.next = self.frames.read_data.val();
        self.parent.next = self.held.q.val();
    }
}
