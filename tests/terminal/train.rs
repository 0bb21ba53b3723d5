use std::fs;
use std::process::Stdio;
use std::time::Duration;

use sixfold_hdl::connect6::Weights;

use crate::Desk;

const TERMS: &str = "--self-play 6 --scans 1500 --positions 3000 --duels 3 --seed 4";
const VERSION_1: &str = include_str!("../fixtures/weights-1.toml");
const VERSION_3: &str = include_str!("../fixtures/weights-3.toml");

#[test]
fn a_run_that_is_killed_and_resumed_ends_as_one_that_was_not() {
    let desk = Desk::new();
    let whole = desk.run(&format!("train --out whole --generations 3 --jobs 1 {TERMS}"), "");
    whole.printed(&["generation 1: ", "lessons", "Elo", "generation 3: ", "The champion is"]);
    assert!(whole.err.contains("generation 2: fitting"), "{}", whole.err);

    let command = format!("train --out killed --generations 3 --jobs 2 {TERMS}");
    let mut run =
        desk.command(&command).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let second = desk.path("killed/generation-2.lessons");
    while !second.exists() && run.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    run.kill().and(run.wait()).unwrap();
    let resumed = desk.run(&command, "");
    assert!(!resumed.err.contains("generation 2: playing itself"), "{}", resumed.err);
    for file in ["training.json", "generation-3.toml", "weights.toml"] {
        assert_eq!(desk.read(&format!("killed/{file}")), desk.read(&format!("whole/{file}")));
    }
    assert_ne!(desk.read("whole/generation-3.toml"), desk.read("whole/generation-2.toml"));
}

#[test]
fn a_generation_that_loses_is_not_let_in() {
    let desk = Desk::new();
    desk.write("start.toml", VERSION_1);
    let terms = "--self-play 2 --scans 3000 --positions 1 --duels 6 --generations 1";
    let ran = desk.run(&format!("train --out run --from start.toml {terms} --json"), "");
    assert_eq!(ran.json()["generations"][0]["kept"], false);
    let weights = |file: &str| desk.read(file).parse::<Weights>().unwrap();
    assert_eq!(weights("run/weights.toml"), weights("start.toml"));
    assert!(weights("run/generation-1.toml").network.is_some());
}

#[test]
fn the_file_of_the_widest_network_opens() {
    use sixfold_hdl::connect6::Weights;
    use sixfold_hdl::connect6::network::{NetworkWeights, Tables};

    let tables = Tables::new("256,256,256,256".parse().unwrap(), |_, _, _| -1e4);
    let weights = Weights { network: Some(NetworkWeights::nearest(&tables)), ..Weights::default() };
    let desk = Desk::new();
    desk.write("widest.toml", weights.to_string());
    desk.run("engine twin,weights=widest.toml", "new black\n").printed(&["move JJJJ"]);
}

#[test]
fn a_stored_network_is_given_another_shape_and_keeps_it() {
    let desk = Desk::new();
    desk.write("narrow.toml", VERSION_3);
    for more in ["--from narrow.toml --generations 1 --shape 9,3,2,5", "--generations 2"] {
        desk.run(&format!("train --out run {more} {TERMS}"), "").printed(&["The champion is"]);
    }
    // The fixture has no margin, and so sees the whole board.
    assert_eq!(desk.read("run/generation-0.toml").replace(", margin = 18", ""), VERSION_3);
    let shape = "shape = { embedded = 9, messages = 3, mixed = 2, hidden = 5, margin = 18 }";
    assert!(desk.read("run/generation-2.toml").contains(shape));
    let ran = desk.run("train --out run --shape 16,8,300,32", "");
    assert!(ran.code == 2 && ran.err.contains("`mixed` is 300"), "{}", ran.err);
}

#[test]
fn a_stored_run_resumes_and_its_winner_is_the_champion() {
    resume(include_str!("../fixtures/training-1.json"));
    resume(include_str!("../fixtures/training-2.json"));
}

fn resume(log: &str) {
    let desk = Desk::new();
    let run = desk.path("run");
    fs::create_dir(&run).unwrap();
    fs::write(run.join("generation-1.lessons"), include_bytes!("../fixtures/lessons-1.bin"))
        .unwrap();
    desk.write("run/training.json", log);
    desk.write("run/weights.toml", VERSION_1);
    desk.write("run/generation-0.toml", VERSION_1);
    desk.write("run/generation-1.toml", include_str!("../fixtures/weights-2.toml"));
    desk.run("train --out run --generations 1", "").printed(&["generation 1: ", "; kept"]);
    assert_eq!(desk.read("run/weights.toml"), desk.read("run/generation-1.toml"));

    let next = format!("train --out run --generations 2 {TERMS}");
    desk.run(&next, "").printed(&["generation 2: "]);
    let mut lessons = fs::read(run.join("generation-1.lessons")).unwrap();
    lessons[40] ^= 1;
    fs::write(run.join("generation-1.lessons"), lessons).unwrap();
    let ran = desk.run(&next.replace("generations 2", "generations 3"), "");
    assert!(ran.code == 2 && ran.err.contains("not a whole file of lessons"), "{}", ran.err);
}

#[test]
fn a_run_never_replaces_what_it_did_not_write() {
    let desk = Desk::new();
    let train = |count| desk.run(&format!("train --out run --generations {count} {TERMS}"), "");
    train(1).printed(&["generation 1: "]);
    let edited = desk.read("run/weights.toml") + "# mine\n";
    for file in ["run/weights.toml", "run/generation-3.toml", "run/generation-2.lessons"] {
        desk.write(file, &edited);
        let ran = train(3);
        assert!(ran.code == 2 && ran.err.contains(&format!("{file} is in the way")), "{}", ran.err);
        assert_eq!(desk.read(file), edited);
        fs::remove_file(desk.path(file)).unwrap();
    }
    assert!(!desk.has("run/generation-2.toml"));
    train(1).printed(&["The champion is"]);
}

#[test]
fn lessons_go_once_no_fit_will_read_them_unless_they_were_changed() {
    let desk = Desk::new();
    let terms = "--self-play 1 --scans 200 --positions 1 --duels 1";
    let train = |count| desk.run(&format!("train --out run --generations {count} {terms}"), "");
    let kept =
        || Vec::from_iter((1..=9).filter(|n| desk.has(&format!("run/generation-{n}.lessons"))));
    train(8).printed(&["generation 8: "]);
    assert_eq!(kept(), [2, 3, 4, 5, 6, 7, 8]);
    let [from, to] = [3, 2].map(|n| desk.path(format!("run/generation-{n}.lessons")));
    fs::copy(from, to).unwrap();
    train(9).printed(&["generation 9: "]);
    assert_eq!(kept(), [2, 3, 4, 5, 6, 7, 8, 9]);
}

#[test]
fn a_folder_of_other_files_is_left_alone() {
    let desk = Desk::new();
    desk.write("weights.toml", "mine");
    let ran = desk.run("train --out .", "");
    assert!(ran.code == 2 && ran.err.contains("not a training run's"), "{}", ran.err);
    assert_eq!(desk.read("weights.toml"), "mine");
}

#[test]
fn weights_of_either_version_choose_the_twins_turns_and_the_verilog() {
    let desk = Desk::new();
    desk.write("old.toml", VERSION_1);
    desk.write("new.toml", Weights::default().to_string());
    let play = |player: &str| {
        let ran = desk.run(
            &format!("engine {player},scans=20000 --seed 1"),
            "new xxx\nblack JJ\nwhite KKIK\nnext\nnext\nnext\n",
        );
        ran.printed(&["move ", "move ", "move "]);
        ran.out
    };
    assert_eq!(play("twin,weights=new.toml"), play("twin"));
    assert_ne!(play("twin,weights=old.toml"), play("twin"));

    let mut other: Weights = VERSION_1.parse().unwrap();
    other.value.bias ^= 1;
    desk.write("other.toml", other.to_string());
    let verilog =
        |file: &str| desk.run(&format!("verilog --profile small --weights {file}"), "").out;
    assert_ne!(verilog("old.toml"), verilog("other.toml"));
}

#[test]
fn weights_of_the_wrong_shape_or_version_are_refused_by_name() {
    let (desk, good) = (Desk::new(), include_str!("../fixtures/weights-2.toml"));
    for (text, complaint) in [
        (
            good.replace("version = 2", "version = 4\nfuture = 1"),
            "version is 4, but must be from 1 to 3",
        ),
        (good.replace("version = 2", "version = 1"), "those of version 1 have none"),
        (VERSION_1.replace("version = 1", "version = 2"), "later weights have a [network]"),
        (good.replace("version = 2", "version = 3"), "version 3 have a network.shape"),
        (
            VERSION_3.replace("hidden = 3", "hidden = 257"),
            "`hidden` is 257, but must be from 2 to 256",
        ),
        (VERSION_3.replace("messages = 2", "messages = 5"), "`messages`"),
        (VERSION_3.replace("mixed = 3", "mixed = 4"), "network.mixing must have 6 rows of 4"),
        (
            good.replace("priors = [\n    [", "priors = [\n    [1, "),
            "network.priors must have 2 rows of 16",
        ),
        (good.replace("hidden_biases", "biases_hidden"), "network.hidden_biases is missing"),
        (
            good.replacen(
                "mixing = [\n    [",
                "mixing = [\n    [3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], #",
                1,
            ),
            "powers of two",
        ),
    ] {
        desk.write("bad.toml", &text);
        for command in ["verilog --weights bad.toml", "match twin,weights=bad.toml house --out m"] {
            let ran = desk.run(command, "");
            assert!(ran.code == 2 && ran.err.contains("bad.toml"), "{}", ran.err);
            assert!(ran.err.contains(complaint), "{}", ran.err);
        }
    }
}

#[test]
fn a_wide_teacher_teaches_the_network_that_fits() {
    let desk = Desk::new();
    desk.exits(0, &format!("train --out wide --generations 1 --shape 24,8,24,40 {TERMS}"));
    desk.exits(0, &format!("train --out alone --generations 1 {TERMS}"));
    let run = format!("train --out taught --generations 1 {TERMS} --teacher");
    let terms = &desk.json(0, &format!("{run} wide/generation-1.toml"))["generations"][0]["terms"];
    assert!(terms["teacher"].is_string());
    let [alone, taught] = ["alone", "taught"].map(|run| {
        desk.read(&format!("{run}/generation-1.toml")).parse::<Weights>().unwrap().network.unwrap()
    });
    assert!(alone != taught && alone.shape() == taught.shape());

    desk.write("old.toml", VERSION_1);
    desk.refuses(&format!("{run} old.toml"), "has no network to teach with");
    desk.refuses("train --out hex --game hex --teacher old.toml", "only for Connect6");
}
