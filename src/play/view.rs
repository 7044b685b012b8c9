//! The game in words and pictures. Colour only repeats what the text says.

use anstyle::{AnsiColor, Style};

use super::Snapshot;
use crate::board::{Point, Side};
use crate::notation::Notation;
use crate::protocol::{Played, Reply, diagram};
use crate::rules::Move;
use crate::search::ScoreKind;

const WHITE_STONE: Style = AnsiColor::Yellow.on_default().bold();
const BLACK_STONE: Style = AnsiColor::BrightBlue.on_default().bold();
const TAKEABLE_STONE: Style = AnsiColor::Red.on_default().bold().invert();
const REFUSAL: Style = AnsiColor::Red.on_default();

/// The board, with the state of the game beside and below it.
pub fn board(game: &Snapshot, notation: Notation) -> String {
    let mut lines = diagram(notation, |point| mark(game, point));
    for (line, note) in lines.iter_mut().step_by(2).zip(notes(game, notation)) {
        *line += &format!("    {note}");
    }
    format!("\n{}\n{}", lines.join("\n"), status(game, notation))
}

fn mark(game: &Snapshot, point: Point) -> String {
    let (letter, colour) = match game.position.stone_at(point) {
        Some(Side::White) => ('W', WHITE_STONE),
        Some(Side::Black) => ('B', BLACK_STONE),
        None => return "+".to_owned(),
    };
    let style = if game.legal_moves.contains(&Move::capture_alone(point)) {
        TAKEABLE_STONE
    } else if game.history.last().is_some_and(|last| last.to() == Some(point)) {
        colour.invert()
    } else {
        colour
    };
    format!("{style}{letter}{style:#}")
}

fn notes(game: &Snapshot, notation: Notation) -> Vec<String> {
    let hand = |side| format!("{side} has {} in hand", game.position.in_hand(side));
    let mut notes = Side::BOTH.map(hand).to_vec();
    let quiet = game.position.quiet_plies();
    notes.push(match game.rules.draw_plies() {
        0 => format!("Plies without a mill: {quiet}"),
        limit => format!("Plies without a mill: {quiet} of {limit}"),
    });
    notes.push(format!("Rules: {}", game.rules.set()));
    notes.extend(game.history.last().map(|mv| format!("Last move: {}", mv.display(notation))));
    notes
}

fn status(game: &Snapshot, notation: Notation) -> String {
    match game.outcome {
        Some(outcome) => format!("Game over: {} ({outcome}).", outcome.score()),
        None if game.position.owes_capture() => {
            format!("{} takes a stone: {}", game.mover(), moves(&game.legal_moves, notation))
        }
        None => format!("{} to move.", game.mover()),
    }
}

pub fn prompt(game: &Snapshot) -> String {
    if game.outcome.is_some() { "> ".to_owned() } else { format!("{}> ", game.mover()) }
}

pub fn moves(moves: &[Move], notation: Notation) -> String {
    let names: Vec<_> = moves.iter().map(|mv| mv.display(notation).to_string()).collect();
    if names.is_empty() { "None.".to_owned() } else { names.join(" ") }
}

/// What a player should be told of `reply`, which came in the turn of `mover`.
pub fn news(mover: Side, reply: &Reply, notation: Notation) -> Option<String> {
    match reply {
        Reply::Played(Played::Move(mv)) => Some(format!("{mover} plays {}.", mv.display(notation))),
        Reply::Fault(fault) => Some(fault.display(notation).to_string()),
        _ => None,
    }
}

/// The best move of a search's `replies`, with its score.
pub fn hint(replies: &[Reply], is_proven_draw: bool, notation: Notation) -> String {
    let best_line = replies.iter().rev().find_map(|reply| match reply {
        Reply::Info { info, .. } if info.rank == 1 => Some((info.pv.first()?, info.score)),
        _ => None,
    });
    let Some((mv, score)) = best_line else { return "There is no move.".to_owned() };
    let outlook = match score.kind() {
        ScoreKind::MateIn(turns @ 0..) => format!("wins in {turns}"),
        ScoreKind::MateIn(turns) => format!("loses in {}", -turns),
        ScoreKind::Centistones(_) if score.is_win() => "wins".to_owned(),
        ScoreKind::Centistones(_) if score.is_loss() => "loses against best play".to_owned(),
        ScoreKind::Centistones(_) if is_proven_draw => "draws against best play".to_owned(),
        ScoreKind::Centistones(score) => format!("about {:+.2} stones", f64::from(score) / 100.0),
    };
    format!("Hint: {} ({outlook})", mv.display(notation))
}

pub fn refusal(error: &anyhow::Error) -> String {
    format!("{REFUSAL}error:{REFUSAL:#} {error:#}")
}
