//! The arguments and the output of the verbs that end in one deal.

use std::io::Write;
use std::path::PathBuf;

use clap::ValueHint;
use evenhand::Error;
use evenhand::deal::Problem;
use evenhand::report::Format;

use crate::command::failure::{Failure, say, warn};
use crate::command::input;
use crate::command::output::Output;
use crate::host::deal::{Destinations, Files, Inputs, Outcome};
use crate::host::files::Outputs;

#[derive(Debug, clap::Args)]
pub(crate) struct OutcomeArgs {
    /// Deal from this seed [default: a fresh one, which is printed]
    #[arg(long, value_name = "S", value_parser = input::unsigned)]
    pub(super) seed: Option<u64>,

    /// Write the sheet to this .csv, .tsv or .xlsx file, or a calendar to this .ics file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    out: Option<PathBuf>,

    /// Write a file for each player in this folder, and keep the deal off the screen
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    split: Option<PathBuf>,

    /// Write a calendar for each player in this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    calendars: Option<PathBuf>,
}

impl OutcomeArgs {
    pub(super) fn claim(&self, problem: &Problem, inputs: &Inputs) -> Result<Files, Error> {
        let [out, split, calendars] = [&self.out, &self.split, &self.calendars].map(Clone::clone);
        Destinations { out, split, calendars }.claim(
            Outputs::for_a_command(),
            problem,
            inputs,
            &mut warn,
        )
    }
}

/// The files come first, so that nothing is shown of a deal that could not be kept.
pub(super) fn publish(
    outcome: &Outcome,
    files: Files,
    output: &mut Output<'_>,
) -> Result<(), Failure> {
    let (is_secret, options) = (files.are_secret(), output.options());
    let written = files.write(outcome, &mut warn)?;
    if output.format == Format::Csv {
        say(outcome.summary(false, &options).trim_end());
    }
    if output.format == Format::Text && is_secret {
        output.write(&outcome.summary(true, &options))?;
    } else {
        output.report(&outcome.report(&options)?)?;
    }
    if output.format == Format::Text {
        output.write(&written)?;
    }
    Ok(output.flush()?)
}
