//! A search ends when its client leaves. This has a process to itself, since it counts threads.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;
use std::{fs, thread};

use sixfold_rules::{Setting, connect6, hex};
use sixfold_viewer::Analyst;
use sixfold_viewer::server::{Analysts, Server, Site};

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
    let mut site = Site::new(Setting::Connect6, None);
    let connect6 = |_: &connect6::Position| Ok(Analyst::new(&Default::default()));
    let hex = |game: &hex::Position| Ok(Analyst::new(&sixfold_hdl::hex::Design::new(game.size())));
    site.offer(Vec::new(), Analysts::new(Some(u32::MAX), connect6));
    site.offer(Vec::new(), Analysts::new(Some(u32::MAX), hex));
    // One thread takes the connections.
    let idle = threads() + 1;
    thread::spawn(move || server.run(site));
    await_threads(idle);
    let ask = |route: &str, position: &str| {
        let mut client = TcpStream::connect(&host).unwrap();
        let head = format!("Host: {host}\r\nContent-Length: {}", position.len());
        write!(client, "POST /api/{route} HTTP/1.0\r\n{head}\r\n\r\n{position}").unwrap();
        client
    };
    let connect6 = r#"{"setting":{"name":"connect6"},"turns":["j10","i9k9"]}"#;
    let hex = r#"{"setting":{"name":"hex","size":11,"swap":false}}"#;
    let cores = thread::available_parallelism().unwrap().get();
    for (route, position, lanes) in
        [("candidates", connect6, 0), ("hint", hex, 0), ("go-on", connect6, cores)]
    {
        let client = ask(route, position);
        await_threads(idle + 1 + lanes);
        drop(client);
        await_threads(idle);
    }

    // A later search that goes on takes the cores from an earlier one.
    let mut earlier = ask("go-on", hex);
    await_threads(idle + 1 + cores);
    let (_later, mut said) = (ask("go-on", connect6), String::new());
    earlier.read_to_string(&mut said).unwrap();
    assert!(said.contains(r#""as_board":false,"end":null"#), "{said}");
}
