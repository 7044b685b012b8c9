//! What the page asks. `page/types.d.ts` describes the same JSON from the other side.

mod game;
mod records;
mod refusal;
mod search;
mod tree;
mod view;

use std::sync::Mutex;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::engine::Engine;
use crate::search::{Control, Settings};
use refusal::RefusalParts;

/// The routes, for the server and the static site alike.
#[derive(Default)]
pub struct Api {
    /// No request can change what they say of folders, threads and memory.
    settings: Settings,
    /// Whether the engine makes a mill and its capture as two moves.
    splits_captures: bool,
    /// The engines that are not searching, with their caches. The one used last comes last.
    idle: Mutex<Vec<Engine>>,
}

/// Why a request gets no answer.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the request cannot be read: {0}")]
    Json(#[from] serde_json::Error),
    #[error("no such route")]
    NoRoute,
}

impl Api {
    pub fn new(settings: Settings, splits_captures: bool) -> Self {
        Self { settings, splits_captures, idle: Mutex::default() }
    }

    /// Answers in JSON. A refused entry is part of playing, so it is an answer and no error.
    pub fn answer(&self, route: &str, body: &[u8], control: &Control) -> Result<String, Error> {
        let answer = match route {
            "view" => ask(body, view::view)?,
            "move" => ask(body, |asked| self.best_move(asked, control))?,
            "analyse" => ask(body, |asked| self.analyse(asked, control))?,
            "import" => records::import(body, control),
            "export" => ask(body, records::export)?,
            "read" => records::read(body, control),
            "write" => ask(body, records::write)?,
            _ => return Err(Error::NoRoute),
        };
        Ok(answer.to_string())
    }
}

fn ask<Request: DeserializeOwned>(
    body: &[u8],
    route: impl FnOnce(Request) -> Result<Value, RefusalParts>,
) -> serde_json::Result<Value> {
    Ok(route(serde_json::from_slice(body)?).unwrap_or_else(|refusal| json!({"refusal": refusal})))
}
