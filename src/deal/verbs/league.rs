//! Making a league's fixtures.

use crate::deal::dealt::Deal;
use crate::deal::fault::require_none;
use crate::deal::input::options::Job;
use crate::deal::league::{self as solver, Instance};
use crate::deal::problem::Problem;
use crate::error::{Error, ErrorKind, Result};
use crate::random::Random;
use crate::wording::{Term, message};

/// Fixtures for every round, from [`league`].
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct League {
    deal: Deal,
    seed: u64,
    /// The matches that the rounds have no room for.
    pub(crate) left_over: usize,
    /// The rounds that a league with no absence or filled cell takes, and those that this one takes.
    pub(crate) rounds_needed: [usize; 2],
}

impl League {
    /// The deal whose items are each team's opponents, as in `Rovers (H)`.
    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    /// The seed that gives this league again.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The home team and the away team of each match in the round, which is counted from 0.
    pub fn matches(&self, round: usize) -> Vec<[&str; 2]> {
        let name = |team: usize| &*self.deal.problem().players()[team];
        self.deal.matches(round).into_iter().map(|teams| teams.map(name)).collect()
    }

    /// The teams that are there in the round, and have no match.
    pub fn byes(&self, round: usize) -> Vec<&str> {
        let teams = self.deal.problem().players().iter().enumerate();
        let exists = round < self.deal.problem().rounds();
        teams
            .filter(|&(team, _)| exists && self.deal.is_off(round, team))
            .map(|(_, name)| &**name)
            .collect()
    }

    /// How often a team has two matches running at home, or two away.
    pub fn breaks(&self) -> usize {
        let (mut latest, mut breaks) = (vec![None; self.deal.problem().players().len()], 0);
        for teams in (0..self.deal.problem().rounds()).flat_map(|round| self.deal.matches(round)) {
            breaks +=
                (0..2).filter(|&side| latest[teams[side]].replace(side) == Some(side)).count();
        }
        breaks
    }
}

/// Fills the empty cells so that every team meets every other, with home and away even. The problem
/// needs [`league`](crate::deal::Options::league). A seed gives the same league on every platform.
///
/// Rounds are added as they are needed, unless the options say how many there are.
///
/// ```
/// use evenhand::deal::{self, Options, Problem};
///
/// let options = Options::new().players(["City", "Rovers", "Town", "United", "Wanderers"]).league(true);
/// let league = deal::league(&Problem::from_options(&options)?, 7)?;
/// assert_eq!((league.deal().problem().rounds(), league.breaks()), (5, 0));
/// assert_eq!((league.matches(0).len(), league.byes(0).len()), (2, 1));
/// # Ok::<(), evenhand::Error>(())
/// ```
///
/// # Errors
///
/// [`Impossible`](crate::ErrorKind::Impossible) if the filled cells break a rule.
pub fn league(problem: &Problem, seed: u64) -> Result<League> {
    let (roster, instance) =
        (problem.roster(), Instance::new(problem.roster(), problem.require_league()?));
    let hint =
        || message!["change or clear those cells, or have them mended with ", Term::DealRepair];
    require_none(
        roster,
        if roster.is_repair() { Vec::new() } else { instance.faults.clone() },
        |_| hint(),
    )?;
    let returns = instance.faults.iter().filter(|fault| fault.rule() == "repeat").count();
    if roster.job == (Job::League { twice: false }) && returns >= problem.players().len() {
        let error = Error::new(
            ErrorKind::BadInput,
            "this league has return matches, which a repair would take out",
        );
        return Err(error.with_hint(message!["add ", Term::Twice]));
    }
    let matches = solver::solve(&instance, &mut Random::new(seed), problem.control())?;
    let needed = matches.iter().map(|it| it.round + 1).max().unwrap_or(0);
    let problem = match needed > problem.rounds() && !problem.has_fixed_rounds() {
        true => problem.with_rounds(needed)?,
        false => problem.clone(),
    };
    Ok(League {
        deal: Deal::of_entries(&problem, &solver::entries(problem.roster(), &matches)),
        seed,
        left_over: matches.iter().filter(|it| it.round >= problem.rounds()).count(),
        rounds_needed: [instance.least_rounds(), needed],
    })
}
