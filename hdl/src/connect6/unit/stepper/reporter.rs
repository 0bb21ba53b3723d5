//! Words what the stepper leaves for a lane: its finding so far, and the request for its next scan.

use rust_hdl::prelude::*;

use super::registers::Now;
use crate::connect6::cell::CELL_BITS;
use crate::connect6::scanner::Stones;
use crate::connect6::unit::task::{Finding, Odds, POINTS_BITS, Points, Purpose, Request};
use crate::search::words::Surprisal;

constants!(CELL_BITS, POINTS_BITS);

/// Makes the request and the finding from the stepper's registers, at once. A paged scan follows the
/// frame's last pick.
#[derive(LogicBlock, Default)]
pub(super) struct Reporter {
    pub now: Now,
    /// The attacker's last turn.
    pub last_attack: Signal<In, Stones>,
    pub surprisal: Signal<In, Surprisal>,
    pub odds: Signal<In, Odds>,
    pub request: Signal<Out, Request>,
    pub finding: Signal<Out, Finding>,

    points: Signal<Local, Points>,
    attacking: Signal<Local, Bit>,
    constants: Constants,
}

impl Logic for Reporter {
    #[hdl_gen]
    fn update(&mut self) {
        self.points.next = self.now.frame.val().points;
        self.attacking.next = self.now.progress.val().purpose == Purpose::Attack;

        self.request.next.purpose = self.now.progress.val().purpose;
        // The stones that make six are the ones that the other side would have to block.
        self.request.next.them = self.now.job.val().them
            != (self.now.defending.val() || self.now.progress.val().purpose == Purpose::Finish);
        self.request.next.second = self.now.second.val();
        self.request.next.channel = self.now.progress.val().count;
        self.request.next.filling =
            self.attacking.val() && self.now.progress.val().thorough && self.now.second.val();
        self.request.next.focused =
            self.attacking.val() && self.now.progress.val().level != 0 && !self.now.second.val();
        self.request.next.focus = self.last_attack.val();
        self.request.next.paged = self.now.progress.val().paged;
        self.request.next.last_key = self.now.frame.val().last_key;
        self.request.next.last_point =
            self.points.val().get_bits::<CELL_BITS>(POINTS_BITS - CELL_BITS);

        self.finding.next.done = !self.now.status.val().ask;
        self.finding.next.scans = self.now.progress.val().scans;
        self.finding.next.found = self.now.status.val().won;
        self.finding.next.forced = self.now.progress.val().threatened;
        self.finding.next.first = self.now.progress.val().first;
        self.finding.next.second = self.now.status.val().second_stone;
        self.finding.next.surprisal = self.surprisal.val();
        self.finding.next.turns = self.now.progress.val().turns;
        self.finding.next.odds = self.odds.val();
        self.finding.next.has_page = self.now.status.val().pass;
        self.finding.next.rows = 0.into();
    }
}
