//! The extension module `muehle._core`. The package around it is in `muehle/`, where `_core.pyi`
//! types and documents what is defined here. It uses only what the crate exports.

mod board;
mod convert;
mod engine;
mod errors;
mod folder;
mod moves;
mod pickle;
mod positions;
mod record;
mod rules;
mod tables;
mod wait;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use super::*;
    #[pymodule_export]
    use super::{
        board::{PyBoard, PyOutcome},
        engine::{PyEngine, PySearch},
        errors::{IllegalMoveError, InvalidMoveError, RecordError},
        moves::PyMove,
        pickle::restore,
        positions::{pack, unpack},
        record::{PyReader, record_of, to_pgn},
        rules::PyRules,
        run_command_line,
        tables::{PyLabel, PyTables},
    };

    #[pymodule_init]
    fn constants(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        module.add("POINTS", pyo3::types::PyTuple::new(module.py(), crate::Point::READING_ORDER)?)
    }
}

#[pyfunction]
fn run_command_line(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let code = py.detach(|| crate::run_command_line(arguments));
    // Python ends the process, and knows nothing of Rust's buffer.
    io::stdout().flush().ok();
    (0..=u8::MAX).find(|&status| ExitCode::from(status) == code).unwrap_or(1)
}
