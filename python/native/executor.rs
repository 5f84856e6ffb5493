//! Both ends of work that is spread over a Python executor.

use evenhand::Error;
use evenhand::internal::cluster::{self, Cluster, Executor};
use pyo3::prelude::*;

use crate::rules::Rules;
use crate::wording::as_keyword;
use crate::work::{Caller, Limits, Work};

/// Passes each request on to the Python thread, which has the executor.
pub(crate) struct Relay<'a> {
    caller: &'a Caller,
    submitted: u64,
}

/// `None` if there is no executor.
pub(crate) fn cluster(caller: &Caller, limits: Limits) -> Option<Cluster<Relay<'_>>> {
    Some(Cluster::new(Relay { caller, submitted: 0 }, limits.tasks?))
}

impl Executor for Relay<'_> {
    fn submit(&mut self, task: Vec<u8>) -> u64 {
        self.submitted += 1;
        self.caller.send("submit", (self.submitted, task));
        self.submitted
    }

    fn result(&mut self, number: u64) -> Result<Vec<u8>, Error> {
        self.caller.ask("result", number)
    }

    fn cancel(&mut self, number: u64) {
        self.caller.send("cancel", number);
    }
}

#[pyfunction]
pub(crate) fn perform(rules: &Rules, task: Vec<u8>, limits: Limits) -> PyResult<Work> {
    let rules = rules.parsed();
    Work::start(limits, move |caller| cluster::perform(&rules, &task, &caller.control, as_keyword))
}
