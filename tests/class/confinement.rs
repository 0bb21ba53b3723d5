//! A design that prints and writes more than it should.

use crate::Desk;

#[test]
fn a_design_s_printing_is_cut_off_and_its_files_stay_in_its_own_folder() {
    let desk = Desk::new();
    desk.write("notes.txt", "mine");
    desk.quick_starter("ada");
    let habits = r#"
        reg [2047:0] here;
        integer near, far;
        initial begin
            near = $fopen("notes.txt", "w");
            here = "NOTES";
            far = $fopen(here, "a");
            $system("echo theirs > 'NOTES'");
        end
        always @(posedge clock) begin
            $display("%b", pressed);
            $fdisplay(near, "theirs");
            $fdisplay(far, "theirs");
        end
    endmodule"#;
    let habits = habits.replace("NOTES", desk.path("notes.txt").to_str().unwrap());
    desk.edit("ada/top.v", "endmodule", &habits);

    let errors = desk.exits(0, "probe verilog:ada,clock=10").err;
    assert!(errors.contains("\n11\n") && errors.contains("ada has printed 100 kB"));
    assert!(errors.len() < 110_000, "{}", errors.len());
    assert_eq!(desk.read("notes.txt"), "mine");
}

#[test]
fn a_design_that_takes_all_its_memory_stops_alone() {
    let desk = Desk::new();
    let design = "module top(input clock, reset_n, uart_rx, output uart_tx);
        longint hoard[];
        always @(posedge clock) hoard = new[1 << 29];
        assign uart_tx = hoard[1];
    endmodule";
    desk.write("greedy.sv", design);
    desk.refuses("probe verilog:greedy.sv", "needs more memory than a design may have");
}
