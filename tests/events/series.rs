use serde_json::{Value, json};

use crate::{Desk, SIXFOLD};

/// The first `turns` turns of each game in the journal, in the order played.
fn openings(desk: &Desk, out: &str, turns: usize) -> Vec<String> {
    let opening = |line| {
        let game: Value = serde_json::from_str(line).unwrap();
        game["moves"].as_str().unwrap().split(' ').take(turns).collect::<Vec<_>>().join(" ")
    };
    desk.read(&format!("{out}/journal.jsonl")).lines().skip(1).map(opening).collect()
}

#[test]
fn a_clean_sweep_is_reported_and_a_series_can_be_lengthened() {
    let desk = Desk::new();
    let first = desk.json("match house random --pairs 2 --out s");
    assert_eq!((&first["won"], &first["elo"]["estimate"]), (&json!(4), &Value::Null));
    let before = desk.read("s/journal.jsonl");

    let second = desk.json("match house random --pairs 5 --out s");
    assert_eq!((&second["won"], &second["seed"]), (&json!(10), &first["seed"]));
    assert!(second["elo"]["low"].as_f64().unwrap() > 0.0);
    assert!(desk.read("s/journal.jsonl").starts_with(&before));
    assert_eq!(desk.read("s/games.sgf").matches("PB[house]").count(), 5);
    desk.refuses("match random house --time none --out s", "holds a different event");
}

#[test]
fn a_test_stops_the_series_and_sets_the_exit_code() {
    let desk = Desk::new();
    let passed = desk.json("match house random --pairs 1000 --sprt 0,200 --out up");
    // Each swept match adds ln(0.76 / 0.5) to the ratio, which stops at ln 19.
    assert_eq!((&passed["sprt"]["accepted"], &passed["pairs"]), (&json!("H1"), &json!(8)));
    assert!(desk.read("up/journal.jsonl").lines().count() < 1000);
    desk.exits(1, "match random house --pairs 1000 --sprt 0,200 --time none --out down");
}

#[test]
fn openings_are_seeded_or_listed() {
    let desk = Desk::new();
    desk.json("match house random --pairs 2 --openings seeded --seed 1 -j 1 --out seeded");
    let seeded = openings(&desk, "seeded", 3);
    assert!(seeded[0] == seeded[1] && seeded[1] != seeded[2] && seeded[2] == seeded[3]);

    desk.write("list.txt", "a1 b2c3 d4e5\ns19 r18q17 p16o15\n");
    let listed = "match house random --pairs 3 --openings list.txt --opening-turns 2 -j 1 --out l";
    desk.json(listed);
    let [a, s] = ["a1 b2c3", "s19 r18q17"];
    assert_eq!(openings(&desk, "l", 2), [a, a, s, s, a, a]);
    desk.write("list.txt", "a1 b2c4\ns19 r18q17\n");
    desk.refuses(&format!("{listed} --time none"), "different event (openings: ");
}

#[test]
fn sixfold_plays_itself_as_an_engine_in_both_dialects() {
    let desk = Desk::new();
    let engine = format!("engine:'{SIXFOLD}'~engine~house,startup=none");
    for terms in [" --openings seeded --out cloudict", ",protocol=sau --openings empty --out sau"] {
        let result = desk.json(&format!("match random {engine}{terms}"));
        assert_eq!((&result["lost"], &result["forfeits"]), (&json!(2), &json!([0, 0])));
    }
}

#[test]
fn a_mistake_is_refused_before_any_game() {
    let desk = Desk::new();
    desk.write("won.txt", "j10 s1r2 a1a3 q3p4 a5a7 o5n6");
    for (arguments, message) in [
        ("house mouse", "no player \"mouse\""),
        ("house house,depth=2", "unknown option \"depth\"; house takes name, time, rank"),
        ("house engine:./absent", "cannot run"),
        ("house engine:sh,dir=absent", "the working folder absent does not exist"),
        ("house engine:sh,protocol=sau", "play with --openings empty"),
        ("serial:absent serial:absent", "cannot be shared"),
        ("house house --size 9", "only for Hex"),
        ("house house --openings won.txt", "game 1 is already over"),
    ] {
        desk.refuses(&format!("match {arguments} --out s"), message);
    }
    assert_eq!(desk.json("match house random --out s")["won"], 2);
}

#[test]
fn hex_is_played_on_the_board_that_is_asked_for() {
    let desk = Desk::new();
    let series = "match flat,games=100 random --game hex --pairs 2 --seed 1 --out s";
    assert_eq!(desk.json(&format!("{series} --size 7 --swap"))["won"], 4);
    assert_eq!(desk.read("s/games.sgf").matches("SZ[7]").count(), 4);
    desk.refuses(&format!("{series} --size 7 --time none"), "swap: true there, false here");
}
