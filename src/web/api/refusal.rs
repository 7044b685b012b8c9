//! The engine's faults in parts, so that the page can word them in its own language.

use serde::Serialize;

use super::game::side_name;
use crate::board::Point;
use crate::notation::{EntryError, Notation, PositionTextError};
use crate::protocol::{Cause, Fault};
use crate::rules::{IllegalMove, SetupError};

#[derive(Serialize)]
pub struct Refusal {
    code: &'static str,
    details: Vec<String>,
    /// In English, for a code that the page has no words for.
    text: String,
    ply: Option<usize>,
}

type Parts = (&'static str, Vec<String>);

impl From<&Fault> for Refusal {
    fn from(fault: &Fault) -> Self {
        let (code, details) = match &fault.cause {
            Cause::Illegal(reason) => illegal_move(*reason),
            Cause::NotAnEntry(EntryError::Malformed) => ("malformed", vec![]),
            Cause::NotAnEntry(EntryError::NoSuchPoint(text)) => ("noSuchPoint", vec![text.clone()]),
            Cause::BadPosition(PositionTextError::Setup(error)) => bad_setup(*error),
            Cause::BadPosition(PositionTextError::Field { expected, found }) => {
                ("positionText", vec![(*expected).to_owned(), found.clone()])
            }
            _ => ("other", vec![]),
        };
        Self { code, details, text: fault.to_string(), ply: fault.move_number }
    }
}

fn illegal_move(reason: IllegalMove) -> Parts {
    use IllegalMove::*;
    match reason {
        GameOver => ("gameOver", vec![]),
        CaptureOwed => ("captureOwed", vec![]),
        NoCaptureOwed => ("noCaptureOwed", vec![]),
        MustPlace => ("mustPlace", vec![]),
        HandEmpty => ("handEmpty", vec![]),
        Occupied(at) => ("occupied", vec![name(at)]),
        NotOwnStone(at) => ("notOwnStone", vec![name(at)]),
        NotAdjacent(from, to) => ("notAdjacent", vec![name(from), name(to)]),
        NoMill => ("noMill", vec![]),
        NotOpposingStone(at) => ("notOpposingStone", vec![name(at)]),
        Protected(at) => ("protected", vec![name(at)]),
    }
}

fn bad_setup(error: SetupError) -> Parts {
    use SetupError::*;
    match error {
        SharedPoint(at) => ("sharedPoint", vec![name(at)]),
        TooManyStones(side) | MoreThanTwelve(side) => {
            ("tooManyStones", vec![side_name(side).into()])
        }
        HandsOutOfTurn { white, black, side } => {
            ("handsOutOfTurn", vec![white.to_string(), black.to_string(), side_name(side).into()])
        }
        CaptureWithoutMill(side) => ("captureWithoutMill", vec![side_name(side).into()]),
    }
}

fn name(point: Point) -> String {
    point.display(Notation::Grid).to_string()
}
