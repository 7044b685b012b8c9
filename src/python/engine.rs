//! The engine behind `muehle.Engine`. Each search has a thread of its own, so that the caller's
//! can heed Ctrl-C.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::board::PyBoard;
use super::errors::{illegal, invalid, warn, within, wrong_type};
use super::folder::Folder;
use super::wait::receive;
use crate::{
    Clock, Control, Engine, Game, Limits, Move, MoveText, Rules, STACK_BYTES, SearchInfo, Settings,
    Side, Skill, Verdict, Warning, Wdl,
};

/// A search borrows the engine from here, and brings it back.
#[pyclass(name = "Engine", module = "muehle._core", frozen)]
pub struct PyEngine {
    idle: Receiver<Engine>,
    returned: Sender<Engine>,
    tables: Folder,
    /// The rules against which the folder has been held.
    checked_for: Mutex<HashSet<Rules>>,
}

#[pymethods]
impl PyEngine {
    #[new]
    fn new(
        threads: i128,
        hash_mib: i128,
        skill: i128,
        seed: Option<i128>,
        tables: Folder,
    ) -> PyResult<Self> {
        let skill = within("skill", skill, Skill::LEAST.level()..=Skill::FULL.level())?;
        let settings = Settings {
            threads: within("threads", threads, 1..=Settings::MAX_THREADS)?,
            hash_mib: within("hash_mib", hash_mib, 1..=Settings::MAX_HASH_MIB)?,
            skill: Skill::new(skill),
            seed: seed.map(|seed| within("seed", seed, 0..=u64::MAX)).transpose()?,
            table_path: tables.path.clone(),
            ..Settings::default()
        };
        let (returned, idle) = bounded(1);
        returned.send(Engine::new(settings)).ok();
        Ok(Self { idle, returned, tables, checked_for: Mutex::default() })
    }

    fn new_game(&self, py: Python<'_>) -> PyResult<()> {
        let mut engine = self.borrow()?;
        py.detach(|| engine.new_game());
        self.returned.send(engine).ok();
        Ok(())
    }

    fn search(
        &self,
        py: Python<'_>,
        board: &PyBoard,
        limit: Option<&Bound<'_, PyAny>>,
        multipv: i128,
        root_moves: Vec<MoveText>,
    ) -> PyResult<PySearch> {
        let game = board.game.clone();
        let mut limits = match limit {
            Some(limit) => limits(limit, game.position().side_to_move())?,
            None => Limits { infinite: true, ..Limits::default() },
        };
        limits.search_moves =
            root_moves.into_iter().map(|mv| legal(mv, &game)).collect::<PyResult<_>>()?;
        let multi_pv = within("multipv", multipv, 1..=Settings::MAX_MULTI_PV)?;
        let rules = game.rules();
        let is_new = self.checked_for.lock().unwrap_or_else(PoisonError::into_inner).insert(rules);
        if is_new {
            self.tables.open(py, rules)?;
        }

        let (control, (sender, events)) = (Control::default(), unbounded());
        let (stop, returned) = (control.clone(), self.returned.clone());
        // It is handed over only once the thread runs, and so cannot get lost.
        let (hand_over, handed) = bounded::<Engine>(1);
        let (running, ended) = bounded(0);
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let _running = running;
            let Ok(mut engine) = handed.recv() else { return };
            engine.settings.multi_pv = multi_pv;
            let report = |info: &SearchInfo| drop(sender.send((info.clone(), None)));
            let last = engine.search_with(&game, &limits, &stop, report);
            let warnings = engine.take_warnings();
            returned.send(engine).ok();
            sender.send((last, Some(warnings))).ok();
        })?;
        hand_over.send(self.borrow()?).ok();
        Ok(PySearch { control, events, ended })
    }
}

impl PyEngine {
    fn borrow(&self) -> PyResult<Engine> {
        let busy = "the engine is searching; stop that first, or use an engine for each thread";
        self.idle.try_recv().map_err(|_| PyRuntimeError::new_err(busy))
    }
}

fn legal(text: MoveText, game: &Game) -> PyResult<Move> {
    let mv = text.resolve(&game.position());
    game.clone().play(mv).map(|()| mv).map_err(|cause| illegal(mv, cause))
}

/// A `muehle.Limit` as it holds for `mover`.
fn limits(limit: &Bound<'_, PyAny>, mover: Side) -> PyResult<Limits> {
    let count = |name: &str, most: u64| {
        let number: Option<i128> = field(limit, name, "an int of at most 64 bits")?;
        number.map(|number| within(name, number, 1..=most)).transpose()
    };
    let small = |name| count(name, u32::MAX.into()).map(|number| number.map(|n| n as u32));
    let time = |name: &str| match field::<f64>(limit, name, "seconds")? {
        Some(seconds) if seconds.is_nan() => Err(invalid(format!("{name} is not a number"))),
        seconds => Ok(seconds.map(|s| Duration::from_secs_f64(s.clamp(0.0, u32::MAX.into())))),
    };
    let clock = |side: Side| {
        let color = side.to_string().to_lowercase();
        let increment = time(&format!("{color}_inc"))?.unwrap_or_default();
        let (remaining, moves_to_go) =
            (time(&format!("{color}_clock"))?, small("remaining_moves")?);
        PyResult::Ok(remaining.map(|remaining| Clock { remaining, increment, moves_to_go }))
    };
    Ok(Limits {
        depth: small("depth")?,
        nodes: count("nodes", u64::MAX)?,
        mate: small("mate")?,
        move_time: time("time")?,
        clock: clock(mover)?,
        ..Limits::default()
    })
}

fn field<'py, T: FromPyObjectOwned<'py>>(
    limit: &Bound<'py, PyAny>,
    name: &str,
    expected: &str,
) -> PyResult<Option<T>> {
    let value = limit.getattr(name)?;
    value.extract().map_err(|_| wrong_type(&format!("{expected} for {name}"), &value))
}

/// A running search. Dropping it ends the search.
#[pyclass(name = "Search", module = "muehle._core", frozen)]
pub struct PySearch {
    control: Control,
    /// The last event is the search's answer, and comes with its warnings.
    events: Receiver<(SearchInfo, Option<Vec<Warning>>)>,
    /// Disconnects when the engine has been brought back.
    ended: Receiver<()>,
}

#[pymethods]
impl PySearch {
    fn next(&self, py: Python<'_>) -> PyResult<Option<InfoFields>> {
        let Some((info, warnings)) = receive(py, &self.events)? else { return Ok(None) };
        warn(py, warnings.unwrap_or_default())?;
        Ok(Some(info.into()))
    }

    fn close(&self, py: Python<'_>) {
        py.detach(|| self.stop_and_wait());
    }
}

impl PySearch {
    fn stop_and_wait(&self) {
        self.control.stop();
        self.ended.recv().ok();
    }
}

impl Drop for PySearch {
    fn drop(&mut self) {
        self.stop_and_wait();
    }
}

/// The fields of `muehle.Info`.
#[derive(IntoPyObject)]
struct InfoFields {
    score: ScoreFields,
    lines: Vec<(ScoreFields, u32, Vec<Move>)>,
    seldepth: u32,
    nodes: u64,
    time: f64,
    tbhits: u64,
}

/// The fields of `muehle.Score`.
#[derive(IntoPyObject)]
struct ScoreFields {
    cp: i32,
    mate: Option<i32>,
    proven: Option<Wdl>,
    chances: (u32, u32, u32),
}

impl From<SearchInfo> for InfoFields {
    fn from(info: SearchInfo) -> Self {
        let lines = info.lines.into_iter();
        Self {
            score: info.verdict.into(),
            lines: lines.map(|line| (line.verdict.into(), line.depth, line.moves)).collect(),
            seldepth: info.selective_depth,
            nodes: info.nodes,
            time: info.time.as_secs_f64(),
            tbhits: info.table_hits,
        }
    }
}

impl From<Verdict> for ScoreFields {
    fn from(verdict: Verdict) -> Self {
        Self {
            cp: verdict.centistones(),
            mate: verdict.mate_in(),
            proven: verdict.proven(),
            chances: verdict.chances().into(),
        }
    }
}
