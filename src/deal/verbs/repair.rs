//! Mending a deal with the fewest changes.

use super::league::league;
use crate::deal::check::require_sound;
use crate::deal::dealt::Deal;
use crate::deal::groups::{self, DesignCache, Effort};
use crate::deal::input::fixtures::Fixture;
use crate::deal::input::options::{Job, Split};
use crate::deal::input::roster::Entry;
use crate::deal::problem::Problem;
use crate::deal::rota::{self, Rules};
use crate::error::{Error, ErrorKind, Result};
use crate::random::Random;

/// A deal that has been made valid and whole again, from [`repair`].
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Repair {
    deal: Deal,
    seed: u64,
    is_proven: bool,
    /// For groups, the meetings of pairs beyond their first.
    pub(crate) repeats: u64,
}

/// A cell that was filled, of a player who stays, and that a [`repair`] has changed.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Change<'a> {
    player: &'a str,
    heading: &'a str,
    /// Each as it is written, and whether that is an item.
    pub(crate) cells: [(&'a str, bool); 2],
}

impl<'a> Change<'a> {
    /// The name of the cell's player.
    pub fn player(&self) -> &'a str {
        self.player
    }

    /// The heading of the cell's round.
    pub fn heading(&self) -> &'a str {
        self.heading
    }

    /// What the cell had. `None` for a turn off or a bye.
    pub fn was(&self) -> Option<&'a str> {
        self.cells[0].1.then_some(self.cells[0].0)
    }

    /// What it has now. `None` for a turn off or a bye.
    pub fn now(&self) -> Option<&'a str> {
        self.cells[1].1.then_some(self.cells[1].0)
    }
}

impl Repair {
    /// The deal as it is now.
    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    /// The seed that gives this repair again.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether no repair has fewer changes. If not, one still may not.
    pub fn is_proven(&self) -> bool {
        self.is_proven
    }

    /// Player by player, and round by round.
    pub fn changes(&self) -> Vec<Change<'_>> {
        let roster = self.deal.problem().roster();
        let change = |(player, round): (usize, usize)| Change {
            player: &roster.player_names()[player],
            heading: &roster.headings[round],
            cells: [roster.before(player, round), self.deal.entry(round, player)]
                .map(|it| (roster.text(it), it.is_duty())),
        };
        changed_cells(&self.deal).map(change).collect()
    }

    /// For each player, whether they must be told: they join, or they stay and their part is not what it was.
    pub fn to_tell(&self) -> Vec<bool> {
        let (problem, roster) = (self.deal.problem(), self.deal.problem().roster());
        let is_new = |player: usize, round: usize| {
            let (was, now) = (roster.before(player, round), self.deal.entry(round, player));
            was != now && (now.is_duty() || was.is_duty())
        };
        let must_be_told = |player: usize| {
            !roster.has_left[player]
                && (roster.history..problem.rounds()).any(|it| is_new(player, it))
        };
        (0..problem.players().len()).map(must_be_told).collect()
    }
}

/// Each as its player and its round.
fn changed_cells(deal: &Deal) -> impl Iterator<Item = (usize, usize)> {
    let roster = deal.problem().roster();
    let cells = (0..roster.in_sheet)
        .flat_map(|player| (roster.history..roster.rounds()).map(move |round| (player, round)));
    cells.filter(move |&(player, round)| {
        match (roster.row(player)[round], deal.entry(round, player)) {
            (Entry::Blank, _) => false,
            // Settling the venue of a match changes nothing.
            (Entry::Item(was), Entry::Item(now)) if matches!(roster.job, Job::League { .. }) => {
                was != now && Fixture::of(was) != Fixture { venue: None, ..Fixture::of(now) }
            }
            (was, now) => was != now,
        }
    })
}

/// Makes the rounds after the history valid and whole, changing as few filled cells of those who stay as
/// it can. The problem comes from [`Problem::to_repair`], and may be of groups or of a league.
///
/// ```
/// use evenhand::deal::{self, Options, Problem, Sheet};
///
/// let sheet = Sheet::read("santa.csv", "name,2026\nAnn,Bo\nBo,Cy\nCy,Ann\n")?;
/// let problem = Problem::to_repair(sheet, &Options::new().each_other(true).join(["Di"]))?;
/// let repair = deal::repair(&problem, 7)?;
/// let [change] = repair.changes()[..] else { panic!("one change is enough") };
/// assert_eq!((change.now(), repair.deal().item(0, 3)), (Some("Di"), change.was()));
/// assert!(repair.is_proven());
/// assert_eq!(repair.to_tell().iter().filter(|&&it| it).count(), 2);
/// # Ok::<(), evenhand::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`draw`](crate::deal::draw), if no deal keeps to the rules whatever is changed.
pub fn repair(problem: &Problem, seed: u64) -> Result<Repair> {
    let roster = problem.roster();
    if !roster.is_repair() {
        let error = Error::new(
            ErrorKind::BadInput,
            "this problem keeps its filled cells, so it cannot be repaired",
        );
        return Err(error.with_hint("make it with `Problem::to_repair`"));
    }
    match roster.job {
        Job::Items => of_items(problem, seed),
        Job::Groups(split) => of_groups(problem, split, seed),
        Job::League { .. } => of_a_league(problem, seed),
    }
}

fn of_items(problem: &Problem, seed: u64) -> Result<Repair> {
    let (roster, rules) =
        (problem.roster(), Rules::to_repair(problem.roster(), problem.instance())?);
    require_sound(roster, rules.instance())?;
    let mended =
        problem.advised(rota::repair(roster, rules, &mut Random::new(seed), problem.control()))?;
    Ok(Repair {
        deal: Deal::new(problem, mended.cells),
        seed,
        is_proven: mended.is_proven,
        repeats: 0,
    })
}

fn of_groups(problem: &Problem, split: Split, seed: u64) -> Result<Repair> {
    let (roster, instance) = (problem.roster(), groups::Instance::new(problem.roster(), split));
    groups::check::require_sound(roster, &instance, split)?;
    let effort = (Effort::Quick, &mut DesignCache::default());
    let found =
        groups::solve((roster, &instance), effort, &mut Random::new(seed), problem.control())?;
    let deal = Deal::of_entries(problem, &found.entries);
    Ok(Repair { deal, seed, is_proven: found.has_fewest_changes, repeats: found.repeats })
}

/// Every match that can stay does. That is proven the best only if nothing else has changed.
fn of_a_league(problem: &Problem, seed: u64) -> Result<Repair> {
    let deal = league(problem, seed)?.deal().clone();
    let roster = deal.problem().roster();
    let had_to_change = |(player, round): (usize, usize)| match roster.row(player)[round] {
        Entry::Item(item) => roster.row(Fixture::of(item).opponent as usize)[round] == Entry::Away,
        entry => entry != Entry::Off,
    };
    let is_proven = changed_cells(&deal).all(had_to_change);
    Ok(Repair { deal, seed, is_proven, repeats: 0 })
}
