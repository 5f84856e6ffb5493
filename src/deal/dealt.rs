//! A finished deal.

use std::hash::{Hash, Hasher};

use super::input::encode::cells_for;
use super::input::fixtures::{Fixture, Venue};
use super::input::names::OFF;
use super::input::roster::Entry;
use super::input::sheet::Sheet;
use super::model::AWAY;
use super::problem::Problem;
use crate::collections::Map;
use crate::limits::SHEET_CELLS;

/// Who gets what in each round. Two are equal if they give the same items to the same players.
///
/// ```
/// use evenhand::deal::{self, Problem};
///
/// let problem = Problem::new(["Ann", "Bo"], ["gold", "tin"], 2)?;
/// let deal = deal::list(&problem)?.find(|deal| deal.item(0, 0) == Some("gold")).unwrap();
/// assert_eq!(deal.by_round().last(), Some(vec!["tin", "gold"]));
/// assert_eq!(deal.by_player().next(), Some(("Ann", vec!["gold", "tin"])));
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Deal {
    problem: Problem,
    /// Laid out as the instance's.
    cells: Vec<u32>,
}

impl Deal {
    pub(super) fn new(problem: &Problem, cells: Vec<u32>) -> Self {
        Self { problem: problem.clone(), cells }
    }

    /// From each player's entries after the history.
    pub(super) fn of_entries(problem: &Problem, entries: &[Entry]) -> Self {
        Self::new(problem, cells_for(problem.roster(), entries.iter()))
    }

    /// What was dealt.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// What a player gets in a round, both counted from 0. `None` if they are away or off, if
    /// history has a gap there, or if there is no such player or round.
    pub fn item(&self, round: usize, player: usize) -> Option<&str> {
        let exists = round < self.problem.rounds() && player < self.problem.players().len();
        let entry = exists.then(|| self.entry(round, player));
        entry.filter(|entry| entry.is_duty()).map(|entry| self.problem.roster().text(entry))
    }

    /// Each round's items, in the order of the players. As in a sheet, `-` is away and `off` a turn off.
    pub fn by_round(&self) -> impl Iterator<Item = Vec<&str>> {
        let players = || 0..self.problem.players().len();
        (0..self.problem.rounds())
            .map(move |round| players().map(|player| self.text(round, player)).collect())
    }

    /// Each player's name, with their items in the order of the rounds.
    pub fn by_player(&self) -> impl Iterator<Item = (&str, Vec<&str>)> {
        self.problem.players().iter().enumerate().map(|(player, name)| {
            (
                name.as_str(),
                (0..self.problem.rounds()).map(|round| self.text(round, player)).collect(),
            )
        })
    }

    /// The problem's sheet with its empty cells filled in and any changes made, and all else as it was.
    pub fn to_sheet(&self) -> Sheet {
        let roster = self.problem.roster();
        let mut sheet = roster.sheet.clone();
        // Rows are padded like the headings, unless that padding is out of all proportion.
        let padded = Some(sheet.headings.cells.len())
            .filter(|it| it.saturating_mul(sheet.rows.len()) <= SHEET_CELLS);
        let width = padded.unwrap_or_else(|| sheet.headings.width());
        for (player, row) in sheet.rows.iter_mut().enumerate() {
            row.cells.resize(row.cells.len().max(width), String::new());
            for (round, &column) in roster.columns.rounds.iter().enumerate() {
                if row.cell(column).trim().is_empty()
                    || self.entry(round, player) != roster.before(player, round)
                {
                    row.set(column, self.text(round, player));
                }
            }
        }
        sheet.into_original_layout(&roster.columns.rounds)
    }

    /// The new players whom [`to_sheet`](Self::to_sheet) names in no cell. Only a sheet with a line
    /// for each item can lose a player so.
    pub(crate) fn unnamed(&self) -> impl Iterator<Item = &str> {
        let roster = self.problem.roster();
        let names_players = roster.sheet.item_lines().is_some();
        let joiners = self.by_player().skip(roster.in_sheet).take_while(move |_| names_players);
        joiners
            .filter(|(_, cells)| cells.iter().all(|&cell| cell.is_empty() || cell == OFF))
            .map(|(name, _)| name)
    }

    /// Each round that is dealt now and has items that go to nobody: its heading, and those items.
    pub(crate) fn unclaimed(&self) -> impl Iterator<Item = (&str, Vec<&str>)> {
        let (roster, each_other) =
            (self.problem.roster(), self.problem.instance().constraints.each_other);
        let rounds = (roster.history..roster.rounds()).filter(move |_| !each_other);
        let rounds = rounds.map(|round| (&*roster.headings[round], self.unclaimed_in(round)));
        rounds.filter(|(_, items)| !items.is_empty())
    }

    fn unclaimed_in(&self, round: usize) -> Vec<&str> {
        let mut items: Vec<_> = self.problem.items().iter().map(|name| Some(&**name)).collect();
        for player in 0..self.problem.players().len() {
            if let Entry::Item(item) = self.entry(round, player) {
                items[item as usize] = None;
            }
        }
        items.into_iter().flatten().collect()
    }

    /// The index into [`Problem::items`] of what the player gets, if it is one of those.
    pub(crate) fn item_index(&self, round: usize, player: usize) -> Option<usize> {
        match self.entry(round, player) {
            Entry::Item(item) => Some(item as usize),
            _ => None,
        }
    }

    /// Each item that is dealt in the round, in order, and the players who have it.
    pub(crate) fn holders(&self, round: usize) -> Vec<(&str, Vec<usize>)> {
        let mut holders: Map<Entry, Vec<usize>> = Map::default();
        for player in (0..self.problem.players().len()).filter(|_| round < self.problem.rounds()) {
            holders.entry(self.entry(round, player)).or_default().push(player);
        }
        let mut holders = Vec::from_iter(holders.into_iter().filter(|it| it.0.is_duty()));
        holders.sort_unstable();
        holders
            .into_iter()
            .map(|(entry, players)| (self.problem.roster().text(entry), players))
            .collect()
    }

    /// In a league, the home team and the away team of each match in the round. History may have one in
    /// only one of its cells, or with no venue.
    pub(crate) fn matches(&self, round: usize) -> Vec<[usize; 2]> {
        let fixture = |team: usize| self.entry(round, team).item().map(Fixture::of);
        let from_its_cell = |team: usize| {
            let Fixture { opponent, venue } = fixture(team)?;
            let (opponent, theirs) = (
                opponent as usize,
                fixture(opponent as usize).filter(|it| it.opponent as usize == team),
            );
            let is_away =
                venue.or(theirs.and_then(|it| it.venue).map(Venue::other)) == Some(Venue::Away);
            (theirs.is_none() || team < opponent).then_some(if is_away {
                [opponent, team]
            } else {
                [team, opponent]
            })
        };
        (0..self.problem.players().len())
            .filter(|_| round < self.problem.rounds())
            .filter_map(from_its_cell)
            .collect()
    }

    /// Whether nobody else could have the player's item in the round.
    pub(crate) fn has_one_place(&self, round: usize, player: usize) -> bool {
        let (places, rules) = (&self.problem.roster().places, self.problem.constraints());
        self.item_index(round, player).is_some_and(|item| places[item] == 1 && !rules.even)
    }

    pub(crate) fn is_off(&self, round: usize, player: usize) -> bool {
        self.entry(round, player) == Entry::Off
    }

    /// In a repair, the deal as the sheet had it. Its empty cells are away.
    pub(crate) fn before_repair(&self) -> Option<Self> {
        let roster = Some(self.problem.roster()).filter(|roster| roster.is_repair())?;
        let cells = (0..self.problem.players().len())
            .flat_map(|player| (roster.history..roster.rounds()).map(move |it| (player, it)));
        let entry = |(player, round)| match roster.before(player, round) {
            Entry::Blank | Entry::Former(_) => Entry::Away,
            entry => entry,
        };
        Some(Self::of_entries(&self.problem, &Vec::from_iter(cells.map(entry))))
    }

    pub(crate) fn text(&self, round: usize, player: usize) -> &str {
        self.problem.roster().text(self.entry(round, player))
    }

    /// `round` counts history too.
    pub(super) fn entry(&self, round: usize, player: usize) -> Entry {
        let instance = self.problem.instance();
        let Some(round) = round.checked_sub(self.problem.history()) else {
            return self.problem.roster().row(player)[round];
        };
        match self.cells[player * instance.rounds as usize + round] {
            AWAY => Entry::Away,
            item if item == instance.off() => Entry::Off,
            item => Entry::Item(item),
        }
    }
}

impl PartialEq for Deal {
    fn eq(&self, other: &Self) -> bool {
        self.by_player().eq(other.by_player())
    }
}

impl Eq for Deal {}

impl Hash for Deal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.by_player().for_each(|row| row.hash(state));
    }
}
