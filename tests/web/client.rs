//! A server of the test's own, and raw HTTP to it.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Dialogue, PATIENCE, muehle};

pub struct Server {
    _process: Dialogue,
    pub port: u16,
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

pub fn serve(flags: &[&str]) -> Command {
    muehle(&[&["serve", "--no-open", "--port", "0"], flags].concat())
}

impl Server {
    pub fn start() -> Self {
        Self::with_flags(&[])
    }

    pub fn with_flags(flags: &[&str]) -> Self {
        Self::of(&mut serve(flags))
    }

    pub fn of(command: &mut Command) -> Self {
        let process = Dialogue::with(command);
        let line = process.line();
        let (_, after_host) = line.split_once("http://127.0.0.1:").unwrap();
        Self { port: after_host.split('/').next().unwrap().parse().unwrap(), _process: process }
    }

    #[cfg(target_os = "linux")]
    pub fn id(&self) -> u32 {
        self._process.id()
    }

    pub fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}\r\n", self.port)
    }

    /// Sends `bytes` on a new connection.
    pub fn send(&self, bytes: impl AsRef<[u8]>) -> TcpStream {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(bytes.as_ref()).unwrap();
        stream
    }

    pub fn get(&self, path: &str) -> Answer {
        answer(self.send(format!("GET {path} HTTP/1.1\r\n{}\r\n", self.host())))
    }

    pub fn post_with(&self, headers: &str, route: &str, body: &str) -> TcpStream {
        let length = body.len();
        self.send(format!(
            "POST /api/v1/{route} HTTP/1.1\r\n{headers}Content-Length: {length}\r\n\r\n{body}"
        ))
    }

    pub fn post(&self, route: &str, request: &Value) -> TcpStream {
        self.post_with(&self.host(), route, &request.to_string())
    }

    pub fn ask(&self, route: &str, request: Value) -> Value {
        answer(self.post(route, &request)).json()
    }
}

impl Answer {
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }
}

pub fn answer(mut stream: TcpStream) -> Answer {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").expect("no answer came");
    let status = head.split(' ').nth(1).unwrap().parse().unwrap();
    Answer { status, head: head.to_owned(), body: body.to_owned() }
}

/// A game under house rules.
pub fn game(start: Option<&str>, moves: &str) -> Value {
    let moves: Vec<_> = moves.split_whitespace().collect();
    json!({"rules": "house", "start": start, "moves": moves})
}
