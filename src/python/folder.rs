//! Where the tables are.

use std::path::PathBuf;

use pyo3::exceptions::PyNotADirectoryError;
use pyo3::prelude::*;
use pyo3::types::PyBool;

use super::errors::warn;
use crate::{Rules, Tables};

/// A folder, `True` for the usual one, or `False` for none.
pub struct Folder {
    pub path: Option<PathBuf>,
    is_named: bool,
}

impl Folder {
    pub fn usual() -> Self {
        Self { path: Tables::default_folder(), is_named: false }
    }

    /// With a warning if a folder was named that has no set for `rules`.
    pub fn open(&self, py: Python<'_>, rules: Rules) -> PyResult<Tables> {
        let tables = Tables::new(self.path.as_deref(), rules);
        let unfit = self.path.iter().filter(|_| self.is_named && tables.folder().is_none());
        let warning = |path| {
            format!(
                "no set of tables in {path:?} fits {rules}; `muehle solve --rules {rules}` makes one"
            )
        };
        warn(py, unfit.map(warning))?;
        Ok(tables)
    }
}

impl FromPyObject<'_, '_> for Folder {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(is_usual) = object.cast::<PyBool>() {
            return Ok(Self {
                path: Self::usual().path.filter(|_| is_usual.is_true()),
                is_named: false,
            });
        }
        let path: PathBuf = object.extract()?;
        if !path.is_dir() {
            let cause = format!("{path:?} is not a folder; name one that `muehle solve` wrote");
            return Err(PyNotADirectoryError::new_err(cause));
        }
        // Files are opened when they are needed, and the program may change its folder until then.
        Ok(Self { path: Some(std::path::absolute(path)?), is_named: true })
    }
}
