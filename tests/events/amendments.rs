//! Entries that change, leave, move, join, and take turns at a cable.

use std::fs;
use std::io::Write;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::wait_until;
use crate::{Desk, SIXFOLD};

const HEX: &str = "game = 'hex'\nsize = 4\nseed = 3\n";

/// A tournament file. Each entry is a name, and a player if it is not `random`.
fn enter(desk: &Desk, top: &str, entries: &[&str]) {
    let entries = entries.iter().map(|entry| {
        let (name, player) = entry.split_once(' ').unwrap_or((entry, "random"));
        format!("[[entry]]\nname = '{name}'\nplayer = \"{player}\"\n")
    });
    desk.write("cup.toml", format!("{top}\n{}", String::from_iter(entries)));
}

fn journal(desk: &Desk) -> Vec<Value> {
    let text = desk.read("cup/journal.jsonl");
    text.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn names(rows: &Value) -> Vec<&str> {
    let rows = rows.as_array().unwrap().iter();
    let mut names = Vec::from_iter(rows.map(|row| row["name"].as_str().unwrap()));
    names.sort();
    names
}

fn saved(desk: &Desk) -> Value {
    serde_json::from_str(&desk.read("cup/result.json")).unwrap()
}

/// A simulated board on a port of its own, until it is dropped.
struct Board(Child);

impl Board {
    fn plug_in(desk: &Desk, port: &str, options: &str) -> Board {
        let mut command =
            desk.command(&format!("board twin,profile=small,{options} --link {port}"));
        let board = Board(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        wait_until(|| desk.has(port));
        board
    }
}

impl Drop for Board {
    fn drop(&mut self) {
        kill_process(Pid::from_child(&self.0), Signal::TERM).unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn entries_leave_and_join_and_no_other_game_is_played_again() {
    let desk = Desk::new();
    let top = format!("{HEX}rules = 'rating'\npairs = 2");
    let run = |options: &str| desk.untimed(&format!("tournament cup.toml --out cup{options}"));
    enter(&desk, &top, &["a", "b", "c", "d"]);
    let whole = run("");

    let without = run(" --withdraw b");
    assert_eq!(names(&without["ratings"]["rows"]), ["a", "c", "d"]);
    assert_eq!((&without["withdrawn"], &without["games"]), (&json!(["b"]), &json!(12)));
    enter(&desk, &top, &["d", "c", "a"]);
    assert_eq!(run(""), without);
    enter(&desk, &top, &["a", "b", "c", "d"]);
    assert_eq!((run(""), journal(&desk).len()), (whole, 24));

    enter(&desk, &top, &["a", "late", "b", "c", "d"]);
    assert_eq!(run("")["games"], 40);
    let is_lates = |game: &Value| game["names"].as_array().unwrap().contains(&json!("late"));
    assert_eq!(journal(&desk)[24..].iter().filter(|game| is_lates(game)).count(), 16);
    assert_eq!((&run(" --pairs 3")["games"], journal(&desk).len()), (&json!(60), 60));

    desk.refuses("tournament cup.toml --out cup --withdraw z", "no entry is named \"z\"");
    enter(&desk, &top, &["a", "x", "y"]);
    desk.refuses("tournament cup.toml --time none --out cup", "holds a different event");
}

#[test]
fn leagues_that_have_begun_stay_as_they_were_drawn() {
    let desk = Desk::new();
    let top = format!("{HEX}rules = 'fpt'\nverification = false\nleagues = 2");
    let run = |options: &str| desk.untimed(&format!("tournament cup.toml --out cup{options}"));
    let mut entries = vec!["a", "b", "c", "d", "e", "f"];
    enter(&desk, &top, &entries);
    let before = run("");

    // The champion leaves before the final, which is all that it loses.
    let (text, champion) = (desk.read("cup/journal.jsonl"), before["gold"][0].as_str().unwrap());
    let kept = text.split_inclusive('\n').filter(|line| !line.contains(r#""stage":"final""#));
    desk.write("cup/journal.jsonl", String::from_iter(kept));
    let left = run(&format!(" --withdraw {champion}"));
    assert_eq!(
        (&left["leagues"], &left["semi_finals"]),
        (&before["leagues"], &before["semi_finals"])
    );
    assert_eq!(left["finals"][0]["settled"]["rule"], "walkover");
    assert!(left["gold"][0].is_string() && left["gold"][0] != champion);

    entries.extend(["g", "h", "i"]);
    enter(&desk, &top, &entries);
    let after = run("");
    for (league, size) in [(0, 5), (1, 4)] {
        let [was, is] = [&before, &after].map(|it| names(&it["leagues"][league]["rows"]));
        assert_eq!((&is[..3], is.len()), (&was[..], size));
    }
    let league_games = journal(&desk).into_iter().filter(|it| it["match"]["stage"] == "league");
    assert_eq!(league_games.count(), 2 * (10 + 6));
}

#[test]
fn a_changed_player_is_refused_by_name_until_it_is_called_mended() {
    let desk = Desk::new();
    let write = |player| desk.write("bot.sh", format!("exec '{SIXFOLD}' engine {player}"));
    enter(&desk, "rules = 'ai-wars'", &["a house", "b", "bot engine:sh bot.sh,startup=none"]);
    let (cup, series) =
        ("tournament cup.toml --out cup", "match random engine:sh~bot.sh,startup=none --out s");
    write("random");
    desk.untimed(cup);
    desk.untimed(series);

    write("house");
    desk.refuses(&format!("{series} --time none"), "sh has changed since it played (its program)");
    desk.refuses(&format!("{cup} --time none"), "add --mended bot to play those games again");
    for _resumed in 0..2 {
        let result = desk.untimed(&format!("{cup} --mended bot"));
        assert_eq!((&result["games"], journal(&desk).len()), (&json!(6), 10));
        assert_eq!(result["leagues"][0]["rows"][2]["games_won"], 0);
    }
    assert_eq!(desk.untimed(cup)["games"], 6);

    // Without the amended plan, the second version's games must not pass for the third's.
    fs::remove_file(desk.path("cup/journal-plan.json")).unwrap();
    write("beginner");
    desk.untimed(&format!("{cup} --mended bot"));
    assert_eq!(journal(&desk).len(), 14);
}

#[test]
fn a_dead_board_stops_only_its_own_games_and_may_come_back_on_another_port() {
    let desk = Desk::new();
    let cup = "tournament cup.toml --time none --out cup";
    let board_on = |port: &str| {
        let board = format!("board serial:{port},protocol=framed");
        enter(&desk, "rules = 'rating'", &[&board, "a house", "b"]);
    };
    board_on("one");
    let board = Board::plug_in(&desk, "one", "scans=300");
    desk.exits(0, cup);
    drop(board);

    let longer = format!("{cup} --pairs 2");
    desk.refuses(&longer, "board is not there");
    assert_eq!((&saved(&desk)["games"], &saved(&desk)["finished"]), (&json!(8), &json!(false)));
    assert!(desk.read("cup/result.txt").contains("Not finished: 8 of 12 games."));

    board_on("two");
    let other = Board::plug_in(&desk, "two", "scans=400");
    desk.refuses(&format!("{cup} --pairs 3"), "board has changed since it played (its board was");
    // The plan is amended before a board can be asked what it is, and Live follows the plan.
    assert!(desk.read("cup/result.txt").contains("Not finished: 8 of 18 games."));
    drop(other);
    let _board = Board::plug_in(&desk, "two", "scans=300");
    desk.exits(0, &longer);
    assert_eq!((&saved(&desk)["games"], journal(&desk).len()), (&json!(12), 12));
}

#[test]
fn teams_take_turns_at_one_cable() {
    let desk = Desk::new();
    let _cable = Board::plug_in(&desk, "cable", "scans=300");
    enter(&desk, "rules = 'rating'", &["ann serial:cable", "bob serial:cable", "c", "d"]);
    let run = |typed: &str| {
        let mut command = desk.command("tournament cup.toml --time none --out cup");
        let mut run = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        run.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
        let output = run.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        String::from_utf8(output.stderr).unwrap()
    };
    assert_eq!(run("\nskip\n").matches("Put the board of").count(), 2);
    assert_eq!(saved(&desk)["games"], 6);
    let said = run("\n");
    assert_eq!((said.matches("Put the board of").count(), &saved(&desk)["games"]), (1, &json!(10)));
    assert!(said.contains("give one of them another port"), "{said}");

    let _second = Board::plug_in(&desk, "second", "scans=300");
    enter(&desk, "rules = 'rating'", &["ann serial:cable", "bob serial:second", "c", "d"]);
    assert_eq!(desk.untimed("tournament cup.toml --out cup")["games"], 12);
    assert_eq!(journal(&desk).len(), 12);
}

#[test]
fn ctrl_c_leaves_the_standings_so_far() {
    let desk = Desk::new();
    let mut series = desk.command("match house random --pairs 100000 --time none --out cup");
    let mut run = series.stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| desk.lines("cup/journal.jsonl") > 20);
    kill_process(Pid::from_child(&run), Signal::INT).unwrap();
    assert_eq!(run.wait().unwrap().code(), None);

    let journal = journal(&desk);
    let games = |number| journal.iter().filter(|game| game["match"]["number"] == number).count();
    let whole = (1..).take_while(|&number| games(number) == 2).count();
    assert_eq!((&saved(&desk)["pairs"], &saved(&desk)["finished"]), (&json!(whole), &json!(false)));
}

#[test]
fn a_folder_that_was_amended_opens_as_it_was_left() {
    let desk = Desk::new();
    let fixture = |file| {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/amended-1");
        fs::read_to_string(format!("{folder}/{file}")).unwrap()
    };
    for file in ["cup.toml", "cup/journal.jsonl", "cup/journal-plan.json"] {
        desk.write(file, fixture(file));
    }
    desk.exits(0, "tournament cup.toml --out cup");
    for file in ["cup/journal.jsonl", "cup/journal-plan.json", "cup/result.txt"] {
        assert_eq!(desk.read(file), fixture(file), "{file}");
    }
}
