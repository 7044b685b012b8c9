//! What a player types.

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::protocol::words::{is_space, word};
use crate::protocol::{Command, line_text, parse_entry};

pub const HELP: &str = "\
1:1  11  a7               place a stone
4:2-2:2  4222  b4-b6      slide or fly
4:2-4:3*6:6  424366       close a mill and take a stone; or type the two one after the other
$quit  $remis             resign, or draw the game
hint                      suggest a move
go                        let the engine make this move
undo                      take back your last move
moves  history            list the legal moves, or those played
board                     draw the board again
save FILE  load FILE      write the game as PGN, or continue one
new                       start again
quit                      leave";

pub enum Wish {
    /// A typed entry, for the engine to judge.
    Enter(Command),
    Hint,
    Go,
    Undo,
    Moves,
    History,
    Board,
    /// Without a path, to where the game was last saved.
    Save(Option<PathBuf>),
    Load(PathBuf),
    New,
    Help,
    Quit,
    Nothing,
}

impl Wish {
    pub fn parse(line: &[u8]) -> Result<Self> {
        let line = line_text(line)?.trim_matches(is_space);
        let Ok((rest, verb)) = word(line) else { return Ok(Self::Nothing) };
        let rest = rest.trim_start_matches(is_space);
        let wish = match verb.to_ascii_lowercase().as_str() {
            "save" => return Ok(Self::Save(path(rest))),
            "load" => match path(rest) {
                Some(path) => return Ok(Self::Load(path)),
                None => bail!("name the file, as in: load game.pgn"),
            },
            "hint" => Self::Hint,
            "go" => Self::Go,
            "undo" => Self::Undo,
            "moves" => Self::Moves,
            "history" => Self::History,
            "board" => Self::Board,
            "new" => Self::New,
            "help" | "?" => Self::Help,
            "quit" | "exit" => Self::Quit,
            _ => return Ok(Self::Enter(parse_entry(line)?)),
        };
        if !rest.is_empty() {
            bail!("{verb} takes nothing after it");
        }
        Ok(wish)
    }
}

/// A path as people type or drop it: perhaps in quotes, perhaps from `~`.
fn path(text: &str) -> Option<PathBuf> {
    let unquoted = ['"', '\''].iter().find_map(|&q| text.strip_prefix(q)?.strip_suffix(q));
    let text = unquoted.unwrap_or(text);
    let from_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    (!text.is_empty()).then(|| from_home.unwrap_or_else(|| text.into()))
}
