use serde_json::json;

use crate::Desk;

const TWO: &str = "[[entry]]\nplayer = 'house'\n[[entry]]\nplayer = 'random'\n";

#[test]
fn a_mistake_in_the_file_is_reported_with_its_line() {
    let desk = Desk::new();
    for (top, bottom, message) in [
        ("\nsead = 1", "", "line 2: unknown field `sead`"),
        ("seed = ", "", "line 1: "),
        ("\n\ntime = 'soon'", "", "line 3: \"soon\": expected a time"),
        ("title\u{a0}= 'x'", "", "use plain spaces"),
        ("version = 2", "", "line 1: this sixfold reads only version 1"),
        ("leagues = 2", "", "line 1: two leagues need 6 players"),
        ("swap = true", "", "line 1: this is only for game = \"hex\""),
        ("openings = 'absent.sgf'", "", "line 1: openings are"),
        ("examiner = 'mouse'", "", "line 1: there is no player \"mouse\""),
        ("\"\\u001b[2J\" = 1", "", "line 1: unknown field `\\u{1b}[2J`"),
        ("anchor = 'house'", "", "line 1: this is only for rules = \"rating\""),
        ("", "[[entry]]\nname = 'x'", "line 6: missing field `player`"),
        ("", "[[entry]]\nplayer = 'house,fast=1'", "line 7: the player \"house,fast=1\""),
        ("", "[[entry]]\nplayer = 'house'", "line 7: two players are named \"house\""),
        ("", "name = \"a\\u001b[2J\"", "line 5: a name is one line"),
        ("", "rank = -1", "line 6: \"-1\""),
        (&"#".repeat(1 << 20), "", "larger than 1 MiB"),
        (&format!("seed = {}", "[".repeat(100_000)), "", "line 1: "),
    ] {
        desk.write("cup.toml", format!("{top}\n{TWO}{bottom}"));
        desk.refuses("tournament cup.toml --out cup", message);
        assert_eq!(desk.lines("cup/journal.jsonl"), 0);
    }
    desk.write("cup.toml", b"\ntitle = 'Coup\xe9'");
    desk.refuses("tournament cup.toml --out cup", "line 2 is not UTF-8");
}

#[test]
fn a_file_saved_on_windows_is_the_same_event() {
    let desk = Desk::new();
    let text = format!("title = 'Coupé'\nverification = false\n{TWO}");
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into_bytes(), windows.into_bytes(), utf16] {
        desk.write("cup.toml", bytes);
        assert_eq!(desk.untimed("tournament cup.toml --out cup")["gold"], json!(["house"]));
    }
}

#[test]
fn a_name_stays_text_in_every_output() {
    let desk = Desk::new();
    let name = r#"=1+1,"<b>];W[a1]\ 六"#;
    let entries = TWO.replacen("player", &format!("name = '{name}'\nplayer"), 1);
    desk.write("cup.toml", format!("verification = false\n{entries}"));
    assert_eq!(desk.untimed("tournament cup.toml --out cup")["gold"], json!([name]));
    assert!(desk.read("cup/result.txt").ends_with(&format!("Gold: {name}\n")));
    assert_eq!(desk.read("cup/games.sgf").matches(r#"[=1+1,"<b>\];W[a1\]\\ 六]"#).count(), 4);
    for file in ["cup/leagues.csv", "cup/matches.csv"] {
        let csv = desk.read(file);
        assert!(csv.contains(r#","'=1+1,""<b>];W[a1]\ 六","#) && !csv.contains("\"="), "{csv}");
    }
}

#[test]
fn an_engine_is_found_beside_the_file_and_its_crashes_are_only_its_own_loss() {
    let desk = Desk::new();
    let script = "while read -r line; do
        case $line in name) echo name crash;; next|move*) echo out of memory >&2; exit;; esac
    done";
    desk.write("event/crash.sh", script);
    let entry = "[[entry]]\nplayer = 'engine:sh crash.sh,startup=none'";
    desk.write("event/cup.toml", format!("verification = false\n{TWO}{entry}"));
    let standings = desk.untimed("tournament event/cup.toml --out cup");
    assert_eq!(standings["leagues"][0]["rows"][2]["name"], "sh");
    assert_eq!(desk.read("cup/games.sgf").matches("out of memory").count(), 4);
}

#[test]
fn a_folder_of_c_entries_is_an_ai_wars_tournament() {
    let desk = Desk::new();
    desk.write("entries/pathfinder.c", include_str!("../../examples/hex-entries/pathfinder.c"));
    desk.write("entries/stuck.c", "void stuck(int b[][14], int c, int t[2]) { t[0] = t[1] = 0; }");
    desk.write("entries/notes.txt", "not an entry");
    for (terms, forfeits) in [("--out strict", 2), ("--illegal-loses-turn --out lenient", 0)] {
        let standings = desk.untimed(&format!("tournament entries {terms}"));
        assert_eq!(
            (&standings["gold"], &standings["finals"]),
            (&json!(["pathfinder"]), &json!([]))
        );
        let games = desk.read(&format!("{}/games.sgf", terms.rsplit(' ').next().unwrap()));
        assert_eq!(
            (games.matches("GM[11]").count(), games.matches("forfeits").count()),
            (2, forfeits)
        );
    }
}

#[test]
fn entries_that_do_not_build_or_start_are_listed_and_the_others_play_on() {
    let desk = Desk::new();
    desk.write("entries/pathfinder.c", include_str!("../../examples/hex-entries/pathfinder.c"));
    desk.write("entries/wanderer.c", include_str!("../../examples/hex-entries/wanderer.c"));
    desk.write("entries/broken.c", "void broken(");
    desk.write("entries/odd.c", "void odd(int move) {}");
    let outcome = desk.untimed("tournament entries --out wars");
    assert_eq!(outcome["gold"], json!(["pathfinder"]));
    for (entry, (name, cause)) in
        [("broken", "broken.c:1:"), ("odd", "must be declared")].iter().enumerate()
    {
        assert_eq!(outcome["left_out"][entry]["name"], *name);
        assert!(outcome["left_out"][entry]["cause"].as_str().unwrap().contains(cause), "{outcome}");
    }

    desk.write("entries/late.zip", "");
    desk.exits(0, "starter entries/ada --game hex");
    desk.write("entries/last-year/journal.jsonl", "");
    let warnings = desk.exits(0, "tournament entries --time none --out wars").err;
    let is_warned_of = |name| warnings.contains(&format!("{name} is not an entry"));
    assert_eq!(["late.zip", "ada", "last-year"].map(is_warned_of), [true, true, false]);
    assert!(warnings.contains("last-year holds results and no source"));

    // One that has played is waited for, and not dropped.
    desk.write("entries/wanderer.c", "oops(");
    desk.refuses("tournament entries --time none --out wars", "resumes once it can play again");

    let absent = "[[entry]]\nplayer = 'engine:./absent'\n[[entry]]\nplayer = 'engine:true'";
    desk.write("cup.toml", format!("verification = false\n{TWO}{absent}"));
    let outcome = desk.untimed("tournament cup.toml --out cup");
    assert_eq!(
        (&outcome["gold"], outcome["left_out"].as_array().unwrap().len()),
        (&json!(["house"]), 2)
    );
}

#[test]
fn ratings_are_counted_from_the_anchor_over_the_pairs_asked_for() {
    let desk = Desk::new();
    desk.write("cup.toml", format!("rules = 'rating'\npairs = 3\n{TWO}"));
    let rated = |options: &str| {
        let outcome = desk.untimed(&format!("tournament cup.toml {options}--out cup"));
        let row = |row: &serde_json::Value| {
            let elo = row["elo"]["estimate"].as_f64().unwrap().round() as i32;
            format!("{} {} {elo}", row["name"].as_str().unwrap(), row["won"])
        };
        assert_eq!(
            outcome["leagues"][0]["rows"][0]["games_won"],
            outcome["ratings"]["rows"][0]["won"]
        );
        Vec::from_iter(outcome["ratings"]["rows"].as_array().unwrap().iter().map(row))
    };
    // Six wins and the prior's draw make 6.5 points to 0.5, and 400 log 13 is 446.
    assert_eq!(rated(""), ["house 6 223", "random 0 -223"]);
    assert_eq!(rated("--anchor house "), ["house 6 0", "random 0 -446"]);
    assert!(desk.read("cup/ratings.csv").contains("\n2,\"random\",-446,"));
    assert_eq!(rated("--anchor random --pairs 1 "), ["house 2 280", "random 0 0"]);
    assert_eq!(desk.read("cup/games.sgf").matches("GM[511]").count(), 2);

    let joined = desk.untimed("tournament cup.toml --anchor beginner --out more");
    assert_eq!(joined["ratings"]["anchor"], "beginner");
    desk.refuses("tournament cup.toml --anchor nobody --out x", "no entry is named \"nobody\"");
    desk.refuses("tournament cup.toml --rules fpt --pairs 2 --out x", "are for --rules rating");
}
