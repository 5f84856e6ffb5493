//! A sheet once its meaning is known.

use super::columns::ColumnRoles;
use super::fixtures::BYE;
use super::names::OFF;
use super::options::Job;
use super::sheet::Sheet;
use crate::deal::model::Bans;
use crate::error::Error;
use crate::wording::Message;

/// What a round's cell in the sheet says.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(crate) enum Entry {
    Blank,
    Away,
    Off,
    /// An index into [`Roster::items`].
    Item(u32),
    /// In history, something that is dealt no more. An index into [`Roster::former`].
    Former(u32),
}

impl Entry {
    pub(crate) fn item(self) -> Option<u32> {
        if let Self::Item(item) = self { Some(item) } else { None }
    }

    pub(crate) fn is_duty(self) -> bool {
        matches!(self, Self::Item(_) | Self::Former(_))
    }
}

/// A problem in the user's terms: with names, with history, and with the sheet that it came from.
///
/// If `Week 1` is history and the items are Bins and Cook, this sheet has these `entries`:
///
/// ```text
/// name,Week 1,Week 2
/// Ann,Bins,               Item(0)     Blank
/// Bo,Hoover,-             Former(0)   Away
/// ```
#[derive(Clone, Debug)]
pub(crate) struct Roster {
    pub(crate) job: Job,
    /// It has a row for each player, and a heading for each round.
    pub(crate) sheet: Sheet,
    pub(crate) columns: ColumnRoles,
    /// For each round.
    pub(crate) headings: Vec<String>,
    /// How many of the first rounds are history.
    pub(crate) history: usize,
    /// `None` if they draw each other, and so are the items.
    pub(crate) players: Option<Vec<String>>,
    /// How many of them the file had. The others join it.
    pub(crate) in_sheet: usize,
    /// For each, whether the options say that they leave.
    pub(crate) has_left: Vec<bool>,
    /// For groups these are the labels, and for a league the [fixtures](super::fixtures).
    pub(crate) items: Vec<String>,
    /// For each item.
    pub(crate) places: Vec<u32>,
    pub(crate) former: Vec<String>,
    /// Player by player, history included.
    pub(crate) entries: Vec<Entry>,
    /// In a repair, the same before the cells of those who leave were cleared. Empty otherwise.
    pub(super) before: Vec<Entry>,
    /// For each player, the item that they have in every round, if any.
    pub(crate) pins: Vec<Option<u32>>,
    /// For each player, the items that they must not get. Empty if the sheet has no such column.
    pub(crate) nevers: Vec<Vec<u32>>,
    /// For each player, the first player of their group. Empty unless they draw each other, or are split
    /// into groups: then it is those who are kept apart.
    pub(crate) groups: Vec<u32>,
    /// Only for groups: each player's list of others to be kept from, and the first of those whom they stay with.
    pub(crate) apart: Vec<Vec<u32>>,
    pub(crate) together: Vec<u32>,
    /// How the sheet was read, in sentences.
    pub(crate) notes: Vec<Message>,
    pub(crate) warnings: Vec<Message>,
    pub(crate) question: Option<OpenQuestion>,
}

/// What the user must answer before anything is dealt. A check deals nothing, so it only warns.
#[derive(Clone, Debug)]
pub(crate) struct OpenQuestion {
    pub(crate) as_error: Error,
    pub(crate) as_warning: Message,
}

impl Roster {
    pub(crate) fn player_names(&self) -> &[String] {
        self.players.as_deref().unwrap_or(&self.items)
    }

    pub(crate) fn is_repair(&self) -> bool {
        !self.before.is_empty()
    }

    /// The entry as the sheet had it.
    pub(crate) fn before(&self, player: usize, round: usize) -> Entry {
        let entries = if self.is_repair() { &self.before } else { &self.entries };
        entries[player * self.rounds() + round]
    }

    /// History included.
    pub(crate) fn rounds(&self) -> usize {
        self.columns.rounds.len()
    }

    /// The player's entries, round by round.
    pub(crate) fn row(&self, player: usize) -> &[Entry] {
        &self.entries[player * self.rounds()..][..self.rounds()]
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Entry]> {
        self.entries.chunks(self.rounds())
    }

    /// The round's entries, player by player.
    pub(crate) fn in_round(&self, round: usize) -> impl Iterator<Item = Entry> {
        self.entries.iter().copied().skip(round).step_by(self.rounds())
    }

    /// The bans where repeats are allowed, and so history is none.
    pub(crate) fn bans_without_history(&self) -> Bans {
        Bans::new(self.nevers.clone(), self.groups.clone(), self.items.len())
    }

    /// For each player, their turns off in history.
    pub(crate) fn offs_in_history(&self) -> Vec<u32> {
        let offs =
            |row: &[Entry]| row[..self.history].iter().filter(|&&it| it == Entry::Off).count();
        self.rows().map(|row| offs(row) as u32).collect()
    }

    /// The rounds that it takes for every player to have a place.
    pub(crate) fn rotation(&self) -> usize {
        let places =
            self.places.iter().fold(0usize, |all, &more| all.saturating_add(more as usize));
        self.sheet.rows.len().div_ceil(places)
    }

    /// The entry as it is written in a sheet.
    #[inline]
    pub(crate) fn text(&self, entry: Entry) -> &str {
        match entry {
            Entry::Blank => "",
            Entry::Away => "-",
            Entry::Off if matches!(self.job, Job::League { .. }) => BYE,
            Entry::Off => OFF,
            Entry::Item(item) => &self.items[item as usize],
            Entry::Former(item) => &self.former[item as usize],
        }
    }
}
