use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use sixfold_referee::contest::{Ending, Entrant, Judge};
use sixfold_referee::engine::{Dialect, Engine, Launch, Program, serve};
use sixfold_referee::house::House;
use sixfold_rules::connect6::Position;
use sixfold_rules::{Colour, Player, Seat, WallClock};

/// A shell engine that logs what it is sent, and runs `asked` when a turn is wanted.
fn mock(folder: &Path, asked: &str) -> Launch {
    let script = format!(
        r#"echo '  move XXXX - help'
        while read -r line; do
            echo "$line" >> heard
            case $line in name*) echo name mock;; move*|next|'new black') {asked};; quit) exit;; esac
        done"#
    );
    let arguments = vec!["-c".into(), script.into()];
    let program = Program { path: "sh".into(), arguments, folder: Some(folder.to_owned()) };
    Launch { program, setup: vec!["depth 2".to_owned()], startup: None }
}

fn seat(launch: Launch, limit: Option<Duration>) -> Seat<Position> {
    let player = Box::new(Engine::launch(launch, Dialect::Cloudict).unwrap());
    Seat { name: "mock".to_owned(), player, clock: Arc::new(WallClock::default()), limit }
}

/// Why the engine loses as light.
fn forfeit(engine: &mut Seat<Position>) -> String {
    let mut house = Entrant::software("house", House::default).seat().unwrap();
    let opening = "j10".parse().unwrap();
    match Judge::default().play([&mut house, engine], &opening, 0, &mut |_| {}).ending {
        Ending::Forfeit { winner: Colour::Dark, reason } => reason,
        other => panic!("{other}"),
    }
}

/// The engine's turns in these positions of one game, and all that it was sent.
fn dialogue(dialect: Dialect, asked: &str, positions: &[&str]) -> (Vec<String>, String) {
    let folder = tempfile::tempdir().unwrap();
    let mut engine = Engine::launch(mock(folder.path(), asked), dialect).unwrap();
    engine.start(&Position::default(), Colour::Dark, 0).unwrap();
    let choose =
        |moves: &&str| engine.choose(&moves.parse().unwrap(), None).unwrap().turn.to_string();
    let turns = positions.iter().map(choose).collect();
    (turns, fs::read_to_string(folder.path().join("heard")).unwrap().replace('\n', ";"))
}

#[test]
fn cloudict_is_given_the_position_once_and_then_each_turn() {
    let asked = r"printf 'Score: 1\nmove ABCD\r\n'";
    let (turns, heard) = dialogue(Dialect::Cloudict, asked, &["k10 i9j9", "k10 i9j9 a2c4 s1s2"]);
    assert_eq!(turns, ["a2c4", "a2c4"]);
    assert_eq!(heard, "depth 2;name;new xxx;black KJKJ;white IIJI;name;next;name;move SASB;");
}

#[test]
fn a_second_move_line_is_not_taken_for_the_next_turn() {
    let asked = "[ -e once ] && echo move EFGH || { touch once; echo move ABCD; sleep 0.2; echo move RRQQ; }";
    let (turns, _) = dialogue(Dialect::Cloudict, asked, &["k10 i9j9", "k10 i9j9 a2c4 s1s2"]);
    assert_eq!(turns, ["a2c4", "e6g8"]);
}

#[test]
fn an_sau_engine_opens_or_is_told_the_first_stone() {
    let (turns, heard) = dialogue(Dialect::Sau, "echo move KJ@@", &["", "a2"]);
    assert_eq!(turns[0], "k10");
    assert_eq!(heard, "depth 2;name?;name?;new black;new white;name?;move AB@@;");
}

#[test]
fn a_lone_winning_stone_is_read_whichever_letter_comes_first() {
    for asked in ["echo move FA", "echo move AF"] {
        let (turns, _) = dialogue(Dialect::Cloudict, asked, &["a1 a9c9 b1c1 e9g9 d1e1 i9k9"]);
        assert_eq!(turns, ["f1"]);
    }
}

#[test]
fn an_engine_that_misbehaves_loses_with_the_reason() {
    let short = Some(Duration::from_millis(50));
    for (asked, limit, reason) in [
        ("echo no patterns >&2; exit 3", None, "ended (exit status: 3), saying \"no patterns\""),
        ("kill -9 $$", None, "SIGKILL"),
        ("sleep 600 & exit 1", None, "ended (exit status: 1)"),
        ("sleep 600", short, "no turn within the time limit of 50ms"),
        ("yes $(printf %01000d 0)", None, "a flood of output"),
        ("yes >&2", None, "a flood of output"),
        ("yes | tr -d '\\n'", None, "a flood of output"),
        ("echo move 1010", None, "not a turn: \"1010\""),
        ("echo move AAZZ", None, "off the board"),
        ("echo move AAJJ", None, "j10 is already taken"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let found = forfeit(&mut seat(mock(folder.path(), asked), limit));
        assert!(found.contains(reason), "{asked}: {found}");
    }
}

#[test]
fn a_crashed_engine_is_started_and_set_up_again() {
    let folder = tempfile::tempdir().unwrap();
    let asked = "[ -e crashed ] || { touch crashed; exit 1; }; echo move AAJJ";
    let mut engine = seat(mock(folder.path(), asked), None);
    assert!(forfeit(&mut engine).contains("ended"));
    assert!(forfeit(&mut engine).contains("already taken"));
    let heard = fs::read_to_string(folder.path().join("heard")).unwrap();
    assert_eq!(heard.matches("depth 2").count(), 2);
}

#[test]
fn start_up_has_its_own_limit() {
    let program = Program::parse("sleep 600", Path::new("")).unwrap();
    let launch = Launch { program, setup: Vec::new(), startup: Some(Duration::from_millis(50)) };
    assert!(forfeit(&mut seat(launch, None)).starts_with("did not start: no answer to \"name\""));
}

#[test]
fn the_server_speaks_both_dialects() {
    let five = "black AAAA\nwhite AICI\nblack BACA\nwhite EIGI\nblack DAEA\nwhite IIKI\n";
    for (input, output) in [
        ("name\nnew black\n".to_owned(), "name house\nmove JJJJ\n"),
        ("name?\r\nNEW BLACK\r\nend white\r\n".to_owned(), "name house\nmove JJ@@\n"),
        (format!("depth 3\nvcf\n\nnew xxx\n{five}next\nnext\n"), "move FA"),
        ("new white\nblack JJ\nblack KK\n".to_owned(), "error it is not dark's turn\n"),
        ("black JJ\nmove JJKK\n".to_owned(), "error j10 is already taken\n"),
        ("hello\nquit\nname\n".to_owned(), "error \"hello\" is not a command\n"),
    ] {
        let mut house = Entrant::software("house", House::default).seat().unwrap();
        let mut printed = Vec::new();
        serve(&mut house, 0, input.as_bytes(), &mut printed).unwrap();
        let printed = String::from_utf8(printed).unwrap();
        assert!(printed.starts_with(output), "{input:?} gave {printed:?}");
        assert_eq!(printed.lines().count(), output.lines().count());
    }
}
