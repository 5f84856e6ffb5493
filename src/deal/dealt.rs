//! A finished deal.

use std::hash::{Hash, Hasher};

use super::names::OFF;
use super::problem::{Entry, Problem};
use super::puzzle::AWAY;
use super::sheet::{Sheet, layout};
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
    /// Laid out as the puzzle's.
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
        entry.filter(|entry| entry.is_duty()).map(|entry| self.problem.text(entry))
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
        let roster = &self.problem.0.roster;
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
        layout::as_it_was(sheet, &roster.columns.rounds)
    }

    /// The players whom [`to_sheet`](Self::to_sheet) names in no cell, where the cells hold players.
    pub(crate) fn unnamed(&self) -> impl Iterator<Item = &str> {
        let roster = &self.problem.0.roster;
        let names_players = roster.sheet.item_lines().is_some();
        let joiners = self.by_player().skip(roster.in_sheet).take_while(move |_| names_players);
        joiners
            .filter(|(_, cells)| cells.iter().all(|&it| it.is_empty() || it == OFF))
            .map(|it| it.0)
    }

    /// For each round that is dealt now, the items that go to nobody, if there are any.
    pub(crate) fn unclaimed(&self) -> impl Iterator<Item = (&str, Vec<&str>)> {
        let (problem, puzzle) = (&self.problem, &self.problem.0.puzzle);
        let rounds = (problem.history()..problem.rounds()).filter(|_| !puzzle.switches.each_other);
        let unclaimed = move |round: usize| {
            let mut is_claimed = vec![false; problem.items().len()];
            let items =
                (0..problem.players().len()).filter_map(|player| self.item_number(round, player));
            items.for_each(|item| is_claimed[item] = true);
            let items = problem.items().iter().zip(is_claimed).filter(|it| !it.1);
            (problem.heading(round), Vec::from_iter(items.map(|it| it.0.as_str())))
        };
        rounds.map(unclaimed).filter(|(_, items)| !items.is_empty())
    }

    /// The item's number, if it is one that is dealt now.
    pub(crate) fn item_number(&self, round: usize, player: usize) -> Option<usize> {
        if let Entry::Item(item) = self.entry(round, player) { Some(item as usize) } else { None }
    }

    fn text(&self, round: usize, player: usize) -> &str {
        self.problem.text(self.entry(round, player))
    }

    fn entry(&self, round: usize, player: usize) -> Entry {
        let puzzle = &self.problem.0.puzzle;
        let Some(round) = round.checked_sub(self.problem.history()) else {
            return self.problem.entries(player)[round];
        };
        match self.cells[player * puzzle.rounds as usize + round] {
            AWAY => Entry::Away,
            item if item == puzzle.off() => Entry::Off,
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
