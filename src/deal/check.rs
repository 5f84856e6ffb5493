//! Every rule that a sheet's filled cells break.

use std::fmt;

use super::problem::{Entry, Problem};
use super::puzzle::{AWAY, Cell, OPEN, Puzzle};
use super::sheet::{Position, column_letters};
use crate::collections::Map;
use crate::error::{Cause, ErrorKind, Result};
use crate::text::{counted, listed};
use crate::wording::Message;

/// A broken rule, at one cell of the sheet.
///
/// ```
/// use evenhand::deal::{self, Options, Problem, Sheet};
///
/// let sheet = Sheet::read("rota.csv", "name,May,June\nAnn,Bins,Bins\nBo,Dishes,\n")?;
/// let faults = deal::check(&Problem::from_sheet(sheet, &Options::new())?);
/// assert_eq!((faults[0].row(), faults[0].column(), faults[0].rule()), (2, 3, "repeat"));
/// assert_eq!(faults[0].to_string(), "row 2, column C (June): Ann has Bins again, as in May");
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Fault {
    row: usize,
    column: usize,
    pub(crate) heading: String,
    pub(crate) player: String,
    rule: &'static str,
    pub(crate) message: String,
}

impl Fault {
    /// The row as a spreadsheet shows it, from 1.
    pub fn row(&self) -> usize {
        self.row
    }

    /// The column, from 1.
    pub fn column(&self) -> usize {
        self.column + 1
    }

    /// One of `repeat`, `places`, `never`, `self`, `group`, `away`, `mutual`, `one-loop` and
    /// `sit-out`. Later releases may add more.
    pub fn rule(&self) -> &str {
        self.rule
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { row, heading, message, .. } = self;
        write!(f, "row {row}, column {} ({heading}): {message}", column_letters(self.column))
    }
}

/// Every broken rule, row by row. Empty cells break none, and history is not checked.
pub fn check(problem: &Problem) -> Vec<Fault> {
    let mut checker = Checker { problem, puzzle: &problem.0.puzzle, faults: Vec::new() };
    if checker.puzzle.cells.iter().any(|&cell| cell != OPEN) {
        (0..checker.puzzle.players).for_each(|player| checker.player(player));
        (0..checker.puzzle.rounds).for_each(|round| checker.round(round));
        checker.totals_of_offs();
    }
    checker.faults.sort_by_key(|fault| (fault.row, fault.column));
    checker.faults
}

#[derive(Debug, thiserror::Error)]
#[error("the filled cells break the rules already")]
struct Unsound(&'static str);

impl Cause for Unsound {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Impossible
    }

    fn hint(&self) -> Option<impl Into<Message>> {
        Some(self.0.to_owned())
    }
}

pub(super) fn require_sound(problem: &Problem) -> Result<()> {
    const SHOWN: usize = 10;
    let faults = check(problem);
    let more = faults
        .len()
        .checked_sub(SHOWN + 1)
        .map(|more| format!("`deal check` lists {} more", more + 1));
    let notes = faults.iter().take(SHOWN).map(Fault::to_string).chain(more);
    if faults.is_empty() {
        Ok(())
    } else {
        let puzzle = &problem.0.puzzle;
        let hint = if puzzle.cells.iter().all(|&cell| cell >= AWAY) {
            "with --pro-rata, duties go by the rounds that each player is present"
        } else if faults.iter().all(|fault| fault.rule == "places") && !puzzle.switches.each_other {
            "give the item more places, as in `Dishes*2`, or change those cells, or make them history with --next or --from"
        } else {
            "change or clear those cells, or if their rounds are history, say so with --next or --from"
        };
        Err(notes.fold(Unsound(hint).into_error(), |error, note| error.with_note(note)))
    }
}

struct Checker<'p> {
    problem: &'p Problem,
    puzzle: &'p Puzzle,
    faults: Vec<Fault>,
}

impl<'p> Checker<'p> {
    fn name(&self, player: u32) -> &'p str {
        &self.problem.players()[player as usize]
    }

    /// `what` goes on from the player's name.
    fn report(&mut self, cell: Cell, rule: &'static str, what: &str) {
        let (roster, round) =
            (&self.problem.0.roster, self.problem.history() + cell.round as usize);
        let Position { row, column } = roster
            .sheet
            .position(&roster.sheet.rows[cell.player as usize], roster.columns.rounds[round]);
        let (heading, player) =
            (self.problem.heading(round).to_owned(), self.name(cell.player).to_owned());
        self.faults.push(Fault {
            row,
            column,
            heading,
            rule,
            message: format!("{player} {what}"),
            player,
        });
    }

    fn player(&mut self, player: u32) {
        let Self { problem, puzzle, .. } = *self;
        let nevers = problem.0.roster.nevers.get(player as usize).map_or(&[][..], Vec::as_slice);
        let mut first_rounds = Map::default();
        for (round, &entry) in problem.entries(player as usize).iter().enumerate() {
            let Entry::Item(item) = entry else { continue };
            let (first, name) = (*first_rounds.entry(item).or_insert(round), problem.text(entry));
            let Some(active) = round.checked_sub(problem.history()) else { continue };
            let cell = Cell { round: active as u32, player };
            if first < round && !puzzle.switches.repeat {
                self.report(
                    cell,
                    "repeat",
                    &format!("has {name} again, as in {}", problem.heading(first)),
                );
            }
            if puzzle.bans.is_listed(player, item) && nevers.contains(&item) {
                self.report(cell, "never", &format!("has {name}, but must never"));
            }
            if puzzle.switches.each_other {
                self.drawn(cell, item);
            }
        }
    }

    fn drawn(&mut self, cell: Cell, other: u32) {
        let (name, theirs) = (self.name(other), self.puzzle.given(Cell { player: other, ..cell }));
        if other == cell.player {
            return self.report(cell, "self", "draws themselves");
        } else if self.puzzle.bans.share_a_group(cell.player, other) {
            self.report(cell, "group", &format!("draws {name}, who is in the same group"));
        }
        if theirs == AWAY {
            self.report(cell, "away", &format!("draws {name}, who is away"));
        } else if theirs == cell.player && other < cell.player && self.puzzle.switches.no_mutual {
            self.report(cell, "mutual", &format!("and {name} draw each other"));
        }
    }

    fn round(&mut self, round: u32) {
        let Self { problem, puzzle, .. } = *self;
        let mut holders: Map<u32, (u32, u32)> = Map::default();
        for cell in (0..puzzle.players).map(|player| Cell { round, player }) {
            let item = puzzle.given(cell);
            if item >= AWAY {
                continue;
            }
            let (count, first) = holders.entry(item).or_insert((0, cell.player));
            *count += 1;
            if item == puzzle.off() && !puzzle.switches.sit_out {
                self.report(cell, "sit-out", "is off, which needs --sit-out");
            } else if item == puzzle.off() && *count > puzzle.places_for(round, item) {
                self.report(cell, "sit-out", "is off, which leaves a place empty");
            } else if item != puzzle.off() && *count > puzzle.places[item as usize] {
                let (name, places) = (
                    problem.text(Entry::Item(item)),
                    counted(puzzle.places[item as usize], "place"),
                );
                self.report(
                    cell,
                    "places",
                    &format!("has {name}, like {}, and it has only {places}", self.name(*first)),
                );
            }
        }
        if puzzle.switches.one_loop {
            self.circles(round);
        }
    }

    fn circles(&mut self, round: u32) {
        let puzzle = self.puzzle;
        let mut is_seen = vec![false; puzzle.players as usize];
        for start in 0..puzzle.players {
            let (mut path, mut player) = (Vec::new(), start);
            while is_seen
                .get_mut(player as usize)
                .is_some_and(|is_seen| !std::mem::replace(is_seen, true))
            {
                path.push(player);
                player = puzzle.given(Cell { round, player });
            }
            let circle =
                &path[path.iter().position(|&earlier| earlier == player).unwrap_or(path.len())..];
            if (2..puzzle.present[round as usize] as usize).contains(&circle.len()) {
                let others = listed(circle[1..].iter().map(|&member| self.name(member)), "and");
                self.report(
                    Cell { round, player },
                    "one-loop",
                    &format!("is in a circle with only {others}"),
                );
            }
        }
    }

    /// Each player must still be able to end up with their number of turns off, or with one more
    /// while there are any to spare.
    fn totals_of_offs(&mut self) {
        let puzzle = self.puzzle;
        let Some(offs) = &puzzle.offs else { return };
        let mut extras = 0;
        for player in 0..puzzle.players {
            let (row, least) = (puzzle.row(player), offs.least[player as usize] as usize);
            let rounds: Vec<u32> = (0..)
                .zip(row)
                .filter(|&(_, &item)| item == puzzle.off())
                .map(|(round, _)| round)
                .collect();
            let may_have_extra = offs.may_have_extra[player as usize];
            extras += u32::from(may_have_extra && rounds.len() > least);
            let most = least + usize::from(may_have_extra && extras <= offs.extras);
            let (has, away) =
                (counted(rounds.len(), "turn"), row.iter().filter(|&&it| it == AWAY).count());
            if let Some(&round) = rounds.get(most) {
                let what = format!("has {has} off, which leaves others with too few");
                self.report(Cell { round, player }, "sit-out", &what);
            } else if rounds.len() + puzzle.open_of(player).count() < least {
                let why = match away {
                    _ if puzzle.switches.pro_rata => {
                        " to keep to their share of the duties".to_owned()
                    }
                    0 => String::new(),
                    _ => format!(", but is away in {}", counted(away, "round")),
                };
                let what = format!("has {has} off, and needs {least}{why}");
                self.report(Cell { round: puzzle.rounds - 1, player }, "sit-out", &what);
            }
        }
    }
}
