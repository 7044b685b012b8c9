//! What the page asks. `page/types.d.ts` describes the same JSON from the other side.

mod engine;
mod game;
mod records;
mod refusal;
mod search;
mod seats;
mod view;
mod warnings;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::http::{Response, Status};
use crate::protocol::{Fault, Options};
use engine::Engine;
use refusal::Refusal;
use seats::Seats;
use warnings::Warnings;

pub const PREFIX: &str = "/api/v1/";

/// A browser opens six connections to a server at most, and searches must not take them all.
const MAX_SEARCHES: usize = 4;
const MAX_OTHER_REQUESTS: usize = 4;

/// Tells whether the page has stopped waiting for its answer.
pub type HungUp<'a> = &'a dyn Fn() -> bool;

/// The routes, with the limits on how many run at once.
pub struct Api {
    /// From the command line, which alone may name a folder or claim threads and memory.
    options: Options,
    searches: Seats,
    others: Seats,
    warnings: Warnings,
}

/// Why a request gets no result.
#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Refused(#[from] Fault),
    #[error("the request cannot be read: {0}")]
    Json(#[from] serde_json::Error),
    #[error("no such route")]
    NoRoute,
    #[error("all engines are busy; ask again")]
    Busy,
    #[error("no engine can be started: {0}")]
    Start(#[from] std::io::Error),
    #[error("the client hung up, so its search was stopped")]
    HungUp,
    #[error("the engine gave no answer")]
    NoAnswer,
}

impl Api {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            searches: Seats::new(MAX_SEARCHES),
            others: Seats::new(MAX_OTHER_REQUESTS),
            warnings: Warnings::default(),
        }
    }

    /// A refused entry is part of playing, so it is an answer and no HTTP error.
    pub fn answer(&self, route: &str, body: &[u8], hung_up: HungUp) -> Response {
        let ok = |json: String| Response::ok("application/json", json);
        match self.run(route, body, hung_up).inspect_err(|error| log::debug!("{error}")) {
            Ok(json) => ok(json),
            Err(Error::Refused(fault)) => ok(json!({"refusal": Refusal::from(&fault)}).to_string()),
            Err(error @ (Error::Json(_) | Error::HungUp)) => {
                Response::error(Status::BAD_REQUEST, error)
            }
            Err(error @ Error::NoRoute) => Response::error(Status::NOT_FOUND, error),
            Err(error @ Error::Busy) => Response::error(Status::BUSY, error),
            Err(error) => Response::error(Status::FAILURE, error),
        }
    }

    fn run(&self, route: &str, body: &[u8], hung_up: HungUp) -> Result<String, Error> {
        let seats = if matches!(route, "move" | "analyse") { &self.searches } else { &self.others };
        let _seat = seats.take().ok_or(Error::Busy)?;
        match route {
            "view" => self.ask(body, view::view),
            "move" => self.ask(body, |engine, asked| search::best_move(engine, asked, hung_up)),
            "analyse" => self.ask(body, |engine, asked| search::analyse(engine, asked, hung_up)),
            "write" => self.ask(body, records::write),
            "read" => Ok(serde_json::to_string(&records::read(body))?),
            _ => Err(Error::NoRoute),
        }
    }

    fn ask<Request: DeserializeOwned, Answer: Serialize>(
        &self,
        body: &[u8],
        route: impl FnOnce(&Engine, Request) -> Result<Answer, Error>,
    ) -> Result<String, Error> {
        let request = serde_json::from_slice(body)?;
        Ok(serde_json::to_string(&route(
            &Engine::start(self.options.clone(), &self.warnings)?,
            request,
        )?)?)
    }
}
