//! Between the library's records and the dataclasses of `muehle._records`.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict};

use super::board::PyBoard;
use super::errors::{RecordError, illegal, invalid, within};
use crate::record::{DEEPEST_VARIATION, GameResult, Glyph, Line, Ply, Reader, Record, Tags};
use crate::{Game, IllegalMove, Move, MoveText, Notation, Position, Rules};

/// The games of a file, or of its bytes.
#[pyclass(name = "Reader", module = "muehle._core", frozen)]
pub struct PyReader(Mutex<Reader<Box<dyn Read + Send>>>);

#[pymethods]
impl PyReader {
    #[new]
    fn new(source: &Bound<'_, PyAny>, rules: Option<Rules>) -> PyResult<Self> {
        let source: Box<dyn Read + Send> = match source.cast::<PyBytes>() {
            Ok(bytes) => Box::new(Cursor::new(bytes.as_bytes().to_vec())),
            Err(_) => {
                let path: PathBuf = source.extract()?;
                let named = |e: io::Error| io::Error::new(e.kind(), format!("{path:?}: {e}"));
                let is_folder = || io::ErrorKind::IsADirectory.into();
                let file = if path.is_dir() { Err(is_folder()) } else { File::open(&path) };
                Box::new(file.map_err(named)?)
            }
        };
        Ok(Self(Mutex::new(Reader::new(source).preferring(rules))))
    }

    fn next<'py>(&self, py: Python<'py>) -> PyResult<Option<RecordFields<'py>>> {
        let next = py.detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).next());
        let Some(reading) = next else { return Ok(None) };
        let reading = reading.map_err(|fault| RecordError::new_err(fault.to_string()))?;
        let notes = reading.notes.iter().map(ToString::to_string).collect();
        Ok(Some(RecordFields { notes, ..RecordFields::of(py, reading.record)? }))
    }
}

/// The fields of `muehle.Record`.
#[derive(IntoPyObject)]
pub struct RecordFields<'py> {
    start: PyBoard,
    line: LineFields,
    result: &'static str,
    headers: Bound<'py, PyDict>,
    notes: Vec<String>,
}

/// The move, its glyphs, its comments and its variations.
type PlyFields = (Move, Vec<u32>, Vec<String>, Vec<LineFields>);

#[derive(IntoPyObject)]
struct LineFields {
    plies: Vec<PlyFields>,
    comments: Vec<String>,
}

impl<'py> RecordFields<'py> {
    fn of(py: Python<'py>, record: Record) -> PyResult<Self> {
        Ok(Self {
            start: PyBoard::starting_at(record.start, record.rules)?,
            result: record.result.score(),
            headers: record.tags.iter().into_py_dict(py)?,
            line: record.line.into(),
            notes: Vec::new(),
        })
    }
}

impl From<Line> for LineFields {
    fn from(line: Line) -> Self {
        let fields = |ply: Ply| {
            let glyphs = ply.glyphs.iter().map(|glyph| glyph.0.into()).collect();
            (ply.mv, glyphs, ply.comments, ply.variations.into_iter().map(Self::from).collect())
        };
        Self { plies: line.plies.into_iter().map(fields).collect(), comments: line.comments }
    }
}

#[pyfunction]
pub fn record_of<'py>(py: Python<'py>, board: &PyBoard) -> PyResult<RecordFields<'py>> {
    RecordFields::of(py, Record::from(&board.game))
}

#[pyfunction]
pub fn to_pgn(record: &Bound<'_, PyAny>, notation: Notation) -> PyResult<String> {
    let start: PyRef<'_, PyBoard> = record.getattr("start")?.extract()?;
    let (rules, start) = (start.game.rules(), start.game.position());
    let record = Record {
        tags: tags(record.getattr("headers")?.cast()?)?,
        rules,
        start,
        line: line(&record.getattr("line")?, start, rules, 0)?,
        result: result(&record.getattr("result")?.extract::<String>()?)?,
    };
    Ok(record.to_pgn(notation))
}

fn tags(headers: &Bound<'_, PyDict>) -> PyResult<Tags> {
    let mut tags = Tags::default();
    for header in headers.items() {
        let (name, value): (String, Bound<'_, PyAny>) = header.extract()?;
        if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            return Err(invalid(format!("{name:?}: a header's name is letters, digits and _")));
        }
        tags.set(&name, value.str()?.extract::<String>()?);
    }
    Ok(tags)
}

fn result(score: &str) -> PyResult<GameResult> {
    let found = GameResult::of_score(score);
    found.ok_or_else(|| invalid(format!("{score:?} is not a result; use 1-0, 0-1, 1/2-1/2 or *")))
}

/// A `muehle.Line` that begins at `position`, within `depth` other lines, if its moves are legal.
fn line(
    object: &Bound<'_, PyAny>,
    mut position: Position,
    rules: Rules,
    depth: usize,
) -> PyResult<Line> {
    if depth > DEEPEST_VARIATION {
        return Err(invalid(format!("variations nest deeper than {DEEPEST_VARIATION}")));
    }
    let mut plies = Vec::new();
    for ply in object.getattr("plies")?.extract::<Vec<Bound<'_, PyAny>>>()? {
        let mv = ply.getattr("move")?.extract::<MoveText>()?.resolve(&position);
        if position.owes_capture() && !plies.is_empty() {
            return Err(illegal(mv, IllegalMove::CaptureOwed));
        }
        let glyphs: Vec<i128> = ply.getattr("glyphs")?.extract()?;
        let glyphs = glyphs.into_iter().map(|n| within("a glyph", n, 0..=u8::MAX).map(Glyph));
        let variations: Vec<Bound<'_, PyAny>> = ply.getattr("variations")?.extract()?;
        let variations = variations.iter().map(|other| line(other, position, rules, depth + 1));
        plies.push(Ply {
            mv,
            glyphs: glyphs.collect::<PyResult<_>>()?,
            comments: ply.getattr("comments")?.extract()?,
            variations: variations.collect::<PyResult<_>>()?,
        });
        let mut game = Game::try_from_position(rules, position).map_err(invalid)?;
        game.play(mv).map_err(|cause| illegal(mv, cause))?;
        position = game.position();
    }
    Ok(Line { comments: object.getattr("comments")?.extract()?, plies })
}
