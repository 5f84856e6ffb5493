//! The plain evaluator. It has no frames, no compiler and no merging of ways: to follow another
//! branch, it runs the turn again from the top.

use std::collections::{BTreeMap, HashMap};

use dashu_ratio::RBig;

use super::choice::{Bindings, Site};
use super::generate::{Code, ENDINGS, Game, Manner};

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub(super) struct Table {
    pub(super) is_in: Vec<bool>,
    pub(super) me: usize,
    pub(super) clockwise: bool,
    /// Variables by the text that names them, a player's with their seat.
    pub(super) cells: BTreeMap<String, i64>,
}

/// Why code stopped before its end.
pub(super) enum Halt {
    Roll(Vec<i64>),
    Choice { chooser: usize, options: usize },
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
    /// Each value, and the seat that it is recorded for.
    pub(super) records: Vec<(i64, usize)>,
    game: &'d Game,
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

    /// Gives the option's number, and binds its names.
    pub(super) fn choose(
        &mut self,
        chooser: usize,
        site: &Site,
        options: &[Bindings],
    ) -> Result<usize, Halt> {
        if options.is_empty() {
            return Err(Halt::Fault);
        }
        let mut left = Vec::from_iter(0..options.len());
        if let Manner::Strategy(number) = self.game.manners[chooser] {
            let me = std::mem::replace(&mut self.table.me, chooser);
            for line in &self.game.strategy {
                if left.len() > 1 && line.needs.iter().all(|name| site.contains(name)) {
                    self.locals.insert("n".to_owned(), number);
                    left = line.narrow(self, options, left)?;
                }
            }
            self.table.me = me;
        }
        let chosen = left[self.decide(Halt::Choice { chooser, options: left.len() })?];
        self.locals.extend(options[chosen].clone());
        Ok(chosen)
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
    /// By seat and total, the chance of that total of the tally.
    pub(super) totals: BTreeMap<(usize, i64), RBig>,
    /// By value and seat, how often that is recorded, and the sum of the seat's share each time.
    pub(super) records: BTreeMap<(i64, usize), [RBig; 2]>,
}

impl Value {
    fn zero(seats: usize) -> Self {
        let zeros = |count| vec![RBig::ZERO; count];
        Self {
            wins: zeros(seats),
            endings: zeros(ENDINGS.len() + 1),
            tallies: zeros(seats),
            turns: RBig::ZERO,
            totals: BTreeMap::new(),
            records: BTreeMap::new(),
        }
    }

    fn add(&mut self, other: &Self, chance: &RBig) {
        let sums = self.wins.iter_mut().chain(&mut self.endings).chain(&mut self.tallies);
        for (sum, part) in sums.zip(other.wins.iter().chain(&other.endings).chain(&other.tallies)) {
            *sum += part * chance;
        }
        self.turns += &other.turns * chance;
        for (&key, part) in &other.totals {
            *self.totals.entry(key).or_default() += part * chance;
        }
        for (&key, parts) in &other.records {
            let sums = self.records.entry(key).or_default();
            sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += part * chance);
        }
    }

    /// Adds what the run that led here tallied and recorded.
    fn after(mut self, run: &Run<'_>) -> Self {
        self.tallies
            .iter_mut()
            .zip(&run.tallies)
            .for_each(|(mean, &more)| *mean += RBig::from(more));
        if self.totals.is_empty() {
            self.totals.extend((0..run.tallies.len()).map(|seat| ((seat, 0), RBig::ONE)));
        }
        let shift = |((seat, total), chance)| ((seat, total + run.tallies[seat]), chance);
        self.totals = self.totals.into_iter().map(shift).collect();
        for &(value, seat) in &run.records {
            let [times, shares] = self.records.entry((value, seat)).or_default();
            *times += RBig::ONE;
            *shares += &self.wins[seat];
        }
        self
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
            records: Vec::new(),
            game: self.game,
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
            Halt::Choice { chooser, options } => {
                let options = (0..options).map(branch).collect::<Result<Vec<_>, _>>()?;
                return Ok(self.choose(chooser, options));
            }
            Halt::Pass { to, .. } if !run.table.is_in[to] => return Err(Unsolved::Fault),
            Halt::Pass { to, new_turn } => {
                value = self.position(Table { me: to, ..run.table.clone() })?;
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
        Ok(value.after(&run))
    }

    fn choose(&self, seat: usize, options: Vec<Value>) -> Value {
        let seats = self.game.manners.len();
        if self.game.manners[seat] != Manner::Best {
            let mut mean = Value::zero(seats);
            options
                .iter()
                .for_each(|option| mean.add(option, &(RBig::ONE / RBig::from(options.len()))));
            return mean;
        }
        let sides = self.game.teams.map_or(seats, |teams| teams.min(seats));
        let each = if sides > 1 { RBig::ONE / RBig::from(sides) } else { RBig::ZERO };
        let worth = |option: &Value| match self.game.goal {
            Some(sign) => (0..seats)
                .filter(|&mate| self.side(mate) == self.side(seat))
                .fold(RBig::ZERO, |sum, mate| sum + &option.tallies[mate] * RBig::from(sign)),
            None => (option.endings.iter())
                .fold(option.wins[seat].clone(), |sum, chance| sum + chance * &each),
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
