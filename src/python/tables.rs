//! `Tables`, and the `Label` that they give a position.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::prelude::*;

use super::board::{PyRules, Recipe};
use super::errors::{invalid, warn, within};
use super::positions::{each, position_of};
use super::wait::receive;
use crate::protocol::TablePath;
use crate::tables::keeping_moves;
use crate::{Move, MoveText, Position, Rules, Settings, Tables, Value, Wdl};

/// A position's proven value, and the moves that keep it.
#[pyclass(name = "Label", module = "muehle", frozen, eq)]
#[derive(PartialEq, Eq)]
pub struct PyLabel {
    value: Value,
    moves: Option<Vec<Move>>,
}

impl PyLabel {
    fn of(value: Option<Value>, moves: &[(Move, Option<Value>)]) -> Option<Self> {
        Some(Self { value: value?, moves: keeping_moves(moves) })
    }
}

#[pymethods]
impl PyLabel {
    #[new]
    fn new(wdl: &str, distance: u32, moves: Option<Vec<MoveText>>) -> PyResult<Self> {
        let known = [Wdl::Win, Wdl::Draw, Wdl::Loss].into_iter().find(|it| it.name() == wdl);
        let wdl = known.ok_or_else(|| invalid(format!("{wdl:?} is not win, draw or loss")))?;
        let resolve = |text: MoveText| text.resolve(&Position::START);
        let moves = moves.map(|moves| moves.into_iter().map(resolve).collect());
        Ok(Self { value: Value::new(wdl, distance), moves })
    }

    #[getter]
    fn wdl(&self) -> Wdl {
        self.value.wdl()
    }

    #[getter]
    fn distance(&self) -> u32 {
        self.value.distance()
    }

    #[getter]
    fn moves(&self) -> Option<Vec<Move>> {
        self.moves.clone()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Label{}", self.__reduce__(py).1.into_pyobject(py)?.repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Recipe<'py, (Wdl, u32, Option<Vec<Move>>)> {
        (py.get_type::<Self>(), (self.wdl(), self.distance(), self.moves()))
    }
}

/// Proven values for one rule set and draw count.
#[pyclass(name = "Tables", module = "muehle", frozen)]
pub struct PyTables(Tables);

#[pymethods]
impl PyTables {
    #[new]
    #[pyo3(signature = (folder = TablePath::Usual, rules = Rules::HOUSE))]
    fn new(py: Python<'_>, folder: TablePath, rules: Rules) -> PyResult<Self> {
        warn(py, folder.note(rules))?;
        Ok(Self(Tables::new(folder.folder().as_deref(), rules)))
    }

    #[getter]
    fn rules(&self) -> Rules {
        self.0.rules()
    }

    /// The label of a board or a position text, if the tables know it.
    fn probe(&self, position: &Bound<'_, PyAny>) -> PyResult<Option<PyLabel>> {
        let (py, position) = (position.py(), self.position(position)?);
        let label =
            py.detach(|| PyLabel::of(self.0.probe(&position), &self.0.probe_moves(&position)));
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
        let (py, positions) = (positions.py(), each(positions, |item| self.position(item))?);

        let (stop, (sender, done)) = (AtomicBool::new(false), crossbeam_channel::bounded(1));
        let labels = pool.in_place_scope(|scope| {
            let work =
                || self.0.probe_all(&positions, &stop, |_, v, moves| PyLabel::of(v.ok(), moves));
            scope.spawn(move |_| drop(sender.send(work())));
            receive(py, &done).inspect_err(|_| stop.store(true, Relaxed))
        })?;
        warn(py, self.0.take_faults())?;
        labels.ok_or_else(|| invalid("the batch ended without an answer"))
    }
}

impl PyTables {
    fn position(&self, item: &Bound<'_, PyAny>) -> PyResult<Position> {
        let own = self.rules();
        position_of(item, own, |rules| {
            if rules.with_repetition(own.draws_by_repetition()) == own {
                return Ok(());
            }
            let [rules, own] = [rules, own].map(|rules| PyRules(rules).__repr__());
            Err(invalid(format!("the board has {rules}, but the tables have {own}")))
        })
    }
}
