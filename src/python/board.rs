//! `Board`, with its `Rules`, `Move` and `Outcome`.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyType;

use super::errors::{InvalidMoveError, illegal, invalid, within};
use super::positions::parse_position;
use crate::notation::diagram;
use crate::{
    EndReason, Game, Move, MoveText, Notation, Outcome, Point, Position, Rules, Setup, Side,
};

/// What `__reduce__` returns: a class, and the arguments that build the object again.
pub type Recipe<'py, Arguments> = (Bound<'py, PyType>, Arguments);

/// A rule set with its draw count, and whether a third repetition draws.
#[pyclass(name = "Rules", module = "muehle", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyRules(pub Rules);

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(signature = (name = "house", draw_plies = None, repetition = true))]
    fn new(name: &str, draw_plies: Option<i128>, repetition: bool) -> PyResult<Self> {
        let usual = name.parse::<Rules>().map_err(invalid)?;
        let plies = draw_plies.unwrap_or(usual.draw_plies().into());
        let plies = within("draw_plies", plies, 0..=u32::MAX)?;
        Ok(Self(usual.with_draw_plies(plies).with_repetition(repetition)))
    }

    #[getter]
    fn name(&self) -> String {
        self.0.name()
    }

    #[getter]
    fn draw_plies(&self) -> u32 {
        self.0.draw_plies()
    }

    #[getter]
    fn repetition(&self) -> bool {
        self.0.draws_by_repetition()
    }

    pub fn __repr__(&self) -> String {
        let repetition = if self.repetition() { "" } else { ", repetition=False" };
        format!("Rules('{}', draw_plies={}{repetition})", self.name(), self.draw_plies())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Recipe<'py, (String, u32, bool)> {
        (py.get_type::<Self>(), (self.name(), self.draw_plies(), self.repetition()))
    }
}

/// A placement, slide or flight with its capture, or a capture alone while one is owed.
#[pyclass(name = "Move", module = "muehle", frozen, eq, ord, hash)]
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PyMove(pub Move);

#[pymethods]
impl PyMove {
    #[new]
    fn new(text: MoveText) -> PyResult<Self> {
        let without_hands = Setup::new().build(Rules::HOUSE).map_err(invalid)?;
        let [placing, moving] = [Position::START, without_hands].map(|at| text.resolve(&at));
        if placing != moving {
            let [slide, capture] = [moving, placing].map(|mv| mv.display(Notation::Wmd));
            let cause = format!("this is a slide or a capture; write {slide} or {capture}");
            return Err(InvalidMoveError::new_err(cause));
        }
        Ok(Self(placing))
    }

    #[getter(from_point)]
    fn origin(&self) -> Option<Point> {
        self.0.from()
    }

    #[getter]
    fn to_point(&self) -> Option<Point> {
        self.0.to()
    }

    #[getter]
    fn capture(&self) -> Option<Point> {
        self.0.capture()
    }

    /// The move in rows and columns, such as `4:2-4:3*6:6`.
    fn grid(&self) -> String {
        self.0.display(Notation::Grid).to_string()
    }

    fn __str__(&self) -> String {
        self.0.display(Notation::Wmd).to_string()
    }

    fn __repr__(&self) -> String {
        format!("Move('{}')", self.__str__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Recipe<'py, (String,)> {
        (py.get_type::<Self>(), (self.__str__(),))
    }
}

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

    fn __reduce__<'py>(&self, py: Python<'py>) -> Recipe<'py, (&'static str, Option<Side>)> {
        (py.get_type::<Self>(), (self.termination(), self.winner()))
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
    pub fn starting_at(start: Position, rules: Rules) -> Self {
        Self { game: Game::from_position(rules, start), pushed: Vec::new() }
    }
}

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (fen = None, rules = Rules::HOUSE, moves = Vec::new()))]
    fn new(fen: Option<&str>, rules: Rules, moves: Vec<MoveText>) -> PyResult<Self> {
        let start = fen.map_or(Ok(rules.start()), |fen| parse_position(fen, rules))?;
        let mut board = Self::starting_at(start, rules);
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
        // This takes back a whole ply, of which the mill may have to stay.
        self.game.undo();
        if let (None, Some(&mill)) = (mv.to(), self.pushed.last()) {
            self.game.play(mill).map_err(|cause| illegal(mill, cause))?;
        }
        Ok(mv)
    }

    /// The last move that was pushed.
    fn peek(&self) -> PyResult<Move> {
        self.pushed.last().copied().ok_or_else(no_move)
    }

    /// The position as text.
    fn fen(&self) -> String {
        self.game.position().to_string()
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
    fn root(&self) -> Self {
        Self::starting_at(self.game.start(), self.rules())
    }

    /// A board at the one among the position's 16 images that stands for them all.
    fn canonical(&self) -> Self {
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
        format!("Board('{}', {})", self.fen(), PyRules(self.rules()).__repr__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Recipe<'py, (String, Rules, Vec<Move>)> {
        (py.get_type::<Self>(), (self.game.start().to_string(), self.rules(), self.move_stack()))
    }
}

fn no_move() -> PyErr {
    PyIndexError::new_err("no move has been pushed")
}
