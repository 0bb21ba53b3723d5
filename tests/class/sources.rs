//! Designs in several files, as people keep them.

use sixfold_sim::board::Design;

use crate::Desk;

#[test]
fn a_design_is_read_however_its_files_are_laid_out_and_saved() {
    let desk = Desk::new();
    desk.quick_starter("plain");
    desk.quick_starter("odd");
    let utf16 = |text: String| {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes))
    };
    desk.edit("odd/top.v", "module top", "module player");
    desk.edit("odd/top.v", "endmodule", "endmodule\n`include \"rtl/board.sv\"");
    desk.edit("odd/board.v", "reg clearing", "logic clearing");
    desk.edit("odd/window.v", r#""weights.hex""#, "FILE");
    desk.edit(
        "odd/window.v",
        "    reg [19:0] w",
        r#"parameter FILE = "C:\\me\\weights.hex"; reg [19:0] w"#,
    );
    for (from, to) in [
        ("board.v", "rtl/board.sv"),
        ("connect6.vh", "include/Connect6.VH"),
        ("weights.hex", "data/weights.hex"),
        ("top_tb.v", "test/bench.v"),
    ] {
        desk.write(&format!("odd/{to}"), utf16(desk.read(&format!("odd/{from}"))));
        std::fs::remove_file(desk.path(format!("odd/{from}"))).unwrap();
    }
    desk.write("odd/._top.v", [0, 5, 22, 7]);

    let files = ["board", "chooser", "protocol", "uart_receiver", "uart_transmitter", "window"];
    let listed = files.map(|file| format!(",file=plain/{file}.v")).concat();
    let probe = |design: &str| desk.json(0, &format!("probe verilog:{design},clock=10"));
    assert_eq!(probe("odd"), probe(&format!("plain/top.v{listed}")));

    let size = |paths: &str| {
        desk.json(0, &format!("bitstream --verilog {paths} --synthesis-only --out b"))["flip_flops"]
            .clone()
    };
    let listed = files.map(|file| format!(" plain/{file}.v")).concat();
    assert_eq!(size("odd"), size(&format!("plain/top.v{listed} --top top")));
}

#[test]
fn an_error_shows_the_users_own_file_and_line() {
    let desk = Desk::new();
    desk.write("d/a.vh", "`ifndef A\n`define A\n`include \"a.vh\"\n\n\n`endif");
    let top = "`include \"a.vh\"\n`ifdef NO\n`include \"a.vh\"\n`endif\nmodule top;\n wire = ;\nendmodule";
    desk.write("d/top.v", top);
    desk.refuses("probe verilog:d", "d/top.v:6:");
    desk.refuses("bitstream --verilog d --synthesis-only", "d/top.v:6:");
    desk.write("e/top.v", "`include \"../d/a.vh\"\nwire = ;");
    desk.refuses("probe verilog:e", "e/top.v:2:");

    desk.write("d/a.vh", "\n\nwire = ;");
    desk.refuses("probe verilog:d", "d/a.vh:3:");
    desk.write("d/a.vh", "\n`include \"absent.vh\"");
    desk.refuses("probe verilog:d", "d/a.vh:2:");
}

#[test]
fn a_memory_whose_file_is_missing_or_not_text_is_an_error() {
    let desk = Desk::new();
    desk.quick_starter("ada");
    desk.write("ada/weights.hex", b"1\x002\x00");
    desk.refuses("probe verilog:ada", "weights.hex: it is not text");
    std::fs::remove_file(desk.path("ada/weights.hex")).unwrap();
    desk.refuses("probe verilog:ada", "file not found: weights.hex");
}

#[test]
fn includes_are_limited_in_depth_and_number() {
    let desk = Desk::new();
    let refusal = |levels: usize, copies: usize| {
        for level in 0..levels {
            let include = format!("`include \"{}.vh\"\n", level + 1);
            desk.write(&format!("{level}.vh"), include.repeat(copies));
        }
        Design::read(&[desk.path("0.vh")]).unwrap_err().to_string()
    };
    assert!(refusal(30, 2).contains("over 10000 includes"));
    assert!(refusal(40, 1).contains("nest over 32 deep"));
}
