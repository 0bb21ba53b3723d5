use std::sync::Arc;
use std::time::Duration;

use sixfold_referee::hex::{Breach, Entry, EntryError, EntryPlayer};
use sixfold_rules::{Colour, Fault, Game, Player};

use super::*;

const HEAD: &str = "void team(int pass[][14], int color, int temp[2])";

fn build(file: &str, source: impl AsRef<[u8]>) -> Result<Entry, EntryError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(file), source).unwrap();
    Entry::build(&folder.path().join(file))
}

fn breaches(file: &str, source: &str) -> Vec<Breach> {
    match build(file, source) {
        Err(EntryError::BreaksRules(_, breaches)) => breaches,
        other => panic!("{other:?}"),
    }
}

fn started(entry: Entry) -> EntryPlayer {
    let mut player = EntryPlayer::new(Arc::new(entry), 64);
    player.start(&game(14, ""), Colour::Dark, 1).unwrap();
    player
}

fn player(body: &str) -> EntryPlayer {
    started(build("team.c", format!("{HEAD} {{ {body} }}\n")).unwrap())
}

fn answer(player: &mut EntryPlayer, moves: &str) -> Result<String, Fault> {
    player.choose(&game(14, moves), None).map(|answer| answer.turn.to_string())
}

#[test]
fn blue_starts_and_sees_its_way_as_left_to_right() {
    // It goes on to the right of its own last stone, which for dark is down the column.
    let mut player = player(
        "int i; for (i = 0; i < 196; i++) if (pass[i / 14][i % 14] == color)
             { temp[0] = i / 14; temp[1] = i % 14 + (color == blue ? 1 : 3); }",
    );
    assert_eq!(answer(&mut player, "c1 h8 c2 h9").unwrap(), "c3");
    assert_eq!(answer(&mut player, "c1 h9 c2").unwrap(), "h12");
}

#[test]
fn statics_last_for_one_game() {
    let mut player = player("static int turns; temp[0] = 0; temp[1] = turns++;");
    assert_eq!(
        [answer(&mut player, ""), answer(&mut player, "")],
        [Ok("a1".into()), Ok("a2".into())]
    );
    player.start(&game(14, ""), Colour::Dark, 1).unwrap();
    assert_eq!(answer(&mut player, "").unwrap(), "a1");
}

#[test]
fn printing_reading_and_scribbling_change_nothing() {
    let mut player = player(
        r#"printf("3 3\n"); getchar(); temp[0] = pass[0][1]; temp[1] = 5;
           pass[0][1] = pass[-1][0] = pass[14][13] = green;"#,
    );
    for _ in 0..2 {
        assert_eq!(answer(&mut player, "").unwrap(), "a6");
    }
}

#[test]
fn each_failure_is_the_entrys_own_fault() {
    for (body, fault) in [
        ("*(int *)0 = 1;", "SIGSEGV"),
        ("exit(3);", "exit status: 3"),
        ("for (;;) puts(\"thinking about it, at some length, and then once again\");", "flood"),
        ("if (!malloc(100 << 20)) abort(); temp[0] = temp[1] = 1;", "SIGABRT"),
        ("", "row -1, column -1 is off the board"),
        ("temp[0] = 0; temp[1] = 14;", "row 0, column 14 is off the board"),
        ("temp[0] = 2; temp[1] = 0;", "row 2, column 0 is already taken"),
    ] {
        let found = answer(&mut player(body), "c1").unwrap_err().to_string();
        assert!(found.contains(fault), "{body}: {found}");
    }
    let late = player("for (;;);").choose(&game(14, ""), Some(Duration::from_millis(50)));
    assert_eq!(late, Err(Fault::Late));
}

#[test]
fn the_letters_of_a_code_page_stay_distinct() {
    let source = b"void team(int pass[][14], int color, int temp[2]) {\n\
        temp[0] = 7; temp[1] = '\xb0' == '\xdb' ? 0 : 2; }";
    assert_eq!(answer(&mut started(build("team.c", source).unwrap()), "").unwrap(), "h3");
}

#[test]
fn the_habits_of_2008_are_accepted_however_the_file_was_saved() {
    let source = "#include <conio.h>\r\n// #define empty 0, int main() é\r\nint y1, random;\r\n\
        team_middle(size) int size; { return size / 2; }\r\n\
        team(pass, color, temp) int pass[][14], color, temp[2];\r\n\
        { clrscr(); temp[0] = team_middle(14); temp[1] = team_later(); }\r\n\
        int team_later() { return abs(-green); }\r\n\x1a";
    let marked = format!("\u{feff}{source}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = source.chars().map(|letter| letter as u8).collect();
    for bytes in [marked.into_bytes(), utf16, latin1] {
        assert_eq!(answer(&mut started(build("team.C", bytes).unwrap()), "").unwrap(), "h3");
    }
}

#[test]
fn every_breach_of_the_rules_is_named() {
    let source = format!(
        "#include <math.h>\n#define white 7\n  # define empty(x) x\n#define blue_ish\n\
         static int helper(void) {{ return 0; }}\nint main() {{}}\nstatic {HEAD} {{}}\n"
    );
    let expected = [
        Breach::Macro { name: "white".into(), line: 2 },
        Breach::Macro { name: "empty".into(), line: 3 },
        Breach::Prefix { function: "helper".into(), team: "team".into() },
        Breach::Main,
        Breach::NoFunction("team".into()),
    ];
    assert_eq!(breaches("team.c", &source), expected);
    assert_eq!(breaches("my team.c", ""), [Breach::FileName("my team".into())]);
    assert!(
        breaches("Team.c", &format!("{HEAD} {{}}")).contains(&Breach::NoFunction("Team".into()))
    );
}

#[test]
fn what_does_not_compile_or_link_is_quoted() {
    for (body, quoted) in [("\n oops;", "team.c:2"), ("team_missing();", "team_missing")] {
        let error = build("team.c", format!("{HEAD} {{ {body} }}")).unwrap_err();
        assert!(error.to_string().contains(quoted), "{error}");
    }
}

#[test]
fn the_demo_pathfinder_crosses_the_board_in_the_fewest_stones_as_either_colour() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/hex-entries/pathfinder.c");
    let mut player = started(Entry::build(file.as_ref()).unwrap());
    for (opening, colour) in [("", Colour::Dark), ("pass", Colour::Light)] {
        let mut game = game(14, opening);
        for _ in 0..14 {
            game.play(player.choose(&game, None).unwrap().turn).unwrap();
            game.play(sixfold_rules::hex::Turn::Pass).ok();
        }
        assert_eq!(game.board().winner(), Some(colour));
    }
}

#[test]
fn a_wrong_prototype_is_a_breach() {
    for head in [
        "void team(void)",
        "void team(int pass[][14], int color)",
        "void team(int pass[][13], int color, int temp[2])",
        "void team(char pass[][14], int color, int temp[2])",
        "void team(int pass[][14], int temp[2], int color)",
        "double team(int pass[][14], int color, int temp[2])",
        "team(pass, color) int pass[][14];",
    ] {
        let found = breaches("team.c", &format!("{head} {{}}"));
        assert_eq!(found, [Breach::Prototype("team".into())], "{head}");
    }
}
