//! Real ports, played by pseudo-terminals.

use std::io::{Read, Write};
use std::os::unix::fs::symlink;
use std::time::Duration;

use serialport::{SerialPort, TTYPort};
use sixfold_referee::contest::{Seating, first_stone};
use sixfold_referee::link::{Port, PortError, PortSettings, PseudoTerminal};
use sixfold_rules::Line;

use crate::mock::*;

/// Far longer than a byte takes to cross, on the busiest machine.
const CROSSING: Duration = Duration::from_secs(60);

/// The board's end, a handle that keeps the host's end in being, and that end's path.
fn terminal() -> (TTYPort, TTYPort, String) {
    let (mut board, host) = TTYPort::pair().unwrap();
    board.set_timeout(CROSSING).unwrap();
    let path = host.name().unwrap();
    (board, host, path)
}

fn open(path: &str) -> Result<Port, PortError> {
    Port::open(path, PortSettings { settle: Duration::ZERO, ..PortSettings::default() })
}

fn next_byte(port: &mut Port) -> std::io::Result<Option<u8>> {
    port.receive(port.clock().now() + CROSSING)
}

#[test]
fn every_byte_crosses_unchanged_although_dtr_is_refused() {
    let (mut board, _host, path) = terminal();
    let settings = PortSettings { dtr: Some(false), ..PortSettings::default() };
    let mut port = Port::open(&path, settings).unwrap();
    let bytes: Vec<u8> = (0..=u8::MAX).collect();
    port.send(&bytes).unwrap();
    let mut crossed = [0; 256];
    board.read_exact(&mut crossed).unwrap();
    board.write_all(&crossed).unwrap();
    assert!(bytes.into_iter().all(|byte| next_byte(&mut port).unwrap() == Some(byte)));
    assert_eq!(port.receive(Duration::ZERO).unwrap(), None);
}

#[test]
fn bytes_from_before_the_opening_are_thrown_away() {
    let (mut board, _host, path) = terminal();
    board.write_all(b"stale").unwrap();
    let mut port = open(&path).unwrap();
    board.write_all(b"!").unwrap();
    assert_eq!(next_byte(&mut port).unwrap(), Some(b'!'));
}

#[test]
fn missing_busy_and_false_ports_are_told_apart() {
    let (_board, _host, path) = terminal();
    let _first = open(&path).unwrap();
    assert!(matches!(open(&path), Err(PortError::Busy(_))));

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("port").to_string_lossy().into_owned();
    assert!(matches!(open(&file), Err(PortError::Missing(_))));
    std::fs::write(&file, "").unwrap();
    assert!(matches!(open(&file), Err(PortError::Unusable { .. })));
}

#[test]
fn a_port_that_is_pulled_out_says_so_and_works_again_when_plugged_in() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("board");
    let (board, _host, path) = terminal();
    symlink(path, &link).unwrap();
    let mut port = open(link.to_str().unwrap()).unwrap();
    drop(board);
    assert!(next_byte(&mut port).unwrap_err().to_string().contains("check the cable"));
    std::fs::remove_file(&link).unwrap();
    assert!(port.send(b"L").unwrap_err().to_string().contains("plug the board in"));

    let (mut board, _host, path) = terminal();
    symlink(path, &link).unwrap();
    port.send(b"D").unwrap();
    let mut byte = [0];
    board.read_exact(&mut byte).unwrap();
    assert_eq!(&byte, b"D");
}

#[test]
fn a_port_that_nobody_reads_does_not_hang() {
    let (_board, _host, path) = terminal();
    let error = open(&path).unwrap().send(&vec![0; 1 << 20]).unwrap_err();
    assert!(error.to_string().contains("takes no more bytes"), "{error}");
}

#[test]
fn a_pseudo_terminal_changes_neither_a_game_nor_its_times() {
    let board = || Mock::playing(SECOND / 3, house_turn);
    let seats =
        [seat(board(), plain_only()), seat(PseudoTerminal::new(board()).unwrap(), plain_only())];
    let [direct, crossed] = seats.map(|mut seat| {
        let game = play(&mut seat, Seating::FirstIsDark, &first_stone(2)).game;
        (game, seat.clock.now())
    });
    assert_eq!(direct, crossed);
    assert!(direct.1 > SECOND);
}
