use rust_hdl::prelude::*;
use sixfold_rules::wire::layout::{SEARCH_LENGTH, SET_BUDGET_LENGTH, kind};

use super::crc::Checksum;
use super::{Length, Reply, Sequence, Symbol};
use crate::link::constant;

#[derive(LogicState, Clone, Copy, Debug, PartialEq)]
enum Asked {
    Unknown,
    Identify,
    SetBudget,
    Search,
}

/// What has become of the last Search.
#[derive(LogicState, Clone, Copy, Debug, PartialEq)]
enum Kept {
    Nothing,
    Running,
    Ended,
}

/// Decides what each whole frame calls for, and knows a repeated Search from a new one.
///
/// The frame's fields must be steady for two clocks before `whole`. On the clock after it comes at
/// most one of the pulses `search`, `cancel` and `set_budget`, and `reply_wanted` rises. That holds
/// until the clock after `reply_taken`. One Result and one other reply can wait; the other goes
/// first, and gives way to a newer one.
#[derive(LogicBlock)]
pub struct Session {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,

    pub whole: Signal<In, Bit>,
    pub sequence_number: Signal<In, Sequence>,
    pub kind: Signal<In, Symbol>,
    pub length: Signal<In, Length>,
    pub checksum: Signal<In, Checksum>,
    pub possible: Signal<In, Bit>,

    pub search: Signal<Out, Bit>,
    /// A new Search was refused, and so leaves the engine idle.
    pub cancel: Signal<Out, Bit>,
    pub set_budget: Signal<Out, Bit>,
    pub search_ended: Signal<In, Bit>,
    /// A plain game has taken the engine, and with it the kept Result.
    pub forget: Signal<In, Bit>,

    pub reply_wanted: Signal<Out, Bit>,
    pub reply: Signal<Out, Reply>,
    pub reply_sequence: Signal<Out, Sequence>,
    pub reply_taken: Signal<In, Bit>,

    asked: DFF<Asked>,
    length_fits: DFF<Bit>,
    repeats: DFF<Bit>,
    kept: DFF<Kept>,
    kept_sequence: DFF<Sequence>,
    kept_checksum: DFF<Checksum>,
    result_waits: DFF<Bit>,
    answer_waits: DFF<Bit>,
    answer: DFF<Reply>,
    answer_sequence: DFF<Sequence>,
    searching: DFF<Bit>,
    cancelling: DFF<Bit>,
    budgeting: DFF<Bit>,
    identify_kind: Constant<Symbol>,
    set_budget_kind: Constant<Symbol>,
    search_kind: Constant<Symbol>,
    set_budget_length: Constant<Length>,
    search_length: Constant<Length>,
}

impl Default for Session {
    fn default() -> Self {
        with_defaults!(Session {
            identify_kind: constant(kind::IDENTIFY),
            set_budget_kind: constant(kind::SET_BUDGET),
            search_kind: constant(kind::SEARCH),
            set_budget_length: constant(SET_BUDGET_LENGTH),
            search_length: constant(SEARCH_LENGTH);
            clock, reset, whole, sequence_number, kind, length, checksum, possible,
            search, cancel, set_budget, search_ended, forget,
            reply_wanted, reply, reply_sequence, reply_taken,
            asked, length_fits, repeats, kept, kept_sequence, kept_checksum,
            result_waits, answer_waits, answer, answer_sequence, searching, cancelling, budgeting
        })
    }
}

impl Logic for Session {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, asked, length_fits, repeats, kept, kept_sequence, kept_checksum);
        dff_setup!(self, clock, result_waits, answer_waits, answer, answer_sequence);
        dff_setup!(self, clock, searching, cancelling, budgeting);
        self.search.next = self.searching.q.val();
        self.cancel.next = self.cancelling.q.val();
        self.set_budget.next = self.budgeting.q.val();

        // The wide comparisons are made ahead of `whole`.
        self.asked.d.next = Asked::Unknown;
        self.length_fits.d.next = self.length.val() == 0;
        if self.kind.val() == self.identify_kind.val() {
            self.asked.d.next = Asked::Identify;
        } else if self.kind.val() == self.set_budget_kind.val() {
            self.asked.d.next = Asked::SetBudget;
            self.length_fits.d.next = self.length.val() == self.set_budget_length.val();
        } else if self.kind.val() == self.search_kind.val() {
            self.asked.d.next = Asked::Search;
            self.length_fits.d.next = self.length.val() == self.search_length.val();
        }
        self.repeats.d.next = self.sequence_number.val() == self.kept_sequence.q.val()
            && self.checksum.val() == self.kept_checksum.q.val();

        self.reply_wanted.next = self.answer_waits.q.val() || self.result_waits.q.val();
        self.reply.next = Reply::Outcome;
        self.reply_sequence.next = self.kept_sequence.q.val();
        if self.answer_waits.q.val() {
            self.reply.next = self.answer.q.val();
            self.reply_sequence.next = self.answer_sequence.q.val();
        }
        if self.reply_taken.val() {
            self.answer_waits.d.next = false;
            self.result_waits.d.next = self.result_waits.q.val() && self.answer_waits.q.val();
        }

        if self.search_ended.val() && self.kept.q.val() == Kept::Running && !self.searching.q.val()
        {
            self.kept.d.next = Kept::Ended;
            self.result_waits.d.next = true;
        }

        self.searching.d.next = false;
        self.cancelling.d.next = false;
        self.budgeting.d.next = false;
        if self.whole.val() {
            self.answer_waits.d.next = true;
            self.answer.d.next = Reply::Ack;
            self.answer_sequence.d.next = self.sequence_number.val();
            if self.asked.q.val() == Asked::Unknown {
                self.answer.d.next = Reply::UnknownType;
            } else if !self.length_fits.q.val() {
                self.answer.d.next = Reply::WrongLength;
            } else if self.asked.q.val() == Asked::Identify {
                self.answer.d.next = Reply::Identity;
            } else if self.asked.q.val() == Asked::SetBudget {
                self.budgeting.d.next = true;
            } else if !self.repeats.q.val() || self.kept.q.val() == Kept::Nothing {
                self.result_waits.d.next = false;
                self.searching.d.next = self.possible.val();
                self.cancelling.d.next = !self.possible.val();
                self.kept.d.next = Kept::Running;
                if !self.possible.val() {
                    self.kept.d.next = Kept::Nothing;
                    self.answer.d.next = Reply::ImpossiblePosition;
                }
            } else if self.kept.q.val() == Kept::Ended {
                self.answer_waits.d.next = false;
                self.result_waits.d.next = true;
            }
        }
        if self.searching.q.val() {
            self.kept_sequence.d.next = self.sequence_number.val();
            self.kept_checksum.d.next = self.checksum.val();
        }

        if self.forget.val() || self.reset.val() {
            self.kept.d.next = Kept::Nothing;
            self.result_waits.d.next = false;
        }
        if self.reset.val() {
            self.answer_waits.d.next = false;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::bench::{Bench, on_bench, pulse};

    /// Shows the session a frame, and tells whether that starts a search.
    fn ask(session: &mut Bench<Session>, sequence: u16, kind: u8, length: usize) -> bool {
        session.sequence_number.next = sequence.to_bits();
        (session.kind.next, session.length.next) = (kind.to_bits(), length.to_bits());
        session.run(2);
        pulse!(session.whole);
        session.count(1, |session| session.search.val()) == 1
    }

    fn replies(session: &mut Bench<Session>) -> Vec<(Reply, u16)> {
        let mut replies = Vec::new();
        while session.reply_wanted.val() && replies.len() < 5 {
            replies.push((session.reply.val(), session.reply_sequence.val().to_u16()));
            pulse!(session.reply_taken);
        }
        replies
    }

    #[test]
    fn a_repeat_never_restarts_a_search() {
        let mut session = on_bench!(Session::default());
        session.possible.next = true;
        assert!(ask(&mut session, 7, kind::SEARCH, SEARCH_LENGTH));
        assert_eq!(replies(&mut session), [(Reply::Ack, 7)]);
        assert!(!ask(&mut session, 7, kind::SEARCH, SEARCH_LENGTH));
        pulse!(session.search_ended);
        assert_eq!(replies(&mut session), [(Reply::Ack, 7), (Reply::Outcome, 7)]);
        ask(&mut session, 8, kind::IDENTIFY, 0);
        assert_eq!(replies(&mut session), [(Reply::Identity, 8)]);
        assert!(!ask(&mut session, 7, kind::SEARCH, SEARCH_LENGTH));
        assert_eq!(replies(&mut session), [(Reply::Outcome, 7)]);

        session.checksum.next = 1.into();
        assert!(ask(&mut session, 7, kind::SEARCH, SEARCH_LENGTH));
        pulse!(session.forget);
        assert!(ask(&mut session, 7, kind::SEARCH, SEARCH_LENGTH));
    }

    #[test]
    fn each_refusal_has_its_reason() {
        let mut session = on_bench!(Session::default());
        for (kind, length, reason) in [
            (kind::ACK, 0, Reply::UnknownType),
            (kind::IDENTIFY, 1, Reply::WrongLength),
            (kind::SET_BUDGET, 0, Reply::WrongLength),
            (kind::SEARCH, SEARCH_LENGTH + 1, Reply::WrongLength),
            (kind::SEARCH, SEARCH_LENGTH, Reply::ImpossiblePosition),
        ] {
            assert!(!ask(&mut session, 3, kind, length));
            assert_eq!(replies(&mut session), [(reason, 3)]);
        }
    }
}
