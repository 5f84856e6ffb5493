//! What a search can see: the whole position, or only what the rules let each player see.

use super::belief::Belief;
use super::dice::Referee;
use crate::error::Result;
use crate::random::Random;
use crate::rules::{Branch, Machine, Stop, View, Views};

/// A search keeps worlds of this many words in all, and then uses them over again.
const MOST_WORDS: usize = 1 << 21;

pub(super) trait Vantage {
    /// Puts the machine at the root, for the `visit`th playout of an option.
    fn begin(&mut self, machine: &mut Machine<'_>, visit: u64) -> Result<()>;

    /// At a decision, writes what tells it from any other, and a number for each option.
    fn describe(&self, machine: &Machine<'_>, key: &mut Vec<i64>);
    fn list_options(&self, machine: &Machine<'_>, options: &mut Vec<u64>);

    /// Takes the option with that number, and gives its branch.
    fn take(&mut self, machine: &mut Machine<'_>, option: u64) -> u64;

    fn run(&mut self, machine: &mut Machine<'_>, referee: &mut Referee) -> Result<Stop>;
}

/// With no secrets, a decision is the state of the machine, and an option is its branch.
pub(super) struct Open<'a>(pub(super) &'a Machine<'a>);

impl Vantage for Open<'_> {
    fn begin(&mut self, machine: &mut Machine<'_>, _: u64) -> Result<()> {
        machine.rewind(self.0);
        Ok(())
    }

    fn describe(&self, machine: &Machine<'_>, key: &mut Vec<i64>) {
        machine.save(key);
    }

    fn list_options(&self, machine: &Machine<'_>, options: &mut Vec<u64>) {
        options.extend(machine.options_left());
    }

    fn take(&mut self, machine: &mut Machine<'_>, option: u64) -> u64 {
        machine.take(option);
        option
    }

    #[inline(always)]
    fn run(&mut self, machine: &mut Machine<'_>, referee: &mut Referee) -> Result<Stop> {
        referee.run(machine)
    }
}

/// Information set search (Cowling, Powley and Whitehouse, 2012). A playout starts in a world that
/// the searcher believes in. A decision is what its chooser has seen since then, and an option is its rank.
pub(super) struct Hidden<'a, 'q> {
    belief: &'a mut Belief<'q>,
    view: &'a View,
    random: Random,
    /// Saved machines. The nth playout of every option has the same, so that luck cancels between them.
    worlds: Vec<Vec<i64>>,
    words: usize,
    /// The world of the latest playout.
    pub(super) latest: usize,
    views: Views,
}

impl<'a, 'q> Hidden<'a, 'q> {
    /// `views` are those of all the players who think.
    pub(super) fn new(
        belief: &'a mut Belief<'q>,
        view: &'a View,
        views: Views,
        random: Random,
    ) -> Self {
        Self { belief, view, random, worlds: Vec::new(), words: 0, latest: 0, views }
    }
}

impl Vantage for Hidden<'_, '_> {
    fn begin(&mut self, machine: &mut Machine<'_>, visit: u64) -> Result<()> {
        if self.worlds.len() as u64 == visit && self.words < MOST_WORDS {
            self.belief.resample(self.view, &mut self.random)?;
            self.worlds.push(self.belief.record().to_vec());
            self.words += self.belief.record().len() + 4;
        }
        self.latest = (visit % self.worlds.len() as u64) as usize;
        machine.restore(&self.worlds[self.latest]);
        machine.set_steps(0);
        self.views.clear();
        machine.rank_options(&mut self.views.options);
        Ok(())
    }

    fn describe(&self, machine: &Machine<'_>, key: &mut Vec<i64>) {
        key.clear();
        key.push(machine.actor().into());
        key.extend(self.views.of(machine.actor()).iter().flat_map(|view| &view.words));
    }

    fn list_options(&self, _: &Machine<'_>, options: &mut Vec<u64>) {
        options.extend(0..self.views.options.len() as u64);
    }

    fn take(&mut self, machine: &mut Machine<'_>, option: u64) -> u64 {
        let branch = self.views.options[option as usize];
        self.views.follow(machine, &Branch::Number(branch));
        branch
    }

    fn run(&mut self, machine: &mut Machine<'_>, referee: &mut Referee) -> Result<Stop> {
        if !referee.is_in_tree {
            return referee.run(machine);
        }
        // What comes of an option in one world proves nothing about it.
        referee.met_chance = true;
        loop {
            match self.views.run(machine, referee)? {
                Stop::Fork if !machine.awaits_decision() => {
                    let branch = referee.draw(machine);
                    self.views.follow(machine, &branch);
                }
                stop => return Ok(stop),
            }
        }
    }
}
