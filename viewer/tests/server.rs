//! The server's guards, as a client on loopback meets them.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::sync::LazyLock;
use std::thread;

use sixfold_referee::contest::Entrant;
use sixfold_referee::house::House;
use sixfold_rules::Setting;
use sixfold_viewer::server::{Analysts, Offer, Server, Site};

/// The address of a server that offers one player.
static HOST: LazyLock<String> = LazyLock::new(|| {
    let server = Server::bind(0).unwrap();
    let host = server.url().replace("http:", "").replace('/', "");
    let house = Offer::new("house", 1, |_| Ok(Entrant::software("house", House::default)));
    let mut site = Site::new(Setting::Connect6, None);
    site.offer(vec![house], Analysts::new(None, |_| Err("There is no analyst.".to_owned())));
    thread::spawn(move || server.run(site));
    host
});

/// The status and the body.
fn send(request: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(&*HOST).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    let (head, body) = response.split_once("\r\n\r\n").unwrap();
    (head.split(' ').nth(1).unwrap().parse().unwrap(), body.to_owned())
}

fn get(path: &str, headers: &str) -> u16 {
    send(&format!("GET {path} HTTP/1.0\r\n{headers}\r\n")).0
}

fn own_host() -> String {
    format!("Host: {}\r\n", *HOST)
}

fn post(route: &str, body: &str) -> (u16, String) {
    let (host, length) = (own_host(), body.len());
    send(&format!("POST /api/{route} HTTP/1.0\r\n{host}Content-Length: {length}\r\n\r\n{body}"))
}

fn reply(turns: &str, player: &str) -> (u16, String) {
    post(
        "reply",
        &format!(r#"{{"setting":{{"name":"connect6"}},"turns":{turns},"player":{player}}}"#),
    )
}

#[test]
fn only_its_own_host_and_origin_are_served() {
    assert!(HOST.starts_with("127.0.0.1:"));
    let host = own_host();
    let origin = |origin: &str| format!("{host}Origin: {origin}\r\n");
    for headers in
        [&host, &host.replace("127.0.0.1", "localhost"), &origin(&format!("http://{}", *HOST))]
    {
        assert_eq!(get("/", headers), 200, "{headers}");
    }
    for headers in [
        "",
        "Host: 127.0.0.1\r\n",
        &host.replace("127.0.0.1", "localhost.invalid"),
        &host.repeat(2),
        &origin("null"),
        &origin("http://other.invalid"),
        &origin(&format!("http://{}0", *HOST)),
    ] {
        for path in ["/", "/api/setup", "/api/none"] {
            assert_eq!(get(path, headers), 403, "{path} {headers}");
        }
    }
}

#[test]
fn only_the_built_in_files_are_served() {
    assert_eq!(get("/main.js?v=1", &own_host()), 200);
    for path in ["/Cargo.toml", "/../package.json", "/page/main.js", "/api/event"] {
        assert_eq!(get(path, &own_host()), 404, "{path}");
    }
}

#[test]
fn oversized_and_malformed_requests_are_refused() {
    let host = own_host();
    assert_eq!(get("/api/game", &host), 405);
    assert_eq!(post("records?name=f&hex=99", "a1").0, 400);
    assert_eq!(post("game", &" ".repeat(40_000)).0, 413);
    let unsent = format!(
        "POST /api/records?name=f HTTP/1.0\r\n{host}Content-Length: {}\r\n\r\n",
        1_u64 << 40
    );
    assert_eq!(send(&unsent).0, 413);
    assert_eq!(get("/", &format!("{host}{}", "A: b\r\n".repeat(200))), 431);
    assert_eq!(send("\u{1}\u{2}\r\n\r\n").0, 400);
    assert_eq!(post("game", &"[".repeat(30_000)).0, 400);
    assert_eq!(post("game", r#"{"setting":{"name":"hex","size":99,"swap":false}}"#).0, 400);
}

#[test]
fn idle_connections_hold_nothing_up() {
    let mut idle: Vec<_> = (0..100).map(|_| TcpStream::connect(&*HOST).unwrap()).collect();
    assert_eq!(get("/api/setup", &own_host()), 200);
    // They were not dropped to make room, either.
    write!(idle[0], "GET / HTTP/1.0\r\n{}\r\n", own_host()).unwrap();
    assert!(BufReader::new(&idle[0]).lines().next().unwrap().unwrap().contains("200"));
}

#[test]
fn a_request_can_choose_only_among_the_offered_players() {
    let (status, game) = reply(r#"["j10"]"#, "0");
    assert_eq!(status, 200);
    assert!(game.contains(r#""to_move":"dark""#), "{game}");
    assert_eq!(reply(r#"["j10"]"#, "1"), (400, "The server offers no such player.".into()));
    assert_eq!(reply(r#"["j10"]"#, r#""random""#).0, 400);
    assert_eq!(reply(r#"["j10","j10a1"]"#, "0"), (400, "j10 is already taken".into()));
    assert_eq!(reply(r#"["j10","a1"]"#, "0").0, 400);
}
