//! A machine stopped at a roll or a choice: its branches, and taking one.

use dashu_int::UBig;

use super::fault::PlayError;
use super::pool::Pool;
use super::state::Machine;
use crate::error::Result;
use crate::limits::{DICE, Limit};
use crate::random::{Lot, Random};
use crate::rules::code::deck::Source;
use crate::rules::code::{ForkKind, ForkSite, Offers, Op};
use crate::rules::style::Style;

/// What decides between the branches of a fork.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Fork {
    /// Chance, with all branches alike.
    Even,
    /// Chance, by [`Machine::weight`].
    Weighted,
    /// Chance, by [`Machine::ways`] of this number, since those can pass 64 bits.
    Total(u32),
    /// Chance, among the results of [`Machine::pool`].
    Pool,
    Choice,
}

/// One way on from a fork.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) enum Branch {
    Number(u64),
    /// The result of a pool as a count for each kind, since a pool can have too many to number.
    Cards(Vec<i64>),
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
        let fault = match self.site().kind {
            ForkKind::Even(list) => match self.memory.len_of(list) {
                0 => Some(PlayError::EmptyRoll),
                count => (count > u64::MAX.into()).then_some(PlayError::Overflow),
            },
            ForkKind::Total(_) => None,
            ForkKind::Die(die) => self.blank_die(die),
            ForkKind::Deck(deck) => {
                self.spend(self.counts(deck).len())?;
                (self.size(deck)? == 0).then(|| PlayError::EmptyDeck(self.deck_name(deck)))
            }
            ForkKind::Pool { source, count, .. } => self.check_pool(source, self.memory[count])?,
            ForkKind::Chance { hits, tries } => {
                let (hits, tries) = (self.memory[hits], self.memory[tries]);
                (hits < 0 || hits > tries || tries == 0)
                    .then_some(PlayError::BadChance { hits, tries })
            }
            ForkKind::Choice { ref offers, .. } => {
                if matches!(offers, Offers::Values { may_repeat: true }) && self.awaits_decision() {
                    self.rule_out_repeats();
                }
                self.offers.is_empty().then_some(PlayError::NoOption)
            }
        };
        fault.map_or(Ok(()), |fault| Err(self.fail(fault)))
    }

    fn blank_die(&self, die: u32) -> Option<PlayError> {
        let die = &self.code.dice[die as usize];
        die.weights.iter().all(|&weight| weight == 0).then(|| match die.name.is_empty() {
            true => PlayError::EmptyRoll,
            false => PlayError::BlankDie(die.name.clone()),
        })
    }

    fn check_pool(&mut self, source: Source, wanted: i64) -> Result<Option<PlayError>> {
        let fault = match source {
            _ if wanted < 0 => Some(PlayError::NegativeCount(wanted)),
            Source::Die(die) => self.blank_die(die).filter(|_| wanted > 0),
            Source::Deck(deck) => {
                let size = self.size(deck)?;
                (size < wanted).then(|| PlayError::ShortDeck {
                    deck: self.deck_name(deck),
                    size,
                    wanted,
                })
            }
        };
        if fault.is_none() && wanted > DICE {
            return Err(self.fail(Limit::Pool));
        } else if fault.is_none() {
            let kinds = self.pool().kinds();
            self.spend(kinds + wanted as usize * (2 + kinds / 4))?;
        }
        Ok(fault)
    }

    /// At a [`Fork::Pool`], what is rolled or drawn.
    pub(crate) fn pool(&self) -> Pool<'_> {
        let ForkKind::Pool { source, count, .. } = self.site().kind else {
            unreachable!("the machine is not at a pool")
        };
        let (supply, replaces) = match source {
            Source::Die(die) => (&self.code.dice[die as usize].weights[..], true),
            Source::Deck(deck) => (self.counts(deck), false),
        };
        Pool { supply: supply.into(), count: self.memory[count] as usize, replaces }
    }

    /// Who rolls, draws or chooses at this fork.
    #[inline(always)]
    pub(crate) fn actor(&self) -> u32 {
        match self.site().kind {
            ForkKind::Choice { chooser, .. } => self.memory[chooser] as u32,
            _ => self.ring.me,
        }
    }

    #[inline(always)]
    pub(crate) fn chooser_style(&self) -> &Style {
        self.style_of(self.actor())
    }

    pub(crate) fn fork(&self) -> Fork {
        match self.site().kind {
            ForkKind::Even(_) => Fork::Even,
            ForkKind::Total(dice) => Fork::Total(dice),
            ForkKind::Die(_) | ForkKind::Deck(_) | ForkKind::Chance { .. } => Fork::Weighted,
            ForkKind::Pool { .. } => Fork::Pool,
            ForkKind::Choice { .. } => Fork::Choice,
        }
    }

    /// Whether cards are drawn at this fork, or several dice rolled as a pool.
    pub(crate) fn is_dealing(&self) -> bool {
        matches!(self.site().kind, ForkKind::Deck(_) | ForkKind::Pool { .. })
    }

    /// Whether this is a choice between two options or more, which the machine cannot leave to chance.
    #[inline(always)]
    pub(crate) fn awaits_decision(&self) -> bool {
        // Only a choice has offers, and most forks are rolls.
        !self.offers.is_empty()
            && !self.chooser_style().is_fixed()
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
            ForkKind::Die(die) => self.code.dice[die as usize].weights.len() as u64,
            ForkKind::Deck(deck) => self.counts(deck).len() as u64,
            ForkKind::Pool { .. } => self.pool().results(),
            ForkKind::Chance { .. } => 2,
            ForkKind::Choice { .. } => (self.offers.len() / site.sorts.len()) as u64,
        }
    }

    /// 0 for a branch that cannot be taken, or an option that is ruled out. Otherwise it is 1, unless
    /// the fork is `Weighted`.
    #[inline(always)]
    pub(crate) fn weight(&self, branch: u64) -> u64 {
        let weight = match self.site().kind {
            ForkKind::Die(die) => self.code.dice[die as usize].weights[branch as usize],
            ForkKind::Deck(deck) => self.counts(deck)[branch as usize],
            ForkKind::Chance { hits, .. } if branch == 0 => self.memory[hits],
            ForkKind::Chance { hits, tries } => self.memory[tries] - self.memory[hits],
            ForkKind::Choice { .. } => {
                self.option_weights.get(branch as usize).copied().unwrap_or(1)
            }
            ForkKind::Even(_) | ForkKind::Total(_) | ForkKind::Pool { .. } => 1,
        };
        weight as u64
    }

    /// The weight of each branch of [`Fork::Total`].
    pub(crate) fn ways(&self, dice: u32) -> &'g [UBig] {
        self.code.totals[dice as usize].ways()
    }

    /// How to draw a branch by its chance, or for a choice evenly among the options that are left.
    /// A pool has no numbers to draw.
    #[inline(always)]
    pub(crate) fn lot(&self) -> Option<Lot<'_>> {
        let (code, memory) = (self.code, &self.memory);
        Some(match self.site().kind {
            ForkKind::Choice { .. } if !self.option_weights.is_empty() => {
                Lot::Weighted(self.option_weights[..].into())
            }
            ForkKind::Even(_) | ForkKind::Choice { .. } => Lot::Even(self.branches()),
            ForkKind::Total(dice) => code.totals[dice as usize].lot(),
            ForkKind::Die(die) => Lot::Weighted(code.dice[die as usize].weights[..].into()),
            ForkKind::Deck(deck) => Lot::Weighted(self.counts(deck).into()),
            ForkKind::Chance { hits, tries } => {
                Lot::Chance { hits: memory[hits] as u64, tries: memory[tries] as u64 }
            }
            ForkKind::Pool { .. } => return None,
        })
    }

    /// The branch that [`Self::take_at_random`] would take.
    pub(crate) fn draw(&self, random: &mut Random) -> Branch {
        if let Some(lot) = self.lot() {
            return Branch::Number(lot.draw(random));
        }
        let mut counts = Vec::new();
        self.pool().sample(random, &mut counts);
        Branch::Cards(counts)
    }

    #[inline(always)]
    pub(crate) fn take_at_random(&mut self, random: &mut Random) {
        if let Some(lot) = self.lot() {
            return self.take(lot.draw(random));
        }
        let mut counts = std::mem::take(&mut self.sampled);
        self.pool().sample(random, &mut counts);
        self.take_cards(&counts);
        self.sampled = counts;
    }

    /// One of the values that the branch gives. Only a choice gives several.
    #[inline(always)]
    pub(super) fn outcome(&self, branch: u64, part: usize) -> i64 {
        let site = self.site();
        match site.kind {
            ForkKind::Even(list) => self.memory.item(list, branch),
            ForkKind::Total(dice) => self.code.totals[dice as usize].lowest() + branch as i64,
            ForkKind::Die(die) => self.code.dice[die as usize].kinds.faces[branch as usize],
            ForkKind::Deck(deck) => self.deck(deck).kinds.faces[branch as usize],
            ForkKind::Pool { .. } => unreachable!("a pool gives cards, and no value"),
            ForkKind::Chance { .. } => (branch == 0).into(),
            ForkKind::Choice { .. } => self.offers[branch as usize * site.sorts.len() + part],
        }
    }

    /// Takes a branch, after which [`run`](Self::run) goes on from the next instruction.
    #[inline(always)]
    pub(crate) fn take(&mut self, branch: u64) {
        let site = self.site();
        match site.kind {
            ForkKind::Deck(deck) => {
                let cell = self.cells_of(deck).start + branch as usize;
                self.memory.0[cell] -= 1;
            }
            ForkKind::Pool { .. } => return self.take_cards(&self.pool().nth(branch)),
            _ => {}
        }
        for part in 0..site.sorts.len() {
            self.memory[site.to.plus(part)] = self.outcome(branch, part);
        }
        self.clear_options();
        self.at += 1;
    }

    /// Takes one of the results of a pool.
    pub(crate) fn take_cards(&mut self, counts: &[i64]) {
        if let ForkKind::Pool { source, into, .. } = self.site().kind {
            if let Source::Deck(deck) = source {
                let cells = self.cells_of(deck);
                self.memory.0[cells]
                    .iter_mut()
                    .zip(counts)
                    .for_each(|(left, drawn)| *left -= drawn);
            }
            self.memory.0[self.code.decks[into as usize].cells()].copy_from_slice(counts);
        }
        self.at += 1;
    }

    pub(crate) fn follow(&mut self, branch: &Branch) {
        match branch {
            Branch::Number(number) => self.take(*number),
            Branch::Cards(counts) => self.take_cards(counts),
        }
    }

    /// The branch's number, at a fork that has few enough branches to be explored.
    pub(crate) fn number_of(&self, branch: &Branch) -> u64 {
        match branch {
            Branch::Number(number) => *number,
            Branch::Cards(counts) => self.pool().rank(counts),
        }
    }
}
