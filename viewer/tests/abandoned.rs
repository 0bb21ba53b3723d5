//! A search ends when its client leaves. This has a process to itself, since it counts threads.

use std::io::Write;
use std::net::TcpStream;
use std::time::Duration;
use std::{fs, thread};

use sixfold_referee::event::Setting;
use sixfold_viewer::server::{Server, Site};

/// Only a hang takes this many looks, even on a loaded machine.
const LOOKS: usize = 3000;

fn await_threads(count: usize) {
    let reached = (0..LOOKS).any(|_| {
        thread::sleep(Duration::from_millis(20));
        threads() == count
    });
    assert!(reached, "there are {} threads, not {count}", threads());
}

fn threads() -> usize {
    fs::read_dir("/proc/self/task").unwrap().count()
}

#[test]
fn a_search_that_would_take_hours_ends_when_its_client_leaves() {
    let server = Server::bind(0).unwrap();
    let host = server.url().replace("http:", "").replace('/', "");
    let site = Site {
        connect6_players: Vec::new(),
        hex_players: Vec::new(),
        setting: Setting::Connect6,
        budget: Some(u32::MAX),
        watch: None,
    };
    // One thread takes the connections, and one starts the workers.
    let idle = threads() + 2;
    thread::spawn(move || server.run(&site));
    await_threads(idle);
    for (route, position) in [
        ("candidates", r#"{"setting":{"name":"connect6"},"turns":["j10","i9k9"]}"#),
        ("search", r#"{"setting":{"name":"hex","size":11,"swap":false}}"#),
    ] {
        let mut client = TcpStream::connect(&host).unwrap();
        let head = format!("Host: {host}\r\nContent-Length: {}", position.len());
        write!(client, "POST /api/{route} HTTP/1.1\r\n{head}\r\n\r\n{position}").unwrap();
        await_threads(idle + 1);
        drop(client);
        await_threads(idle);
    }
}
