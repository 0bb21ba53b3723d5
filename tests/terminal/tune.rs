use sixfold_hdl::connect6::Weights;

use crate::Desk;

/// Dark's turns give two examples each for either stone.
const GAME: &str = "dark j10 i9k9 k10l11 i11h8 j12l9\n";

#[test]
fn the_same_seed_gives_the_same_file() {
    let desk = Desk::new();
    let mut start = Weights::default();
    start.value.bias = i8::MIN;
    desk.write("start.toml", start.to_string());
    let tune = || {
        let terms = format!("--self-play 12 --scans 200 --seed {}", u64::MAX);
        let ran = desk.run(&format!("tune --from start.toml {terms} --out w.toml"), "");
        ran.printed(&["value: ", "examples"]);
        (ran.out, desk.read("w.toml").parse::<Weights>().unwrap())
    };
    let first = tune();
    assert_eq!(first, tune());
    assert_ne!(first.1.value, start.value);
}

#[test]
fn a_value_that_fits_worse_is_not_kept() {
    let desk = Desk::new();
    // Whether so few games fit worse is luck, so they must not follow the built-in weights.
    let start = include_str!("../fixtures/weights-1.toml");
    desk.write("start.toml", start);
    let ran = desk.run("tune --from start.toml --self-play 12 --scans 200 --out w.toml", "");
    ran.printed(&["the old weights stay"]);
    assert_eq!(desk.read("w.toml").parse::<Weights>().unwrap(), start.parse().unwrap());
}

#[test]
fn it_starts_from_weights_that_windows_saved_and_copies_what_it_does_not_fit() {
    let desk = Desk::new();
    let mut start = Weights::default();
    start.tree.exploration ^= 1;
    desk.write("start.toml", format!("\u{feff}{start}").replace('\n', "\r\n"));
    desk.write("games", GAME.repeat(5));
    let ran =
        desk.run("tune --from start.toml --games games --self-play 0 --out w.toml --json", "");
    let fit = &ran.json()["fits"][1];
    assert_eq!((&fit["part"], &fit["examples"]), (&"second stone".into(), &20.into()));
    assert!(fit["loss_after"].as_f64() < fit["loss_before"].as_f64());

    let mut fitted: Weights = desk.read("w.toml").parse().unwrap();
    assert_ne!(fitted.quiet, start.quiet);
    fitted.quiet = start.quiet;
    assert_eq!(fitted, start);
}

#[test]
fn duels_change_the_order_of_stones_and_nothing_else() {
    let desk = Desk::new();
    let mut start = Weights::default();
    start.quiet.second.own = [31, 1, 1];
    desk.write("start.toml", start.to_string());
    desk.write("games", GAME);
    let tune = || {
        let terms = "--duels 96 --self-play 0 --scans 300";
        let ran = desk.run(&format!("tune --from start.toml --openings games {terms} --out w"), "");
        ran.printed(&["matches played: 96"]);
        desk.read("w").parse::<Weights>().unwrap()
    };
    let mut tuned = tune();
    assert_eq!(tuned, tune());
    assert_ne!(tuned.quiet, start.quiet);
    tuned.quiet = start.quiet;
    assert_eq!(tuned, start);
}

#[test]
fn a_refusal_names_the_fault_and_leaves_the_old_file() {
    let desk = Desk::new();
    let mut bad = Weights::default();
    bad.tree.gap_shift = 9;
    desk.write("bad.toml", bad.to_string());
    desk.write("game", GAME);
    let old = format!("# old\n{}", Weights::default());
    desk.write("w.toml", &old);
    for (arguments, fault) in [
        ("--from bad.toml", "bad.toml: gap_shift is 9, but must be from 0 to 7"),
        ("--games game", "the games give 4 examples, and a fit needs at least 10"),
        ("--duels 4000000000", "0..=1000000"),
        ("--openings none", "none"),
        ("--self-play 0", "nothing to fit"),
        ("--game hex", "only Connect6"),
    ] {
        let ran = desk.run(&format!("tune --out w.toml {arguments}"), "");
        assert!(ran.code == 2 && ran.err.contains(fault), "{arguments}: {}", ran.err);
        assert_eq!(desk.read("w.toml"), old);
    }
    assert!(desk.run("tune --out no/w.toml", "").err.contains("cannot write no/w.toml"));
}
