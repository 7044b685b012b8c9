//! Who may ask, and what a request can reach.

use std::fs;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use serde_json::json;

use crate::client::{Server, answer, game};
use crate::support::muehle;

fn status_with(server: &Server, headers: &str) -> u16 {
    answer(server.post_with(headers, "view", &json!({"game": game(None, "")}).to_string())).status
}

#[test]
fn only_its_own_host_is_served() {
    let server = Server::start();
    let port = server.port;
    assert_eq!(status_with(&server, &server.host()), 200);
    assert_eq!(status_with(&server, &format!("host: LocalHost:{port}\r\n")), 200);
    for host in ["other.test:PORT", "localhost.other.test:PORT", "localhost", "localhost:1", ""] {
        let header = format!("Host: {}\r\n", host.replace("PORT", &port.to_string()));
        assert_eq!(status_with(&server, &header), 403, "{host}");
        assert_eq!(answer(server.send(format!("GET / HTTP/1.1\r\n{header}\r\n"))).status, 403);
    }
    assert_eq!(status_with(&server, ""), 403);
    assert_eq!(status_with(&server, &(server.host() + "Host: other.test\r\n")), 400);
}

#[test]
fn only_its_own_origin_is_served() {
    let server = Server::start();
    let status = |origin: &str| {
        let origin = origin.replace("PORT", &server.port.to_string());
        status_with(&server, &format!("{}Origin: {origin}\r\n", server.host()))
    };
    assert_eq!(status("http://127.0.0.1:PORT"), 200);
    let near_misses = ["http://127.0.0.1:PORT.other.test", "https://127.0.0.1:PORT"];
    for origin in ["http://other.test", "null", "", "http://127.0.0.1:1"].iter().chain(&near_misses)
    {
        assert_eq!(status(origin), 403, "{origin}");
    }
}

#[test]
fn a_request_can_set_no_other_option() {
    let server = Server::start();
    let direct = json!({"game": game(None, ""), "millis": 1, "TablePath": "folder"});
    let refused = answer(server.post("move", &direct));
    assert_eq!(refused.status, 400);
    assert!(refused.body.contains("TablePath"), "{}", refused.body);

    let command = "setoption name TablePath value folder";
    let as_entry = server.ask("view", json!({"game": game(None, ""), "entry": command}));
    assert_eq!(as_entry["refusal"]["code"], "malformed");
    let second_line = format!("house\n{command}");
    for (field, value) in
        [("rules", json!(second_line)), ("start", json!(second_line)), ("moves", json!([command]))]
    {
        let mut smuggling = game(None, "");
        smuggling[field] = value;
        assert!(server.ask("view", json!({"game": smuggling}))["refusal"].is_object(), "{field}");
    }
}

#[test]
fn every_file_of_the_page_is_embedded_and_nothing_else() {
    let server = Server::start();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web/page");
    let mut pending = vec![String::new()];
    while let Some(path) = pending.pop() {
        let file = root.join(path.trim_start_matches('/'));
        if file.is_dir() {
            let names = fs::read_dir(file).unwrap().map(|entry| entry.unwrap().file_name());
            pending.extend(names.map(|name| format!("{path}/{}", name.display())));
        } else if !path.ends_with(".d.ts") {
            assert_eq!(server.get(&path).body, fs::read_to_string(file).unwrap(), "{path}");
        }
    }
    assert!(server.get("/?query").head.contains("Content-Security-Policy: default-src 'none';"));
    for path in ["/../mod.rs", "/Cargo.toml", "//main.js"] {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
    assert_eq!(server.get("/api/v1/view").status, 405);
}

#[test]
fn a_port_in_use_is_named() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let output = muehle(&["serve", "--no-open", "--port", &port]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("port {port} is in use")));
}

#[cfg(target_os = "linux")]
#[test]
fn it_listens_on_loopback_alone() {
    const LISTENING: &str = "0A";
    let server = Server::start();
    let sockets = fs::read_to_string("/proc/net/tcp").unwrap();
    let rows = sockets.lines().map(|row| row.split_whitespace().collect::<Vec<_>>());
    let port = format!(":{:04X}", server.port);
    let bound: Vec<_> = rows.filter(|row| row[1].ends_with(&port) && row[3] == LISTENING).collect();
    let loopback = u32::from_ne_bytes(Ipv4Addr::LOCALHOST.octets());
    assert!(!bound.is_empty() && bound.iter().all(|row| row[1] == format!("{loopback:08X}{port}")));
}
