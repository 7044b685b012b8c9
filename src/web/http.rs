//! As much HTTP/1.1 as one page needs: one request a connection, bounded in size and time.
//!
//! The small server crates neither bound a slow sender nor tell when a client has hung up, and
//! the latter is what stops a closed tab's search.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

/// Browsers send the cookies of every other program on `localhost` too.
const MAX_HEAD_BYTES: usize = 64 << 10;
const MAX_HEADERS: usize = 64;
const MAX_BODY_BYTES: usize = 1 << 20;
/// For a whole request to come in, and for each write of the response.
const PATIENCE: Duration = Duration::from_secs(5);
const READ_BYTES: usize = 4096;

const COMMON_HEADERS: &str = "\
    Connection: close\r\n\
    Cache-Control: no-store\r\n\
    Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; \
        img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
        frame-ancestors 'none'; require-trusted-types-for 'script'\r\n\
    Cross-Origin-Opener-Policy: same-origin\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    Referrer-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\n";

/// A status code with its phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status(&'static str);

impl Status {
    const OK: Self = Self("200 OK");
    pub const BAD_REQUEST: Self = Self("400 Bad Request");
    pub const FORBIDDEN: Self = Self("403 Forbidden");
    pub const NOT_FOUND: Self = Self("404 Not Found");
    pub const METHOD_NOT_ALLOWED: Self = Self("405 Method Not Allowed");
    const TIMEOUT: Self = Self("408 Request Timeout");
    const LENGTH_REQUIRED: Self = Self("411 Length Required");
    const BODY_TOO_LARGE: Self = Self("413 Content Too Large");
    const HEAD_TOO_LARGE: Self = Self("431 Request Header Fields Too Large");
    pub const FAILURE: Self = Self("500 Internal Server Error");
    pub const BUSY: Self = Self("503 Service Unavailable");
}

/// A request up to its body.
pub struct Head {
    pub method: String,
    /// Without the query.
    pub path: String,
    headers: Vec<(String, String)>,
}

impl Head {
    fn new(request: &httparse::Request) -> Self {
        let owned = |header: &httparse::Header| {
            (header.name.to_owned(), String::from_utf8_lossy(header.value).into_owned())
        };
        let path = request.path.and_then(|target| target.split('?').next());
        Self {
            method: request.method.unwrap_or_default().to_owned(),
            path: path.unwrap_or_default().to_owned(),
            headers: request.headers.iter().map(owned).collect(),
        }
    }

    /// The value of a header that may stand once at most.
    pub fn header(&self, name: &str) -> Result<Option<&str>, Response> {
        let mut found = self.headers.iter().filter(|(known, _)| known.eq_ignore_ascii_case(name));
        match (found.next(), found.next()) {
            (first, None) => Ok(first.map(|(_, value)| value.as_str())),
            _ => Err(Response::error(Status::BAD_REQUEST, format!("{name} stands twice"))),
        }
    }

    fn body_length(&self) -> Result<usize, Response> {
        if self.header("Transfer-Encoding")?.is_some() {
            return Err(Response::error(Status::LENGTH_REQUIRED, "send a Content-Length"));
        }
        match self.header("Content-Length")?.map_or(Ok(0), str::parse) {
            Ok(length @ ..=MAX_BODY_BYTES) => Ok(length),
            Ok(_) => {
                let text = format!("a request may hold {} MiB at most", MAX_BODY_BYTES >> 20);
                Err(Response::error(Status::BODY_TOO_LARGE, text))
            }
            Err(error) => {
                Err(Response::error(Status::BAD_REQUEST, format!("Content-Length: {error}")))
            }
        }
    }
}

/// A request as it comes in. Each error is the response that refuses it.
pub struct Incoming<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
    buffer: Vec<u8>,
}

impl<'a> Incoming<'a> {
    pub fn new(stream: &'a TcpStream) -> Self {
        Self { stream, deadline: Instant::now() + PATIENCE, buffer: Vec::new() }
    }

    /// `None` if nothing comes, as on the connections that browsers open just in case.
    pub fn head(&mut self) -> Result<Option<Head>, Response> {
        if self.read_more().is_err() {
            return Ok(None);
        }
        loop {
            let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
            let mut request = httparse::Request::new(&mut headers);
            match request.parse(&self.buffer) {
                Ok(httparse::Status::Complete(length)) => {
                    let head = Head::new(&request);
                    self.buffer.drain(..length);
                    return Ok(Some(head));
                }
                Ok(_) if self.buffer.len() < MAX_HEAD_BYTES => self.read_more()?,
                Ok(_) | Err(httparse::Error::TooManyHeaders) => {
                    return Err(Response::error(Status::HEAD_TOO_LARGE, "the head is too large"));
                }
                Err(error) => return Err(Response::error(Status::BAD_REQUEST, error)),
            }
        }
    }

    pub fn body(&mut self, head: &Head) -> Result<Vec<u8>, Response> {
        let length = head.body_length()?;
        while self.buffer.len() < length {
            self.read_more()?;
        }
        self.buffer.truncate(length);
        Ok(std::mem::take(&mut self.buffer))
    }

    /// Discards what the client still sends. Closing with bytes unread would reset the
    /// connection, and the client might never see why its request was refused.
    pub fn close(mut self) -> io::Result<()> {
        self.stream.shutdown(Shutdown::Write)?;
        while self.read_more().is_ok() {
            self.buffer.clear();
        }
        Ok(())
    }

    fn read_more(&mut self) -> Result<(), Response> {
        let mut chunk = [0; READ_BYTES];
        // No time left is an invalid timeout, so that ends the reading too.
        let left = self.deadline.saturating_duration_since(Instant::now());
        match self.stream.set_read_timeout(Some(left)).and_then(|()| self.stream.read(&mut chunk)) {
            Ok(0) => return Err(Response::error(Status::BAD_REQUEST, "the request is cut short")),
            Ok(count) => self.buffer.extend_from_slice(&chunk[..count]),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(_) => return Err(Response::error(Status::TIMEOUT, "the request came too slowly")),
        }
        Ok(())
    }
}

/// Whether the client has closed the connection, or talks on after its request. Never waits.
pub fn has_hung_up(stream: &TcpStream) -> bool {
    let peeked = stream.set_nonblocking(true).and_then(|()| stream.peek(&mut [0]));
    let silent = peeked.is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
    stream.set_nonblocking(false).is_err() || !silent
}

#[derive(Debug)]
pub struct Response {
    status: Status,
    media_type: &'static str,
    body: Cow<'static, str>,
}

impl Response {
    pub fn ok(media_type: &'static str, body: impl Into<Cow<'static, str>>) -> Self {
        Self { status: Status::OK, media_type, body: body.into() }
    }

    pub fn error(status: Status, cause: impl ToString) -> Self {
        Self { status, media_type: "text/plain", body: cause.to_string().into() }
    }

    pub fn send(&self, mut stream: &TcpStream, with_body: bool) -> io::Result<()> {
        let Self { status: Status(status), media_type, body } = self;
        let message = format!(
            "HTTP/1.1 {status}\r\n{COMMON_HEADERS}\
             Content-Type: {media_type}; charset=utf-8\r\nContent-Length: {}\r\n\r\n{}",
            body.len(),
            if with_body { body } else { "" },
        );
        stream.set_write_timeout(Some(PATIENCE))?;
        stream.write_all(message.as_bytes())
    }
}
