//! Reading pasted games, and writing the tab's game as PGN.

use serde::{Deserialize, Serialize};

use super::Error;
use super::engine::Engine;
use super::game::{Pair, TabGame};
use crate::notation::Entry;
use crate::protocol::{Cause, Fault, Query};
use crate::record::{Reader, Reading, Record};
use crate::rules::Game;

/// Of one text, counting the faulty ones.
const MAX_GAMES: usize = 200;

#[derive(Default, Serialize)]
pub struct Games {
    games: Vec<ReadGame>,
    faults: Vec<String>,
    truncated: bool,
}

#[derive(Serialize)]
struct ReadGame {
    game: TabGame,
    names: Pair<String>,
    result: &'static str,
    notes: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WriteRequest {
    game: TabGame,
    names: Pair<String>,
    notation: String,
}

#[derive(Serialize)]
pub struct Written {
    pgn: String,
}

pub fn read(bytes: &[u8]) -> Games {
    let mut reader = Reader::new(bytes);
    let mut found = Games::default();
    for reading in reader.by_ref().take(MAX_GAMES) {
        match reading {
            Ok(reading) => found.games.push(reading.into()),
            Err(fault) => found.faults.push(fault.to_string()),
        }
    }
    Games { truncated: reader.next().is_some(), ..found }
}

impl From<Reading> for ReadGame {
    fn from(Reading { record, notes, .. }: Reading) -> Self {
        let name = |tag: &str| record.tags.get(tag).filter(|&name| name != "?").map(str::to_owned);
        Self {
            game: TabGame::from(&record.game()),
            names: Pair::from_fn(|side| name(&side.to_string()).unwrap_or_default()),
            result: record.result.score(),
            notes: notes.iter().map(ToString::to_string).collect(),
        }
    }
}

pub fn write(engine: &Engine, asked: WriteRequest) -> Result<Written, Error> {
    engine.load(&asked.game)?;
    let notation = asked.notation.parse();
    let notation =
        notation.map_err(|cause| Fault::new("notation", Cause::BadOptionValue(cause)))?;
    let mut game = Game::from_position(engine.rules()?, engine.position(Query::Start)?);
    let moves = engine.moves(Query::History)?.into_iter().map(|mv| Entry::Move(mv.into()));
    let mut entries = moves.chain(asked.game.ending.map(Entry::from));
    entries.try_for_each(|entry| game.enter(entry)).map_err(|_| Error::NoAnswer)?;
    let mut record = Record::from(&game);
    record.tags.set("White", asked.names.white);
    record.tags.set("Black", asked.names.black);
    Ok(Written { pgn: record.to_pgn(notation) })
}
