use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustix::process::{Pid, Signal, kill_process};

use super::wait_until;
use crate::{Desk, SIXFOLD};

const RESULTS: [&str; 5] = ["result.txt", "result.json", "leagues.csv", "matches.csv", "games.sgf"];

fn spawn(desk: &Desk, arguments: &str) -> Child {
    desk.command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

fn assert_same_results(desk: &Desk, files: &[&str]) {
    for file in files {
        let whole = desk.read(&format!("whole/{file}"));
        assert!(!whole.is_empty() && whole == desk.read(&format!("broken/{file}")), "{file}");
    }
}

#[test]
fn a_tournament_killed_twenty_times_ends_as_an_unbroken_one() {
    let desk = Desk::new();
    let entry = |number| {
        let player = if number < 4 { "house" } else { "random" };
        format!("[[entry]]\nname = 'p{number}'\nplayer = '{player}'\n")
    };
    let entries: String = (0..8).map(entry).collect();
    desk.write("cup.toml", format!("seed = 5\ntime = 'none'\nverification = false\n{entries}"));
    desk.exits(0, "tournament cup.toml -j 1 --out whole");

    let resume = "tournament cup.toml -j 3 --out broken";
    let lines = |out| desk.lines(&format!("{out}/journal.jsonl"));
    let mut rng = ChaCha8Rng::seed_from_u64(20);
    let mut moments: Vec<_> = (0..20).map(|_| rng.random_range(0..lines("whole"))).collect();
    moments.sort();
    let mut cut_short = 0;
    for moment in moments {
        let mut run = spawn(&desk, resume);
        wait_until(|| lines("broken") >= moment);
        std::thread::sleep(Duration::from_micros(rng.random_range(0..20_000)));
        let signal = if rng.random_bool(0.75) { Signal::KILL } else { Signal::INT };
        kill_process(Pid::from_child(&run), signal).unwrap();
        cut_short += usize::from(!run.wait().unwrap().success());

        let journal = desk.read("broken/journal.jsonl");
        let torn = if rng.random_bool(0.5) { rng.random_range(1..100) } else { 0 };
        desk.write("broken/journal.jsonl", &journal[..journal.len().saturating_sub(torn)]);
    }
    println!("{cut_short} of 20 runs were cut short");
    assert!(cut_short > 0);
    desk.exits(0, resume);
    assert_same_results(&desk, &RESULTS);
    assert_eq!(lines("broken"), lines("whole"));
}

#[test]
fn a_full_disk_stops_the_run_and_loses_nothing() {
    let desk = Desk::new();
    let series = "match house random --pairs 10 --seed 1 --time none --out";
    desk.exits(0, &format!("{series} whole"));

    // A limit on file size fails a write half way, as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 3; exec \"$0\" {series} broken");
    let run = Command::new("sh").args(["-c", &script, SIXFOLD]).current_dir(desk.path("")).output();
    let run = run.unwrap();
    assert_eq!(run.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&run.stderr).contains("the same command resumes"));
    desk.exits(0, &format!("{series} broken"));
    assert_same_results(&desk, &["games.sgf"]);
}

#[test]
fn a_folder_in_use_is_refused_and_a_killed_run_leaves_no_engine_behind() {
    let desk = Desk::new();
    // The engine's child holds a lock for as long as it lives.
    desk.write("hang.sh", "exec 9>alive; flock 9; sleep 600 & echo ready >ready; wait");
    let series = "match house engine:sh~hang.sh,startup=none -j 1 --out s";
    let mut run = spawn(&desk, series);
    wait_until(|| desk.lines("ready") > 0);
    desk.refuses(series, "in use by another run");

    let alive = std::fs::File::open(desk.path("alive")).unwrap();
    assert!(alive.try_lock().is_err());
    run.kill().unwrap();
    run.wait().unwrap();
    wait_until(|| alive.try_lock().is_ok());
}

#[test]
fn an_unplugged_board_loses_at_most_the_game_in_progress() {
    let desk = Desk::new();
    let plug_in = || {
        let board = spawn(&desk, "board twin,profile=small,scans=300 --link port");
        wait_until(|| desk.has("port"));
        board
    };
    let unplug = |mut board: Child| {
        kill_process(Pid::from_child(&board), Signal::TERM).unwrap();
        board.wait().unwrap();
    };
    let series = "match serial:port,protocol=plain random --out s";
    let games = || desk.lines("s/journal.jsonl").saturating_sub(1);

    let board = plug_in();
    let mut run = spawn(&desk, &format!("{series} --pairs 100000 --time none"));
    wait_until(|| games() >= 2);
    unplug(board);
    assert_eq!(run.wait().unwrap().code(), Some(2));

    let (board, pairs) = (plug_in(), games() / 2 + 2);
    let result = desk.untimed(&format!("{series} --pairs {pairs}"));
    unplug(board);
    assert_eq!(games(), 2 * pairs);
    assert!(result["forfeits"][0].as_u64().unwrap() <= 1, "{result}");
}
