//! Words what the stepper leaves for a lane: its finding so far, and the request for its next scan.

use rust_hdl::prelude::*;

use super::state::Status;
use crate::connect6::cell::{CELL_BITS, Depth};
use crate::connect6::scanner::Stones;
use crate::connect6::unit::gate::{Frame, Points};
use crate::connect6::unit::stack::Progress;
use crate::connect6::unit::task::{Finding, Odds, Purpose, Request, Surprisal, Task};

/// Makes the request and the finding from the stepper's registers.
///
/// The outputs follow the inputs at once.
#[derive(LogicBlock, Default)]
pub(super) struct Reporter {
    pub job: Signal<In, Task>,
    pub status: Signal<In, Status>,
    pub progress: Signal<In, Progress>,
    /// The page that the next is to follow, if it is `paged`.
    pub frame: Signal<In, Frame>,
    /// The attacker's last turn.
    pub last_attack: Signal<In, Stones>,
    pub surprisal: Signal<In, Surprisal>,
    pub odds: Signal<In, Odds>,
    pub request: Signal<Out, Request>,
    pub finding: Signal<Out, Finding>,

    level: Signal<Local, Depth>,
    points: Signal<Local, Points>,
    attacking: Signal<Local, Bit>,
}

impl Logic for Reporter {
    #[hdl_gen]
    fn update(&mut self) {
        self.level.next = self.progress.val().level;
        self.points.next = self.frame.val().points;
        self.attacking.next = self.progress.val().purpose == Purpose::Attack;

        self.request.next.purpose = self.progress.val().purpose;
        // The stones that make six are the ones that the other side would have to block.
        self.request.next.them = self.job.val().them
            != (self.level.val().get_bit(1) || self.progress.val().purpose == Purpose::Finish);
        self.request.next.second = self.level.val().get_bit(0);
        self.request.next.channel = self.progress.val().count;
        self.request.next.filling =
            self.attacking.val() && self.progress.val().thorough && self.level.val().get_bit(0);
        self.request.next.focused =
            self.attacking.val() && self.level.val() != 0 && !self.level.val().get_bit(0);
        self.request.next.focus = self.last_attack.val();
        self.request.next.paged = self.progress.val().paged;
        self.request.next.last_key = self.frame.val().last_key;
        self.request.next.last_point = self.points.val().get_bits::<CELL_BITS>(30);

        self.finding.next.done = !self.status.val().ask;
        self.finding.next.scans = self.progress.val().scans;
        self.finding.next.found = self.status.val().won;
        self.finding.next.forced = self.progress.val().threatened;
        self.finding.next.first = self.progress.val().first;
        self.finding.next.second = self.status.val().second_stone;
        self.finding.next.surprisal = self.surprisal.val();
        self.finding.next.turns = self.progress.val().turns;
        self.finding.next.odds = self.odds.val();
        self.finding.next.has_page = self.status.val().pass;
    }
}
