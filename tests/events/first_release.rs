//! What the first release took and stored, kept as it wrote them.

use std::fs;

use crate::Desk;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/first-release");

fn fixture(file: &str) -> String {
    fs::read_to_string(format!("{FIXTURES}/{file}")).unwrap()
}

#[test]
fn every_subcommand_still_has_its_flags() {
    let desk = Desk::new();
    for line in fixture("flags.txt").lines() {
        let (command, flags) = line.split_at(line.find(" -").unwrap());
        let help = desk.exits(0, &format!("{command} -h")).out;
        let words = Vec::from_iter(help.split([' ', ',', '\n']));
        for flag in flags.split_whitespace() {
            assert!(
                words.contains(&flag) || words.contains(&&*format!("{flag}...")),
                "{command} {flag}"
            );
        }
    }
}

#[test]
fn a_tournament_resumes_to_the_same_results() {
    let results = ["games.sgf", "leagues.csv", "matches.csv", "result.txt"];
    let desk = Desk::new();
    desk.write("cup.toml", fixture("cup.toml"));
    desk.write("cup/journal.jsonl", fixture("cup/journal.jsonl"));
    let printed = desk.exits(0, "tournament cup.toml --out cup --json").out;

    assert_eq!(desk.read("cup/journal.jsonl"), fixture("cup/journal.jsonl"));
    for file in results.map(|file| format!("cup/{file}")) {
        assert_eq!(desk.read(&file), fixture(&file), "{file}");
    }
    let [now, then]: [serde_json::Value; 2] =
        [printed, fixture("cup/result.json")].map(|json| serde_json::from_str(&json).unwrap());
    for (field, value) in then.as_object().unwrap() {
        assert_eq!(&now[field], value, "{field}");
    }
}
