//! Boards that need a reset between games, and what an event knows of a board.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::checks;
use crate::Desk;

/// `sixfold board` on the link `port`.
struct Board(Child);

impl Board {
    fn new(desk: &Desk, player: &str) -> Board {
        let mut command = desk.command(&format!("board {player} --link port"));
        let mut board = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(board.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        Board(board)
    }

    /// Stops it, and gives what it said on its console.
    fn console(mut self) -> String {
        kill_process(Pid::from_child(&self.0), Signal::TERM).unwrap();
        let mut said = String::new();
        self.0.stderr.take().unwrap().read_to_string(&mut said).unwrap();
        said
    }
}

impl Drop for Board {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn detail<'a>(report: &'a Value, check: &str) -> &'a str {
    let mut checks = report["checks"].as_array().unwrap().iter();
    checks.find(|it| it["name"] == check).unwrap()["detail"].as_str().unwrap()
}

#[test]
fn a_design_that_needs_a_reset_fails_only_that_check() {
    let desk = Desk::new();
    desk.one_game_starter("ada");
    let report = desk.json(1, "probe verilog:ada,clock=10");
    assert_eq!(checks(&report, "failed"), ["second-game"]);
    assert_eq!(checks(&report, "skipped"), ["identity", "equals-twin"]);
    assert!(detail(&report, "second-game").contains("needs a reset"), "{report:#}");
}

#[test]
fn a_board_that_needs_a_reset_starts_clean_and_plays_a_match() {
    let desk = Desk::new();
    desk.one_game_starter("ada");
    let board = Board::new(&desk, "verilog:ada,clock=10");
    desk.write("press", format!("kill -USR1 {}", board.0.id()));

    // With no options it is sent nothing but its game.
    desk.write("game", "new white\nmove JJ\n");
    let mut engine = desk.command("engine serial:port,time=60,log=wire");
    let said = engine.stdin(std::fs::File::open(desk.path("game")).unwrap()).output().unwrap();
    assert!(said.stdout.starts_with(b"move ") && !desk.read("wire").contains("c6"), "{said:?}");

    let series = "match serial:port,reset=sh\tpress random --time 60 --seed 1 --out s";
    assert_eq!(desk.json(0, series)["won"], json!(2));
    desk.refuses("match serial:port,reset=ask random --out t", "nobody at the terminal");
    desk.refuses("match serial:port,reset=false random --out u", "reset command false failed");
}

#[test]
fn a_search_that_the_wall_clock_cuts_short_is_told_on_the_console_and_counted() {
    let desk = Desk::new();
    let board = Board::new(&desk, "twin,profile=small,wall=0.001ms");
    for (out, options) in [("framed", ""), ("plain", ",protocol=plain")] {
        let result =
            desk.json(0, &format!("match serial:port{options} house --time 60 --out {out}"));
        assert!(result["cut_short"][0]["turns"].as_u64().unwrap() > 0, "{result:#}");
    }
    // So short a search loses, and the result must say why.
    let verdict = desk.exits(1, "verify serial:port,time=60 --seed 1").out;
    assert!(verdict.contains("turns, by the wall clock"), "{verdict}");
    let simulated = desk.json(1, "verify twin,profile=small,wall=0.001ms --seed 1");
    assert!(simulated["games"][0]["cut_short"].as_u64().unwrap() > 0, "{simulated:#}");
    let report = desk.json(1, "probe serial:port,time=60 --seed 1");
    assert!(detail(&report, "equals-twin").contains("give the board wall=none"), "{report:#}");
    assert!(board.console().contains("the wall clock cut a search short"));
}

#[test]
fn a_design_is_unranked_by_default_and_is_refused_once_it_is_edited() {
    let desk = Desk::new();
    desk.quick_starter("ada");
    let series = "match verilog:ada,clock=10 house --out s";
    desk.exits(0, series);
    assert!(desk.read("s/journal.jsonl").contains(r#""rank":"unranked""#));

    desk.edit("ada/weights.hex", "fffff", "ffffe");
    desk.refuses(series, "ada has changed");
}

#[test]
fn another_board_on_the_port_is_refused() {
    let desk = Desk::new();
    let series = "match serial:port house --time 60 --out s";
    let board = Board::new(&desk, "twin,profile=small,scans=300");
    desk.exits(0, series);
    board.console();
    let _board = Board::new(&desk, "twin,profile=medium,scans=300");
    desk.refuses(&format!("{series} --pairs 2"), "serial:port has changed");
}

#[test]
fn a_board_with_a_hash_that_is_not_ours_is_held_to_the_rules_but_not_to_the_twin() {
    let desk = Desk::new();
    desk.write("other.toml", include_str!("../fixtures/weights-1.toml"));
    let _board = Board::new(&desk, "twin,scans=5000,weights=other.toml");
    let report = desk.json(0, "probe serial:port,time=60");
    assert_eq!(checks(&report, "skipped"), ["equals-twin"]);
    assert!(checks(&report, "passed").contains(&"plays-framed"));
}
