//! From a line to a [`Command`]. Every dialect's words are read in every dialect.

mod go;

use nom::branch::alt;
use nom::combinator::{opt, rest};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};
use strum::VariantNames;

use super::command::{Forfeit, Remedy};
use super::{Cause, Command, Dialect, Fault, Query};
use crate::words::{end, is_space, keyword, starts_like_a_command, word, words_before};
use crate::{Entry, EntryError, Reason, Refusal, Side};

/// The command on `line`; `None` if there is nothing to do.
pub fn parse(line: &str) -> Option<Command> {
    let line = line.trim_matches(is_space);
    let (arguments, verb) = word(line).ok()?;
    let verb = verb.to_ascii_lowercase();
    let bare = |command| nothing_after(arguments).map(|()| command);
    let command = match verb.as_str() {
        // As in UCI, a frontend that waits for these is not held up by words after them.
        "uci" => Ok(Command::Hello(Dialect::Uci)),
        "ugi" => Ok(Command::Hello(Dialect::Ugi)),
        "gbgp" => Ok(Command::Hello(Dialect::Gbgp)),
        "isready" => Ok(Command::IsReady),
        "stop" => Ok(Command::Stop),
        "ponderhit" => Ok(Command::PonderHit),
        "quit" => Ok(Command::Quit),
        "ucinewgame" | "uginewgame" | "newgame" => Ok(Command::NewGame),
        "help" => Ok(Command::Help),
        "debug" | "register" => return None,
        "resign" => side(&verb, arguments).map(|side| Command::Forfeit(Forfeit::Resign, side)),
        "timeout" => side(&verb, arguments).map(|side| Command::Forfeit(Forfeit::Timeout, side)),
        "undo" => bare(Command::Undo),
        "board" => bare(Command::Board),
        "setoption" => set_option(arguments),
        "position" => position(arguments),
        "moves" => Ok(Command::Moves(arguments.to_owned())),
        "go" => Ok(go::parse(arguments)),
        "query" => query(arguments),
        _ => entry(line),
    };
    Some(command.unwrap_or_else(|fault| Command::faulty(fault, remedy(line))))
}

/// What is owed to a faulty line that starts like this.
pub fn remedy(line: &str) -> Remedy {
    let remedy = alt((
        alt((keyword("position"), keyword("moves"))).map(|_| Remedy::VoidPosition),
        keyword("query").map(|_| Remedy::EmptyResponse),
        (keyword("go"), keyword("perft")).map(|_| Remedy::EmptyCount),
        keyword("go").map(|_| Remedy::Search(Box::default())),
    ))
    .parse(line);
    remedy.map_or(Remedy::Nothing, |(_, remedy)| remedy)
}

/// The fault of `input`, which follows the word `after` and does not start with `what`.
fn expected(what: &str, after: &str, input: &str) -> Fault {
    match word(input) {
        Ok((_, found)) => Fault::new(found, Cause::Syntax(format!("{what} after {after}"))),
        Err(_) => Fault::new(after, Cause::Syntax(format!("{what} after it"))),
    }
}

fn nothing_after(input: &str) -> Result<(), Fault> {
    let surplus = |(_, found)| Err(Fault::new(found, Cause::Syntax("the line to end".into())));
    word(input).map_or(Ok(()), surplus)
}

fn set_option(arguments: &str) -> Result<Command, Fault> {
    let name = preceded(keyword("name"), words_before(|word| word.eq_ignore_ascii_case("value")));
    match (name, opt(preceded(keyword("value"), rest))).parse(arguments) {
        Ok((_, (name, value))) if !name.is_empty() => {
            Ok(Command::set_option(name, value.unwrap_or_default().trim_matches(is_space)))
        }
        _ => Err(Fault::new("setoption", Cause::Syntax("name NAME value VALUE".into()))),
    }
}

fn position(arguments: &str) -> Result<Command, Fault> {
    let (after_start, start) =
        start(arguments).map_err(|_| expected("startpos or fen", "position", arguments))?;
    let (_, moves) = alt((end, preceded(keyword("moves"), rest)))
        .parse(after_start)
        .map_err(|_| expected("moves", "startpos", after_start))?;
    // cutegames appends a second `moves` to an opening that has one.
    let tokens = moves.split(is_space).filter(|token| !token.is_empty() && !is_moves(token));
    let moves = tokens.flat_map(|token| [token, " "]).collect();
    Ok(Command::Position { start: start.map(str::to_owned), moves })
}

fn start(input: &str) -> IResult<&str, Option<&str>> {
    let set_up = || alt((keyword("fen"), keyword("pos")));
    alt((
        terminated(opt(set_up()), keyword("startpos")).map(|_| None),
        preceded(set_up(), words_before(is_moves)).map(Some),
    ))
    .parse(input)
}

fn is_moves(word: &str) -> bool {
    word.eq_ignore_ascii_case("moves")
}

fn query(arguments: &str) -> Result<Command, Fault> {
    let names = || expected(&format!("one of {}", Query::VARIANTS.join(", ")), "query", arguments);
    let (surplus, query) = word.map_res(str::parse).parse(arguments).map_err(|_| names())?;
    Ok(Command::Query(match query {
        Query::AcceptsDraw(_) if end(surplus).is_err() => {
            Query::AcceptsDraw(Some(side("acceptsdraw", surplus)?))
        }
        _ => nothing_after(surplus).map(|()| query)?,
    }))
}

/// The side that stands alone after the word `after`.
fn side(after: &str, input: &str) -> Result<Side, Fault> {
    let mut side =
        alt((keyword("white").map(|_| Side::White), keyword("black").map(|_| Side::Black)));
    let (surplus, side) =
        side.parse(input).map_err(|_| expected("white or black", after, input))?;
    nothing_after(surplus).map(|()| side)
}

/// The typed entry on `line`, which starts with no command.
fn entry(line: &str) -> Result<Command, Fault> {
    match line.parse::<Entry>() {
        Ok(_) => Ok(Command::Enter(line.to_owned())),
        Err(EntryError::Malformed) if starts_like_a_command(line) => {
            Err(Fault::new(word(line).map_or(line, |(_, first)| first), Cause::UnknownCommand))
        }
        Err(error) => Err(Refusal::new(line, Reason::NotAnEntry(error)).into()),
    }
}
