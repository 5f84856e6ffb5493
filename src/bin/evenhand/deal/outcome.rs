//! The verbs that end in one deal, which is shown and written to files.

use std::io::Write;

use evenhand::Error;
use evenhand::deal::{Deal, Draw, Groups, League, Repair};
use evenhand::report::{Format, Options, Report, deal as report};

use super::files::Files;
use crate::failure::{Failure, say};
use crate::output::Output;

pub(super) enum Outcome {
    Draw(Draw),
    Groups(Groups),
    League(League),
    Repair(Repair),
}

impl Outcome {
    fn deal(&self) -> &Deal {
        match self {
            Self::Draw(draw) => draw.deal(),
            Self::Groups(groups) => groups.deal(),
            Self::League(league) => league.deal(),
            Self::Repair(repair) => repair.deal(),
        }
    }

    fn report(&self, options: &Options) -> Result<Report<'_>, Error> {
        match self {
            Self::Draw(draw) => report::draw(draw, options),
            Self::Groups(groups) => report::groups(groups, options),
            Self::League(league) => report::league(league, options),
            Self::Repair(repair) => report::repair(repair, options),
        }
    }

    fn summary(&self, is_secret: bool, options: &Options) -> String {
        match self {
            Self::Draw(draw) if is_secret => report::secret_summary(draw, options),
            Self::Draw(draw) => report::summary(draw, options),
            Self::Groups(groups) => report::groups_summary(groups, options),
            Self::League(league) => report::league_summary(league, options),
            Self::Repair(repair) => report::repair_summary(repair, options),
        }
    }

    /// The files come first, so that nothing is shown of a deal that could not be kept.
    pub(super) fn publish(&self, files: Files<'_>, output: &mut Output<'_>) -> Result<(), Failure> {
        let (is_secret, options) = (files.are_secret(), output.options());
        let to_tell = if let Self::Repair(repair) = self { Some(repair.to_tell()) } else { None };
        let written = files.write(self.deal(), to_tell.as_deref())?;
        if output.format == Format::Csv {
            say(self.summary(false, &options).trim_end());
        }
        if output.format == Format::Text && is_secret {
            output.write(&self.summary(true, &options))?;
        } else {
            output.report(&self.report(&options)?)?;
        }
        if output.format == Format::Text {
            output.write(&written)?;
        }
        Ok(output.flush()?)
    }
}
