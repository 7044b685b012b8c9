//! Records to and from the page: whole by `import` and `export`, as one line by `read` and `write`.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::RefusalParts;
use super::game::{TabGame, side_name};
use super::tree::{self, TreeNode};
use crate::notation::Reason;
use crate::record::{
    GameResult, Note, Problem, Reader, Reading, Record, RecordError, SanmillError,
};
use crate::search::Control;

/// Of one text, counting the faulty ones.
const MAX_GAMES: usize = 200;
/// More than any record has that can be loaded.
const MAX_TAGS: usize = 2000;

/// A record as the page has it.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct TabRecord {
    /// The main line.
    game: TabGame,
    tags: Vec<(String, String)>,
    /// `*` leaves it to the board.
    result: String,
    plies: Vec<TreeNode>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExportRequest {
    record: TabRecord,
    /// A notation, or `sanmill`.
    format: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WriteRequest {
    game: TabGame,
    names: Names,
    notation: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Names {
    white: String,
    black: String,
}

pub fn import(bytes: &[u8], control: &Control) -> Value {
    let game = |Reading { number, record, notes, .. }| {
        let record = TabRecord {
            game: TabGame::from(&record.game()),
            tags: record.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            result: record.result.score().into(),
            plies: tree::flatten(record.line),
        };
        json!({"number": number, "record": record, "notes": notes.iter().map(|note| remark(None, note)).collect::<Value>()})
    };
    read_games(bytes, control, game, |fault| remark(Some(fault.game), &fault.note))
}

/// A note in parts, so that the page can word it in its own language.
fn remark(game: Option<usize>, note: &Note) -> Value {
    let (code, details) = match &note.problem {
        &Problem::Illegal(reason, notation) => Reason::Illegal(reason).code(notation),
        problem => (problem.code(), problem.args()),
    };
    let turn = note.turn.map(|turn| json!({"number": turn.number, "side": side_name(turn.side)}));
    json!({
        "code": code, "details": details, "text": note.problem.to_string(),
        "game": game, "line": note.line, "turn": turn, "quote": note.text,
    })
}

pub fn read(bytes: &[u8], control: &Control) -> Value {
    let game = |Reading { record, notes, .. }| {
        let name = |tag| record.tags.get(tag).filter(|&name| name != "?").unwrap_or_default();
        json!({
            "game": TabGame::from(&record.game()),
            "names": {"white": name("White"), "black": name("Black")},
            "result": record.result.score(),
            "notes": notes.iter().map(ToString::to_string).collect::<Value>(),
        })
    };
    read_games(bytes, control, game, |fault| fault.to_string().into())
}

fn read_games(
    bytes: &[u8],
    control: &Control,
    game: fn(Reading) -> Value,
    fault: fn(RecordError) -> Value,
) -> Value {
    let mut reader = Reader::new(bytes).take_while(|_| !control.is_stopped());
    let (mut games, mut faults) = (Vec::new(), Vec::new());
    for reading in reader.by_ref().take(MAX_GAMES) {
        match reading {
            Ok(reading) => games.push(game(reading)),
            Err(error) => faults.push(fault(error)),
        }
    }
    json!({"games": games, "faults": faults, "truncated": reader.next().is_some()})
}

pub fn export(
    ExportRequest { record: asked, format }: ExportRequest,
) -> Result<Value, RefusalParts> {
    if asked.tags.len() > MAX_TAGS {
        return Err(RefusalParts::other(format!("a game may have {MAX_TAGS} tags at most")));
    }
    let game = asked.game.replay()?;
    let mut record = Record { line: tree::unflatten(&asked.plies, &game)?, ..Record::from(&game) };
    if let Some(stated) =
        GameResult::of_score(&asked.result).filter(|&it| it != GameResult::Unfinished)
    {
        (record.result, record.tags) = (stated, Default::default());
    }
    asked.tags.iter().for_each(|(name, value)| record.tags.set(name, value));
    written(&record, &format)
}

pub fn write(WriteRequest { game, names, notation }: WriteRequest) -> Result<Value, RefusalParts> {
    let mut record = Record::from(&game.replay()?);
    record.tags.set("White", names.white);
    record.tags.set("Black", names.black);
    written(&record, &notation)
}

fn written(record: &Record, format: &str) -> Result<Value, RefusalParts> {
    let forbidden = |error: SanmillError| {
        let details = vec![error.turn.number.to_string(), side_name(error.turn.side).into()];
        RefusalParts::new("sanmill", details, error)
    };
    let pgn = match format {
        "sanmill" => record.to_sanmill().map_err(forbidden)?,
        notation => record.to_pgn(notation.parse().map_err(RefusalParts::other)?),
    };
    Ok(json!({"pgn": pgn}))
}
