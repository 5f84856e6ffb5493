//! A rules file that has been checked.

use std::path::PathBuf;

use evenhand::internal::decode;
use evenhand::{Control, games};
use pyo3::prelude::*;

use crate::error::{OrRaise, shown};
use crate::host::{self, NamedRules};
use crate::wording::as_keyword;

#[pyclass(frozen, module = "evenhand._native")]
pub(crate) struct Rules {
    parsed: evenhand::Rules,
    #[pyo3(get)]
    name: String,
    #[pyo3(get)]
    text: String,
    #[pyo3(get)]
    warnings: Vec<String>,
}

impl Rules {
    pub(crate) fn parsed(&self) -> evenhand::Rules {
        self.parsed.clone()
    }
}

#[pymethods]
impl Rules {
    #[new]
    fn new(py: Python<'_>, name: String, source: &[u8]) -> PyResult<Self> {
        let parsed = py
            .detach(|| evenhand::Rules::parse_with(&name, source, &Control::new()))
            .or_raise(py)?;
        let warnings = parsed.warnings().map(|it| shown(&it.worded(as_keyword))).collect();
        Ok(Self { text: decode(&name, source).or_raise(py)?, parsed, name, warnings })
    }

    /// What is in the file.
    #[staticmethod]
    fn read(py: Python<'_>, path: PathBuf) -> PyResult<Vec<u8>> {
        py.detach(|| host::read(&path, evenhand::Rules::MAX_BYTES)).or_raise(py)
    }

    /// The source of a bundled game or else of a file, as the command finds it, and any warning.
    #[staticmethod]
    fn find(py: Python<'_>, name: &str) -> PyResult<(Vec<u8>, Option<String>)> {
        Ok(match py.detach(|| NamedRules::find(name.as_ref())).or_raise(py)? {
            NamedRules::Bundled { warning } => (games::source(name).or_raise(py)?.into(), warning),
            NamedRules::File(source) => (source, None),
        })
    }

    #[getter]
    fn title(&self) -> &str {
        self.parsed.title()
    }

    fn defaults(&self, py: Python<'_>) -> PyResult<Vec<(String, i64)>> {
        let game = py.detach(|| self.parsed.game(&[])).or_raise(py)?;
        Ok(game.params().map(|(name, value)| (name.to_owned(), value)).collect())
    }
}
