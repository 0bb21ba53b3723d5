//! `flash`, against a mock that prints as openFPGALoader 0.13.1 does.

use super::{mock, run_bare};
use crate::Desk;

const FIRST: &str = "001 004    0x0403:0x6010 FTDI2232        Digilent     210352A1             Digilent USB Device";
const SECOND: &str = "001 007    0x0403:0x6010 FTDI2232        Digilent     210352B2             Digilent USB Device";
const OTHER_KIND: &str =
    "001 009    0x0403:0x6015 ft231X          FER-RADIONA  K00219               ULX3S FPGA 85K";
const FORBIDDEN: &str = "Error: can't open device with vid:vid = 0x0403:0x6010. \
                         Error code -3 Access denied (insufficient permissions)";

/// A build for an Arty, on a machine where a scan finds these devices.
fn desk_with(devices: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.write("out/top.bit", "");
    desk.write("out/report.json", include_str!("../../../flow/tests/fixtures/report.json"));
    let scan = devices.join("\n");
    let script = format!(
        r#"case $1 in
            --list-boards) printf 'bare   \narty_s7_50   digilent\nulx3s   ft231X\n' ;;
            --list-cables) printf 'digilent   0x0403:6010\nft231X   0x0403:6015\n' ;;
            --scan-usb) echo "{scan}" ;;
            *) echo "$@" > asked; test ! -e fails ;;
        esac"#
    );
    mock(&desk, "bin/openFPGALoader", &script);
    desk
}

#[test]
fn it_loads_the_board_that_the_report_names() {
    let desk = desk_with(&[OTHER_KIND, FIRST]);
    run_bare(&desk, "flash new").assert_fails(2, "`sixfold bitstream --out new` builds one");
    assert_eq!(run_bare(&desk, "flash out --json").json()["to"], "ram");
    assert_eq!(desk.read("asked"), "--board arty_s7_50 --write-sram --bitstream out/top.bit\n");
    assert_eq!(run_bare(&desk, "flash out/top.bit --to flash").code, 0);
    assert!(desk.read("asked").contains("--write-flash --verify"));
}

#[test]
fn of_two_boards_it_loads_only_the_chosen_one() {
    let desk = desk_with(&[FIRST, SECOND]);
    run_bare(&desk, "flash out").assert_fails(
        2,
        "--serial-number, or unplug the others:
  Digilent 210352A1 Digilent USB Device
  Digilent 210352B2 Digilent USB Device",
    );
    assert!(!desk.has("asked"));
    run_bare(&desk, "flash out --serial-number 210352B2 --json").json();
    assert!(desk.read("asked").contains("--ftdi-serial 210352B2 "));
}

#[test]
fn a_failure_is_told_with_its_cure() {
    for (devices, options, cure) in [
        (&[OTHER_KIND][..], "", "plugged in"),
        (&[FORBIDDEN], "", r#"echo 'ATTRS{idVendor}=="0403", ATTRS{idProduct}=="6010", MODE"#),
        (&[FIRST], "", "switched on"),
        (&[FIRST], " --serial-number 210352", "has that serial number:\n  Digilent 210352A1"),
    ] {
        let desk = desk_with(devices);
        desk.write("fails", "");
        run_bare(&desk, &format!("flash out{options}")).assert_fails(2, cure);
    }
}
