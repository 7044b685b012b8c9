//! What a player types.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use crate::Entry;
use crate::words::quoted;
use crate::words::{is_space, starts_like_a_command, word};

pub const LONGEST_LINE: usize = 1 << 20;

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
rules                     say which rules are in force
save FILE  load FILE      write the game as PGN, or continue one
new                       start again
quit                      leave";

pub enum Input<'a> {
    /// A typed entry, for the game to judge.
    Enter(&'a str),
    Hint,
    Go,
    Undo,
    Moves,
    History,
    Board,
    Rules,
    /// Without a path, to where the game was last saved.
    Save(Option<PathBuf>),
    Load(PathBuf),
    New,
    Help,
    Quit,
    Nothing,
}

impl<'a> Input<'a> {
    pub fn parse(line: &'a [u8]) -> Result<Self> {
        ensure!(line.len() <= LONGEST_LINE, "the line is too long, over 1 MiB");
        let line =
            str::from_utf8(line).ok().context("the line is not UTF-8")?.trim_matches(is_space);
        let Ok((rest, verb)) = word(line) else { return Ok(Self::Nothing) };
        let rest = rest.trim_start_matches(is_space);
        let input = match verb.to_ascii_lowercase().as_str() {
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
            "rules" => Self::Rules,
            "new" => Self::New,
            "help" | "?" => Self::Help,
            "quit" | "exit" => Self::Quit,
            _ if starts_like_a_command(line) && line.parse::<Entry>().is_err() => {
                bail!("{}: unknown command; help lists them", quoted(verb))
            }
            _ => return Ok(Self::Enter(line)),
        };
        if !rest.is_empty() {
            bail!("{verb} takes nothing after it");
        }
        Ok(input)
    }
}

/// A path as people type or drop it: perhaps in quotes, perhaps from `~`.
fn path(text: &str) -> Option<PathBuf> {
    let unquoted = ['"', '\''].iter().find_map(|&q| text.strip_prefix(q)?.strip_suffix(q));
    let text = unquoted.unwrap_or(text);
    let from_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    (!text.is_empty()).then(|| from_home.unwrap_or_else(|| text.into()))
}
