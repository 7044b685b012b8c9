//! The game in words and pictures. Colour only repeats what the text says.

use anstyle::{AnsiColor, Style};

use crate::{Game, Move, Notation, Point, SearchInfo, Side, Wdl, diagram};

const WHITE_STONE: Style = AnsiColor::Yellow.on_default().bold();
const BLACK_STONE: Style = AnsiColor::BrightBlue.on_default().bold();
const TAKEABLE_STONE: Style = AnsiColor::Red.on_default().bold().invert();
const REFUSAL: Style = AnsiColor::Red.on_default();

/// The board, with the state of the game beside and below it.
pub fn board(game: &Game, notation: Notation) -> String {
    let mut lines = diagram(game.rules(), notation, |point| mark(game, point));
    for (line, note) in lines.iter_mut().step_by(2).zip(notes(game, notation)) {
        *line += &format!("    {note}");
    }
    format!("\n{}\n{}", lines.join("\n"), status(game, notation))
}

fn mark(game: &Game, point: Point) -> String {
    let (letter, colour) = match game.position().stone_at(point) {
        Some(Side::White) => ('W', WHITE_STONE),
        Some(Side::Black) => ('B', BLACK_STONE),
        None => return "+".to_owned(),
    };
    let style = if game.takeable().contains(&point) {
        TAKEABLE_STONE
    } else if game.moves().last().is_some_and(|last| last.to() == Some(point)) {
        colour.invert()
    } else {
        colour
    };
    format!("{style}{letter}{style:#}")
}

fn notes(game: &Game, notation: Notation) -> Vec<String> {
    let hand = |side| format!("{side} has {} in hand", game.position().in_hand(side));
    let mut notes = Side::BOTH.map(hand).to_vec();
    let quiet = game.position().quiet_plies();
    notes.push(match game.draw_limit() {
        None => format!("Plies without a mill: {quiet}"),
        Some(limit) => format!("Plies without a mill: {quiet} of {limit}"),
    });
    notes.push(format!("Rules: {}", game.rules()));
    notes.extend(game.moves().last().map(|mv| format!("Last move: {}", mv.display(notation))));
    notes
}

fn status(game: &Game, notation: Notation) -> String {
    match game.outcome() {
        Some(outcome) => format!("Game over: {} ({outcome}).", outcome.score()),
        None if game.position().owes_capture() => {
            let captures: Vec<_> = game.takeable().into_iter().map(Move::capture_alone).collect();
            let stones = ["a stone", "two stones", "three stones"]
                [usize::from(game.position().captures_owed()) - 1];
            format!(
                "{} takes {stones}: {}",
                game.position().side_to_move(),
                moves(&captures, notation)
            )
        }
        None => format!("{} to move.", game.position().side_to_move()),
    }
}

pub fn prompt(game: &Game) -> String {
    if game.outcome().is_some() {
        "> ".to_owned()
    } else {
        format!("{}> ", game.position().side_to_move())
    }
}

pub fn moves(moves: &[Move], notation: Notation) -> String {
    let names: Vec<_> = moves.iter().map(|mv| mv.display(notation).to_string()).collect();
    if names.is_empty() { "None.".to_owned() } else { names.join(" ") }
}

/// The best move of a search, with its verdict.
pub fn hint(info: &SearchInfo, notation: Notation) -> String {
    let outlook = match (info.verdict.mate_in(), info.verdict.proven()) {
        (Some(turns @ 0..), _) => format!("wins in {turns}"),
        (Some(turns), _) => format!("loses in {}", -turns),
        (None, Some(Wdl::Win)) => "wins".to_owned(),
        (None, Some(Wdl::Draw)) => "draws against best play".to_owned(),
        (None, Some(Wdl::Loss)) => "loses against best play".to_owned(),
        (None, None) => {
            format!("about {:+.2} stones", f64::from(info.verdict.centistones()) / 100.0)
        }
    };
    format!("Hint: {} ({outlook})", moves(info.best_move().as_slice(), notation))
}

pub fn refusal(error: &anyhow::Error) -> String {
    format!("{REFUSAL}error:{REFUSAL:#} {error:#}")
}
