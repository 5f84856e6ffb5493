//! A result, as the texts that it can be written as. Python reads its fields from the JSON.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use evenhand::Error;
use evenhand::report::html::Html;
use evenhand::report::{Format, Options as Layout, Report};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use serde_json::Value;

use crate::error::OrRaise;
use crate::host::files::Outputs;

type Render = Box<dyn Fn(&mut Head) -> Result<(), Error> + Send + Sync>;
type Part = Box<dyn Fn(usize) -> Option<Reports> + Send + Sync>;

/// Each form is only written when it is asked for.
#[pyclass(frozen, module = "evenhand._native")]
pub(crate) struct Reports {
    forms: Vec<(&'static str, Render)>,
    /// The reports of each setting of a sweep, by its place.
    part: Part,
}

#[pymethods]
impl Reports {
    #[getter]
    fn forms(&self) -> Vec<&'static str> {
        self.forms.iter().map(|(name, _)| *name).collect()
    }

    /// It ends soon after `most` bytes.
    #[pyo3(signature = (form, most = None))]
    fn render(&self, py: Python<'_>, form: &str, most: Option<usize>) -> PyResult<String> {
        let found = self.forms.iter().find(|(name, _)| *name == form);
        let (_, render) = found.ok_or_else(|| PyKeyError::new_err(form.to_owned()))?;
        let mut head = Head { bytes: Vec::new(), most: most.unwrap_or(usize::MAX) };
        py.detach(|| render(&mut head)).or_raise(py)?;
        Ok(String::from_utf8_lossy(&head.bytes).into_owned())
    }

    fn part(&self, place: usize) -> Option<Self> {
        (self.part)(place)
    }
}

/// Takes the start of a text, and then fails, so that the rest is never worked out.
struct Head {
    bytes: Vec<u8>,
    most: usize,
}

impl Write for Head {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() > self.most {
            return Err(io::ErrorKind::WriteZero.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) type Reporter<T> = for<'a> fn(&'a T, &Layout) -> Result<Report<'a>, Error>;

/// Gives the reports of one answer their forms. A later form replaces one of the same name.
pub(crate) struct Builder<T> {
    answer: Arc<T>,
    layout: Layout,
    reports: Reports,
}

impl<T: Send + Sync + 'static> Builder<T> {
    pub(crate) fn new(answer: T, layout: &Layout) -> Self {
        let reports = Reports { forms: Vec::new(), part: Box::new(|_| None) };
        Self { answer: Arc::new(answer), layout: layout.clone(), reports }
    }

    fn form(
        mut self,
        name: &'static str,
        render: impl Fn(&T, &Layout, &mut Head) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        let (answer, layout) = (Arc::clone(&self.answer), self.layout.clone());
        self.reports.forms.retain(|(other, _)| *other != name);
        self.reports.forms.push((name, Box::new(move |out| render(&answer, &layout, out))));
        self
    }

    /// The command's text, JSON and CSV.
    pub(crate) fn formats(self, report: Reporter<T>) -> Self {
        let formats = [("text", Format::Text), ("json", Format::Json), ("csv", Format::Csv)];
        formats.into_iter().fold(self, |builder, (name, format)| {
            builder.form(name, move |answer, layout, out| {
                // Writing fails only once there is enough.
                report(answer, &layout.clone().format(format)).map(|it| _ = it.write_to(out))
            })
        })
    }

    pub(crate) fn text(
        self,
        name: &'static str,
        text: impl Fn(&T, &Layout) -> Result<String, Error> + Send + Sync + 'static,
    ) -> Self {
        self.form(name, move |answer, layout, out| {
            text(answer, layout).map(|it| out.bytes = it.into())
        })
    }

    /// More JSON, for what the command's lacks.
    pub(crate) fn json(
        self,
        name: &'static str,
        json: impl Fn(&T) -> Value + Send + Sync + 'static,
    ) -> Self {
        self.text(name, move |answer, _| Ok(json(answer).to_string()))
    }

    pub(crate) fn html(self, html: fn(&T, &Layout) -> Result<Html, Error>) -> Self {
        self.text("page", move |answer, layout| Ok(html(answer, layout)?.page()))
            .text("fragment", move |answer, layout| Ok(html(answer, layout)?.fragment()))
    }

    pub(crate) fn parts(mut self, part: fn(&T, &Layout, usize) -> Option<Reports>) -> Self {
        let (answer, layout) = (Arc::clone(&self.answer), self.layout.clone());
        self.reports.part = Box::new(move |place| part(&answer, &layout, place));
        self
    }

    pub(crate) fn build(self) -> Reports {
        self.reports
    }
}

/// If it fails, the file is as it was.
#[pyfunction]
pub(crate) fn write_file(py: Python<'_>, path: PathBuf, text: &str) -> PyResult<()> {
    let write = || {
        let mut outputs = Outputs::default();
        let claim = outputs.claim(&path)?;
        outputs.stage(&claim, text.as_bytes())?;
        outputs.commit()
    };
    py.detach(write).or_raise(py)
}
