use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::Desk;

/// Light plays at the edges, and dark then wins by unbroken double threats.
const GAME: &str = "j10 a1s1 k10j11 a19s19 k11i9 a10s10 l12j9 m13h8 k9l9 m9h9 j8k8 j7k7 j12j13\n";

#[test]
fn the_losing_turn_is_named_with_the_line_that_wins() {
    let desk = Desk::new();
    let analysis = desk.run("analyse - --scans 20000 --json", GAME).json();
    assert_eq!(analysis["lost"]["loser"], "light");
    let after = analysis["lost"]["after_turn"].as_u64().unwrap() as usize;
    assert!([2, 4, 6].contains(&after), "{after}");
    assert_eq!(analysis["turns"][12]["engine"]["proof"], json!({"winner": "dark", "within": 1}));

    let line = analysis["turns"][after]["engine"]["line"].as_array().unwrap();
    let line = line.iter().map(|turn| turn.as_str().unwrap());
    let proof: Vec<_> = GAME.split(' ').take(after).chain(line).collect();
    desk.run("records check -", &proof.join(" ")).printed(&["dark won"]);

    let verdict = format!("light was provably lost after turn {after}");
    desk.run("analyse - --scans 20000", GAME).printed(&["dark   j12j13  +1.00", &verdict]);
}

#[test]
fn a_win_that_was_let_go_is_named_and_so_is_the_later_turn_that_lost() {
    // Dark's five can be blocked at both ends, but light does not block it.
    let (desk, game) = (Desk::new(), "j10 i9k9 k10l10 i8k8 m10n10 h7l7 o10");
    desk.run("analyse -", game)
        .printed(&["lost after turn 6, h7l7", "dark missed a win at turn 5, m10n10"]);
    let review = desk.run("analyse - --json", game).json();
    assert_eq!((&review["lost"]["after_turn"], &review["missed"]), (&json!(6), &json!([5])));
}

#[test]
fn candidates_are_given_for_any_turn_of_a_game_and_after_a_first_stone() {
    let desk = Desk::new();
    let options = "analyse - --scans 20000 --after 1 --then i9k9,k10 --candidates 3";
    let position = &desk.run(&format!("{options} --json"), GAME).json()["position"];
    assert_eq!(
        (&position["moves"], &position["to_move"]),
        (&json!("j10 i9k9 k10"), &json!("dark"))
    );
    let turns = position["candidates"].as_array().unwrap().iter();
    let turns: Vec<_> = turns.map(|candidate| candidate["turn"].as_str().unwrap()).collect();
    assert!(turns.len() == 3 && turns.iter().all(|turn| turn.starts_with("k10")), "{turns:?}");
    let scans = format!(" {}  ", position["scans"]);
    let parts = [
        "has laid k10",
        &scans,
        "visits   prior",
        turns[0],
        turns[1],
        turns[2],
        "no longer the board's",
    ];
    desk.run(options, GAME).printed(&parts);

    for (options, why) in
        [("--after 14", "its last is turn 13"), ("--after 1 --then j10", "already taken")]
    {
        let ran = desk.run(&format!("analyse - {options}"), GAME);
        assert!(ran.code == 2 && ran.err.contains(why), "{}", ran.err);
    }
}

#[test]
fn a_puzzle_of_either_game_gets_its_candidates() {
    let desk = Desk::new();
    let hex = "(;GM[11]SZ[3];AB[a3]AW[a1][b1]PL[W])";
    desk.run("analyse -", hex).printed(&["light is to move", "candidate", "c1  (light wins in 1)"]);
    let connect6 = "(;GM[511]AB[AA:DA]AW[JJ]PL[B])";
    desk.run("analyse -", connect6).printed(&["dark is to move", "candidate", "(dark wins in 1)"]);
}

#[test]
fn in_hex_a_strong_first_stone_is_best_swapped() {
    let options = "analyse - --after 1 --json";
    let analysis = Desk::new().run(options, "#5,c3:s").json();
    let candidates = analysis["position"]["candidates"].as_array().unwrap();
    assert_eq!((candidates.len(), &candidates[0]["turn"]), (5, &json!("swap-pieces")));
    assert!(candidates[1]["line"].as_array().unwrap().len() > 1);
}

#[test]
fn in_hex_a_turn_that_stands_out_still_has_others_beside_it() {
    let desk = Desk::new();
    let candidates = |link| {
        let analysis = desk.run("analyse - --scans 50000 --json", link).json();
        analysis["position"]["candidates"].as_array().unwrap().clone()
    };
    let clear = candidates("#9,e5e4f3");
    let turns: BTreeSet<_> = clear.iter().map(|candidate| candidate["turn"].as_str()).collect();
    assert_eq!(turns.len(), 5);
    // Light is to move, so its best turn has the lowest value for dark.
    assert!(clear[0]["value"].as_i64() < clear[4]["value"].as_i64());

    let forced = candidates("#3,a1c1a2");
    assert_eq!(forced[0]["turn"], "a3");
    assert_eq!(forced[1]["proof"], json!({"winner": "dark", "within": 1}));
}

#[test]
fn hex_is_analysed_too() {
    let game = "(;GM[11]SZ[3];B[a1];W[c1];B[a2];W[c2];B[a3])";
    Desk::new()
        .run("analyse - --scans 8000", game)
        .printed(&["dark wins in 1: a3", "lost after turn 4"]);
}

#[test]
fn a_presumed_win_is_called_that_and_has_the_scans_that_were_run() {
    let (desk, game) = (Desk::new(), "k6 n6j5 j7i8 l5m5 k5h9 g10o7");
    let ran = desk.run("analyse - --after 6 --scans 1000000000", game);
    ran.printed(&["+0.99", "(dark is presumed to win)", "as the board would", "no proof"]);
    assert!(!ran.out.contains("+1.00") && !ran.out.contains("0000"), "{}", ran.out);
    let position = &desk.run("analyse - --time none --json", game).json()["position"];
    let best = &position["candidates"][0];
    assert!(position["end"] == "proven" || best["presumed"] == "dark" && best["value"] == 999);
}

#[test]
fn the_review_follows_the_players_through_either_swap() {
    let desk = Desk::new();
    let resigned = "(;GM[11]SZ[7];B[d4];W[swap-sides];W[f3];B[e3];W[resign])";
    assert_ne!(desk.run("analyse - --json", resigned).json()["costliest"], 2);
    // On 2×2 the first stone a2 wins, for whoever has it after the swap.
    for (turns, loser, colour) in [
        ("W[swap-sides];W[a1];B[b1]", "the first player", "light"),
        ("W[swap-pieces];B[a1];W[a2]", "dark", "dark"),
    ] {
        let game = &format!("(;GM[11]SZ[2];B[a2];{turns})");
        desk.run("analyse -", game).printed(&[&format!("{loser} was provably lost after turn 1")]);
        let review = desk.run("analyse - --json", game).json();
        assert_eq!((&review["lost"]["loser"], &review["missed"]), (&json!(colour), &json!([])));
    }
}

#[test]
fn the_engine_is_named_and_is_the_one_that_was_asked_for() {
    let (desk, game) = (Desk::new(), "#7,d4");
    for (profile, engine) in [("", "full 7×7"), (" --profile small", "small 7×7")] {
        desk.run(&format!("analyse - --scans 20000{profile}"), game).printed(&[
            engine,
            "candidate",
            engine,
        ]);
    }
    let mut server = desk.command("serve flat twin,profile=small --game hex --port 0");
    let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let url = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let (host, body) =
        (url[7..].trim_end_matches('/'), r#"{"setting":{"name":"hex","size":3,"swap":false}}"#);
    let (mut client, mut said) = (TcpStream::connect(host).unwrap(), String::new());
    let head = format!("Host: {host}\r\nContent-Length: {}", body.len());
    write!(client, "POST /api/candidates HTTP/1.0\r\n{head}\r\n\r\n{body}").unwrap();
    client.read_to_string(&mut said).unwrap();
    server.kill().and(server.wait()).unwrap();
    assert!(said.contains(r#""engine":"the twin of the small 3×3 Hex design""#), "{said}");
}

#[test]
fn a_search_with_no_limit_gives_its_answer_at_ctrl_c() {
    let desk = Desk::new();
    desk.write("game", "#14,g8");
    let mut run = desk.command("analyse game --time none");
    let mut run = run.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(run.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("scans  value")) && lines.next().is_some());
    kill_process(Pid::from_child(&run), Signal::INT).unwrap();
    assert!(
        lines.last().unwrap().contains("no longer the board's") && run.wait().unwrap().success()
    );
    desk.run("analyse game --time 1ms", "").printed(&["candidate", "no longer the board's"]);
}

#[test]
fn a_game_past_the_end_of_the_file_is_an_error() {
    let ran = Desk::new().run("analyse - --number 2", GAME);
    assert_eq!((ran.code, ran.err.as_str()), (2, "error: - has no game 2; its last is game 1\n"));
}

#[test]
fn on_14x14_the_network_ranks_five_turns_and_a_swap_among_them() {
    let ran = Desk::new().run("analyse - --after 1 --json", "(;GM[11]SZ[14];B[g8];W[swap-pieces])");
    let found = ran.json();
    let turns = found["position"]["candidates"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["turn"].as_str().unwrap());
    let turns: BTreeSet<_> = turns.collect();
    assert!(turns.len() == 5 && turns.contains("swap-pieces"), "{turns:?}");
}
