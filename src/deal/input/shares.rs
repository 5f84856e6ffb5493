//! Duties in proportion to the rounds that each player is present, by Fujishige's decomposition for
//! a lexicographically optimal flow.
//!
//! It takes a roster and its instance, and gives the quotas of turns off that leave each player as
//! near their share of the duties as can be.
//!
//! Each player's share of all duties, past and to come, is the same multiple of their rounds. That
//! can be out of reach: whoever is alone for a week has that week's duties. A minimum cut then finds
//! the players who cannot get their share. They and the others are settled apart, each in proportion
//! among themselves, and so on. Shares are rounded down and up in place of fractional capacities.

use crate::deal::input::roster::{Entry, Roster};
use crate::deal::math::max_flow::MaxFlow;
use crate::deal::model::{AWAY, Cell, Instance, OffQuotas};
use crate::error::Result;
use crate::work::Control;

/// A player's part in history.
#[derive(Clone, Copy, Default)]
struct PastLoad {
    rounds: u64,
    duties: u64,
}

/// Players who share out some of each round's duties among themselves.
struct Block {
    players: Vec<u32>,
    /// For each round.
    duties: Vec<u32>,
}

/// A number of duties, as a fraction.
#[derive(Clone, Copy)]
struct Share {
    numerator: u64,
    denominator: u64,
}

impl Share {
    fn floor(self) -> u32 {
        (self.numerator / self.denominator) as u32
    }

    fn ceil(self) -> u32 {
        self.numerator.div_ceil(self.denominator) as u32
    }
}

/// How the shares are worked out, in a sentence.
pub(super) fn note(roster: &Roster) -> String {
    let mut rows = roster.rows();
    let gaps = match rows.any(|row| row[..roster.history].contains(&Entry::Blank)) {
        true if gaps_are_offs(roster) => "; an empty cell in history counts as `off`",
        true => "; an empty cell in history counts as `-`",
        false => "",
    };
    format!("Duties go by the rounds that each player is present{gaps}.")
}

/// Whether an empty cell in history is a turn off. It is in a sheet that marks only who had the
/// duty. Otherwise it is a round before the player joined.
fn gaps_are_offs(roster: &Roster) -> bool {
    let rows = || roster.rows().map(|row| &row[..roster.history]);
    let has_gap =
        |row: &[Entry]| row.iter().skip_while(|it| !it.is_duty()).any(|it| *it == Entry::Blank);
    !rows().any(|row| row.contains(&Entry::Off)) && rows().any(has_gap)
}

fn past_loads(roster: &Roster) -> Vec<PastLoad> {
    let (rounds, gaps_are_offs) = (roster.columns.rounds.len(), gaps_are_offs(roster));
    let was_dealt = |round: usize| roster.in_round(round).any(Entry::is_duty);
    let was_dealt: Vec<bool> = (0..roster.history).map(was_dealt).collect();
    let record = |(player, row): (usize, &[Entry])| {
        let was_present = |(entry, was_dealt): &(&Entry, &bool)| match entry {
            Entry::Blank => **was_dealt && gaps_are_offs && player < roster.in_sheet,
            entry => **entry != Entry::Away,
        };
        let duties = row[..roster.history].iter().filter(|entry| entry.is_duty()).count() as u64;
        PastLoad { rounds: row.iter().zip(&was_dealt).filter(was_present).count() as u64, duties }
    };
    roster.entries.chunks(rounds).enumerate().map(record).collect()
}

/// The turns off that leave each player their share, rounded down or up. Filled cells play no part,
/// so that a finished sheet is held to the same shares as an empty one.
pub(super) fn pro_rata(
    roster: &Roster,
    instance: &Instance,
    equal: &OffQuotas,
    control: &Control,
) -> Result<OffQuotas> {
    let (past_loads, players) = (past_loads(roster), 0..instance.players);
    // A player who may have no item at all is always off.
    let can_serve = |&player: &u32| {
        let mut banned = roster.nevers.get(player as usize).cloned().unwrap_or_default();
        banned.sort_unstable();
        banned.dedup();
        banned.len() < instance.items() as usize && instance.rounds_present(player) > 0
    };
    let duties = instance.present.iter().zip(&equal.by_round).map(|(present, off)| present - off);
    let mut blocks = vec![Block {
        players: players.clone().filter(can_serve).collect(),
        duties: duties.collect(),
    }];
    // If a round has more duties than players who can serve, there is no deal. The solver says why.
    blocks[0].duties = blocks[0].within_reach(instance, &blocks[0].players);
    let mut shares = vec![Share { numerator: 0, denominator: 1 }; instance.players as usize];
    while let Some(block) = blocks.pop() {
        let wanted = block.shares(instance, &past_loads);
        match block.short_of(&wanted, instance, control)? {
            Some(short) => blocks.extend(block.split(short, instance)),
            None => {
                for (&player, share) in block.players.iter().zip(wanted) {
                    shares[player as usize] = share;
                }
            }
        }
    }
    // Rounded up, a share can pass the rounds that the player is present.
    let (mut least, mut may_have_extra, mut ideal) = (Vec::new(), Vec::new(), Vec::new());
    for (present, share) in players.map(|player| instance.rounds_present(player)).zip(shares) {
        least.push(present.saturating_sub(share.ceil()));
        may_have_extra.push(share.floor() < share.ceil().min(present));
        ideal.push(
            (f64::from(present) - share.numerator as f64 / share.denominator as f64).max(0.0),
        );
    }
    Ok(OffQuotas {
        by_round: equal.by_round.clone(),
        extras: equal.by_round.iter().sum::<u32>().saturating_sub(least.iter().sum()),
        least,
        may_have_extra,
        ideal,
    })
}

/// The duties that equal turns off leave a player, and their share if duties went pro rata.
pub(super) struct Unevenness {
    pub(super) player: u32,
    pub(super) duties: f64,
    pub(super) share: f64,
}

/// The player whom equal turns off leave furthest from their share, if by a whole duty or more.
pub(super) fn most_uneven(instance: &Instance) -> Option<Unevenness> {
    let quotas = instance.quotas.as_ref()?;
    let players = (0..instance.players).filter(|&player| quotas.may_have_extra[player as usize]);
    let [all_offs, all_rounds] =
        [&quotas.by_round, &instance.present].map(|it| f64::from(it.iter().sum::<u32>()));
    let offs_each = all_offs / players.clone().count() as f64;
    let figures = players.map(|player| {
        let rounds = f64::from(instance.rounds_present(player));
        let share = rounds * (all_rounds - all_offs) / all_rounds;
        Unevenness { player, duties: rounds - offs_each, share }
    });
    let gap = |it: &Unevenness| (it.duties - it.share).abs();
    figures.filter(|it| gap(it) >= 1.0).max_by(|a, b| gap(a).total_cmp(&gap(b)))
}

impl Block {
    /// The duties still due to each. Those who are past their share already get none.
    fn shares(&self, instance: &Instance, past_loads: &[PastLoad]) -> Vec<Share> {
        let weigh = |&player: &u32| {
            let PastLoad { rounds, duties } = past_loads[player as usize];
            (rounds + u64::from(instance.rounds_present(player)), duties)
        };
        // Water filling: players are taken in by their duties for each round, lowest first.
        let mut by_load: Vec<(u64, u64)> = self.players.iter().map(weigh).collect();
        by_load.sort_unstable_by(|a, b| (a.1 * b.0).cmp(&(b.1 * a.0)));
        // The level is `duties / rounds`. The first player who is above it, and all after, stay out.
        let (mut duties, mut rounds) = (self.duties.iter().copied().map(u64::from).sum::<u64>(), 0);
        for (their_rounds, their_duties) in by_load {
            if rounds > 0 && their_duties * rounds >= duties * their_rounds {
                break;
            }
            (duties, rounds) = (duties + their_duties, rounds + their_rounds);
        }
        let share = |(their_rounds, done): (u64, u64)| Share {
            numerator: (duties * their_rounds).saturating_sub(done * rounds),
            denominator: rounds,
        };
        self.players.iter().map(weigh).map(share).collect()
    }

    /// For each player, whether they are among those who must get less than their shares. `None`
    /// if all can have theirs, rounded one way or the other.
    fn short_of(
        &self,
        shares: &[Share],
        instance: &Instance,
        control: &Control,
    ) -> Result<Option<Vec<bool>>> {
        let is_present = |at: u32, round| {
            instance.given(Cell { round, player: self.players[at as usize] }) != AWAY
        };
        let rounded = |round: fn(Share) -> u32| shares.iter().copied().map(round).collect();
        let among = |found: &[u32], is_short: bool| {
            let mut marks = vec![!is_short; self.players.len()];
            found.iter().for_each(|&at| marks[at as usize] = is_short);
            marks
        };
        // Can every player get their share rounded down?
        let mut at_least = MaxFlow::new(rounded(Share::floor), self.duties.clone(), is_present);
        if let Some(cut) = at_least.minimum_cut(control)? {
            return Ok(Some(among(&cut.left, true)));
        }
        // Can every duty be given out, with nobody past their share rounded up?
        let mut at_most = MaxFlow::new(self.duties.clone(), rounded(Share::ceil), |round, at| {
            is_present(at, round)
        });
        Ok(at_most.minimum_cut(control)?.map(|cut| among(&cut.right, false)))
    }

    /// Those who are short take all the duties that they can, and the others the rest.
    fn split(self, is_short: Vec<bool>, instance: &Instance) -> [Self; 2] {
        let (mut short, mut others) = (Vec::new(), Vec::new());
        for (&player, is_short) in self.players.iter().zip(is_short) {
            if is_short { short.push(player) } else { others.push(player) }
        }
        let theirs = self.within_reach(instance, &short);
        let rest = self.duties.iter().zip(&theirs).map(|(all, theirs)| all - theirs).collect();
        [Self { players: short, duties: theirs }, Self { players: others, duties: rest }]
    }

    /// For each round, the most of its duties that these players can take.
    fn within_reach(&self, instance: &Instance, players: &[u32]) -> Vec<u32> {
        let present = |round| {
            players.iter().filter(|&&player| instance.given(Cell { round, player }) != AWAY).count()
        };
        (0..).zip(&self.duties).map(|(round, &duties)| duties.min(present(round) as u32)).collect()
    }
}
