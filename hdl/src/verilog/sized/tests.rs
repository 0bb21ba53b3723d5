use std::fs;
use std::process::Command;

use rust_hdl::prelude::*;

use crate::verilog::emit;

#[derive(LogicState, Clone, Copy, Debug, PartialEq)]
enum Phase {
    Early,
    Middle,
    Late,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Pair {
    low: Bits<3>,
    high: Bits<4>,
}

/// Each way in which Verilog widens or cuts an operand, with an output of its own.
#[derive(LogicBlock)]
struct Forms {
    a: Signal<In, Bits<8>>,
    b: Signal<In, Bits<8>>,
    few: Signal<In, Bits<2>>,
    flag: Signal<In, Bit>,
    pair: Signal<In, Pair>,
    phase: Signal<In, Phase>,
    s: Signal<In, Signed<8>>,
    t: Signal<In, Signed<8>>,
    flags: [Signal<Out, Bit>; 16],
    nibbles: [Signal<Out, Bits<4>>; 4],
    bytes: [Signal<Out, Bits<8>>; 6],
    words: [Signal<Out, Bits<12>>; 3],
    signed_words: [Signal<Out, Signed<12>>; 4],
    next_phase: Signal<Out, Phase>,
    next_pair: Signal<Out, Pair>,
    zero: Constant<Bits<8>>,
}

impl Logic for Forms {
    #[hdl_gen]
    fn update(&mut self) {
        self.flags[0].next = self.a.val() + self.b.val() == self.b.val();
        self.flags[1].next = ((self.a.val() - 3) & 15) == 14;
        self.flags[2].next = bit_cast::<9, 8>(self.a.val()) + bit_cast::<9, 8>(self.b.val()) > 300;
        self.flags[3].next = !self.flag.val() & (self.a.val() > 3) && !self.b.val().any();
        self.flags[4].next = self.s.val() < self.t.val();
        self.flags[5].next = self.s.val() < signed_cast(self.a.val() ^ self.b.val());
        self.flags[6].next = unsigned_cast(self.s.val()) < self.a.val();
        self.flags[7].next = self.a.val().get_bit(self.few.val().index() * 2 + 1);
        self.flags[8].next = (self.a.val() | self.b.val()).all() || self.a.val().xor();
        self.flags[9].next = self.phase.val() == Phase::Late;
        self.flags[10].next = self.a.val() >= self.zero.val();
        self.flags[11].next = self.a.val() < self.zero.val();
        self.flags[12].next = self.a.val() > self.zero.val();
        self.flags[13].next = self.few.val() <= 3;
        self.flags[14].next = self.few.val() > 3;
        self.flags[15].next = self.few.val() < 3;

        self.nibbles[0].next = bit_cast::<4, 8>(self.a.val() + self.b.val());
        self.nibbles[1].next = bit_cast::<4, 8>((self.a.val() + self.b.val()) >> self.few.val());
        self.nibbles[2].next = self.a.val().get_bits::<4>(self.few.val().index());
        self.nibbles[3].next = self.pair.val().high - 1;

        self.bytes[0].next = !self.a.val() + self.flag.val() - 1;
        self.bytes[1].next = self.a.val().replace_bit(self.few.val().index(), !self.b.val().any());
        self.bytes[2].next = self.a.val() - (self.b.val() - 7);
        self.bytes[3].next = (self.a.val() << self.few.val()) | bit_cast::<8, 2>(self.few.val());
        self.bytes[4].next = bit_cast::<8, 4>(bit_cast::<4, 8>(self.a.val()));
        self.bytes[5].next = 0.into();
        for i in 1..3 {
            if self.few.val().index() == i {
                self.bytes[5].next = self.a.val() >> 1;
            } else if self.a.val().get_bit(2 * i - 1) {
                self.bytes[5].next = self.b.val();
            }
        }

        self.words[0].next = bit_cast::<12, 8>(self.a.val()) << 3;
        self.words[1].next = bit_cast::<12, 8>(self.a.val()) - bit_cast::<12, 8>(self.b.val());
        self.words[2].next = !bit_cast::<12, 8>(self.a.val());
        self.signed_words[0].next = signed_bit_cast::<12, 8>(self.s.val());
        self.signed_words[1].next =
            signed_bit_cast::<12, 8>(self.s.val()) - signed_bit_cast::<12, 8>(self.t.val());
        self.signed_words[2].next =
            signed_bit_cast::<12, 8>(signed_cast(self.a.val() ^ self.b.val()));
        self.signed_words[3].next = signed_cast(bit_cast::<12, 8>(self.a.val()));

        self.next_pair.next = self.pair.val();
        self.next_pair.next.high = self.pair.val().high + 1;
        self.next_phase.next = Phase::Early;
        match self.phase.val() {
            Phase::Early => self.next_phase.next = Phase::Middle,
            Phase::Middle => self.next_phase.next = Phase::Late,
            Phase::Late => {}
        }
    }
}

#[test]
fn sized_verilog_passes_a_lint_and_is_proven_to_mean_what_rust_hdl_s_does() {
    let folder = tempfile::tempdir().unwrap();
    let mut block = with_defaults!(Forms {
        zero: Constant::new(0.into());
        a, b, few, flag, pair, phase, s, t, flags, nibbles, bytes, words, signed_words,
        next_phase, next_pair
    });
    block.connect_all();
    fs::write(folder.path().join("plain.v"), generate_verilog(&block)).unwrap();
    fs::write(folder.path().join("sized.v"), emit(block).unwrap()).unwrap();

    let sized = fs::read_to_string(folder.path().join("sized.v")).unwrap();
    assert!(sized.contains("a >> 16'd1"), "Verilator may wrap a sum of narrower distances");

    let proof = "read_verilog plain.v; rename top plain; read_verilog sized.v; proc; \
                 miter -equiv -flatten -make_assert plain top both; sat -verify -prove-asserts both";
    for (tool, arguments) in [("verilator", ["--lint-only", "sized.v"]), ("yosys", ["-qp", proof])]
    {
        let output = Command::new(tool).current_dir(&folder).args(arguments).output();
        let output = output.expect("the tools must be on PATH: run scripts/setup netlist");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
