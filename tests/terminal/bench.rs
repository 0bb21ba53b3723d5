use std::collections::BTreeMap;

use serde_json::Value;

use crate::Desk;

#[test]
fn a_trace_has_every_scan_and_pass_of_the_search() {
    let desk = Desk::new();
    let bench = desk.json(0, "bench --model --positions 1 --scans 5000 --trace search.json");
    let trace: Value = desk.read("search.json").parse().unwrap();
    let mut spans = BTreeMap::<_, Vec<_>>::new();
    for span in trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["ph"] == "X") {
        let [start, length] = ["ts", "dur"].map(|key| (span[key].as_f64().unwrap() * 1e3).round());
        spans.entry(span["tid"].as_u64()).or_default().push((start, start + length));
    }
    assert_eq!(spans.len(), 3 + 16);
    assert!(spans.values().all(|row| row.windows(2).all(|two| two[0].1 <= two[1].0)));
    let search = &bench["positions"][0];
    assert_eq!(search["scanner_cycles"], 19 * spans[&Some(2)].len());
    assert_eq!(search["passes"], spans[&Some(3)].len());

    desk.write("notes.json", "{}");
    desk.refuses("bench --model --trace notes.json", "is in the way");
    desk.refuses("bench --model --game hex --trace hex.json", "only Connect6");
}

#[test]
fn a_whole_turn_takes_most_of_its_second() {
    let turn = &Desk::new().json(0, "bench --model --positions 1")["positions"][0];
    let seconds = turn["cycles"].as_f64().unwrap() / 150e6;
    assert!((0.85..0.94).contains(&seconds), "{turn}");
}

#[test]
fn a_finished_game_can_be_cut_short() {
    let desk = Desk::new();
    desk.write("won.txt", "j10 a1b1 j11j12 c1d1 j13s19 e1f1\n");
    let bench = "bench --model --scans 1000 --openings won.txt";
    desk.refuses(bench, "--opening-turns");
    assert_eq!(desk.json(0, &format!("{bench} --opening-turns 3"))["positions"][0]["stones"], 5);
}
