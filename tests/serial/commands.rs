//! The commands, run as a user runs them.

use serde_json::json;
use sixfold_hdl::{Gateware, connect6, hex};
use sixfold_rules::connect6::Position;
use sixfold_rules::{Colour, Game, Outcome};

use crate::{Desk, Ran, run};

fn exits(code: i32, arguments: &str) -> Ran {
    Desk::new().exits(code, arguments)
}

fn without_tools(desk: &Desk, arguments: &str) -> Ran {
    run(desk.command(arguments).env_clear().env("PATH", desk.path("")).env("HOME", desk.path("")))
}

#[test]
fn the_twin_passes_with_no_tool_and_the_match_is_shown_and_saved() {
    let desk = Desk::new();
    let run = without_tools(&desk, "verify twin,scans=20000 --seed 1");
    for line in [
        "twin: the twin of",
        "20,000 scans a turn, reduced from the board's",
        "115200 baud, the contest's plain protocol",
        "Game 1 of 2:  X twin is dark,  O house is light",
        "Game 2 of 2:  X house is dark,  O twin is light",
        "PASSED: twin won both games against house.",
    ] {
        run.printed(&[line]);
    }
    assert_eq!(desk.read("verification/connect6-twin-1.sgf").matches("GM[511]").count(), 2);
    let log = desk.read("verification/connect6-twin-1.log");
    assert!(log.contains("SetBudget 20000") && log.contains("> 4c") && !log.contains("Search"));
}

#[test]
fn the_gateware_passes_with_the_twins_games() {
    let summary = exits(0, "verify --seed 1 --json").json();
    assert_eq!(summary["player"], "rtl");
    assert_eq!(summary["board"]["baud"], 115_200);
    let budget = &summary["board"]["design"]["budget"];
    let twin = exits(0, &format!("verify twin,scans={budget} --seed 1 --json")).json();
    let built = connect6::Design::default().link().design_hash;
    for played in [&summary, &twin] {
        assert_eq!(played["board"]["design"]["hash"], format!("{built:08x}"));
    }
    for (index, colour) in Colour::BOTH.into_iter().enumerate() {
        let moves = &summary["games"][index]["moves"];
        let game: Position = moves.as_str().unwrap().parse().unwrap();
        assert_eq!(game.outcome(), Some(Outcome::Win(colour)));
        assert_eq!(*moves, twin["games"][index]["moves"]);
    }
    // So the twin can stand in for it on other seeds.
    for seed in 2..=10 {
        exits(0, &format!("verify twin,scans={budget} --seed {seed}"));
    }
}

#[test]
fn the_hex_gateware_passes_over_frames() {
    let summary =
        exits(0, "verify --game hex rtl,profile=small,size=7,scans=10000 --seed 1 --json").json();
    assert_eq!(summary["board"]["protocol"], "framed");
}

#[test]
fn hex_is_verified_on_the_design_that_a_bitstream_holds() {
    let summary = exits(0, "verify --game hex twin,scans=30000 --seed 1 --json").json();
    let built = hex::Design::default().link().design_hash;
    assert_eq!(summary["board"]["design"]["hash"], format!("{built:08x}"));
}

#[test]
fn without_verilator_nothing_else_plays() {
    without_tools(&Desk::new(), "verify").assert_fails(2, "sixfold doctor --install verify");
}

#[test]
fn a_weak_or_late_player_fails() {
    assert!(exits(1, "verify random --seed 1").out.contains("FAILED: random won neither game"));
    let late = exits(1, "verify twin,scans=20000,time=1ms --seed 1");
    assert!(late.out.contains("twin forfeits: no turn within the time limit of 1ms."));
}

#[test]
fn a_2011_board_plays_both_games_from_its_own_stone() {
    let games = &exits(0, "verify twin,scans=20000,opening=2011 --seed 1 --json").json()["games"];
    let first = [0, 1].map(|game| games[game]["moves"].as_str().unwrap().split(' ').next());
    assert_eq!(first, [Some("j10"); 2]);
}

#[test]
fn mistakes_name_their_cure() {
    for (arguments, cure) in [
        ("verify serial:no-such-port", "sixfold ports"),
        ("verify serial", "serial:PORT"),
        ("verify serial:x,dtr=1", "expected on or off"),
        ("verify serial:x,settle=soon", "expected a time"),
        ("verify twin,log=no/such/folder", "cannot write the wire log"),
        ("verify twin --out /dev/null/games", "--out"),
        ("verify twin,protocol=plain --game hex", "no plain protocol"),
        ("probe house", "no serial line"),
    ] {
        Desk::new().refuses(arguments, cure);
    }
}

#[test]
fn the_gateware_passes_every_check_of_the_probe() {
    let report = exits(0, "probe rtl,scans=2000,baud=12500000 --json").json();
    let checks = report["checks"].as_array().unwrap();
    assert_eq!(checks.len(), 10);
    assert!(checks.iter().all(|check| check["verdict"] == "passed"), "{report:#}");
}

#[test]
fn the_probe_compares_a_board_with_the_twin_of_its_own_weights() {
    let desk = Desk::new();
    desk.write("old,1.toml", include_str!("../fixtures/weights-1.toml"));
    let run = desk.exits(0, r"probe twin,scans=5000,weights=old\,1.toml");
    assert!(!run.err.contains("may differ"), "{}", run.err);
    let run = desk.exits(1, "probe twin,scans=5000 --weights old,1.toml");
    assert!(run.out.contains("FAILED   equals-twin"), "{}", run.out);
    assert!(run.err.contains("other weights"), "{}", run.err);
}

#[test]
fn a_network_that_a_profile_has_no_room_for_gets_a_warning() {
    let desk = Desk::new();
    desk.write("new.toml", include_str!("../fixtures/weights-2.toml"));
    let warns = |profile: &str| {
        let arguments = format!("probe twin,scans=5000,profile={profile},weights=new.toml");
        desk.exits(0, &arguments).err.contains("no room for the network in new.toml")
    };
    assert_eq!([warns("small"), warns("full")], [true, false]);
}

#[test]
fn the_probe_shows_a_failure_with_its_bytes() {
    let run = exits(1, "probe twin,scans=20000,time=1ms");
    assert!(run.out.contains("FAILED") && run.out.contains(r#"> 4c  "L""#), "{}", run.out);
}

#[test]
fn the_probe_holds_a_hex_entry_to_the_rules() {
    let desk = Desk::new();
    desk.write("team.c", "void team(int pass[][14], int color, int temp[2]) {}\nint main() {}\n");
    let report = desk.json(1, "probe c:team.c --game hex");
    assert_eq!(report["passed"], json!(false));
    assert!(report["checks"][0]["detail"].as_str().unwrap().contains("main"), "{report}");
}

#[test]
fn ports_are_listed_as_json() {
    assert!(exits(0, "ports --json").json()["ports"].is_array());
}
