//! Deals round by round, where an item costs a player most by how often they have it, and then by
//! how lately. Each round is a cheapest assignment. Last, each is dealt again in the light of all
//! the others, for as long as that helps.

use std::sync::Arc;

use super::assignment::{self, BARRED};
use super::transport;
use crate::deal::bans::Bans;
use crate::deal::board::Board;
use crate::deal::problem::{Entry, Problem};
use crate::deal::puzzle::{AWAY, Cell, OPEN, Puzzle};
use crate::deal::solve::{self, Obstacle};
use crate::error::{Cause, Error, Result};
use crate::limits::{Limit, REPEAT_PAIRS, REPEAT_STEPS};
use crate::random::Random;
use crate::work::Budget;
use crate::work::Stage;

/// What it costs to have had a turn off, to have had an item, and to have it in the next round.
const AN_OFF: i64 = 1 << 34;
const A_REPEAT: i64 = 1 << 26;
const IN_A_ROW: u32 = 1 << 20;
const MOST_PASSES: usize = 8;
/// The steps that it takes to work out one cost.
pub(super) const STEPS_A_COST: usize = 8;

/// How a round's cheapest assignment is found. They break ties differently, so a seed keeps its deal
/// only because the first is used for as long as it is affordable.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Method {
    Hungarian,
    Transport,
}

impl Method {
    pub(super) fn for_size(puzzle: &Puzzle) -> Self {
        let players = u64::from(puzzle.players);
        if players * (puzzle.all_places() + players) <= REPEAT_PAIRS {
            Self::Hungarian
        } else {
            Self::Transport
        }
    }
}

pub(super) struct Rota<'a> {
    problem: &'a Problem,
    /// Its bans leave out history.
    puzzle: &'a Puzzle,
    pub(super) cells: Vec<u32>,
    /// For each player and choice, the rounds in which they have it, in order. History counts too.
    had: Vec<Vec<u32>>,
    /// For each player, the rounds in which they are present, and those of them that are dealt.
    rounds: Vec<(u32, u32)>,
    budget: Budget<'a>,
    method: Method,
}

impl<'a> Rota<'a> {
    pub(super) fn new(problem: &'a Problem, puzzle: &'a Puzzle, cells: Vec<u32>) -> Self {
        let choices = puzzle.choices() as usize;
        let mut had = vec![Vec::new(); puzzle.players as usize * choices];
        for (player, had) in had.chunks_mut(choices).enumerate() {
            let history =
                problem.entries(player)[..problem.history()].iter().map(|entry| match *entry {
                    Entry::Item(item) => item,
                    Entry::Off => puzzle.off(),
                    _ => AWAY,
                });
            let row = &cells[player * puzzle.rounds as usize..][..puzzle.rounds as usize];
            for (round, item) in (0..).zip(history.chain(row.iter().copied())) {
                had.get_mut(item as usize).into_iter().for_each(|rounds| rounds.push(round));
            }
        }
        let dealt = |row: &[u32]| {
            let present = row.iter().filter(|&&item| item != AWAY);
            (present.clone().count() as u32, present.filter(|&&item| item != OPEN).count() as u32)
        };
        let rounds = cells.chunks(puzzle.rounds as usize).map(dealt).collect();
        let budget = Budget::new(REPEAT_STEPS, problem.control());
        Self { problem, puzzle, cells, had, rounds, budget, method: Method::for_size(puzzle) }
    }

    pub(super) fn deal(&mut self, random: &mut Random) -> Result<()> {
        for round in 0..self.puzzle.rounds {
            if self.puzzle.open_in(round).any(|cell| self.cells[self.puzzle.index(cell)] == OPEN) {
                let single = self.single(round);
                let mut items = self.cheapest_round(&single, round, random);
                let can_switch = self.method == Method::Hungarian
                    && self.puzzle.choices() <= transport::MOST_ITEMS;
                if self.budget.is_spent() && can_switch {
                    self.method = Method::Transport;
                    self.budget = Budget::new(REPEAT_STEPS, self.problem.control());
                    items = self.cheapest_round(&single, round, random);
                }
                let items = items.map_or_else(|| self.any_round(&single, round, random), Ok)?;
                self.put(round, &items);
            }
        }
        for _ in 0..MOST_PASSES {
            if (0..self.puzzle.rounds).filter(|&round| self.improve(round, random)).count() == 0 {
                break;
            }
        }
        self.problem.control().check(0)
    }

    fn improve(&mut self, round: u32, random: &mut Random) -> bool {
        let cells: Vec<Cell> = self.puzzle.open_in(round).collect();
        let old: Vec<u32> = cells.iter().map(|&cell| self.cells[self.puzzle.index(cell)]).collect();
        self.put(round, &vec![OPEN; cells.len()]);
        let new = self.cheapest_round(&self.single(round), round, random);
        let cost = |items: &[u32]| {
            cells
                .iter()
                .zip(items)
                .map(|(&cell, &item)| i128::from(self.cost(cell, item)))
                .sum::<i128>()
        };
        let better = new.filter(|new| cost(new) < cost(&old));
        self.put(round, better.as_ref().unwrap_or(&old));
        better.is_some()
    }

    /// Sets the round's open cells.
    fn put(&mut self, round: u32, items: &[u32]) {
        let (choices, when) =
            (self.puzzle.choices() as usize, self.problem.history() as u32 + round);
        for (cell, &item) in self.puzzle.open_in(round).zip(items) {
            let had = &mut self.had[cell.player as usize * choices..][..choices];
            let old = std::mem::replace(&mut self.cells[self.puzzle.index(cell)], item);
            let dealt = &mut self.rounds[cell.player as usize].1;
            *dealt = *dealt + u32::from(item != OPEN) - u32::from(old != OPEN);
            if let Some(rounds) = had.get_mut(old as usize) {
                rounds.remove(rounds.partition_point(|&other| other < when));
            }
            if let Some(rounds) = had.get_mut(item as usize) {
                rounds.insert(rounds.partition_point(|&other| other < when), when);
            }
        }
    }

    fn cost(&self, cell: Cell, item: u32) -> i64 {
        let rounds =
            &self.had[cell.player as usize * self.puzzle.choices() as usize + item as usize];
        let history = self.problem.history() as u32;
        let (when, nearness) = (history + cell.round, |gap: u32| i64::from(IN_A_ROW / gap.max(1)));
        let (before, after) = rounds.split_at(rounds.partition_point(|&other| other < when));
        let (last, next) =
            (before.last().map(|last| when - last), after.first().map(|next| next - when));
        let split_gap = last.zip(next).map_or(0, |(last, next)| nearness(last + next));
        let for_offs = if item == self.puzzle.off() {
            let offs = rounds.len() - rounds.partition_point(|&other| other < history);
            offs as i64 * AN_OFF - (self.offs_due(cell.player) * AN_OFF as f64) as i64
        } else {
            0
        };
        for_offs
            + rounds.len() as i64 * A_REPEAT
            + last.map_or(0, nearness)
            + next.map_or(0, nearness)
            - split_gap
    }

    /// Where turns off are not equal: how many are due to the player once one more of their rounds
    /// is dealt. Keeping pace with that spreads their duties over the whole deal.
    fn offs_due(&self, player: u32) -> f64 {
        let ideal = self.puzzle.offs.as_ref().and_then(|offs| offs.ideal.get(player as usize));
        let (present, dealt) = self.rounds[player as usize];
        ideal.map_or(0.0, |ideal| ideal * f64::from(dealt + 1) / f64::from(present))
    }

    /// The round as a puzzle by itself, in which anyone may be off.
    fn single(&self, round: u32) -> Arc<Puzzle> {
        let Puzzle { players, ref places, ref bans, switches, .. } = *self.puzzle;
        let cells = (0..players).map(|player| self.puzzle.given(Cell { round, player })).collect();
        Arc::new(Puzzle::new(players, places, cells, Arc::clone(bans), switches))
    }

    /// `None` if there is none, or if it breaks a rule that an assignment cannot see.
    fn cheapest_round(
        &mut self,
        single: &Arc<Puzzle>,
        round: u32,
        random: &mut Random,
    ) -> Option<Vec<u32>> {
        let (mut board, choices) = (Board::new(single), single.choices() as usize);
        let mut cells: Vec<(usize, Cell)> = single.open_in(0).enumerate().collect();
        let room = |item| std::iter::repeat_n(item, cells.len().min(board.room(0, item) as usize));
        let mut places: Vec<u32> = (0..single.choices()).flat_map(room).collect();
        // Of equally cheap rounds, the order decides.
        random.shuffle(&mut cells);
        random.shuffle(&mut places);
        self.budget.spend(STEPS_A_COST * cells.len() * choices)?;
        self.problem.control().report(Stage::Spreading, round.into(), self.puzzle.rounds.into());
        let cost = |cell: Cell, item| {
            if board.fits(cell, item) { self.cost(Cell { round, ..cell }, item) } else { BARRED }
        };
        // Costs are worked out in the order in which the players lie in memory.
        let mut rows = vec![0; cells.len()];
        cells.iter().enumerate().for_each(|(row, &(at, _))| rows[at] = row);
        let mut costs = vec![0; cells.len() * choices];
        for (cell, row) in single.open_in(0).zip(rows) {
            (0..)
                .zip(&mut costs[row * choices..][..choices])
                .for_each(|(item, it)| *it = cost(cell, item));
        }
        let found = match self.method {
            Method::Hungarian => assignment::cheapest(&costs, choices, &places, &mut self.budget),
            Method::Transport => {
                let room = (0..single.choices()).map(|item| board.room(0, item)).collect();
                transport::cheapest(&costs, room, &mut self.budget)
            }
        }?;
        let mut items = vec![OPEN; cells.len()];
        for (&(at, cell), item) in cells.iter().zip(found) {
            items[at] = Some(item).filter(|&item| board.admits(cell, item))?;
            board.place(cell, items[at]);
        }
        Some(items)
    }

    /// A valid round from each player's cheapest few items, and as few as will do.
    fn any_round(
        &mut self,
        single: &Arc<Puzzle>,
        round: u32,
        random: &mut Random,
    ) -> Result<Vec<u32>> {
        let control = self.problem.control();
        let mut cells =
            solve::decide(single, control)?.map_err(|obstacle| self.explain(obstacle, round))?;
        let by_cost = |player: u32| {
            let mut items: Vec<u32> = (0..single.items()).collect();
            random.shuffle(&mut items);
            items.sort_by_cached_key(|&item| {
                (!single.allows(player, item), self.cost(Cell { round, player }, item))
            });
            items
        };
        let ranked: Vec<Vec<u32>> = (0..single.players).map(by_cost).collect();
        let mut few = 1;
        while few < single.items() as usize {
            self.budget
                .spend(200 * ranked.len() * ranked[0].len())
                .ok_or_else(|| Limit::Repeats.into_error())?;
            let dear = |(player, items): (u32, &Vec<u32>)| {
                [&items[few..], single.bans.listed(player)].concat()
            };
            let bans = Bans::new(
                (0..).zip(&ranked).map(dear).collect(),
                single.bans.groups().to_vec(),
                single.items() as usize,
            );
            if let Some(found) = solve::quickly(
                &Arc::new(Puzzle { bans: Arc::new(bans), ..Puzzle::clone(single) }),
                random,
                control,
            ) {
                cells = found;
                break;
            }
            few += few.div_ceil(4);
        }
        Ok(single.open_in(0).map(|cell| cells[cell.player as usize]).collect())
    }

    fn explain(&self, mut obstacle: Obstacle, in_round: u32) -> Error {
        match &mut obstacle {
            Obstacle::Crowded { round } | Obstacle::Round { round, .. } => *round = in_round,
            Obstacle::Player { rounds, .. } => *rounds = vec![in_round],
            _ => {}
        }
        solve::explain(self.problem, self.puzzle, &obstacle)
    }

    pub(super) fn has_even_offs(&self) -> bool {
        Puzzle { cells: self.cells.clone(), ..self.puzzle.clone() }.keeps_its_offs()
    }
}
