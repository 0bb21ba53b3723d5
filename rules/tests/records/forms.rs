use encoding_rs::{BIG5, GBK, SHIFT_JIS, WINDOWS_1252};
use sixfold_rules::record::{Ending, Notation};
use sixfold_rules::{Colour, Outcome, connect6};

use crate::{GAME, read_all, read_connect6};

const C6: &str = "{[C6][红队][蓝队][先手胜][2024.05.06 某市][杯赛];B(F,6);W(A,1)MARK[1];W(B,1);B(F,7);B(F,8);\
                  W(A,2);W(B,2)MARK[-2];B(F,9);B(F,10);W(A,3);W(B,3);B(F,11)}";

#[test]
fn every_form_gives_the_same_game() {
    let broken_c6 = C6.replace("];B(F,6)", "]\r\n;B(F,6)").replace('}', "\r\n");
    for text in [
        GAME,
        "F6, A1, B1, F7, F8, A2, B2, F9, F10, A3, B3, F11",
        "# a note\n\n\tf6 a1b1 f7f8 a2b2 f9f10 a3b3 f11s19 # another\r\n",
        "(;FF[4]EV[null];B[f6];W[a1b1];B[f7f8];W[a2b2];B[f9f10];W[a3b3];B[f11k4])",
        "(;GM[511]SZ[19];B[FF];W[AA];W[BA];B[FG];B[FH];W[AB];W[BB];B[FI];B[FJ];W[AC];W[BC];B[FK];B[SS])",
        "A title\n( ; Black [f6] C[a \\] (;B[c\\]) ] ;w[a1b1](;B[f7f8];W[a2b2](;B[f9f10];W[a3b3];B[f11])(;B[s1s2]))(;B[f6]))\nThe end",
        C6,
        &broken_c6,
    ] {
        let record = read_connect6(text);
        assert_eq!(record.to_moves(), GAME, "{text}");
        assert_eq!(record.result, Some(Outcome::Win(Colour::Dark)), "{text}");
    }
}

#[test]
fn the_c6_header_is_read_in_either_encoding() {
    for bytes in [C6.as_bytes(), &GBK.encode(C6).0] {
        let record = read_connect6(bytes);
        assert_eq!(record.names, ["红队", "蓝队"]);
        assert_eq!([record.date, record.event], ["2024.05.06 某市", "杯赛"]);
    }
}

#[test]
fn a_game_may_stop_in_mid_turn_with_its_result_in_the_header() {
    let record = read_connect6("{[C6][a][b][后手胜][][];B(C,4);W(D,5);W(E,5);B(C,5)}");
    assert_eq!(record.to_moves(), "c4 d5e5 c5");
    assert_eq!(record.verdict(), "light won");
}

#[test]
fn results_come_from_the_board_before_the_header() {
    let record = read_connect6(format!("light expert {GAME}"));
    assert_eq!((record.verdict().as_str(), record.event.as_str()), ("dark won", "expert"));
    assert_eq!(read_connect6("draw j10").result, Some(Outcome::Draw));
    assert_eq!(read_connect6("(;RE[W+T];B[j10])").ending, Some(Ending::Time));
    assert_eq!(read_connect6("(;B[j10];W[resign])").verdict(), "dark won by resignation");
}

#[test]
fn a_name_is_read_in_an_encoding_that_the_file_does_not_name() {
    for (encoding, names) in [
        (WINDOWS_1252, ["Größe", "x"]),
        (WINDOWS_1252, ["Müller", "José"]),
        (BIG5, ["吳毅成", "交通大學"]),
        (BIG5, ["陳志明", "x"]),
        (GBK, ["张伟", "北京理工大学"]),
        (SHIFT_JIS, ["山田たろう", "代表"]),
    ] {
        let text = format!("(;FF[4]PB[{}]PW[{}];B[j10])", names[0], names[1]);
        assert_eq!(read_connect6(encoding.encode(&text).0).names, names);
    }
}

#[test]
fn each_game_of_a_joined_file_may_name_its_own_encoding() {
    // The last byte of 功 in Big5, and of 表 in Shift JIS, is a backslash.
    let games = [
        ("CA[Big5]", BIG5, "成功"),
        ("CA[Shift_JIS]", SHIFT_JIS, "代表"),
        ("", WINDOWS_1252, "Müller"),
        ("CA[GB2312]", GBK, "红队"),
    ];
    let file = games.map(|(charset, encoding, name)| {
        encoding.encode(&format!("(;PB[{name}]{charset};B[j10])\n")).0.into_owned()
    });
    let names = read_all(file.concat())
        .into_iter()
        .map(|game| connect6::Position::from_any(game.unwrap()).unwrap().names[0].clone());
    assert_eq!(names.collect::<Vec<_>>(), games.map(|(_, _, name)| name));
}

#[test]
fn utf16_and_byte_order_marks_are_read() {
    let marked = format!("\u{FEFF}{C6}");
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [marked.as_bytes(), &little, &big] {
        assert_eq!(read_connect6(bytes), read_connect6(C6));
    }
}

#[test]
fn names_keep_their_brackets_escaped_or_not() {
    for (written, name) in [
        (r"a\]b\\c", r"a]b\c"),
        ("Ann [bot] (2)", "Ann [bot] (2)"),
        ("Ann [bot]", "Ann [bot]"),
        ("left [", "left ["),
        ("soft\\\nbreak\x1b", "softbreak"),
    ] {
        assert_eq!(read_connect6(format!("(;PB[{written}]PW[x];B[j10])")).names, [name, "x"]);
    }
    assert_eq!(read_connect6("{[C6][a[1]][b]c][][][];B(J,10)}").names, ["a[1]", "b]c"]);
}

#[test]
fn the_written_forms_are_those_of_the_first_release() {
    let record = read_connect6(C6);
    let written = format!("{}\n{}\n{}\n", record.to_sgf(), record.to_c6(), record.to_moves());
    assert_eq!(written, include_str!("fixtures/written.txt"));
}
