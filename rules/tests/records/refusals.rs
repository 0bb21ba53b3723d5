use sixfold_rules::record::{FileError, MAX_DEPTH, RecordFile};
use sixfold_rules::{connect6, hex};

use crate::{GAME, openings, read_all};

#[test]
fn a_bad_game_is_named_and_the_others_are_still_read() {
    let over = format!("{GAME}s1 s2s3");
    for (bad, why) in [
        ("(;B[j10];W[a1b1];B[c1b1])", ", turn 3: b1 is already taken"),
        ("(;B[j10];W[a1t1])", ", turn 2: \"t1\" is not a point from a1 to s19"),
        ("(;B[j10];W[a1];B[b1c1])", ", turn 2: dark plays \"b1c1\", but it is light's turn"),
        ("(;B[j10k10])", ", turn 1: j10k10: this turn takes one stone"),
        ("(;FF[4];B[j10];W[a1b1]", ": the game is cut short: it has no closing `)`"),
        ("(;B[j10];W[a1", ": the value \"a1\\n(;FF[4];B[a1])\" has no closing `]`"),
        ("(;B[j10]?(;W[a1b1]))", ": expected a property at \"?(;W[a1b1]))\\n(;FF[4];B[a\""),
        ("(;GM[1];B[aa])", ": GM is \"1\"; Connect6 is 511 and Hex is 11"),
        ("(;GM[511]SZ[15])", ": SZ is \"15\", but Connect6 is played on 19×19"),
        ("(;GM[11]SZ[3];B[d1])", ", turn 1: d1 is off the board"),
        ("{[C6][a][b][][][];B(J,10);W(J,10)}", ", turn 2: j10 is already taken"),
        ("{[C6][a", ": the header field \"a\\n(;FF[4];B[a1])\" has no closing `]`"),
        ("j10 a1 b1c1", ", turn 2: a1 needs a second stone"),
        (&over, ", turn 8: \"s2s3\" comes after the end of the game"),
    ] {
        let games = read_all(format!("(;FF[4];B[a1])\n{bad}\n(;FF[4];B[a1])"));
        let errors: Vec<_> = games.into_iter().map(Result::err).collect();
        assert_eq!(errors, [None, Some(format!("f:2: game 2{why}")), None]);
    }
}

#[test]
fn a_record_of_go_is_not_taken_for_one_of_ours() {
    for go in [
        "(;FF[4]SZ[9];B[ee];W[cc];B[gc])",
        "(;SZ[19]KM[6.5];B[pd];W[dp])",
        "(;SZ[13]HA[2]AB[dd][jj];W[dj];B[])",
        "(;SZ[13]KM[0.5];W[dj];B[jj])",
        "(;AB[aa][bb]AW[cc](;B[ba])(;B[ab]))",
    ] {
        assert!(read_all(go).remove(0).unwrap_err().contains("looks like Go"), "{go}");
    }
    for ours in ["(;SZ[19]KM[0];B[jj];W[ii];W[ki])", "(;SZ[9];B[e5];W[c3])", "(;SZ[9];W[ee])"] {
        assert!(read_all(ours).remove(0).is_ok(), "{ours}");
    }
}

#[test]
fn variations_nest_up_to_the_limit() {
    let nested = |depth| read_all("(;PB[a]".repeat(depth) + &")".repeat(depth)).remove(0);
    assert!(nested(MAX_DEPTH).is_ok());
    assert!(nested(MAX_DEPTH + 1).unwrap_err().contains("limit of 1000"));
    assert_eq!(read_all("(;PB[a]".repeat(500_000)).len(), 1);
}

#[test]
fn games_may_share_a_line_with_prose() {
    assert_eq!(read_all("(;B[a1]) and then ".repeat(50_000)).iter().flatten().count(), 50_000);
}

#[test]
fn a_file_that_is_not_records_is_refused_whole() {
    let open = |bytes: &[u8]| RecordFile::from_bytes("f", bytes.to_vec());
    assert!(matches!(open(b""), Err(FileError::NoGames(_))));
    assert!(matches!(open(b"Dear all,\n(see below)\n"), Err(FileError::NoGames(_))));
    for code in ["for(;;) {}", "for (; ; ) {}", "for (; s[i]; ) i++;", "for (; i < n; i++)"] {
        let source = format!("int main(void) {{\n    {code}\n}}\n");
        assert!(matches!(open(source.as_bytes()), Err(FileError::NoGames(_))), "{code}");
    }
    assert!(matches!(open("(;".repeat(500_000).as_bytes()), Err(FileError::NoGames(_))));
    assert!(read_all("for (; S[i]; )").remove(0).unwrap_err().contains("names no game"));
    assert!(matches!(open(b"PK\x03\x04\0\0j10"), Err(FileError::NotText(_))));

    let sparse = tempfile::NamedTempFile::new().unwrap();
    sparse.as_file().set_len((256 << 20) + 1).unwrap();
    assert!(matches!(RecordFile::open(sparse.path()), Err(FileError::TooLarge(_, 256))));
}

#[test]
fn openings_must_suit_the_board() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let five = hex::Position::new(hex::Size::new(5).unwrap());
    std::fs::write(&file, "c3 b2\n(;GM[11]SZ[5];B[a1])").unwrap();
    assert_eq!(openings(file.path(), &five).unwrap().len(), 2);
    let error = openings(file.path(), &hex::Position::default()).unwrap_err().to_string();
    assert!(error.ends_with("game 2 is not a game of hex on 14×14"), "{error}");
    assert!(openings(file.path(), &connect6::Position::default()).is_err());
}
