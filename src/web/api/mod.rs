//! What the page asks.

mod game;
mod records;
mod search;
mod tree;
mod wire;

use std::sync::Mutex;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::{Control, Engine, Game, Notation, Review, Rules, Settings};
use wire::{Refusal, Usual};

/// The routes, for the server and the static site alike.
#[derive(Default)]
pub struct Api {
    /// No request can change what they say of folders, threads and memory.
    settings: Settings,
    usual: Usual,
    /// The engines that are not searching, with their caches. The one used last comes last.
    idle: Mutex<Vec<Engine>>,
    /// The reviews that requests have begun. The one asked for last comes last.
    reviews: Mutex<Vec<(Game, Review)>>,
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
    pub fn new(settings: Settings, rules: Option<Rules>, notation: Option<Notation>) -> Self {
        let (rules, notation) = (rules.map(|it| it.to_string()), notation.map(|it| it.to_string()));
        Self { settings, usual: Usual { rules, notation }, ..Self::default() }
    }

    /// Answers in JSON. A refused entry is part of playing, so it is an answer and no error.
    pub fn answer(&self, route: &str, body: &[u8], control: &Control) -> Result<String, Error> {
        Ok(match route {
            "rules" => serde_json::to_string(&game::catalog(self.usual.clone())),
            "view" => ask(body, game::view),
            "move" => ask(body, |asked| self.best_move(asked, control)),
            "analyse" => ask(body, |asked| self.analyse(asked, control)),
            "review" => ask(body, |asked| self.review(asked, control)),
            "import" => serde_json::to_string(&records::import(body, Default::default(), control)),
            "link" => ask(body, |asked| records::link(asked, control)),
            "replay" => ask(body, tree::replay),
            "export" => ask(body, records::export),
            _ => return Err(Error::NoRoute),
        }?)
    }
}

fn ask<Request: DeserializeOwned, Answer: Serialize>(
    body: &[u8],
    route: impl FnOnce(Request) -> Result<Answer, Refusal>,
) -> serde_json::Result<String> {
    match route(serde_json::from_slice(body)?) {
        Ok(answer) => serde_json::to_string(&answer),
        Err(refusal) => Ok(json!({"refusal": refusal}).to_string()),
    }
}
