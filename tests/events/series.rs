use std::collections::BTreeSet;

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
    let first = desk.untimed("match house random --pairs 2 --out s");
    assert_eq!((&first["won"], &first["elo"]["estimate"]), (&json!(4), &Value::Null));
    let before = desk.read("s/journal.jsonl");

    let second = desk.untimed("match house random --pairs 5 --out s");
    assert_eq!((&second["won"], &second["seed"]), (&json!(10), &first["seed"]));
    assert!(second["elo"]["low"].as_f64().unwrap() > 0.0);
    assert!(desk.read("s/journal.jsonl").starts_with(&before));
    assert_eq!(desk.read("s/games.sgf").matches("PB[house]").count(), 5);
    desk.refuses("match random house --time none --out s", "holds a different event");
}

#[test]
fn a_test_stops_the_series_and_sets_the_exit_code() {
    let desk = Desk::new();
    let passed = desk.untimed("match house random --pairs 1000 --sprt 0,200 --out up");
    // Each swept match adds ln(0.76 / 0.5) to the ratio, which stops at ln 19.
    assert_eq!((&passed["sprt"]["accepted"], &passed["pairs"]), (&json!("H1"), &json!(8)));
    assert!(desk.lines("up/journal.jsonl") < 1000);
    desk.exits(1, "match random house --pairs 1000 --sprt 0,200 --time none --out down");
}

#[test]
fn openings_are_seeded_or_listed() {
    let desk = Desk::new();
    desk.untimed("match house random --pairs 2 --openings seeded --seed 1 -j 1 --out seeded");
    let seeded = openings(&desk, "seeded", 3);
    assert!(seeded[0] == seeded[1] && seeded[1] != seeded[2] && seeded[2] == seeded[3]);

    desk.write("list.txt", "a1 b2c3 d4e5\ns19 r18q17 p16o15\n");
    let listed = "match house random --pairs 3 --openings list.txt --opening-turns 2 -j 1 --out l";
    desk.untimed(listed);
    let [a, s] = ["a1 b2c3", "s19 r18q17"];
    assert_eq!(openings(&desk, "l", 2), [a, a, s, s, a, a]);
    desk.write("list.txt", "a1 b2c4\ns19 r18q17\n");
    desk.refuses(&format!("{listed} --time none"), "different event (openings: ");

    desk.write("list.txt", "j10\nk10\n");
    desk.untimed("match house random --pairs 2 --openings list.txt -j 1 --out lone");
    assert_eq!(openings(&desk, "lone", 1), ["j10", "j10", "k10", "k10"]);
}

#[test]
fn the_usual_openings_do_not_repeat_and_repeats_count_once() {
    let desk = Desk::new();
    let first_empty_cell = "void bot(int b[][14], int colour, int t[2]) {
        int n = 0; while (b[n / 14][n % 14]) n++; t[0] = n / 14; t[1] = n % 14; }";
    desk.write("bot.c", first_empty_cell);
    let evidence = |options: &str| {
        desk.untimed(&format!("match c:bot.c c:bot.c --game hex --pairs 4 {options}"))["evidence"]
            .clone()
    };
    assert_eq!(evidence("--out new"), json!({ "matches": 4, "distinct": 4, "trials": 4.0 }));
    let repeated = evidence("--openings contest --out same");
    assert_eq!(repeated, json!({ "matches": 4, "distinct": 1, "trials": 1.0 }));
    // Wilson's interval for a single toss.
    assert!(desk.read("same/result.txt").contains("+0 (-495 to +495)"));

    // The plain protocol can be told only a first stone, and gets each before any comes again.
    let late = "twin,profile=small,scans=1,protocol=plain,time=0.001ms";
    desk.untimed(&format!("match {late} random --pairs 81 --out plain"));
    assert_eq!(BTreeSet::from_iter(openings(&desk, "plain", 1)).len(), 81);
}

#[test]
fn turns_that_the_wall_clock_cut_short_are_counted() {
    let desk = Desk::new();
    let result = desk.untimed("match twin,wall=1ms twin,profile=small,scans=100 --seed 1 --out s");
    let [cut] = &result["cut_short"].as_array().unwrap()[..] else { panic!("{result}") };
    assert!(cut["name"] == "twin A" && cut["turns"].as_u64() > Some(0), "{cut}");
    let note = format!("twin A: the wall clock cut {} of {} turns short", cut["turns"], cut["of"]);
    assert!(["s/result.txt", "s/report.html"].iter().all(|file| desk.read(file).contains(&note)));
}

#[test]
fn sixfold_plays_itself_as_an_engine_in_both_dialects() {
    let desk = Desk::new();
    let engine = format!("engine:'{SIXFOLD}'~engine~house,startup=none");
    for terms in [" --openings seeded --out cloudict", ",protocol=sau --openings empty --out sau"] {
        let result = desk.untimed(&format!("match random {engine}{terms}"));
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
        ("house flat", "flat plays only Hex"),
        ("house house --size 9", "only for Hex"),
        ("house house --openings won.txt", "game 1: it is already over"),
    ] {
        desk.refuses(&format!("match {arguments} --out s"), message);
    }
    assert_eq!(desk.untimed("match house random --out s")["won"], 2);
}

#[test]
fn hex_is_played_on_the_board_that_is_asked_for() {
    let desk = Desk::new();
    let series = "match flat,games=100 random --game hex --pairs 2 --seed 1 --out s";
    assert_eq!(desk.untimed(&format!("{series} --size 7 --swap"))["won"], 4);
    assert_eq!(desk.read("s/games.sgf").matches("SZ[7]").count(), 4);
    desk.refuses(&format!("{series} --size 7 --time none"), "swap: true there, false here");
}

#[test]
fn the_result_and_the_saved_games_count_the_same() {
    let desk = Desk::new();
    let saved = |out: &str| {
        let report = desk.read(&format!("{out}/report.html"));
        let games = desk.read(&format!("{out}/games.sgf")).matches("GM[511]").count();
        assert!(report.contains(&format!("over {games} games")));
        games
    };
    desk.untimed("match house random --pairs 9 --out s");
    assert_eq!(
        (&desk.untimed("match house random --pairs 2 --out s")["won"], saved("s")),
        (&json!(4), 4)
    );
    let stopped = desk.untimed("match house random --pairs 99 --sprt 0,200 --out s");
    assert_eq!((&stopped["won"], saved("s")), (&json!(16), 16));
    assert_eq!(desk.lines("s/journal.jsonl"), 1 + 18);
}

#[test]
fn a_player_that_is_not_there_forfeits_nothing_and_the_series_resumes() {
    let desk = Desk::new();
    desk.write("engine.sh", "echo no licence >&2; exit 1");
    let series = "match house engine:sh~engine.sh,startup=none --pairs 2 --out s";
    desk.refuses(&format!("{series} --time none"), "sh is not there");
    assert_eq!(desk.lines("s/journal.jsonl"), 1);

    desk.write("engine.sh", format!("exec '{SIXFOLD}' engine random"));
    let result = desk.untimed(series);
    assert_eq!((&result["won"], &result["forfeits"]), (&json!(4), &json!([0, 0])));
}

#[test]
fn a_crash_in_a_game_is_a_forfeit_even_if_the_engine_never_comes_back() {
    let desk = Desk::new();
    let script = "[ -e crashed ] && exit
        while read -r line; do case $line in name) echo name x;; next|move*) touch crashed; exit;; esac; done";
    desk.write("engine.sh", script);
    let series = "match house engine:sh~engine.sh,startup=none --pairs 3 -j 1 --time none --out s";
    desk.refuses(series, "the same command resumes");
    let journal = desk.read("s/journal.jsonl");
    assert_eq!((journal.lines().count(), journal.matches("forfeit").count()), (2, 1));
}

#[test]
fn a_margin_is_added_to_the_limit_and_too_many_jobs_are_warned_of() {
    let desk = Desk::new();
    let forfeits = |player: &str, out: &str| {
        let player = format!("twin,profile=small,scans=2000,time=0.001ms{player}");
        desk.untimed(&format!("match {player} random --out {out}"))["forfeits"][0].clone()
    };
    assert_eq!([forfeits("", "strict"), forfeits(",margin=1s", "lenient")], [2, 0]);

    for (time, warned) in [("600", true), ("none", false)] {
        let run = desk
            .exits(0, &format!("match house,margin=1s random -j 9999 --time {time} --out {time}"));
        assert_eq!(run.err.contains("may lose on time"), warned);
    }
}

#[test]
fn too_many_openings_are_refused() {
    let desk = Desk::new();
    desk.write("large.txt", "j10\n".repeat(4_000_000));
    desk.refuses("match house random --openings large.txt --out s", "the limit of 8 MiB");
    desk.refuses("tune --openings large.txt --out w.toml", "the limit of 8 MiB");
    desk.write("many.txt", "j10\n".repeat(100_001));
    desk.refuses("match house random --openings many.txt --out s", "over 100000 games");
}
