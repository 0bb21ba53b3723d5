use rust_hdl::prelude::*;
use sixfold_rules::wire::layout::{IDENTITY_LENGTH, REFUSAL_LENGTH, RESULT_LENGTH, kind};
use sixfold_rules::wire::{self, Identity, Refusal};

use super::{Place, Reply, Symbol};
use crate::link::constant;

/// The type, length and payload of each reply. All follow the inputs by one clock.
#[derive(LogicBlock)]
pub struct ReplyTable {
    pub clock: Signal<In, Clock>,
    pub reply: Signal<In, Reply>,
    pub place: Signal<In, Place>,
    /// The Result's symbol at `place`.
    pub result_symbol: Signal<In, Symbol>,

    pub kind: Signal<Out, Symbol>,
    pub length: Signal<Out, Place>,
    pub symbol: Signal<Out, Symbol>,

    its_kind: DFF<Symbol>,
    its_length: DFF<Place>,
    its_symbol: DFF<Symbol>,
    identity: [Constant<Symbol>; IDENTITY_LENGTH],
    identity_kind: Constant<Symbol>,
    ack_kind: Constant<Symbol>,
    result_kind: Constant<Symbol>,
    refusal_kind: Constant<Symbol>,
    identity_length: Constant<Place>,
    result_length: Constant<Place>,
    refusal_length: Constant<Place>,
    unknown_type: Constant<Symbol>,
    wrong_length: Constant<Symbol>,
    impossible_position: Constant<Symbol>,
}

impl ReplyTable {
    pub fn new(identity: Identity) -> Self {
        let identity = wire::Reply::Identity(identity).frame(0);
        with_defaults!(ReplyTable {
            identity: std::array::from_fn(|place| constant(identity.payload()[place])),
            identity_kind: constant(kind::IDENTITY),
            ack_kind: constant(kind::ACK),
            result_kind: constant(kind::RESULT),
            refusal_kind: constant(kind::REFUSAL),
            identity_length: constant(IDENTITY_LENGTH),
            result_length: constant(RESULT_LENGTH),
            refusal_length: constant(REFUSAL_LENGTH),
            unknown_type: constant(Refusal::UnknownType as u8),
            wrong_length: constant(Refusal::WrongLength as u8),
            impossible_position: constant(Refusal::ImpossiblePosition as u8);
            clock, reply, place, result_symbol, kind, length, symbol, its_kind, its_length, its_symbol
        })
    }
}

impl Logic for ReplyTable {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, its_kind, its_length, its_symbol);
        self.kind.next = self.its_kind.q.val();
        self.length.next = self.its_length.q.val();
        self.symbol.next = self.its_symbol.q.val();

        self.its_kind.d.next = self.refusal_kind.val();
        self.its_length.d.next = self.refusal_length.val();
        self.its_symbol.d.next = 0.into();
        match self.reply.val() {
            Reply::Ack => {
                self.its_kind.d.next = self.ack_kind.val();
                self.its_length.d.next = 0.into();
            }
            Reply::Identity => {
                self.its_kind.d.next = self.identity_kind.val();
                self.its_length.d.next = self.identity_length.val();
                for place_in_identity in 0..IDENTITY_LENGTH {
                    if self.place.val().index() == place_in_identity {
                        self.its_symbol.d.next = self.identity[place_in_identity].val();
                    }
                }
            }
            Reply::Outcome => {
                self.its_kind.d.next = self.result_kind.val();
                self.its_length.d.next = self.result_length.val();
                self.its_symbol.d.next = self.result_symbol.val();
            }
            Reply::UnknownType => self.its_symbol.d.next = self.unknown_type.val(),
            Reply::WrongLength => self.its_symbol.d.next = self.wrong_length.val(),
            _ => self.its_symbol.d.next = self.impossible_position.val(),
        }
    }
}
