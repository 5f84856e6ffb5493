//! What is dealt, and by which rules.

use super::puzzle::Switches;
use crate::control::Control;

/// What to deal on a [`Sheet`](super::Sheet), and by which rules.
///
/// ```
/// use evenhand::deal::{self, Options, Problem, Sheet};
///
/// let family = Sheet::read("family.csv", "name,group\nAnn,Lee\nBo,Lee\nCy,Ito\nDi,Ito\n")?;
/// let santa = Options::new().each_other(true).one_loop(true);
/// let problem = Problem::from_sheet(family, &santa)?;
/// assert_eq!(deal::count(&problem)?.exact(), Some(&2.into()));
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) players: Option<Vec<String>>,
    pub(super) items: Option<Vec<String>>,
    pub(super) rounds: Option<usize>,
    pub(super) history: usize,
    pub(super) kept: Vec<String>,
    pub(super) switches: Switches,
    pub(super) control: Control,
}

fn strings(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    texts.into_iter().map(|text| text.as_ref().to_owned()).collect()
}

impl Options {
    /// Deals the items that the sheet names, in the rounds that it has, with no further rule.
    pub fn new() -> Self {
        Self::default()
    }

    /// Who plays from now on. Those not in the sheet join it, and those left out are away.
    #[must_use]
    pub fn players(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.players = Some(strings(names));
        self
    }

    /// What is dealt. `Dishes*2` is an item with two places in each round.
    #[must_use]
    pub fn items(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.items = Some(strings(names));
        self
    }

    /// The number of rounds in all. Columns are added for those that the sheet lacks.
    #[must_use]
    pub fn rounds(mut self, total: usize) -> Self {
        self.rounds = Some(total);
        self
    }

    /// How many of the first rounds are history: neither checked nor filled, but not repeated.
    #[must_use]
    pub fn history(mut self, rounds: usize) -> Self {
        self.history = rounds;
        self
    }

    /// Carries the column with this heading through untouched.
    #[must_use]
    pub fn keep(mut self, heading: impl Into<String>) -> Self {
        self.kept.push(heading.into());
        self
    }

    /// The items are the players: never oneself, one's own group, or one who is away.
    #[must_use]
    pub fn each_other(mut self, wanted: bool) -> Self {
        self.switches.each_other = wanted;
        self
    }

    /// With [`each_other`](Self::each_other): no two draw each other in a round.
    #[must_use]
    pub fn no_mutual(mut self, wanted: bool) -> Self {
        self.switches.no_mutual = wanted;
        self
    }

    /// With [`each_other`](Self::each_other): each round is one circle.
    #[must_use]
    pub fn one_loop(mut self, wanted: bool) -> Self {
        self.switches.one_loop = wanted;
        self
    }

    /// With more players than places, every place is filled, and the players' totals of turns off
    /// differ by one at most.
    #[must_use]
    pub fn sit_out(mut self, wanted: bool) -> Self {
        self.switches.sit_out = wanted;
        self
    }

    /// Where repeats cannot be avoided, a draw spreads each player's items as evenly and as far
    /// apart as it can find. Such deals can be checked, but not counted or listed.
    #[must_use]
    pub fn repeat(mut self, wanted: bool) -> Self {
        self.switches.repeat = wanted;
        self
    }

    /// The handle by which work on the problem is cancelled.
    #[must_use]
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        self
    }
}
