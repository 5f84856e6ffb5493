//! A finished deal.

use std::hash::{Hash, Hasher};

use super::input::names::OFF;
use super::input::roster::Entry;
use super::input::sheet::Sheet;
use super::model::AWAY;
use super::problem::Problem;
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

    /// The problem's sheet with its empty cells filled in, and all else as it was.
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
                if row.cell(column).trim().is_empty() {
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

    fn text(&self, round: usize, player: usize) -> &str {
        self.problem.roster().text(self.entry(round, player))
    }

    /// `round` counts history too.
    fn entry(&self, round: usize, player: usize) -> Entry {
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
