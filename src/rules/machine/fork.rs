//! A machine stopped at a roll or a choice: its branches, taking one, and coming back for another.

use dashu_int::UBig;

use super::fault::PlayError;
use super::memory::Memory;
use super::state::Machine;
use crate::error::Result;
use crate::random::{Lot, Random};
use crate::rules::code::{ForkKind, ForkSite, Op};

/// What decides between the branches of a fork.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Fork {
    /// Chance, with all branches alike.
    Even,
    /// Chance, by [`Machine::weight`].
    Weighted,
    /// Chance, by [`Machine::ways`] of this number, since those can pass 64 bits.
    Total(u32),
    Choice,
}

impl<'g> Machine<'g> {
    #[inline(always)]
    pub(super) fn site(&self) -> &'g ForkSite {
        match self.code.ops[self.at] {
            Op::Fork(site) => &self.code.forks[site as usize],
            _ => unreachable!("the machine is not at a fork"),
        }
    }

    /// Fails unless there is a branch to take.
    #[inline(always)]
    pub(super) fn check_fork(&mut self) -> Result<()> {
        let code = self.code;
        let fault = match self.site().kind {
            ForkKind::Even(list) => match self.memory.len_of(list) {
                0 => Some(PlayError::EmptyRoll),
                count => (count > u64::MAX.into()).then_some(PlayError::Overflow),
            },
            ForkKind::Total(_) => None,
            ForkKind::Die(die) => {
                let die = &code.dice[die as usize];
                die.weights
                    .iter()
                    .all(|&weight| weight == 0)
                    .then(|| PlayError::BlankDie(die.name.clone()))
            }
            ForkKind::Deck(deck) => (self.deck_size(deck)? == 0)
                .then(|| PlayError::EmptyDeck(code.decks[deck as usize].name.clone())),
            ForkKind::Chance { hits, tries } => {
                let (hits, tries) = (self.memory[hits], self.memory[tries]);
                (hits < 0 || hits > tries || tries == 0)
                    .then_some(PlayError::BadChance { hits, tries })
            }
            ForkKind::Choice { .. } => self.offers.is_empty().then_some(PlayError::NoOption),
        };
        fault.map_or(Ok(()), |fault| Err(self.fail(fault)))
    }

    pub(crate) fn fork(&self) -> Fork {
        match self.site().kind {
            ForkKind::Even(_) => Fork::Even,
            ForkKind::Total(dice) => Fork::Total(dice),
            ForkKind::Die(_) | ForkKind::Deck(_) | ForkKind::Chance { .. } => Fork::Weighted,
            ForkKind::Choice { .. } => Fork::Choice,
        }
    }

    /// Whether this is a choice between two options or more, which the machine cannot leave to chance.
    #[inline(always)]
    pub(crate) fn awaits_decision(&self) -> bool {
        // Only a choice has offers, and most forks are rolls.
        !self.offers.is_empty()
            && !self.chooser_style().is_uniform()
            && self.fork() == Fork::Choice
            && self.branches() > 1
    }

    /// How many branches there are, those of weight 0 included. A branch has the same number
    /// however the players are numbered.
    #[inline(always)]
    pub(crate) fn branches(&self) -> u64 {
        let site = self.site();
        match site.kind {
            ForkKind::Even(list) => self.memory.len_of(list) as u64,
            ForkKind::Total(dice) => self.code.totals[dice as usize].totals() as u64,
            ForkKind::Die(die) => self.code.dice[die as usize].faces.len() as u64,
            ForkKind::Deck(deck) => self.code.decks[deck as usize].faces.len() as u64,
            ForkKind::Chance { .. } => 2,
            ForkKind::Choice { .. } => (self.offers.len() / site.sorts.len()) as u64,
        }
    }

    /// 0 for a branch that cannot be taken, and 1 for every branch unless the fork is `Weighted`.
    #[inline(always)]
    pub(crate) fn weight(&self, branch: u64) -> u64 {
        let weight = match self.site().kind {
            ForkKind::Die(die) => self.code.dice[die as usize].weights[branch as usize],
            ForkKind::Deck(deck) => self.memory.0[self.code.layout.deck(deck)][branch as usize],
            ForkKind::Chance { hits, .. } if branch == 0 => self.memory[hits],
            ForkKind::Chance { hits, tries } => self.memory[tries] - self.memory[hits],
            ForkKind::Even(_) | ForkKind::Total(_) | ForkKind::Choice { .. } => 1,
        };
        weight as u64
    }

    /// The weight of each branch of [`Fork::Total`].
    pub(crate) fn ways(&self, dice: u32) -> &'g [UBig] {
        self.code.totals[dice as usize].ways()
    }

    /// How to draw a branch by its chance, or for a choice evenly.
    #[inline(always)]
    pub(crate) fn lot(&self) -> Lot<'_> {
        let (code, memory) = (self.code, &self.memory);
        match self.site().kind {
            ForkKind::Even(_) | ForkKind::Choice { .. } => Lot::Even(self.branches()),
            ForkKind::Total(dice) => code.totals[dice as usize].lot(),
            ForkKind::Die(die) => Lot::Weighted(code.dice[die as usize].weights[..].into()),
            ForkKind::Deck(deck) => Lot::Weighted(memory.0[code.layout.deck(deck)].into()),
            ForkKind::Chance { hits, tries } => {
                Lot::Chance { hits: memory[hits] as u64, tries: memory[tries] as u64 }
            }
        }
    }

    #[inline(always)]
    pub(crate) fn draw(&self, random: &mut Random) -> u64 {
        self.lot().draw(random)
    }

    /// One of the values that the branch gives. Only a choice gives several.
    #[inline(always)]
    pub(super) fn outcome(&self, branch: u64, part: usize) -> i64 {
        let site = self.site();
        match site.kind {
            ForkKind::Even(list) => self.memory.item(list, branch),
            ForkKind::Total(dice) => self.code.totals[dice as usize].lowest() + branch as i64,
            ForkKind::Die(die) => self.code.dice[die as usize].faces[branch as usize],
            ForkKind::Deck(deck) => self.code.decks[deck as usize].faces[branch as usize],
            ForkKind::Chance { .. } => (branch == 0).into(),
            ForkKind::Choice { .. } => self.offers[branch as usize * site.sorts.len() + part],
        }
    }

    /// Takes a branch, after which [`run`](Self::run) goes on from the next instruction.
    #[inline(always)]
    pub(crate) fn take(&mut self, branch: u64) {
        let site = self.site();
        if let ForkKind::Deck(deck) = site.kind {
            self.memory.0[self.code.layout.deck(deck)][branch as usize] -= 1;
        }
        for part in 0..site.sorts.len() {
            self.memory[site.to.plus(part)] = self.outcome(branch, part);
        }
        self.offers.clear();
        self.at += 1;
    }

    /// Writes all that the rest of the turn depends on, so equal records have equal futures.
    pub(crate) fn save(&self, record: &mut Vec<i64>) {
        let Self { ring, memory: Memory(memory), .. } = self;
        record.clear();
        // Two words of header, and then the lists end to end.
        record.push((self.at as i64) << 32 | i64::from(ring.me) << 1 | i64::from(ring.reversed));
        record.push((ring.out.len() as i64) << 32 | self.offers.len() as i64);
        record.extend(ring.out.iter().copied().map(i64::from));
        record.extend_from_slice(&self.offers);
        record.extend(self.site().live.iter().map(|&register| memory[usize::from(register)]));
        record.extend_from_slice(&memory[self.changing_cells()]);
        record.extend_from_slice(&memory[self.stack_base..]);
    }

    /// Goes back to a fork of the same turn.
    pub(crate) fn restore(&mut self, record: &[i64]) {
        let halves = |word: i64| ((word >> 32) as usize, word as u32);
        let ((at, ring), (out, offers)) = (halves(record[0]), halves(record[1]));
        self.at = at;
        self.give_play_to(ring >> 1);
        self.ring.reversed = ring & 1 == 1;

        let (live, changing) = (&self.site().live, self.changing_cells());
        let (out, rest) = record[2..].split_at(out);
        let (offers, rest) = rest.split_at(offers as usize);
        let (registers, rest) = rest.split_at(live.len());
        let (cells, stack) = rest.split_at(changing.len());
        self.ring.out.clear();
        self.ring.out.extend(out.iter().map(|&player| player as u32));
        self.offers.clear();
        self.offers.extend_from_slice(offers);
        let memory = &mut self.memory.0;
        for (&register, &value) in live.iter().zip(registers) {
            memory[usize::from(register)] = value;
        }
        memory[changing].copy_from_slice(cells);
        memory.truncate(self.stack_base);
        memory.extend_from_slice(stack);
    }
}
