//! `Tables`, and the `Label` that they give a position.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::prelude::*;

use super::board::PyBoard;
use super::errors::{invalid, warn, within};
use super::folder::Folder;
use super::pickle::recipe;
use super::positions::{each, position_of};
use super::wait::receive;
use crate::{Game, Label, Move, MoveText, Position, Rules, Settings, Tables, Wdl};

/// A position's proven value, and the moves that keep it.
#[pyclass(name = "Label", module = "muehle", frozen, eq)]
#[derive(PartialEq, Eq)]
pub struct PyLabel {
    wdl: Wdl,
    distance: u32,
    moves: Option<Vec<Move>>,
}

impl PyLabel {
    fn of(label: Label) -> Option<Self> {
        let value = label.value?;
        Some(Self { wdl: value.wdl(), distance: value.distance(), moves: label.keeping_moves() })
    }
}

#[pymethods]
impl PyLabel {
    #[new]
    fn new(wdl: &str, distance: u32, moves: Option<Vec<MoveText>>) -> PyResult<Self> {
        let known = [Wdl::Win, Wdl::Draw, Wdl::Loss].into_iter().find(|it| it.name() == wdl);
        let wdl = known.ok_or_else(|| invalid(format!("{wdl:?} is not win, draw or loss")))?;
        let resolve = |text: MoveText| text.resolve(&Rules::HOUSE.start());
        let moves = moves.map(|moves| moves.into_iter().map(resolve).collect());
        Ok(Self { wdl, distance, moves })
    }

    #[getter]
    fn wdl(&self) -> Wdl {
        self.wdl
    }

    #[getter]
    fn distance(&self) -> u32 {
        self.distance
    }

    #[getter]
    fn moves(&self) -> Option<Vec<Move>> {
        self.moves.clone()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let fields = (self.wdl(), self.distance(), self.moves());
        Ok(format!("Label{}", fields.into_pyobject(py)?.repr()?))
    }

    fn __reduce__(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        recipe::<Self>(py, (self.wdl(), self.distance(), self.moves()))
    }
}

/// Proven values under one rules text.
#[pyclass(name = "Tables", module = "muehle", frozen)]
pub struct PyTables(Tables);

#[pymethods]
impl PyTables {
    #[new]
    #[pyo3(signature = (folder = Folder::usual(), rules = Rules::HOUSE))]
    fn new(py: Python<'_>, folder: Folder, rules: Rules) -> PyResult<Self> {
        folder.open(py, rules).map(Self)
    }

    #[getter]
    fn rules(&self) -> Rules {
        self.0.rules()
    }

    /// The label of a board or a position text, if the tables know it.
    fn probe(&self, position: &Bound<'_, PyAny>) -> PyResult<Option<PyLabel>> {
        let (py, (position, game)) = (position.py(), self.read(position)?);
        let game =
            game.map_or_else(|| Game::try_from_position(self.rules(), position), |it| Ok(*it));
        let game = game.map_err(invalid)?;
        let label = py.detach(|| PyLabel::of(self.0.label(&game)));
        warn(py, self.0.take_faults()).map(|()| label)
    }

    /// `probe` of each, on all cores or on so many `threads`.
    #[pyo3(signature = (positions, *, threads = None))]
    fn probe_many(
        &self,
        positions: &Bound<'_, PyAny>,
        threads: Option<i128>,
    ) -> PyResult<Vec<Option<PyLabel>>> {
        let threads = threads.map(|n| within("threads", n, 1..=Settings::MAX_THREADS));
        // Rayon's global pool would be dead in a process that `multiprocessing` has forked.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.transpose()?.unwrap_or(0));
        let pool = pool.build().map_err(std::io::Error::other)?;
        let (py, items) = (positions.py(), each(positions, |item| self.read(item))?);
        let (positions, games): (Vec<_>, Vec<_>) = items.into_iter().unzip();

        let (stop, (sender, done)) = (AtomicBool::new(false), crossbeam_channel::bounded(1));
        let labels = pool.in_place_scope(|scope| {
            let work = || {
                let labels =
                    self.0.label_all(&positions, &stop, PyLabel::of).into_iter().zip(&games);
                let with_past = |(label, game): (_, &Option<Box<Game>>)| {
                    game.as_ref().map_or(label, |game| PyLabel::of(self.0.label(game)))
                };
                labels.take_while(|_| !stop.load(Relaxed)).map(with_past).collect()
            };
            scope.spawn(move |_| drop(sender.send(work())));
            receive(py, &done).inspect_err(|_| stop.store(true, Relaxed))
        })?;
        warn(py, self.0.take_faults())?;
        labels.ok_or_else(|| invalid("the batch ended without an answer"))
    }
}

impl PyTables {
    /// The position of a board or a text, and the game too where its repetitions matter.
    fn read(&self, item: &Bound<'_, PyAny>) -> PyResult<(Position, Option<Box<Game>>)> {
        let (own, (position, rules)) = (self.rules(), position_of(item, self.rules())?);
        if rules.with_repetition(own.draws_by_repetition()) != own {
            return Err(invalid(format!(
                "the position has the rules {rules}, but the tables {own}"
            )));
        }
        let board = item.cast::<PyBoard>().ok().map(Bound::try_borrow).transpose()?;
        let board = board.filter(|board| board.game.has_repeated());
        Ok((position, board.map(|board| board.game.clone().into())))
    }
}
