//! Every output of an event gives the same order, counts and winner, wherever it was stopped.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::Desk;

/// What an output says: each row's name and games won, from the top; the winners; and the games.
#[derive(Debug, PartialEq)]
struct Account {
    rows: Vec<(String, u64)>,
    winners: Vec<String>,
    games: u64,
}

/// `sixfold serve --watch out`.
struct Watcher(Child, String);

impl Watcher {
    fn new(desk: &Desk) -> Watcher {
        let mut serve = desk.command("serve house --port 0 --watch out");
        let mut child = serve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Watcher(child, url)
    }

    fn event(&self) -> Value {
        let (host, path) = self.1.trim_start_matches("http://").split_once('/').unwrap();
        let mut stream = TcpStream::connect(host).unwrap();
        let path = path.split('#').next().unwrap();
        write!(stream, "GET /{path}api/event HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).expect(&reply)
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

fn row(name: &str, won: &str) -> (String, u64) {
    (name.trim_matches('"').to_owned(), won.parse().unwrap())
}

fn from_json(result: &Value) -> Account {
    let games = result["games"].as_u64().unwrap();
    if let Some(players) = result["players"].as_array() {
        let wins = ["won", "lost"].map(|key| result[key].as_u64().unwrap());
        let rows = Vec::from_iter(players.iter().map(text).zip(wins));
        let ahead = rows.iter().filter(|(_, won)| 2 * won > wins[0] + wins[1]);
        return Account { winners: ahead.map(|(name, _)| name.clone()).collect(), rows, games };
    }
    let rows = items(&result["leagues"]).flat_map(|league| items(&league["rows"]));
    let rows = rows.map(|row| (text(&row["name"]), row["games_won"].as_u64().unwrap())).collect();
    Account { rows, winners: items(&result["gold"]).map(text).collect(), games }
}

fn from_page(standings: &Value, games: usize) -> Account {
    let mut rows = Vec::new();
    for table in items(&standings["tables"]) {
        let column = |title: &str| items(&table["columns"]).position(|it| it == title);
        let Some(won) = column("Games").or(column("Won")).or(column("won")) else { continue };
        let name = column("Player").unwrap();
        rows.extend(items(&table["rows"]).map(|it| row(&text(&it[name]), &text(&it[won]))));
    }
    Account { rows, winners: items(&standings["leaders"]).map(text).collect(), games: games as u64 }
}

/// The rows and the winners of a tournament's text.
fn from_text(result: &str) -> (Vec<(String, u64)>, Vec<String>) {
    let is_rated = result.contains("95% interval");
    let lines = result.lines().map(|line| Vec::from_iter(line.split_whitespace()));
    let lines = Vec::from_iter(lines.filter(|it| it.len() > 4 && it[0].parse::<u8>().is_ok()));
    let rows = lines.iter().map(|cells| row(cells[1], cells[if is_rated { 2 } else { 4 }]));
    let winners = match result.lines().find(|line| line.starts_with("Gold")) {
        Some(gold) => Vec::from_iter(gold.split_once(": ").unwrap().1.split(", ")),
        None if result.contains("Not finished") => Vec::new(),
        None => lines.iter().filter(|cells| cells[0] == "1").map(|cells| cells[1]).collect(),
    };
    (rows.collect(), winners.into_iter().map(str::to_owned).collect())
}

fn from_csv(csv: &str, name: usize, won: usize) -> Vec<(String, u64)> {
    let lines = csv.lines().skip(1).map(|line| Vec::from_iter(line.split(',')));
    lines.map(|cells| row(cells[name], cells[won])).collect()
}

/// Holds every output in `out` to its JSON, which it gives.
fn assert_agreement(desk: &Desk, watcher: &Watcher) -> Value {
    let read = |file: &str| desk.read(&format!("out/{file}"));
    let result: Value = serde_json::from_str(&read("result.json")).unwrap();
    let (account, printed) = (from_json(&result), read("result.txt"));
    let sgf = read("games.sgf");
    assert_eq!(sgf.matches("PB[").count() as u64, account.games);
    let decided = (sgf.matches("RE[B").count() + sgf.matches("RE[W").count()) as u64;
    assert_eq!(printed.contains("Not finished"), result["finished"] == false, "{printed}");

    let report = read("report.html");
    let data = report.split(r#"id="data">"#).nth(1).unwrap().split("</script>").next().unwrap();
    let report: Value = serde_json::from_str(data).unwrap();
    assert_eq!(from_page(&report["standings"], items(&report["games"]).count()), account);
    let live = watcher.event();
    assert_eq!(
        (&live["standings"], &live["finished"]),
        (&report["standings"], &result["finished"])
    );
    assert!(result["finished"] == false || live["games"] == report["games"]);
    for note in items(&report["standings"]["notes"]).map(text) {
        assert!(
            printed.contains(note.trim_start_matches("SPRT: ").trim_end_matches('.')),
            "{note}"
        );
    }
    assert_eq!(report["standings"]["left_out"], result["left_out"]);

    if result["players"].is_array() {
        let [(_, won), (_, lost)] = &account.rows[..] else { panic!("a series has two players") };
        assert_eq!(won + lost, decided);
        assert!(printed.contains(&format!(": {} games,", account.games)));
        assert!(printed.contains(&format!("{won} won, {} drawn, {lost} lost", result["drawn"])));
        let headline = text(&report["standings"]["headline"]);
        assert!(headline.split("; Elo ").skip(1).all(|elo| printed.contains(elo)), "{headline}");
    } else {
        assert_eq!(from_text(&printed), (account.rows.clone(), account.winners), "{printed}");
        assert_eq!(from_csv(&read("leagues.csv"), 2, 5), account.rows);
        let matches = read("matches.csv");
        let won = [3, 4].map(|column| from_csv(&matches, 0, column)).concat();
        assert_eq!(won.iter().map(|(_, won)| won).sum::<u64>(), decided);
        if result["ratings"].is_object() {
            assert_eq!(from_csv(&read("ratings.csv"), 1, 5), account.rows);
        }
    }
    result
}

/// Plays an event out, and then looks at it as it was after `stops` of its games. To stop it
/// there, its players become boards that are not plugged in.
fn check(kind: &str, players: usize, stops: usize, seed: u64) {
    let (desk, mut rng) = (Desk::new(), ChaCha8Rng::seed_from_u64(seed));
    let watcher = Watcher::new(&desk);
    let is_hex = kind.contains("hex");
    let kinds: &[&str] = if is_hex { &["random"] } else { &["house", "beginner"] };
    let present = (0..players).map(|n| format!("{},name=p{n}", kinds.choose(&mut rng).unwrap()));
    let present = Vec::from_iter(present);
    let absent = Vec::from_iter((0..players).map(|n| format!("serial:absent{n},name=p{n}")));
    let run = |players: &[String], more: &str| {
        let command = if let Some(options) = kind.strip_prefix("match ") {
            format!("match {} {options}", players.join(" "))
        } else {
            let broken = ["engine:./absent".to_owned()];
            let entries =
                players.iter().chain(&broken).map(|it| format!("[[entry]]\nplayer = '{it}'\n"));
            desk.write(
                "cup.toml",
                format!("{}\n{}", kind.replace("; ", "\n"), String::from_iter(entries)),
            );
            "tournament cup.toml".to_owned()
        };
        let command = format!("{command} --seed {seed} --time none -j 3 --out out{more}");
        let output = desk.command(&command).output().unwrap();
        println!("{command}: {}", String::from_utf8_lossy(&output.stderr));
        let result = assert_agreement(&desk, &watcher);
        assert_eq!(output.status.code() == Some(2), result["finished"] == false);
        result
    };
    assert_eq!(run(&present, "")["finished"], true);

    let mut journal = desk.read("out/journal.jsonl");
    for (present, absent) in present.iter().zip(&absent) {
        journal = journal.replace(&json!(present).to_string(), &json!(absent).to_string());
    }
    let lines = Vec::from_iter(journal.split_inclusive('\n'));
    for _ in 0..stops {
        desk.write("out/journal.jsonl", lines[..rng.random_range(2..=lines.len())].concat());
        std::fs::remove_file(desk.path("out/journal-plan.json")).ok();
        run(&absent, "");
        if players > 3 && rng.random_bool(0.5) {
            let name = format!("p{}", rng.random_range(1..players));
            assert_eq!(run(&absent, &format!(" --withdraw {name}"))["withdrawn"], json!([name]));
        }
    }
}

#[test]
fn every_output_agrees_wherever_an_event_is_stopped() {
    let rounds = std::env::var("SIXFOLD_EVENT_SEEDS").map_or(1, |rounds| rounds.parse().unwrap());
    for round in 0..rounds {
        let kinds = [
            ("match --pairs 4", 2),
            ("match --game hex --size 2 --pairs 30", 2),
            ("match --game hex --size 4 --pairs 60 --sprt 0,200", 2),
            ("examiner = 'random'", 4),
            ("game = 'hex'; size = 3; rules = 'fpt'; examiner = 'random'", 12),
            ("game = 'hex'; size = 4; rules = 'fpt'; verification = false; leagues = 2", 7),
            ("game = 'hex'; size = 4; rules = 'ai-wars'", 5),
            ("game = 'hex'; size = 4; rules = 'rating'", 6),
            ("game = 'hex'; size = 2; rules = 'rating'; pairs = 4; anchor = 'p0'", 4),
        ];
        for (number, (kind, players)) in (0..).zip(kinds) {
            check(kind, players, 5, 100 * round + number);
        }
    }
}
