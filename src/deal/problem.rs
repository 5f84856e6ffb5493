//! What is to be dealt.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};

use super::bans::Bans;
use super::draw::Method;
use super::names::{OFF, Role, numbered};
use super::options::Options;
use super::puzzle::{AWAY, OPEN, Puzzle};
use super::reading::columns::Columns;
use super::sheet::Sheet;
use super::sheet::headings::looks_like_a_round;
use super::{check, reading, shares, solve};
use crate::error::{Error, Result};
use crate::text::{argument, printable};
use crate::work::Control;

/// What a cell of the sheet says.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Entry {
    Blank,
    Away,
    Off,
    Item(u32),
    /// In history, something that is dealt no more.
    Former(u32),
}

impl Entry {
    pub(super) fn is_duty(self) -> bool {
        matches!(self, Self::Item(_) | Self::Former(_))
    }
}

/// A sheet, read.
#[derive(Debug)]
pub(super) struct Roster {
    pub(super) sheet: Sheet,
    pub(super) columns: Columns,
    pub(super) headings: Vec<String>,
    /// `None` if they are the items.
    pub(super) players: Option<Vec<String>>,
    /// How many of them the sheet had. The others join it.
    pub(super) in_sheet: usize,
    pub(super) items: Vec<String>,
    pub(super) places: Vec<u32>,
    pub(super) former: Vec<String>,
    /// Player by player, history included.
    pub(super) entries: Vec<Entry>,
    /// For each player, or empty.
    pub(super) nevers: Vec<Vec<u32>>,
    pub(super) groups: Vec<u32>,
    pub(super) history: usize,
    pub(super) notes: Vec<String>,
    pub(super) warnings: Vec<String>,
    /// What must be answered before anything is dealt. A check, which deals nothing, only warns.
    pub(super) question: Option<(Error, String)>,
}

impl Roster {
    pub(super) fn player_names(&self) -> &[String] {
        self.players.as_deref().unwrap_or(&self.items)
    }

    /// What the sheet has in the round, player by player.
    pub(super) fn in_round(&self, round: usize) -> impl Iterator<Item = Entry> {
        self.entries.iter().copied().skip(round).step_by(self.columns.rounds.len())
    }

    /// The rounds that it takes for every player to have a place.
    pub(super) fn rotation(&self) -> usize {
        let places =
            self.places.iter().fold(0usize, |all, &more| all.saturating_add(more as usize));
        self.sheet.rows.len().div_ceil(places)
    }
}

#[derive(Debug)]
pub(super) struct Shared {
    pub(super) roster: Roster,
    pub(super) puzzle: Arc<Puzzle>,
    control: Control,
    /// How it is drawn, which is worked out for the first draw.
    pub(super) method: OnceLock<Method>,
    /// How many draws there have been, to report progress by.
    pub(super) drawn: AtomicU64,
}

/// Players, items, rounds and rules. Clones are cheap, and share what has been worked out.
///
/// ```
/// use evenhand::ErrorKind;
/// use evenhand::deal::Problem;
///
/// let problem = Problem::numbered(2, 3, 3)?;
/// assert_eq!(problem.players(), ["Player 1", "Player 2"]);
/// assert_eq!((problem.items().len(), problem.rounds()), (3, 3));
/// assert_eq!(Problem::numbered(2, 3, 4).unwrap_err().kind(), ErrorKind::Impossible);
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem(pub(super) Arc<Shared>);

impl Problem {
    /// A deal of these items to these players, with no further rule. `Dishes*2` has two places.
    ///
    /// # Errors
    ///
    /// [`Impossible`](crate::ErrorKind::Impossible) if there are fewer places than players, or fewer
    /// items than rounds. [`BadInput`](crate::ErrorKind::BadInput) if a name is empty or is there
    /// twice, in any letter case.
    pub fn new(
        players: impl IntoIterator<Item = impl AsRef<str>>,
        items: impl IntoIterator<Item = impl AsRef<str>>,
        rounds: usize,
    ) -> Result<Self> {
        let problem =
            Self::from_options(&Options::new().players(players).items(items).rounds(rounds))?;
        let puzzle = &problem.0.puzzle;
        let (players, items) = (puzzle.players.into(), puzzle.items().into());
        solve::too_few_items(players, items, puzzle.all_places(), rounds as u64)
            .map_or(Ok(problem), Err)
    }

    /// The same with the names `Player 1`, `Item 1` and so on.
    ///
    /// # Errors
    ///
    /// As for [`Problem::new`].
    pub fn numbered(players: usize, items: usize, rounds: usize) -> Result<Self> {
        Self::new(numbered(Role::Player, players)?, numbered(Role::Item, items)?, rounds)
    }

    /// A deal with no sheet, to the options' [`players`](Options::players).
    ///
    /// # Errors
    ///
    /// As for [`Problem::from_sheet`].
    pub fn from_options(options: &Options) -> Result<Self> {
        Self::from_sheet(Sheet::empty(), options)
    }

    /// A deal of the sheet's empty cells. Whether one exists is not yet looked at.
    ///
    /// # Errors
    ///
    /// [`BadInput`](crate::ErrorKind::BadInput) for a name that is there twice or is unknown, for a
    /// column that may or may not be a round, and for options that do not go together.
    pub fn from_sheet(sheet: Sheet, options: &Options) -> Result<Self> {
        let mut roster = reading::read(sheet, options)?;
        let (players, rounds) = (roster.sheet.rows.len(), roster.columns.rounds.len());
        let (mut bans, mut cells) = (roster.nevers.clone(), Vec::new());
        bans.resize(if roster.history > 0 { players } else { bans.len() }, Vec::new());
        for (player, row) in roster.entries.chunks(rounds).enumerate() {
            for (round, &entry) in row.iter().enumerate() {
                match entry {
                    Entry::Item(item) if round < roster.history => bans[player].push(item),
                    _ if round < roster.history => {}
                    Entry::Item(item) => cells.push(item),
                    Entry::Off => cells.push(roster.items.len() as u32),
                    Entry::Away => cells.push(AWAY),
                    Entry::Blank | Entry::Former(_) => cells.push(OPEN),
                }
            }
        }
        let bans = Arc::new(Bans::new(bans, roster.groups.clone(), roster.items.len()));
        let mut puzzle = Puzzle::new(players as u32, &roster.places, cells, bans, options.switches);
        if let Some(equal) = puzzle.offs.as_ref().filter(|_| options.switches.pro_rata) {
            puzzle.offs = Some(shares::pro_rata(&roster, &puzzle, equal, &options.control)?);
            roster.notes.push(shares::note(&roster));
        } else if let Some((player, duties, share)) = shares::most_uneven(&puzzle) {
            let name = printable(&roster.player_names()[player as usize]);
            roster.warnings.push(format!(
                "turns off are equal however long a player is away, which leaves {name} about {:.0} duties; \
                 with --pro-rata they go by the rounds present, about {share:.0} for {name}",
                duties.max(0.0)
            ));
        }
        let (puzzle, control, method) =
            (Arc::new(puzzle), options.control.clone(), OnceLock::new());
        Ok(Self(Arc::new(Shared { roster, puzzle, control, method, drawn: AtomicU64::new(0) })))
    }

    /// The players' names.
    pub fn players(&self) -> &[String] {
        self.0.roster.player_names()
    }

    /// The items' names.
    pub fn items(&self) -> &[String] {
        &self.0.roster.items
    }

    /// The number of rounds, history included.
    pub fn rounds(&self) -> usize {
        self.0.roster.columns.rounds.len()
    }

    /// The rounds' headings. Where there is history, or repeats are allowed, rounds that are headed
    /// by dates count in the order of those.
    pub fn headings(&self) -> impl Iterator<Item = &str> {
        (0..self.rounds()).map(|round| self.heading(round))
    }

    /// What in the sheet may be a slip, such as a name in history that is no longer known.
    pub fn warnings(&self) -> &[String] {
        &self.0.roster.warnings
    }

    /// How the sheet was read, in sentences.
    pub(crate) fn notes(&self) -> &[String] {
        &self.0.roster.notes
    }

    /// Those of the notes that say what had to be guessed about the file.
    pub(crate) fn guesses(&self) -> &[String] {
        &self.0.roster.sheet.source.notes
    }

    /// What the workbook that was read has, and one that is written will not.
    pub(crate) fn losses(&self) -> &[String] {
        self.0.roster.sheet.source.tab.as_ref().map_or(&[], |tab| &tab.losses)
    }

    /// What a check should say besides the warnings.
    pub(crate) fn check_warnings(&self) -> Vec<String> {
        let is_unchecked =
            self.history() > 0 && self.0.puzzle.cells.iter().all(|&cell| cell >= AWAY);
        let unchecked = is_unchecked.then(|| {
            let last = argument(&printable(self.heading(self.history() - 1)));
            format!(
                "every filled round is history, so none is checked; --from {last} checks the last"
            )
        });
        self.0.roster.question.iter().map(|it| it.1.clone()).chain(unchecked).collect()
    }

    /// Whether the text is, or could have been, the heading of a round.
    pub(crate) fn may_head_a_round(&self, text: &str) -> bool {
        self.headings().any(|heading| heading == text) || looks_like_a_round(text)
    }

    /// How many cells are still to be dealt.
    pub(crate) fn open_cells(&self) -> usize {
        self.0.puzzle.cells.iter().filter(|&&cell| cell == OPEN).count()
    }

    pub(super) fn heading(&self, round: usize) -> &str {
        &self.0.roster.headings[round]
    }

    /// Whether the rounds are counted by their dates, and the sheet has them in another order.
    pub(crate) fn is_reordered(&self) -> bool {
        !self.0.roster.columns.rounds.is_sorted()
    }

    pub(crate) fn history(&self) -> usize {
        self.0.roster.history
    }

    pub(super) fn has_nevers(&self) -> bool {
        self.0.roster.nevers.iter().any(|items| !items.is_empty())
    }

    pub(super) fn control(&self) -> &Control {
        &self.0.control
    }

    /// What the sheet has for the player, round by round.
    pub(super) fn entries(&self, player: usize) -> &[Entry] {
        &self.0.roster.entries[player * self.rounds()..][..self.rounds()]
    }

    /// As it is written in a sheet.
    pub(super) fn text(&self, entry: Entry) -> &str {
        match entry {
            Entry::Blank => "",
            Entry::Away => "-",
            Entry::Off => OFF,
            Entry::Item(item) => &self.items()[item as usize],
            Entry::Former(item) => &self.0.roster.former[item as usize],
        }
    }

    /// Fails if the sheet as it stands cannot be dealt on.
    pub(super) fn require_sound(&self) -> Result<()> {
        match &self.0.roster.question {
            Some((question, _)) => Err(question.clone()),
            None => check::require_sound(self),
        }
    }

    /// The cells of one deal, or the reason why there is none.
    pub(super) fn witness(&self) -> Result<Vec<u32>> {
        self.require_sound()?;
        let puzzle = &self.0.puzzle;
        solve::decide(puzzle, self.control())?
            .map_err(|obstacle| solve::explain(self, puzzle, &obstacle))
    }
}
