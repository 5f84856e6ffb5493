//! The plain evaluator. It has no frames, no compiler and no merging of ways: to follow another
//! branch, it runs the turn again from the top.

use std::collections::{BTreeMap, HashMap};

use dashu_ratio::RBig;

use super::generate::{Code, ENDINGS, Game};

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub(super) struct Table {
    pub(super) is_in: Vec<bool>,
    pub(super) me: usize,
    pub(super) clockwise: bool,
    /// Variables by the text that names them, a player's with their seat.
    pub(super) cells: BTreeMap<String, i64>,
    pub(super) deck: [i64; 3],
}

/// Why code stopped before its end.
pub(super) enum Halt {
    Roll(Vec<i64>),
    Choice(usize),
    Return(i64),
    Pass { to: usize, new_turn: bool },
    Win(Vec<usize>),
    End(usize),
    Fault,
}

/// One run through a turn.
pub(super) struct Run<'d> {
    pub(super) table: Table,
    pub(super) locals: HashMap<String, i64>,
    pub(super) tallies: Vec<i64>,
    decisions: &'d [usize],
}

impl Run<'_> {
    fn decide(&mut self, otherwise: Halt) -> Result<usize, Halt> {
        self.decisions.split_off_first().copied().ok_or(otherwise)
    }

    pub(super) fn roll(&mut self, weights: &[i64]) -> Result<usize, Halt> {
        if weights.iter().all(|&weight| weight == 0) {
            return Err(Halt::Fault);
        }
        self.decide(Halt::Roll(weights.to_vec()))
    }

    pub(super) fn roll_among(&mut self, items: &[i64]) -> Result<i64, Halt> {
        Ok(items[self.roll(&vec![1; items.len()])?])
    }

    pub(super) fn choose<T: Copy>(&mut self, options: &[T]) -> Result<T, Halt> {
        if options.is_empty() {
            return Err(Halt::Fault);
        }
        Ok(options[self.decide(Halt::Choice(options.len()))?])
    }

    fn step(&self, seat: usize, forward: bool) -> usize {
        let seats = self.table.is_in.len();
        (seat + if forward == self.table.clockwise { 1 } else { seats - 1 }) % seats
    }

    pub(super) fn neighbour(&self, mut seat: usize, forward: bool) -> Result<usize, Halt> {
        for _ in 0..self.table.is_in.len() {
            seat = self.step(seat, forward);
            if self.table.is_in[seat] {
                return Ok(seat);
            }
        }
        Err(Halt::Fault)
    }

    pub(super) fn everyone(&self) -> Vec<i64> {
        let round = std::iter::successors(Some(self.table.me), |&seat| Some(self.step(seat, true)));
        let round = round.take(self.table.is_in.len());
        round.filter(|&seat| self.table.is_in[seat]).map(|seat| seat as i64).collect()
    }
}

pub(super) enum Unsolved {
    Fault,
    TooLarge,
}

#[derive(Clone)]
pub(super) struct Value {
    pub(super) wins: Vec<RBig>,
    pub(super) endings: Vec<RBig>,
    pub(super) tallies: Vec<RBig>,
    pub(super) turns: RBig,
}

impl Value {
    fn zero(seats: usize) -> Self {
        let zeros = |count| vec![RBig::ZERO; count];
        Self {
            wins: zeros(seats),
            endings: zeros(ENDINGS.len()),
            tallies: zeros(seats),
            turns: RBig::ZERO,
        }
    }

    fn add(&mut self, other: &Self, chance: &RBig) {
        let sums = self.wins.iter_mut().chain(&mut self.endings).chain(&mut self.tallies);
        for (sum, part) in sums.zip(other.wins.iter().chain(&other.endings).chain(&other.tallies)) {
            *sum += part * chance;
        }
        self.turns += &other.turns * chance;
    }
}

pub(super) fn solve(game: &Game) -> Result<Value, Unsolved> {
    Solver { game, known: HashMap::new(), runs_left: 5_000 }.after(&game.start, true, &[])
}

struct Solver<'g> {
    game: &'g Game,
    known: HashMap<Table, Value>,
    runs_left: usize,
}

impl Solver<'_> {
    fn side(&self, seat: usize) -> usize {
        self.game.teams.map_or(seat, |teams| seat % teams)
    }

    fn position(&mut self, table: Table) -> Result<Value, Unsolved> {
        if !self.known.contains_key(&table) {
            let value = self.after(&table, false, &[])?;
            self.known.insert(table.clone(), value);
        }
        Ok(self.known[&table].clone())
    }

    /// The value of the turn, or of `setup`, once these decisions are made.
    fn after(
        &mut self,
        table: &Table,
        setup: bool,
        decisions: &[usize],
    ) -> Result<Value, Unsolved> {
        self.runs_left = self.runs_left.checked_sub(1).ok_or(Unsolved::TooLarge)?;
        let seats = table.is_in.len();
        let mut run = Run {
            table: table.clone(),
            locals: HashMap::new(),
            tallies: vec![0; seats],
            decisions,
        };
        let code = if setup { &self.game.setup } else { &self.game.turn };
        let mut branch = |number| self.after(table, setup, &[decisions, &[number]].concat());
        let mut value = Value::zero(seats);
        match run_to_the_end(code, &mut run, setup) {
            Halt::Fault | Halt::Return(_) => return Err(Unsolved::Fault),
            Halt::Roll(weights) => {
                let total = RBig::from(weights.iter().sum::<i64>());
                for (number, &weight) in weights.iter().enumerate().filter(|(_, w)| **w > 0) {
                    value.add(&branch(number)?, &(RBig::from(weight) / &total));
                }
                return Ok(value);
            }
            Halt::Choice(count) => {
                let options = (0..count).map(branch).collect::<Result<Vec<_>, _>>()?;
                return Ok(self.choose(table.me, options));
            }
            Halt::Pass { to, .. } if !run.table.is_in[to] => return Err(Unsolved::Fault),
            Halt::Pass { to, new_turn } => {
                value = self.position(Table { me: to, ..run.table })?;
                value.turns += RBig::from(u8::from(new_turn));
            }
            Halt::Win(winners) if winners.is_empty() => return Err(Unsolved::Fault),
            Halt::Win(winners) => {
                let mut sides: Vec<usize> = winners.iter().map(|&seat| self.side(seat)).collect();
                sides.sort_unstable();
                sides.dedup();
                for seat in (0..seats).filter(|&seat| sides.contains(&self.side(seat))) {
                    value.wins[seat] = RBig::ONE / RBig::from(sides.len());
                }
            }
            Halt::End(label) => value.endings[label] = RBig::ONE,
        }
        value
            .tallies
            .iter_mut()
            .zip(run.tallies)
            .for_each(|(mean, more)| *mean += RBig::from(more));
        Ok(value)
    }

    fn choose(&self, seat: usize, options: Vec<Value>) -> Value {
        let seats = self.game.random.len();
        if self.game.random[seat] {
            let mut mean = Value::zero(seats);
            options
                .iter()
                .for_each(|option| mean.add(option, &(RBig::ONE / RBig::from(options.len()))));
            return mean;
        }
        let sides = self.game.teams.map_or(seats, |teams| teams.min(seats));
        let each = if sides > 1 { RBig::ONE / RBig::from(sides) } else { RBig::ZERO };
        let worth = |option: &Value| {
            option
                .endings
                .iter()
                .fold(option.wins[seat].clone(), |sum, chance| sum + chance * &each)
        };
        options.into_iter().rev().max_by_key(worth).unwrap()
    }
}

fn run_to_the_end(code: &Code, run: &mut Run<'_>, setup: bool) -> Halt {
    if let Err(halt) = code.run(run) {
        return halt;
    }
    let me = run.table.me;
    let next = if setup && run.table.is_in[me] { Ok(me) } else { run.neighbour(me, true) };
    next.map_or(Halt::Fault, |to| Halt::Pass { to, new_turn: true })
}
