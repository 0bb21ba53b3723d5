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
fn hex_is_analysed_too() {
    let game = "(;GM[11]SZ[3];B[a1];W[c1];B[a2];W[c2];B[a3])";
    Desk::new()
        .run("analyse - --scans 8000", game)
        .printed(&["dark wins in 1: a3", "lost after turn 4"]);
}

#[test]
fn a_game_past_the_end_of_the_file_is_an_error() {
    let ran = Desk::new().run("analyse - --number 2", GAME);
    assert_eq!((ran.code, ran.err.as_str()), (2, "error: - has no game 2; its last is game 1\n"));
}
