//! Splitting the players into groups.

use crate::deal::dealt::Deal;
use crate::deal::groups::{self as solver, DesignCache, Effort, Grouping, Instance};
use crate::deal::input::options::Split;
use crate::deal::problem::Problem;
use crate::error::{ErrorKind, Result};
use crate::random::Random;

/// Groups for every round, from [`groups`].
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Groups {
    deal: Deal,
    seed: u64,
    repeats: u64,
    at_least: u64,
    /// Of the repeats, those that history, the filled cells and those who stay together make.
    pub(crate) given: u64,
    /// If the most rounds were wanted, whether one more is proven to bring a repeat.
    pub(crate) are_the_most: Option<bool>,
}

impl Groups {
    fn new(problem: &Problem, seed: u64, found: &Grouping) -> Self {
        let Grouping { repeats, bounds, .. } = *found;
        let deal = Deal::of_entries(problem, &found.entries);
        Self {
            deal,
            seed,
            repeats,
            at_least: bounds.at_least,
            given: bounds.given,
            are_the_most: None,
        }
    }

    /// The deal whose items are the groups' labels.
    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    /// The seed that gives these groups again.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The sum over all pairs of their meetings beyond the first, history included.
    pub fn repeats(&self) -> u64 {
        self.repeats
    }

    /// No groups have fewer repeats than this. If these have more, fewer may be possible.
    pub fn at_least(&self) -> u64 {
        self.at_least
    }

    /// The label and the members of each group in the round, which is counted from 0.
    pub fn in_round(&self, round: usize) -> Vec<(&str, Vec<&str>)> {
        let names = |members: Vec<usize>| {
            members.into_iter().map(|it| &*self.deal.problem().players()[it]).collect()
        };
        self.deal
            .holders(round)
            .into_iter()
            .map(|(label, members)| (label, names(members)))
            .collect()
    }

    /// Each two who meet more than once, and how often they do. The most often come first.
    pub fn repeated_pairs(&self) -> Vec<([&str; 2], u32)> {
        let (problem, rounds) =
            (self.deal.problem(), if self.repeats > 0 { self.deal.problem().rounds() } else { 0 });
        let members =
            |(_, members): (_, Vec<usize>)| Vec::from_iter(members.into_iter().map(|it| it as u32));
        let pairs = solver::repeated_pairs(
            (0..rounds).flat_map(|round| self.deal.holders(round)).map(members),
        );
        pairs
            .into_iter()
            .map(|(pair, times)| (pair.map(|it| &*problem.players()[it as usize]), times))
            .collect()
    }
}

/// Fills the empty cells with groups whose sizes differ by one at most, so that as few pairs as can be
/// found meet again. The problem needs a [`group_size`](crate::deal::Options::group_size) or a
/// [`group_count`](crate::deal::Options::group_count). A seed gives the same groups on every platform.
///
/// ```
/// use evenhand::deal::{self, Options, Problem};
///
/// let nine = ["Ann", "Bo", "Cy", "Di", "Eve", "Fay", "Gus", "Hal", "Ida"];
/// let options = Options::new().players(nine).group_size(3).most_rounds();
/// let groups = deal::groups(&Problem::from_options(&options)?, 7)?;
/// assert_eq!((groups.deal().problem().rounds(), groups.repeats()), (4, 0));
/// assert_eq!(groups.in_round(0)[2].0, "Group 3");
///
/// let groups = deal::groups(&Problem::from_options(&options.rounds(5))?, 7)?;
/// assert_eq!((groups.repeats(), groups.at_least(), groups.repeated_pairs().len()), (9, 9, 9));
/// # Ok::<(), evenhand::Error>(())
/// ```
///
/// # Errors
///
/// [`Impossible`](crate::ErrorKind::Impossible), with the reason, if some round cannot keep those apart
/// or together who have to be. [`Limit`](crate::ErrorKind::Limit) if the search for that gives up.
pub fn groups(problem: &Problem, seed: u64) -> Result<Groups> {
    let split = problem.require_groups()?;
    let mut search = Search { split, seed, designs: DesignCache::default() };
    if problem.wants_most_rounds() {
        return search.most_rounds(problem);
    }
    search.solve(problem, Effort::Full)
}

struct Search {
    split: Split,
    seed: u64,
    designs: DesignCache,
}

impl Search {
    fn solve(&mut self, problem: &Problem, effort: Effort) -> Result<Groups> {
        let (roster, instance) = (problem.roster(), Instance::new(problem.roster(), self.split));
        solver::check::require_sound(roster, &instance, self.split)?;
        let found = solver::solve(
            (roster, &instance),
            (effort, &mut self.designs),
            &mut Random::new(self.seed),
            problem.control(),
        )?;
        Ok(Groups::new(problem, self.seed, &found))
    }

    /// Bisects twice: for the most rounds that the bounds allow with no new repeat, and for the most that
    /// are found. The rounds that the sheet has are dealt in any case.
    fn most_rounds(&mut self, problem: &Problem) -> Result<Groups> {
        let (mut allowed, mut is_proven) = (problem.rounds(), false);
        let mut beyond = allowed + problem.players().len();
        while allowed + 1 < beyond {
            let middle = allowed.midpoint(beyond);
            let bounds = match problem.with_rounds(middle) {
                Ok(longer) => {
                    Some(solver::lower_bounds(&Instance::new(longer.roster(), self.split)))
                }
                Err(error) if error.kind() == ErrorKind::Limit => None,
                Err(error) => return Err(error),
            };
            match bounds {
                Some(bounds) if bounds.at_least == bounds.given => allowed = middle,
                _ => (beyond, is_proven) = (middle, bounds.is_some()),
            }
        }
        self.designs.rounds_to_come = allowed - problem.history();
        let mut best = self.solve(problem, Effort::Full)?;
        let by_design =
            self.designs.rounds(&Instance::new(problem.roster(), self.split), problem.control());
        // A design is mostly the best there is, so one round more than it comes next.
        let mut firsts = [0, 1].map(|more| problem.history() + by_design + more).into_iter();
        let (mut found, mut failed) = (problem.rounds(), beyond);
        while found + 1 < failed && best.repeats == best.given {
            let rounds = firsts
                .find(|it| (found + 1..failed).contains(it))
                .unwrap_or(found.midpoint(failed));
            match self.solve(&problem.with_rounds(rounds)?, Effort::Quick)? {
                groups if groups.repeats == groups.given => (best, found) = (groups, rounds),
                _ => failed = rounds,
            }
        }
        Ok(Groups { are_the_most: Some(is_proven && found == allowed), ..best })
    }
}
