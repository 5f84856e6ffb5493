//! What is dealt, and by which rules.

use crate::deal::model::Constraints;
use crate::work::Control;

/// What to deal on a [`Sheet`](crate::deal::Sheet), and by which rules.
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
    pub(crate) players: Option<Vec<String>>,
    pub(crate) items: Option<Vec<String>>,
    pub(crate) joining: Vec<String>,
    pub(crate) leaving: Vec<String>,
    pub(crate) job: Job,
    pub(crate) rounds: Option<usize>,
    pub(crate) wants_most_rounds: bool,
    pub(crate) start_date: Option<String>,
    pub(crate) every: Option<String>,
    /// Set by [`Problem::to_repair`](crate::deal::Problem::to_repair).
    pub(crate) is_repair: bool,
    pub(crate) start: Start,
    pub(crate) columns: GivenColumns,
    pub(crate) tab: Option<String>,
    pub(crate) encoding: Option<String>,
    pub(crate) constraints: Constraints,
    pub(crate) control: Control,
}

/// What the cells are to be filled with.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(crate) enum Job {
    #[default]
    Items,
    Groups(Split),
    League {
        twice: bool,
    },
}

/// How many groups there are.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Split {
    /// As few as have at most this many each.
    Size(usize),
    Count(usize),
}

impl Split {
    pub(crate) fn groups(self, players: usize) -> usize {
        match self {
            Self::Size(size) => players.div_ceil(size),
            Self::Count(groups) => groups.min(players),
        }
    }
}

/// Where history ends.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) enum Start {
    After(usize),
    /// At the round with this heading or number.
    At(String),
    /// After the last round that has a filled cell.
    Next,
}

impl Default for Start {
    fn default() -> Self {
        Self::After(0)
    }
}

impl Start {
    pub(crate) fn is_the_first(&self) -> bool {
        matches!(self, Self::After(0)) || matches!(self, Self::At(text) if text.trim() == "1")
    }
}

/// The headings that the user has given, by what they say each column holds.
#[derive(Clone, Debug, Default)]
pub(crate) struct GivenColumns {
    pub(crate) name: Option<String>,
    pub(crate) group: Option<String>,
    pub(crate) together: Option<String>,
    pub(crate) wishes: Option<String>,
    pub(crate) never: Vec<String>,
    pub(crate) rounds: Vec<String>,
    pub(crate) kept: Vec<String>,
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
        (self.rounds, self.wants_most_rounds) = (Some(total), false);
        self
    }

    /// For [`groups`](crate::deal::groups), in place of [`rounds`](Self::rounds): as many rounds as can be
    /// found in which no pair meets again.
    #[must_use]
    pub fn most_rounds(mut self) -> Self {
        (self.rounds, self.wants_most_rounds) = (None, true);
        self
    }

    /// These join the sheet's players.
    #[must_use]
    pub fn join(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.joining.extend(strings(names));
        self
    }

    /// These are away after the history. A [`repair`](crate::deal::repair) also clears their filled cells.
    #[must_use]
    pub fn leave(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.leaving.extend(strings(names));
        self
    }

    /// The cells are for [`groups`](crate::deal::groups) of at most this many. Any [`items`](Self::items)
    /// are their labels.
    ///
    /// This, [`group_count`](Self::group_count) and [`league`](Self::league) replace one another.
    #[must_use]
    pub fn group_size(mut self, most: usize) -> Self {
        self.job = Job::Groups(Split::Size(most));
        self
    }

    /// The cells are for this many [`groups`](crate::deal::groups).
    #[must_use]
    pub fn group_count(mut self, groups: usize) -> Self {
        self.job = Job::Groups(Split::Count(groups));
        self
    }

    /// The cells are for a [`league`](crate::deal::league), in which each two meet once.
    #[must_use]
    pub fn league(mut self, wanted: bool) -> Self {
        self.job = match self.job {
            Job::League { .. } if !wanted => Job::Items,
            Job::Items | Job::Groups(_) if wanted => Job::League { twice: false },
            job => job,
        };
        self
    }

    /// A [`league`](Self::league) with return matches.
    #[must_use]
    pub fn twice(mut self, wanted: bool) -> Self {
        if wanted || matches!(self.job, Job::League { .. }) {
            self.job = Job::League { twice: wanted };
        }
        self
    }

    /// Heads the rounds after the history with dates, from this one on, which is written like `2027-01-04`.
    /// Headings that are dates already stay, and go on without it.
    ///
    /// ```
    /// use evenhand::deal::{Options, Problem};
    ///
    /// let options = Options::new().players(["Ann"]).items(["a", "b", "c"]).rounds(3);
    /// let problem = Problem::from_options(&options.start_date("2027-01-31").every("month"))?;
    /// assert!(problem.headings().eq(["2027-01-31", "2027-02-28", "2027-03-31"]));
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    #[must_use]
    pub fn start_date(mut self, date: impl Into<String>) -> Self {
        self.start_date = Some(date.into());
        self
    }

    /// The time from one date to the next: `day`, `weekday`, `week`, `month`, or such as `2weeks`. By default
    /// it is what the sheet's dates show, or a week.
    #[must_use]
    pub fn every(mut self, period: impl Into<String>) -> Self {
        self.every = Some(period.into());
        self
    }

    /// How many of the first rounds are history: neither checked nor filled, but not repeated.
    #[must_use]
    pub fn history(mut self, rounds: usize) -> Self {
        self.start = Start::After(rounds);
        self
    }

    /// The rounds before this one are history. It is a heading, or a number counted from 1.
    ///
    /// This, [`history`](Self::history) and [`next_round`](Self::next_round) replace one another.
    #[must_use]
    pub fn first_round(mut self, round: impl Into<String>) -> Self {
        self.start = Start::At(round.into());
        self
    }

    /// Every round up to the last with a filled cell is history, and one new round is dealt.
    ///
    /// ```
    /// use evenhand::deal::{self, Options, Problem, Sheet};
    ///
    /// let sheet = Sheet::read("santa.csv", "name,2025\nAnn,Bo\nBo,Cy\nCy,Ann\n")?;
    /// let problem = Problem::from_sheet(sheet, &Options::new().each_other(true).next_round())?;
    /// let dealt = deal::draw(&problem, 1)?.deal().to_sheet();
    /// assert_eq!(dealt.to_csv(), "name,2025,2026\nAnn,Bo,Cy\nBo,Cy,Ann\nCy,Ann,Bo\n");
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    #[must_use]
    pub fn next_round(mut self) -> Self {
        self.start = Start::Next;
        self
    }

    /// Carries the column with this heading through untouched.
    #[must_use]
    pub fn keep(mut self, heading: impl Into<String>) -> Self {
        self.columns.kept.push(heading.into());
        self
    }

    /// The column with this heading holds the players. `First name+Last name` joins two.
    #[must_use]
    pub fn name_column(mut self, heading: impl Into<String>) -> Self {
        self.columns.name = Some(heading.into());
        self
    }

    /// The column with this heading lists what a player must not get, or for groups whom they are kept
    /// from. There can be several.
    ///
    /// ```
    /// use evenhand::deal::{self, Options, Problem, Sheet};
    ///
    /// let sheet = Sheet::read("santa.csv", "name,Married to\nAnn,Bo\nBo,Ann\nCy,Di\nDi,Cy\n")?;
    /// let options = Options::new().each_other(true).never_column("Married to");
    /// assert_eq!(deal::count(&Problem::from_sheet(sheet, &options)?)?.exact(), Some(&4.into()));
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    #[must_use]
    pub fn never_column(mut self, heading: impl Into<String>) -> Self {
        self.columns.never.push(heading.into());
        self
    }

    /// The column with this heading holds each player's group, in place of one headed `group`.
    #[must_use]
    pub fn group_column(mut self, heading: impl Into<String>) -> Self {
        self.columns.group = Some(heading.into());
        self
    }

    /// For groups, the column with this heading has labels, and those who share one stay together.
    #[must_use]
    pub fn together_column(mut self, heading: impl Into<String>) -> Self {
        self.columns.together = Some(heading.into());
        self
    }

    /// The column with this heading has each player's wish list, for the envelope of whoever draws them.
    #[must_use]
    pub fn wishes_column(mut self, heading: impl Into<String>) -> Self {
        self.columns.wishes = Some(heading.into());
        self
    }

    /// The column with this heading is a round, whatever it looks like. There can be several.
    #[must_use]
    pub fn round_column(mut self, heading: impl Into<String>) -> Self {
        self.columns.rounds.push(heading.into());
        self
    }

    /// The tab of a workbook that [`Sheet::read_with`](crate::deal::Sheet::read_with) reads.
    #[must_use]
    pub fn tab(mut self, name: impl Into<String>) -> Self {
        self.tab = Some(name.into());
        self
    }

    /// The encoding, such as `windows-1250`, in which [`Sheet::read_with`](crate::deal::Sheet::read_with)
    /// reads a text file that has no byte-order mark.
    #[must_use]
    pub fn encoding(mut self, name: impl Into<String>) -> Self {
        self.encoding = Some(name.into());
        self
    }

    /// The items are the players: never oneself, one's own group, or one who is away.
    #[must_use]
    pub fn each_other(mut self, wanted: bool) -> Self {
        self.constraints.each_other = wanted;
        self
    }

    /// With [`each_other`](Self::each_other): no two draw each other in a round.
    #[must_use]
    pub fn no_mutual(mut self, wanted: bool) -> Self {
        self.constraints.no_mutual = wanted;
        self
    }

    /// With [`each_other`](Self::each_other): each round is one circle.
    #[must_use]
    pub fn one_loop(mut self, wanted: bool) -> Self {
        self.constraints.one_loop = wanted;
        self
    }

    /// With more players than places, every place is filled, and the players' totals of turns off
    /// differ by one at most.
    #[must_use]
    pub fn sit_out(mut self, wanted: bool) -> Self {
        self.constraints.sit_out = wanted;
        self
    }

    /// With [`sit_out`](Self::sit_out): in place of equal turns off, duties go in proportion to the
    /// rounds that each player is present, history included, as nearly as can be.
    ///
    /// ```
    /// use evenhand::deal::{self, Options, Problem, Sheet};
    ///
    /// let sheet = Sheet::read("rota.csv", "name,1,2,3,4\nAnn,,,,\nBo,,,-,-\nCy,-,-,,\n")?;
    /// let options = Options::new().items(["Desk"]).sit_out(true).repeat(true).pro_rata(true);
    /// let draw = deal::draw(&Problem::from_sheet(sheet, &options)?, 1)?;
    /// let duties = |(_, row): (_, Vec<_>)| row.iter().filter(|&&cell| cell == "Desk").count();
    /// assert!(draw.deal().by_player().map(duties).eq([2, 1, 1]));
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    #[must_use]
    pub fn pro_rata(mut self, wanted: bool) -> Self {
        self.constraints.pro_rata = wanted;
        self
    }

    /// Where repeats cannot be avoided, a draw spreads each player's items as evenly and as far
    /// apart as it can find. Such deals can be checked, but not counted or listed.
    #[must_use]
    pub fn repeat(mut self, wanted: bool) -> Self {
        self.constraints.repeat = wanted;
        self
    }

    /// In each round the items' loads are in proportion to their places, rounded down or up. The places
    /// need not be enough for all.
    ///
    /// ```
    /// use evenhand::deal::{self, Options, Problem};
    ///
    /// let options = Options::new().players(["Ann", "Bo", "Cy"]).items(["Art", "Gym"]).even(true);
    /// assert_eq!(deal::count(&Problem::from_options(&options)?)?.exact(), Some(&6.into()));
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    #[must_use]
    pub fn even(mut self, wanted: bool) -> Self {
        self.constraints.even = wanted;
        self
    }

    /// With [`sit_out`](Self::sit_out): at least this many rounds lie between two duties of a player,
    /// history included.
    #[must_use]
    pub fn gap(mut self, rounds: usize) -> Self {
        self.constraints.gap = rounds.try_into().unwrap_or(u32::MAX);
        self
    }

    /// Every item directly follows every other equally often, as in a Williams design.
    #[must_use]
    pub fn balanced(mut self, wanted: bool) -> Self {
        self.constraints.balanced = wanted;
        self
    }

    /// Where an item has several places, a draw varies who shares it, as far as it can find.
    #[must_use]
    pub fn mix(mut self, wanted: bool) -> Self {
        self.constraints.mix = wanted;
        self
    }

    /// Whether any rule depends on the order of the rounds.
    pub(crate) fn order_matters(&self) -> bool {
        let Constraints { repeat, gap, balanced, .. } = self.constraints;
        repeat
            || gap > 0
            || balanced
            || !self.start.is_the_first()
            || matches!(self.job, Job::League { .. })
    }

    /// What may head the names of a league. Elsewhere these are no names, but what players belong to.
    pub(crate) fn team_headings(&self) -> &'static [&'static str] {
        let is_wanted = matches!(self.job, Job::League { .. }) && self.columns.name.is_none();
        if is_wanted { &["team", "teams", "team name", "club", "clubs"] } else { &[] }
    }

    /// The handle by which work on the problem is cancelled.
    #[must_use]
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        self
    }
}
