//! Every fork of a small game, charted once so that a roll is a look-up.
//!
//! A game on the atlas takes the same numbers from the generator as on the machine, and ends the
//! same way, so no figure shows which was used.

use super::batch::{Ending, Referee};
use crate::collections::{Extent, Interner, Map, heap_bytes};
use crate::limits::GAME_STEPS;
use crate::odds::outline::Account;
use crate::odds::setting::Setting;
use crate::random::Lot;
use crate::rules::{Machine, Observer, Stop};

/// A larger atlas would not stay in the cache, and then the machine is as fast.
const MOST_LEGS: u64 = 1 << 19;
const MOST_BYTES: usize = 32 << 20;
const MOST_STEPS: u64 = 1 << 26;
/// A game that passes this often, or has a turn this long, is left to the machine and its checks.
const MOST_PASSES: u64 = super::batch::FIRST_CHECK - 1;
const MOST_TURN_STEPS: u64 = GAME_STEPS / super::batch::FIRST_CHECK;

/// From one branch of a fork to the next fork, or to the end.
#[derive(Clone, Copy, Debug)]
struct Leg {
    /// The first leg of that fork, or the ending.
    to: u32,
    kind: u32,
}

/// What many legs have in common. Keeping it apart lets the legs stay in the cache.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
struct Kind {
    turns: u64,
    passes: u64,
    credits: Extent,
    /// The draw at the next fork, unless the game ends.
    lot: Option<Lot<'static>>,
}

#[derive(Debug, Default)]
pub(super) struct Atlas {
    /// The first is the start.
    legs: Vec<Leg>,
    kinds: Vec<Kind>,
    endings: Vec<Ending>,
    credits: Interner<(Account, i64)>,
}

impl Atlas {
    /// `None` if the game is too large to repay it in this many games, can go wrong, or can come to
    /// a choice for best play.
    pub(super) fn new(setting: &Setting<'_>, start: Machine<'_>, games: u64) -> Option<Self> {
        let mut charter = Charter {
            setting,
            machine: start,
            most_legs: games.min(MOST_LEGS),
            chart: Chart::default(),
        };
        charter.add_leg()?;
        let mut fork = 0;
        while fork < charter.chart.saved.len() {
            charter.add_fork(fork as u32)?;
            fork += 1;
        }
        Some(charter.chart.atlas)
    }

    /// How a game ends, and the turns begun. `None` if it goes on too long.
    #[inline]
    pub(super) fn play(&self, referee: &mut Referee<'_>) -> Option<(&Ending, u64)> {
        let (mut leg, mut turns, mut passes) = (self.legs[0], 0, 0);
        loop {
            let kind = &self.kinds[leg.kind as usize];
            (turns, passes) = (turns + kind.turns, passes + kind.passes);
            if passes > MOST_PASSES {
                return None;
            }
            for &(Account { player, label }, amount) in &self.credits[kind.credits] {
                referee.tally(label, player, amount);
            }
            let Some(lot) = &kind.lot else { return Some((&self.endings[leg.to as usize], turns)) };
            leg = self.legs[leg.to as usize + lot.draw(&mut referee.random) as usize];
        }
    }
}

#[derive(Default)]
struct Credits(Vec<(Account, i64)>);

impl Observer for Credits {
    fn tally(&mut self, label: u32, player: u32, amount: i64) {
        self.0.push((Account { player, label }, amount));
    }
}

/// An atlas in the making.
#[derive(Default)]
struct Chart {
    atlas: Atlas,
    /// At each fork, the saved machine and then the steps that its turn has taken.
    saved: Interner<i64>,
    first_legs: Vec<u32>,
    /// The branches of all the forks that have been met.
    branches: u64,
    kind_numbers: Map<Kind, u32>,
    steps: u64,
    record: Vec<i64>,
    credits: Credits,
}

impl Chart {
    /// A kind's weights are cells of a record, and an ending lists at most every player.
    fn bytes(&self, players: usize) -> usize {
        let Atlas { legs, kinds, endings, credits } = &self.atlas;
        let endings = endings.len() * (64 + 4 * players);
        3 * self.saved.bytes()
            + heap_bytes(legs)
            + 4 * heap_bytes(kinds)
            + credits.bytes()
            + endings
    }
}

struct Charter<'a, 'g> {
    setting: &'a Setting<'a>,
    machine: Machine<'g>,
    most_legs: u64,
    chart: Chart,
}

impl Charter<'_, '_> {
    fn restore(&mut self, fork: u32) -> Option<()> {
        let (&steps, record) = self.chart.saved.get(fork).split_last()?;
        self.machine.begin_turn();
        self.machine.restore(record);
        self.machine.spend(steps as usize).ok()
    }

    fn add_fork(&mut self, fork: u32) -> Option<()> {
        self.restore(fork)?;
        for branch in 0..self.machine.branches() {
            self.restore(fork)?;
            if self.machine.weight(branch) > 0 {
                self.machine.take(branch);
                self.add_leg()?;
            } else {
                let legs = &mut self.chart.atlas.legs;
                legs.push(legs[0]);
            }
        }
        Some(())
    }

    fn add_leg(&mut self) -> Option<()> {
        let (stop, turns, passes) = self.run_on()?;
        let (to, lot) = if stop == Stop::Fork {
            (!self.machine.awaits_best_play()).then_some(())?;
            (self.first_leg()?, Some(self.machine.lot().into_owned()))
        } else {
            let endings = &mut self.chart.atlas.endings;
            endings.push(Ending::new(stop, &self.machine, self.setting));
            (endings.len() as u32 - 1, None)
        };
        let Chart { atlas, kind_numbers, credits, .. } = &mut self.chart;
        let kind = Kind { turns, passes, credits: atlas.credits.share(&credits.0)?, lot };
        let kind = *kind_numbers.entry(kind).or_insert_with_key(|kind| {
            atlas.kinds.push(kind.clone());
            atlas.kinds.len() as u32 - 1
        });
        atlas.legs.push(Leg { to, kind });
        let bytes = self.chart.bytes(self.setting.game.players());
        (bytes <= MOST_BYTES && self.setting.control.check(bytes).is_ok()).then_some(())
    }

    /// Runs to a fork or the end, and counts the turns and the passes on the way.
    fn run_on(&mut self) -> Option<(Stop, u64, u64)> {
        let Self { machine, chart, .. } = self;
        let (mut turns, mut passes) = (0, 0);
        chart.credits.0.clear();
        loop {
            let stop = machine.run(&mut chart.credits).ok()?;
            chart.steps += machine.steps() + machine.cells().len() as u64;
            if machine.steps() > MOST_TURN_STEPS || passes > MOST_PASSES || chart.steps > MOST_STEPS
            {
                return None;
            }
            let Stop::Passed { new_turn } = stop else { return Some((stop, turns, passes)) };
            (turns, passes) = (turns + u64::from(new_turn), passes + 1);
            machine.begin_turn();
        }
    }

    /// Where the legs of the fork that the machine is at will start. Forks are charted in order.
    fn first_leg(&mut self) -> Option<u32> {
        let Chart { saved, first_legs, branches, record, .. } = &mut self.chart;
        self.machine.save(record);
        record.push(self.machine.steps() as i64);
        let (fork, is_new) = saved.intern(record);
        if is_new {
            first_legs.push(1 + *branches as u32);
            *branches = branches.saturating_add(self.machine.branches());
        }
        (*branches <= self.most_legs).then(|| first_legs[fork as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games;
    use crate::odds::columns::Columns;
    use crate::odds::simulate::batch::{Batch, Player};
    use crate::odds::{Options, Play};
    use crate::random::Random;

    #[test]
    fn the_atlas_plays_the_same_games_as_the_machine() {
        let names = ["ball-gift", "chutes-and-ladders", "craps", "dreidel", "hi-ho-cherry-o"];
        for name in names.into_iter().chain(["left-center-right", "tennis-game", "tic-tac-toe"]) {
            let game = games::rules(name).unwrap().game(&[]).unwrap();
            let setting = Setting::new(&game, &Options::new().play([Play::Random])).unwrap();
            let columns = Columns::new(&setting, game.players(), true);
            let atlas = Atlas::new(&setting, setting.origin.clone(), u64::MAX).expect(name);
            let [charted, plain] = [Some(&atlas), None].map(|atlas| {
                let mut player = Player::new(&setting, &columns, None, atlas, Random::new(1), true);
                let mut batch = Batch::new(&columns);
                (0..300).for_each(|_| player.play(&mut batch).unwrap());
                (format!("{:?}", batch.sums), batch.lengths)
            });
            assert_eq!(charted, plain, "{name}");
        }
    }
}
