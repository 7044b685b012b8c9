//! Large, slow, broken and many requests.

use std::io::{BufRead, BufReader, Read};

use serde_json::{Value, json};

use crate::client::{Server, answer, game, serve};

#[test]
fn oversized_and_broken_requests_are_refused() {
    let server = Server::start();
    let host = server.host();
    let status = |headers: &str| {
        answer(server.send(format!("POST /api/v1/view HTTP/1.1\r\n{host}{headers}\r\n"))).status
    };
    assert_eq!(answer(server.post_with(&host, "import", &" ".repeat(2 << 20))).status, 413);
    assert_eq!(status("Content-Length: 99999999999\r\n"), 413);
    assert_eq!(status("Content-Length: -1\r\n"), 400);
    assert_eq!(status("Transfer-Encoding: chunked\r\n"), 411);
    assert_eq!(status(&format!("Cookie: {}\r\n", "a".repeat(100_000))), 431);
    assert_eq!(status(&"A: b\r\n".repeat(100)), 431);
    assert_eq!(answer(server.send(b"\xff\x00\x01\r\n\r\n")).status, 400);
    assert_eq!(answer(server.post_with(&host, "view", &"[".repeat(100_000))).status, 400);
    assert_eq!(server.get("/").status, 200);
}

#[test]
fn a_stalled_request_is_given_up() {
    let server = Server::start();
    let mut silent = server.send("");
    let half =
        format!("POST /api/v1/view HTTP/1.1\r\n{}Content-Length: 9\r\n\r\n{{", server.host());
    assert_eq!(answer(server.send(half)).status, 408);
    assert_eq!(silent.read(&mut [0]).unwrap(), 0);
}

#[test]
fn stalled_connections_make_room_for_the_player() {
    let server = Server::start();
    let mut stalled: Vec<_> = (0..60).map(|_| server.send("GET / HT")).collect();
    assert_eq!(server.get("/").status, 200);
    // Had it run into the time limit instead, it would have been answered.
    assert_eq!(stalled[0].read(&mut [0]).unwrap_or(0), 0);
}

#[test]
fn surplus_searches_are_turned_away_while_moves_are_still_played() {
    let server = Server::start();
    let endless = endless_analysis();
    let (finished, answers) = crossbeam_channel::unbounded();
    for stream in (0..12).map(|_| server.post("analyse", &endless)) {
        let finished = finished.clone();
        std::thread::spawn(move || finished.send(answer(stream).status));
    }
    let view = server.ask("view", json!({"game": game(None, ""), "entry": "11"}));
    assert_eq!(view["game"]["moves"], json!(["1:1"]));
    let statuses: Vec<_> = answers.iter().take(12).collect();
    assert!(statuses.contains(&200) && statuses.contains(&503), "{statuses:?}");
}

#[test]
fn hanging_up_stops_the_search() {
    let (log, stderr) = std::io::pipe().unwrap();
    let server = Server::of(serve(&[]).env("RUST_LOG", "muehle::web=debug").stderr(stderr));
    let mut log = BufReader::new(log).lines().map(Result::unwrap);
    let stream = server.post("analyse", &endless_analysis());
    assert!(log.any(|line| line.contains("analyse")));
    drop(stream);
    let end = log.find(|line| line.contains("the request"));
    assert!(end.unwrap().contains("was stopped"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_megabyte_of_variations_takes_tens_of_megabytes() {
    let server = Server::start();
    let text = format!("1. d6 {} *", "(1. d2 f4)\n".repeat(90_000));
    let read = answer(server.post_with(&server.host(), "import", &text)).json();
    assert_eq!(read["games"][0]["tree"]["plies"].as_array().unwrap().len(), 180_002);
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap();
    let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
    assert!(peak.parse::<u32>().unwrap() < 100 << 10, "{peak} KiB");
}

/// No table is embedded for these rules, so the search takes all the time that it may.
fn endless_analysis() -> Value {
    let mut game = game(None, "11 14");
    game["rules"] = json!("house,flying=no");
    json!({"game": game, "millis": u64::MAX})
}
