//! `Board`, with its `Outcome`.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use super::errors::{illegal, invalid};
use super::pickle::recipe;
use super::rules::PyRules;
use crate::{
    EndReason, Game, Move, MoveText, Notation, Outcome, Point, Position, Rules, Side, diagram,
};

/// How a game has ended.
#[pyclass(name = "Outcome", module = "muehle", frozen, eq)]
#[derive(PartialEq, Eq)]
pub struct PyOutcome(Outcome);

#[pymethods]
impl PyOutcome {
    #[new]
    fn new(termination: &str, winner: Option<Side>) -> PyResult<Self> {
        use EndReason::*;
        let possible: &[_] = match winner {
            Some(_) => &[TwoStones, Blocked],
            None => &[DrawCount, Repetition, FullBoard],
        };
        let found = possible.iter().find(|reason| reason.name() == termination);
        let &reason = found.ok_or_else(|| {
            let kind = if winner.is_some() { "won" } else { "drawn" };
            invalid(format!("{termination:?} is not the termination of a {kind} game"))
        })?;
        Ok(Self(Outcome { winner, reason }))
    }

    #[getter]
    fn winner(&self) -> Option<Side> {
        self.0.winner
    }

    #[getter]
    fn termination(&self) -> &'static str {
        self.0.reason.name()
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    fn result(&self) -> &'static str {
        self.0.score()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Outcome {}: {}>", self.0.score(), self.0)
    }

    fn __reduce__(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        recipe::<Self>(py, (self.termination(), self.winner()))
    }
}

/// A game: its rules, its position and the moves that led there.
#[pyclass(name = "Board", module = "muehle")]
#[derive(Clone)]
pub struct PyBoard {
    pub game: Game,
    /// Unlike in `game`, a capture that was pushed alone is an item of its own.
    pushed: Vec<Move>,
}

impl PyBoard {
    pub fn starting_at(start: Position, rules: Rules) -> PyResult<Self> {
        let game = Game::try_from_position(rules, start).map_err(invalid)?;
        Ok(Self { game, pushed: Vec::new() })
    }
}

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (fen = None, rules = Rules::HOUSE, moves = Vec::new()))]
    fn new(fen: Option<&str>, rules: Rules, moves: Vec<MoveText>) -> PyResult<Self> {
        let (start, rules) =
            fen.map_or(Ok((rules.start(), rules)), |fen| read_position(fen, rules))?;
        let mut board = Self::starting_at(start, rules)?;
        moves.into_iter().try_for_each(|mv| board.push(mv).map(drop))?;
        Ok(board)
    }

    #[getter]
    fn rules(&self) -> Rules {
        self.game.rules()
    }

    #[getter]
    fn turn(&self) -> Side {
        self.game.position().side_to_move()
    }

    #[getter]
    fn owes_capture(&self) -> bool {
        self.game.position().owes_capture()
    }

    #[getter]
    fn captures_owed(&self) -> u8 {
        self.game.position().captures_owed()
    }

    #[getter]
    fn quiet_plies(&self) -> u32 {
        self.game.position().quiet_plies()
    }

    #[getter]
    fn legal_moves(&self) -> Vec<Move> {
        self.game.legal_moves()
    }

    #[getter]
    fn move_stack(&self) -> Vec<Move> {
        self.pushed.clone()
    }

    /// Whose stone stands on a point.
    fn color_at(&self, point: Point) -> Option<Side> {
        self.game.position().stone_at(point)
    }

    /// The stones that a side has yet to place.
    fn in_hand(&self, color: Side) -> u8 {
        self.game.position().in_hand(color)
    }

    /// Plays a move or its text, and returns the move.
    #[pyo3(signature = (r#move, /))]
    fn push(&mut self, r#move: MoveText) -> PyResult<Move> {
        let mv = r#move.resolve(&self.game.position());
        self.game.play(mv).map_err(|cause| illegal(mv, cause))?;
        self.pushed.push(mv);
        Ok(mv)
    }

    /// Takes back the last `push`, and returns its move.
    fn pop(&mut self) -> PyResult<Move> {
        let mv = self.pushed.pop().ok_or_else(no_move)?;
        // This takes back a whole ply, of which the mill and earlier captures may have to stay.
        self.game.undo();
        if mv.to().is_none() {
            let mill = self.pushed.iter().rposition(|part| part.to().is_some()).unwrap_or(0);
            for &part in &self.pushed[mill..] {
                self.game.play(part).map_err(|cause| illegal(part, cause))?;
            }
        }
        Ok(mv)
    }

    /// The last move that was pushed.
    fn peek(&self) -> PyResult<Move> {
        self.pushed.last().copied().ok_or_else(no_move)
    }

    /// The position as text, which names its rules if `rules` is true.
    #[pyo3(signature = (*, rules = false))]
    fn fen(&self, rules: bool) -> String {
        let position = self.game.position();
        if rules { format!("{position} {}", self.rules().word()) } else { position.to_string() }
    }

    /// How the game has ended, if it has.
    fn outcome(&self) -> Option<PyOutcome> {
        self.game.outcome().map(PyOutcome)
    }

    fn is_game_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    fn result(&self) -> &'static str {
        self.game.outcome().map_or("*", Outcome::score)
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    /// A board at the first position.
    fn root(&self) -> PyResult<Self> {
        Self::starting_at(self.game.start(), self.rules())
    }

    /// A board at the one among the position's 16 images that stands for them all.
    fn canonical(&self) -> PyResult<Self> {
        Self::starting_at(self.game.position().canonical(), self.rules())
    }

    /// A picture of the board, with the last move marked.
    #[pyo3(signature = (notation = Notation::Wmd))]
    fn svg(&self, notation: Notation) -> String {
        self.game.to_svg(notation)
    }

    fn _repr_svg_(&self) -> String {
        self.svg(Notation::Wmd)
    }

    fn __eq__(&self, other: &Self) -> bool {
        (self.rules(), self.game.position()) == (other.rules(), other.game.position())
    }

    fn __str__(&self) -> String {
        let mark = |point| match self.color_at(point) {
            Some(Side::White) => "W".to_owned(),
            Some(Side::Black) => "B".to_owned(),
            None => ".".to_owned(),
        };
        diagram(self.rules(), Notation::Wmd, mark).join("\n")
    }

    fn __repr__(&self) -> String {
        format!("Board('{}', {})", self.fen(false), PyRules(self.rules()).__repr__())
    }

    fn __reduce__(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        recipe::<Self>(py, (self.game.start().to_string(), self.rules(), self.move_stack()))
    }
}

/// A position with the rules that its text names, or else `rules`.
pub fn read_position(text: &str, rules: Rules) -> PyResult<(Position, Rules)> {
    Position::read(text, rules.into()).map_err(|cause| invalid(format!("{text:?}: {cause}")))
}

fn no_move() -> PyErr {
    PyIndexError::new_err("no move has been pushed")
}
