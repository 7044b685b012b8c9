//! `muehle serve`: the board in the browser.
//!
//! The server keeps no games. Each tab holds its own and sends it with every request, which gets
//! an engine of its own for as long as it lasts. So tabs cannot disturb each other, and a reload
//! or a restart of the server loses nothing.

mod api;
mod assets;
mod guard;
mod http;
mod visitors;

use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use crate::protocol::Options;
use api::Api;
use http::{Head, Incoming, Response, Status};
use visitors::{Visit, Visitors};

/// The pause after a failed `accept`, which fails again at once while descriptors are short.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// A server that listens on loopback.
pub struct Server {
    listener: TcpListener,
    site: Arc<Site>,
}

/// What the connections share.
struct Site {
    port: u16,
    api: Api,
}

impl Server {
    /// Listens on `port`, or on a free one for 0. Every engine starts with `options`.
    pub fn bind(port: u16, options: Options) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let site = Site { port: listener.local_addr()?.port(), api: Api::new(options) };
        Ok(Self { listener, site: Arc::new(site) })
    }

    pub fn url(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.site.port)
    }

    /// Serves until the process ends, with a thread for each connection.
    pub fn run(self) -> ! {
        let visitors = Visitors::default();
        loop {
            if let Err(error) = self.accept(&visitors) {
                log::warn!("a connection could not be taken: {error}");
                thread::sleep(ACCEPT_PAUSE);
            }
        }
    }

    fn accept(&self, visitors: &Visitors) -> io::Result<()> {
        let visit = visitors.admit(self.listener.accept()?.0);
        let site = Arc::clone(&self.site);
        thread::Builder::new().name("http".into()).spawn(move || {
            if let Err(error) = site.serve(&visit) {
                log::debug!("a connection ended early: {error}");
            }
        })?;
        Ok(())
    }
}

impl Site {
    /// Answers the connection's one request.
    fn serve(&self, visit: &Visit) -> io::Result<()> {
        let stream = visit.stream();
        let mut incoming = Incoming::new(stream);
        let Some(head) = incoming.head().transpose() else { return Ok(()) };
        let with_body = !head.as_ref().is_ok_and(|head| head.method == "HEAD");
        let response = head.and_then(|head| {
            guard::check(&head, self.port)?;
            let body = incoming.body(&head)?;
            Ok(visit.while_busy(|| self.route(&head, &body, stream)))
        });
        response.unwrap_or_else(|refusal| refusal).send(stream, with_body)?;
        incoming.close()
    }

    fn route(&self, head: &Head, body: &[u8], stream: &TcpStream) -> Response {
        log::debug!("{} {:?}", head.method, head.path);
        match (head.method.as_str(), head.path.strip_prefix(api::PREFIX)) {
            ("POST", Some(route)) => self.api.answer(route, body, &|| http::has_hung_up(stream)),
            ("GET" | "HEAD", None) => assets::get(&head.path),
            _ => Response::error(Status::METHOD_NOT_ALLOWED, "GET the page, or POST to its API"),
        }
    }
}
