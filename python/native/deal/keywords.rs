//! The keywords of the verbs of `deal`. Each verb is given only its own.

use std::path::PathBuf;

use evenhand::Error;
use evenhand::deal::{Options, Problem};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::host::deal::{Destinations, Inputs, Maker, Names, SheetSource, Sources};
use crate::wording::as_keyword;
use crate::work::Caller;

#[derive(Default)]
pub(crate) struct Keywords {
    pub(super) seed: Option<u64>,
    /// Whether the sheet is a deal that was kept out of sight.
    pub(super) is_secret: bool,
    pub(super) destinations: Destinations,
    sources: Sources,
    options: Options,
}

impl Keywords {
    pub(super) fn read(self, make: Maker, caller: &Caller) -> Result<(Problem, Inputs), Error> {
        let options = self.options.control(caller.control.clone());
        let (problem, inputs) =
            self.sources.read(options, make, as_keyword, &mut |guess| caller.warn(guess))?;
        caller.warn_of(problem.warning_messages());
        caller.warn_of(&inputs.guesses);
        Ok((problem, inputs))
    }

    fn set(&mut self, keyword: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let Self { seed, is_secret, destinations, sources, options } = self;
        match keyword {
            "seed" => *seed = value.extract()?,
            "is_secret" => *is_secret = value.extract()?,
            "out" => destinations.out = value.extract()?,
            "split" => destinations.split = value.extract()?,
            "calendars" => destinations.calendars = value.extract()?,
            "sheet" if value.is_instance_of::<PyList>() => {
                sources.sheet = Some(SheetSource::Rows(value.extract()?));
            }
            "sheet" => sources.sheet = Some(SheetSource::File(value.extract()?)),
            "players" => sources.players = Some(names(value)?),
            "items" => sources.items = Some(names(value)?),
            "name" => sources.name = value.extract()?,
            "tab" => sources.tab = value.extract()?,
            "encoding" => sources.encoding = value.extract()?,
            _ => *options = with(std::mem::take(options), keyword, value)?,
        }
        Ok(())
    }
}

impl<'py> FromPyObject<'_, 'py> for Keywords {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let mut keywords = Self::default();
        for (keyword, value) in given.cast::<PyDict>()?.iter() {
            keywords.set(keyword.extract()?, &value)?;
        }
        Ok(keywords)
    }
}

fn names(value: &Bound<'_, PyAny>) -> PyResult<Names> {
    if value.is_instance_of::<PyList>() {
        value.extract().map(Names::Listed)
    } else if value.is_instance_of::<PyString>() {
        value.extract().map(Names::Typed)
    } else {
        value.extract::<PathBuf>().map(Names::File)
    }
}

/// A flag is only given if it is set.
fn with(options: Options, keyword: &str, value: &Bound<'_, PyAny>) -> PyResult<Options> {
    let (text, texts) = (|| value.extract::<String>(), || value.extract::<Vec<String>>());
    Ok(match keyword {
        "rounds" if value.is_instance_of::<PyString>() => options.most_rounds(),
        "rounds" => options.rounds(value.extract()?),
        "from_round" => options.first_round(text()?),
        "next" => options.next_round(),
        "start" => options.start_date(text()?),
        "every" => options.every(text()?),
        "never" | "apart" => texts()?.iter().fold(options, Options::never_column),
        "group" => options.group_column(text()?),
        "together" => options.together_column(text()?),
        "wishes" => options.wishes_column(text()?),
        "round" => texts()?.iter().fold(options, Options::round_column),
        "keep" => texts()?.iter().fold(options, Options::keep),
        "each_other" => options.each_other(true),
        "no_mutual" => options.no_mutual(true),
        "one_loop" => options.one_loop(true),
        "sit_out" => options.sit_out(true),
        "pro_rata" => options.pro_rata(true),
        "repeat" => options.repeat(true),
        "even" => options.even(true),
        "gap" => options.gap(value.extract()?),
        "balanced" => options.balanced(true),
        "mix" => options.mix(true),
        "size" => options.group_size(value.extract()?),
        "groups" => options.group_count(value.extract()?),
        "league" => options.league(true),
        "twice" => options.twice(true),
        "join" => options.join(texts()?),
        "leave" => options.leave(texts()?),
        _ => return Err(PyTypeError::new_err(format!("there is no keyword `{keyword}`"))),
    })
}
