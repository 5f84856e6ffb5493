//! The verbs that end in one deal.

use evenhand::Error;
use evenhand::deal::{self, Deal, Draw, Groups, League, Problem, Repair};
use evenhand::report::{Options, Report, deal as report};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Verb {
    Draw,
    Groups,
    League,
    Repair,
}

pub(crate) enum Outcome {
    Draw(Draw),
    Groups(Groups),
    League(League),
    Repair(Repair),
}

impl Outcome {
    pub(crate) fn of(verb: Verb, problem: &Problem, seed: u64) -> Result<Self, Error> {
        match verb {
            Verb::Draw => deal::draw(problem, seed).map(Self::Draw),
            Verb::Groups => deal::groups(problem, seed).map(Self::Groups),
            Verb::League => deal::league(problem, seed).map(Self::League),
            Verb::Repair => deal::repair(problem, seed).map(Self::Repair),
        }
    }

    pub(crate) fn deal(&self) -> &Deal {
        match self {
            Self::Draw(draw) => draw.deal(),
            Self::Groups(groups) => groups.deal(),
            Self::League(league) => league.deal(),
            Self::Repair(repair) => repair.deal(),
        }
    }

    pub(crate) fn report(&self, options: &Options) -> Result<Report<'_>, Error> {
        match self {
            Self::Draw(draw) => report::draw(draw, options),
            Self::Groups(groups) => report::groups(groups, options),
            Self::League(league) => report::league(league, options),
            Self::Repair(repair) => report::repair(repair, options),
        }
    }

    pub(crate) fn summary(&self, is_secret: bool, options: &Options) -> String {
        match self {
            Self::Draw(draw) if is_secret => report::secret_summary(draw, options),
            Self::Draw(draw) => report::summary(draw, options),
            Self::Groups(groups) => report::groups_summary(groups, options),
            Self::League(league) => report::league_summary(league, options),
            Self::Repair(repair) => report::repair_summary(repair, options),
        }
    }

    /// After a repair, whether each player must be told.
    pub(crate) fn to_tell(&self) -> Option<Vec<bool>> {
        if let Self::Repair(repair) = self { Some(repair.to_tell()) } else { None }
    }
}
