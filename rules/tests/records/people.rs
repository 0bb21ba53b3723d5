//! The records that people really have: from sites, links, logs and other people's programs.

use sixfold_rules::record::{FileError, Record, RecordFile};
use sixfold_rules::{Colour, Outcome, connect6, hex};

use crate::{GAME, openings, read, read_all, read_connect6};

fn read_hex(text: &str) -> Record<hex::Position> {
    read(text)
}

fn move_lists(text: &str) -> Vec<String> {
    let moves = |game| sixfold_rules::with_record!(game, record => record.to_moves());
    read_all(text).into_iter().map(|game| moves(game.unwrap())).collect()
}

#[test]
fn little_golem_escapes_nothing_in_a_name() {
    for name in ["A :]", "]]", "[A][B]", "a]b", ":] ;)", "x] (y)", "[:]) z", r"o/\", r"¯\_(ツ)_/¯"]
    {
        let record = read_hex(&format!("(;FF[4]PB[{name}]PW[{name}]SZ[3]RE[B];W[bb];B[resign])"));
        assert_eq!(record.names, [name, name]);
        assert_eq!(
            (record.to_moves(), record.verdict()),
            ("b2".into(), "dark won by resignation".into())
        );
        assert_eq!(read_hex(&record.to_sgf()), record);
    }
    assert_eq!(read_connect6("(;FF[4]PB[a]PW[B :]];B[j10])").names, ["a", "B :]"]);
}

#[test]
fn a_name_that_looks_like_sgf_stays_a_name() {
    let mut record = read_connect6(GAME);
    record.names = ["x]PW[y".into(), "z];B[a1])".into()];
    assert_eq!(read_connect6(record.to_sgf()), record);
}

/// The winner's name, by sixfold's reading.
fn winner(record: &Record<hex::Position>) -> &str {
    let Some(Outcome::Win(colour)) = record.result else { panic!("nobody won {record:?}") };
    record.name(colour)
}

#[test]
fn the_same_person_wins_before_and_after_converting_any_swap() {
    for (game, person) in [
        ("GM[11]RE[B+];B[a1];W[swap-pieces];W[b2];B[resign]", "A"),
        ("GM[11]RE[B+];B[a1];W[swap-sides];W[b2];B[resign]", "A"),
        ("GM[11]RE[B+];B[a1];W[swap];W[b2]", "A"),
        ("GM[11]RE[W+T];B[a1];W[swap-sides];W[b2]", "B"),
        ("GM[11];B[a1];W[swap-sides];W[b2];B[a2];W[c2];B[a3]", "B"),
        ("GM[11]RE[W+];B[a1];W[swap-pieces];B[b2];W[c2];B[resign]", "B"),
        ("GM[11]RE[W+];B[a1];W[swap-pieces];W[resign]", "B"),
        ("GM[11]RE[B+];B[a1];W[swap-pieces];W[resign]", "A"),
        ("GM[11]RE[B+];B[a1];W[swap-sides];AB[c3]PL[W]", "A"),
        ("RE[B];W[aa];B[swap];W[bb];B[resign]", "A"),
    ] {
        let record = read_hex(&format!("(;SZ[3]PB[A]PW[B]{game})"));
        let converted = record.to_sgf();
        assert_eq!([winner(&record), winner(&read_hex(&converted))], [person; 2], "{game}");
        // Other programs go by the header alone.
        let letter = if converted.contains(&format!("PB[{person}]")) { 'B' } else { 'W' };
        assert!(converted.contains(&format!("RE[{letter}+")), "{game} became {converted}");
    }
}

#[test]
fn a_swap_of_sides_that_the_first_release_stored_keeps_its_winner() {
    let record = read_hex(include_str!("fixtures/swap-sides-1.sgf"));
    assert_eq!((winner(&record), record.verdict().as_str()), ("Ann", "light won by forfeit"));
    assert_eq!(record.to_sgf() + "\n", include_str!("fixtures/swap-sides-2.sgf"));
    assert_eq!(read_hex(include_str!("fixtures/swap-sides-2.sgf")), record);
}

#[test]
fn a_list_may_have_a_turn_on_each_line() {
    let numbered =
        |gap| (1..).zip(GAME.split(' ')).map(|(n, turn)| format!("{n}.{gap}{turn}\n")).collect();
    for text in [
        GAME.replace(' ', "\n"),
        GAME.replace(' ', "\r\n\r\n"),
        "f6\na1 b1\nf7 f8\na2 b2\nf9 f10\na3 b3\nf11".into(),
        "F6\nA1\nB1\nF7\nF8\nA2\nB2\nF9\nF10\nA3\nB3\nF11\n".into(),
        "1. f6 a1b1\n2. f7f8 a2b2\n3. f9f10 a3b3\n4. f11".into(),
        "1. f6 2. a1b1 3. f7f8 4. a2b2 5. f9f10 6. a3b3 7. f11".into(),
        numbered(" "),
        numbered(""),
    ] {
        let record = read_connect6(&text);
        assert_eq!((record.to_moves().as_str(), record.caveat), (GAME, None), "{text}");
    }
    let two = "j10\ni9k9\nk10l10\nj10\ni9 k9\n\nc3\nj10 a1b1";
    assert_eq!(move_lists(two), ["j10 i9k9 k10l10", "j10 i9k9", "c3", "j10 a1b1"]);
}

#[test]
fn a_mistyped_turn_on_a_line_of_its_own_refuses_its_whole_game() {
    for text in
        ["j10\ni9k9\nk10 l1o\nm10n10", "j10\ni9k9\nk1O\nl10", "1. j10\n2. i9k9\n3. 10l10\n4. a1b1"]
    {
        let games = read_all(text);
        assert!(matches!(&games[..], [Err(why)] if why.contains("game 1, turn 3")), "{games:?}");
    }
}

#[test]
fn lone_stones_are_one_game_with_a_caveat_but_as_openings_a_game_each() {
    let text = "j10\nk10\nk11\n";
    assert!(read_connect6(text).caveat.unwrap().contains("3 lines are read as one game"));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    assert_eq!(openings(file.path(), &connect6::Position::default()).unwrap().len(), 3);
    for (text, count) in [("1. j10\n2. k10\n3. k11\n", 3), ("1. j10\n2. i9k9\n3. h8l8\n", 1)] {
        std::fs::write(&file, text).unwrap();
        assert_eq!(openings(file.path(), &connect6::Position::default()).unwrap().len(), count);
    }
}

#[test]
fn a_hex_list_is_read_as_hex_or_has_a_caveat() {
    for (text, moves, size) in [
        ("b1 a1 b2 c1 a3", "b1 a1 b2 c1 a3", 3),
        ("b1\na1\nb2\nc1\na3", "b1 a1 b2 c1 a3", 3),
        ("a2 swap c3", "a2 swap-pieces c3", 14),
        ("a2c3d2", "a2 c3 d2", 14),
        ("Black: j10\nWhite: c3\nBlack: d2", "j10 c3 d2", 14),
        ("Black: a2\nWhite: swap\nBlack: d2", "a2 swap-pieces d2", 14),
        ("a2c3p17", "a2 c3 p17", 17),
    ] {
        let record = read_hex(text);
        assert_eq!((record.to_moves().as_str(), record.game.size().get()), (moves, size));
        assert!(record.caveat.unwrap().contains(&format!("Hex on {size}×{size}")));
    }
    for text in ["f6 g5 e7 d8", "a2 c3", "Black: a2\nWhite: c3"] {
        assert!(read_connect6(text).caveat.unwrap().contains("if it is Hex, give --game hex"));
    }
    assert_eq!(read_connect6("j10i9k9").to_moves(), "j10 i9k9");
}

#[test]
fn a_link_holds_a_hex_game() {
    for (link, moves, verdict) in [
        ("#5c1,a2:sc3d2", "a2 swap-pieces c3 d2", "unfinished"),
        (
            "https://hex.example/board/#5r9nc1,a2:Sc3,d2:rw",
            "a2 swap-sides c3 d2",
            "dark won by resignation",
        ),
        ("# a comment\n#5x5,a2c3:fb\n", "a2 c3", "light won by forfeit"),
    ] {
        let record = read_hex(link);
        assert_eq!((record.to_moves(), record.verdict()), (moves.into(), verdict.into()));
        assert_eq!(record.game.size().get(), 5);
    }
    for (link, why) in
        [("#5x6,a1", "as many rows"), ("#21c1,a1", "from 2 to 19"), ("#5,a1:x", "at \":x\"")]
    {
        assert!(read_all(link).remove(0).unwrap_err().contains(why), "{link}");
    }
}

#[test]
fn c6_is_read_as_its_many_writers_spell_it() {
    for text in [
        "{[C6][甲][乙][先手胜][2024 某地][杯];B(J,10);B(J,10);W(I,9);W(K,9)}",
        "{[C6][甲][乙][先手胜][2024 某地][杯];B(J,10);B(@,0);W(I,9);W(K,9);}",
        "{{C6}[甲][乙][黑胜][2024][某地][杯];b(j,10);w(I, 09)(K9)}",
        "[C6][甲][乙][Black Win][2024 某地][杯]；B（J，10）；W（9，I）；W[K,9]",
        "{[C6][甲][乙][后手负][2024 某地][杯];甲(J,10);乙(I,9);乙(K,9)}",
    ] {
        let record = read_connect6(text);
        assert_eq!(
            (record.to_moves(), record.verdict()),
            ("j10 i9k9".into(), "dark won".into()),
            "{text}"
        );
        assert_eq!(record.names, ["甲", "乙"]);
        assert_eq!([record.date, record.event], ["2024 某地", "杯"]);
    }
}

#[test]
fn a_programs_log_is_read_among_its_chatter() {
    let won =
        "Black: FF@@\nWhite: AABA\nBlack: FGFH\nWhite: ABBB\nBlack: FIFJ\nWhite: ACBC\nBlack: FK@@";
    let log = format!(
        "Black: Anna\nBlack: JJ@@\ndepth 6\nWhite: IIKI\n\n{won}\nblack wins\nblack JJJJ\n2. white:i9 k9\n"
    );
    assert_eq!(move_lists(&log), ["j10 i9k9", GAME, "j10 i9k9"]);
    assert!(read_all("Black: JJ@@\nWhite: IZKI").remove(0).unwrap_err().contains("turn 2"));
}

#[test]
fn a_report_is_not_a_record() {
    let page = b"<!DOCTYPE html>\n<script>for (;;) {}</script>".to_vec();
    assert!(matches!(RecordFile::from_bytes("report.html", page), Err(FileError::WebPage(_))));
}

#[test]
fn a_round_is_kept() {
    let record = read_connect6("(;EV[Cup]RO[3 (final)];B[j10])");
    assert_eq!(read_connect6(record.to_sgf()).round, "3 (final)");
    assert_eq!(record.turns().next().map(|(colour, _)| colour), Some(Colour::Dark));
}
