//! What Python can import.

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::deal::{deal_check, deal_count, deal_one, deal_stream};
    #[pymodule_export]
    use crate::executor::perform;
    #[pymodule_export]
    use crate::integer::parse_integer;
    #[pymodule_export]
    use crate::odds::{compare, games, odds, play};
    #[pymodule_export]
    use crate::piles::{piles_count, piles_move, piles_period, piles_values};
    #[pymodule_export]
    use crate::reports::{Reports, write_file};
    #[pymodule_export]
    use crate::rules::Rules;
    #[pymodule_export]
    use crate::strategy::{Strategy, strategy};
    #[pymodule_export]
    use crate::work::{Work, memory_limit};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const REPORT_STYLE: &str = evenhand::internal::REPORT_STYLE;

    #[pyfunction]
    fn run_command(py: Python<'_>, words: Vec<OsString>) -> u8 {
        py.detach(|| crate::command::main(words))
    }
}
