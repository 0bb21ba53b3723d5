use crate::Desk;

#[test]
fn hexgui_is_given_the_candidates() {
    let commands = "boardsize 4\nplay b a1\nplay b a2\nplay b a3\nsixfold-chances black\nsixfold-candidates white\n";
    let ran = Desk::new().run("engine twin,scans=20000 --game hex", commands);
    ran.printed(&["= a4 100%\n\n= \ncandidate", "visits", "a4", "the full 4×4 Hex design"]);
    assert_eq!(ran.out.matches("\n\n").count(), 6, "{}", ran.out);
}

#[test]
fn the_clock_hurries_a_twin_and_the_log_goes_to_its_file() {
    let desk = Desk::new();
    let engine = "engine twin,scans=1000000000 --game hex --size 11 --seed 5 --logfile-name a.log";
    let ran = desk.run(engine, "time_settings 1 0 0\ngenmove b\ntime_left w 0 0\ngenmove w\n");
    assert_eq!((ran.code, ran.out.matches("= ").count(), ran.err.as_str()), (0, 4, ""));
    assert!(desk.read("a.log").contains("genmove w: = "));
    let ran = desk.run("engine --game hex --logfile-name missing/a.log", "");
    assert!(ran.code == 2 && ran.err.contains("cannot write the log"), "{}", ran.err);
}
