use std::fs::File;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::{Desk, SIXFOLD};

/// What a command prints for this input, which comes through a pipe.
fn answers(mut command: Command, input: &str) -> Vec<String> {
    let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    engine.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = engine.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn with_no_arguments_it_is_an_engine_for_a_gui() {
    // As ConnectMore speaks, in a position that needs no search.
    let input = "name\ndepth 4\nvcf\nnew xxx\nblack AAAA\nwhite AICI\nblack BACA\nwhite EIGI\n\
        black DAEA\nwhite IIKI\nnext\n";
    let lines = answers(Command::new(SIXFOLD), input);
    assert!(
        lines[0] == "name sixfold" && lines[1].starts_with("move ") && lines[1].contains("FA"),
        "{lines:?}"
    );

    let alone = Command::new(SIXFOLD).stdin(Stdio::null()).output().unwrap();
    assert!(String::from_utf8_lossy(&alone.stderr).contains("Usage"));
}

#[test]
fn a_stand_in_answers_where_a_gui_would_wait_for_ever() {
    let desk = Desk::new();
    // The plain protocol cannot be told a game in progress.
    let (board, input) =
        ("twin,profile=small,protocol=plain", "black JJ\nwhite AABB\nblack CCDD\nnext\n");
    let first_word = |arguments: &str| {
        answers(desk.command(arguments), input)[0].split(' ').next().unwrap().to_owned()
    };
    assert_eq!(first_word(&format!("engine {board}")), "error");
    assert_eq!(first_word(&format!("engine {board} --stand-in")), "move");
    assert_eq!(answers(desk.command("engine serial:absent --stand-in"), "name\n"), ["name house"]);
}

#[test]
fn a_line_that_is_too_long_or_never_ends_is_refused() {
    let desk = Desk::new();
    desk.write("long", format!("{}new black\n", " ".repeat(4096)));
    for (game, input) in [("connect6", "long"), ("connect6", "/dev/zero"), ("hex", "/dev/zero")] {
        let mut engine = desk.command(&format!("engine random --game {game}"));
        let run = engine.stdin(File::open(desk.path(input)).unwrap()).output().unwrap();
        assert_eq!(run.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&run.stderr).contains("a line of over"));
        assert!(!String::from_utf8_lossy(&run.stdout).contains("move"));
    }
}
