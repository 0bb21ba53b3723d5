use std::path::Path;

use regex::Regex;
use rust_hdl::prelude::*;

use super::emit;
use super::trap::Trap;

const THREE: u64 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Pair {
    low: Bits<4>,
    high: Bits<4>,
}

/// The result of emitting a block that has the given statements. The caller writes `#[hdl_gen]`
/// and `self`, so that they are the same `self` as the statements'.
macro_rules! emitted {
    ($hash:tt $hdl_gen:tt $self:ident, $($statements:tt)*) => {{
        #[derive(LogicBlock, Default)]
        struct Sample {
            a: Signal<In, Bits<8>>,
            b: Signal<In, Bits<8>>,
            flag: Signal<In, Bit>,
            pair: Signal<In, Pair>,
            s: Signal<In, Signed<8>>,
            rows: [Signal<In, Bits<8>>; 4],
            yes: Signal<Out, Bit>,
            word: Signal<Out, Bits<8>>,
            wide: Signal<Out, Bits<9>>,
        }
        impl Logic for Sample {
            $hash $hdl_gen
            fn update(&mut $self) {
                $self.yes.next = false;
                $self.word.next = 0.into();
                $self.wide.next = 0.into();
                $($statements)*
            }
        }
        emit(Sample::default())
    }};
}

macro_rules! refused {
    ($hash:tt $hdl_gen:tt $self:ident, $($name:ident: $trap:ident { $($statements:tt)* })*) => {$(
        #[test]
        fn $name() {
            let message = emitted!($hash $hdl_gen $self, $($statements)*).unwrap_err().to_string();
            assert!(message.contains(&Trap::$trap.to_string()), "{message}");
        }
    )*};
}

refused! { #[hdl_gen] self,
    select_of_a_select: SelectOfSelect { self.yes.next = self.a.val().get_bits::<4>(2).get_bit(1); }
    bit_of_a_field: SelectOfSelect { self.yes.next = self.pair.val().high.get_bit(1); }
    index_named_as_a_signal: Shadowed { for a in 0..4 { self.word.next = self.rows[a].val() & self.a.val(); } }
    select_of_a_sum: SelectOfExpression { self.yes.next = (self.a.val() + self.b.val()).get_bit(1); }
    sum_in_a_compare: TooWide { self.yes.next = self.a.val() + self.b.val() > 7; }
    inverse_in_a_compare: TooWide { self.yes.next = !self.a.val() == 7; }
    difference_in_a_shift: TooWide { self.word.next = (self.a.val() - 1) >> 1; }
    shift_in_a_widening_cast: TooWide { self.wide.next = bit_cast::<9, 8>(self.a.val() << 2); }
    sum_in_an_index: TooWide { self.yes.next = self.a.val().get_bit((self.b.val() + 1).index()); }
    inverse_flag_in_a_sum: TooWide { self.word.next = self.a.val() + !self.flag.val(); }
    inverse_flag_as_a_bit: TooWide { self.word.next = self.a.val().replace_bit(3, !self.flag.val()); }
    all_of_a_narrowing_cast: TooWide { self.yes.next = bit_cast::<4, 8>(self.a.val()).all(); }
    index_without_room: TooNarrow { self.yes.next = self.a.val().get_bit(self.a.val().index() + self.b.val().index()); }
    mask_before_a_compare: Precedence { self.yes.next = self.a.val() & 3 == 1; }
    signed_against_a_literal: SignLost { self.yes.next = self.s.val() < 0.into(); }
    signed_equal_to_a_negative: SignLost { self.yes.next = self.s.val() == (-1).into(); }
    rust_constant: UnknownName { self.yes.next = self.a.val() == THREE; }
    array_indexed_by_a_signal: ArrayIndex { self.word.next = self.rows[self.a.val().index()].val(); }
    hexadecimal_pattern: Pattern { match self.a.val().index() { 0x10 => self.yes.next = true, 3 => self.word.next = 1.into(), _ => {} } }
}

#[test]
fn an_index_may_hold_the_length_of_an_array() {
    let text = emitted!(
        #[hdl_gen]
        self,
        for back in 1..2 {
            self.word.next = self.rows[self.rows.len() - back].val();
        }
    );
    assert!(text.unwrap().contains("word = rows$3;"));
}

#[test]
fn faithful_forms_pass() {
    let text = emitted!(#[hdl_gen] self,
        self.yes.next = (self.a.val() & 3) == 1;
        self.yes.next = self.a.val() + self.b.val() == self.rows[0].val();
        self.yes.next = ((self.a.val() + 1) & 15) == 3;
        self.yes.next = !self.flag.val() & (self.a.val() > 3) && !self.b.val().any();
        self.yes.next = bit_cast::<9, 8>(self.a.val()) + bit_cast::<9, 8>(self.b.val()) > 300;
        self.yes.next = self.s.val() == 3.into() || self.s.val() < signed_cast(self.a.val());
        self.yes.next = self.a.val().get_bit(self.pair.val().low.index() * 2 + 1);
        self.word.next = !self.a.val() + self.flag.val() - 1;
        self.word.next = self.a.val().replace_bit(3, !self.b.val().any());
        self.wide.next = bit_cast::<9, 8>(self.a.val()) << 3;
        for i in 1..3 {
            self.yes.next = self.rows[2 * (i - 1) + 1].val().get_bit(2 * i - 1);
        }
    );
    assert!(text.unwrap().contains("yes = rows$3[3];"));
}

#[derive(LogicBlock, Default)]
struct Registers {
    clock: Signal<In, Clock>,
    narrow: [DFF<Bits<4>>; 3],
    wide: DFF<Bits<8>>,
}

impl Logic for Registers {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, wide);
        for i in 0..3 {
            self.narrow[i].clock.next = self.clock.val();
            self.narrow[i].d.next = self.narrow[i].q.val() + 1;
        }
    }
}

#[test]
fn identical_modules_are_folded() {
    let text = emit(Registers::default()).unwrap();
    assert_eq!(text.matches("endmodule").count(), 3);
    assert!(text.starts_with("module top(clock);"));
    assert!(text.contains("module top$narrow$0(") && text.contains("top$narrow$0 narrow$2("));
}

#[test]
fn a_keyword_and_an_open_signal_are_named() {
    #[derive(LogicBlock, Default)]
    struct Keyword {
        cell: Signal<In, Bit>,
    }
    impl Logic for Keyword {
        fn update(&mut self) {}
    }
    assert!(
        emit(Keyword::default()).unwrap_err().to_string().contains("`cell`: this is a keyword")
    );

    #[derive(LogicBlock, Default)]
    struct Open {
        lamp: Signal<Out, Bit>,
    }
    impl Logic for Open {
        fn update(&mut self) {}
    }
    assert!(emit(Open::default()).unwrap_err().to_string().contains("`lamp` is never driven"));
}

/// The lines of `hdl_gen` functions with a form that is gone before there is a syntax tree to
/// check: `..=`, which loses its last pass, and a match guard, which is dropped.
fn vanishing_forms(source: &str) -> Vec<String> {
    let form = Regex::new(r"\bfor .*\.\.=|^\s*[\w:]+\s+if\b").unwrap();
    let mut found = Vec::new();
    let mut lines = source.lines();
    while let Some(attribute) = lines.find(|line| line.trim() == "#[hdl_gen]") {
        // rustfmt closes a function at the depth of its attribute.
        let end = attribute.replace("#[hdl_gen]", "}");
        let code = lines.by_ref().take_while(|line| *line != end);
        let code = code.filter_map(|line| line.split("//").next());
        found.extend(code.filter(|line| form.is_match(line)).map(str::to_owned));
    }
    found
}

#[test]
fn vanishing_forms_are_found_in_gateware_only() {
    let source = "#[hdl_gen]\nfn update() {\n for i in 0..=7 {\n }\n State::Idle if go => {}\n \
                  } else if go {\n}\nfor i in 0..=7 {}";
    assert_eq!(vanishing_forms(source), [" for i in 0..=7 {", " State::Idle if go => {}"]);
}

#[test]
fn the_gateware_has_no_vanishing_form() {
    let mut paths = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src")];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let found = vanishing_forms(&std::fs::read_to_string(&path).unwrap());
            assert!(found.is_empty(), "rust-hdl mistranslates, in {}: {found:#?}", path.display());
        }
    }
}

#[test]
fn a_declared_constant_is_written_in_as_a_number() {
    const LAST: usize = 3;
    constants!(LAST);
    #[derive(LogicBlock, Default)]
    struct Sample {
        rows: [Signal<In, Bits<8>>; LAST + 1],
        word: Signal<Out, Bits<8>>,
        constants: Constants,
    }
    impl Logic for Sample {
        #[hdl_gen]
        fn update(&mut self) {
            self.word.next = self.rows[LAST - 1].val() + LAST.val();
        }
    }
    let verilog = emit(Sample::default()).unwrap();
    assert!(verilog.contains("word = rows$2 + 8'd3;") && !verilog.contains("LAST"), "{verilog}");
}
