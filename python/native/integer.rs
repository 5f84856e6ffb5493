//! Whole numbers of any size. They cross as bytes, since Python refuses long strings of digits.

use evenhand::Integer;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyInt};

use crate::error::OrRaise;

pub(crate) fn from_python(number: &Bound<'_, PyAny>) -> PyResult<Integer> {
    let length = number.call_method0("bit_length")?.extract::<usize>()? / 8 + 1;
    let signed = [("signed", true)].into_py_dict(number.py())?;
    let bytes = number.call_method("to_bytes", (length, "little"), Some(&signed))?;
    Ok(Integer::from_signed_bytes_le(bytes.extract()?))
}

#[pyfunction]
pub(crate) fn parse_integer<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyAny>> {
    let bytes =
        py.detach(|| text.parse().map(|it: Integer| it.to_signed_bytes_le())).or_raise(py)?;
    let signed = [("signed", true)].into_py_dict(py)?;
    py.get_type::<PyInt>().call_method("from_bytes", (bytes, "little"), Some(&signed))
}
