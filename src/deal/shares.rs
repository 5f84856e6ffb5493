//! Duties in proportion to the rounds that each player is present, as nearly as can be.
//!
//! Each player's share of all duties, past and to come, is the same multiple of their rounds. That
//! can be out of reach: whoever is alone for a week has that week's duties. A maximum flow then
//! finds the players who cannot get their share, and they and the others are settled apart, each in
//! proportion among themselves. This is Fujishige's decomposition for a lexicographically optimal
//! flow, with shares rounded down and up in place of fractional capacities.

use super::flow::Flow;
use super::problem::{Entry, Roster};
use super::puzzle::{AWAY, Cell, Offs, Puzzle};
use crate::error::Result;
use crate::work::Control;

/// A player's part in history.
#[derive(Clone, Copy, Default)]
struct Record {
    rounds: u64,
    duties: u64,
}

/// Players who share out some of each round's duties among themselves.
struct Block {
    players: Vec<u32>,
    duties: Vec<u32>,
}

/// A number of duties, as a fraction.
#[derive(Clone, Copy)]
struct Share {
    over: u64,
    under: u64,
}

impl Share {
    fn floor(self) -> u32 {
        (self.over / self.under) as u32
    }

    fn ceil(self) -> u32 {
        self.over.div_ceil(self.under) as u32
    }
}

/// How the shares are worked out, in a sentence.
pub(super) fn note(roster: &Roster) -> String {
    let mut rows = roster.entries.chunks(roster.columns.rounds.len());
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
    let rows =
        || roster.entries.chunks(roster.columns.rounds.len()).map(|row| &row[..roster.history]);
    let has_gap =
        |row: &[Entry]| row.iter().skip_while(|it| !it.is_duty()).any(|it| *it == Entry::Blank);
    !rows().any(|row| row.contains(&Entry::Off)) && rows().any(has_gap)
}

fn records(roster: &Roster) -> Vec<Record> {
    let (rounds, gaps_are_offs) = (roster.columns.rounds.len(), gaps_are_offs(roster));
    let was_dealt = |round: usize| roster.in_round(round).any(Entry::is_duty);
    let was_dealt: Vec<bool> = (0..roster.history).map(was_dealt).collect();
    let record = |(player, row): (usize, &[Entry])| {
        let was_present = |(entry, was_dealt): &(&Entry, &bool)| match entry {
            Entry::Blank => **was_dealt && gaps_are_offs && player < roster.in_sheet,
            entry => **entry != Entry::Away,
        };
        let duties = row[..roster.history].iter().filter(|entry| entry.is_duty()).count() as u64;
        Record { rounds: row.iter().zip(&was_dealt).filter(was_present).count() as u64, duties }
    };
    roster.entries.chunks(rounds).enumerate().map(record).collect()
}

fn rounds_present(puzzle: &Puzzle, player: u32) -> u32 {
    puzzle.row(player).iter().filter(|&&cell| cell != AWAY).count() as u32
}

/// The turns off that leave each player their share, rounded down or up. Filled cells play no part,
/// so that a finished sheet is held to the same shares as an empty one.
pub(super) fn pro_rata(
    roster: &Roster,
    puzzle: &Puzzle,
    equal: &Offs,
    control: &Control,
) -> Result<Offs> {
    let (records, players) = (records(roster), 0..puzzle.players);
    let can_serve = |&player: &u32| {
        let mut banned = roster.nevers.get(player as usize).cloned().unwrap_or_default();
        banned.sort_unstable();
        banned.dedup();
        banned.len() < puzzle.items() as usize && rounds_present(puzzle, player) > 0
    };
    let duties = puzzle.present.iter().zip(&equal.by_round).map(|(present, off)| present - off);
    let mut blocks = vec![Block {
        players: players.clone().filter(can_serve).collect(),
        duties: duties.collect(),
    }];
    // A round that even they all cannot fill is for the search for a deal to explain.
    blocks[0].duties = blocks[0].within_reach(puzzle, &blocks[0].players);
    let mut shares = vec![Share { over: 0, under: 1 }; puzzle.players as usize];
    while let Some(block) = blocks.pop() {
        let wanted = block.shares(puzzle, &records);
        match block.short_of(&wanted, puzzle, control)? {
            Some(short) => blocks.extend(block.split(short, puzzle)),
            None => block
                .players
                .iter()
                .zip(wanted)
                .for_each(|(&it, share)| shares[it as usize] = share),
        }
    }
    // Rounded up, a share can pass the rounds that the player is present.
    let (mut least, mut may_have_extra, mut ideal) = (Vec::new(), Vec::new(), Vec::new());
    for (present, share) in players.map(|player| rounds_present(puzzle, player)).zip(shares) {
        least.push(present.saturating_sub(share.ceil()));
        may_have_extra.push(share.floor() < share.ceil().min(present));
        ideal.push((f64::from(present) - share.over as f64 / share.under as f64).max(0.0));
    }
    Ok(Offs {
        by_round: equal.by_round.clone(),
        extras: equal.by_round.iter().sum::<u32>().saturating_sub(least.iter().sum()),
        least,
        may_have_extra,
        ideal,
    })
}

/// The player whom equal turns off leave furthest from their share, if by a whole duty or more:
/// the duties that they get, and their share.
pub(super) fn most_uneven(puzzle: &Puzzle) -> Option<(u32, f64, f64)> {
    let offs = puzzle.offs.as_ref()?;
    let players = (0..puzzle.players).filter(|&player| offs.may_have_extra[player as usize]);
    let [all_offs, all_rounds] =
        [&offs.by_round, &puzzle.present].map(|it| f64::from(it.iter().sum::<u32>()));
    let offs_each = all_offs / players.clone().count() as f64;
    let figures = players.map(|player| {
        let rounds = f64::from(rounds_present(puzzle, player));
        (player, rounds - offs_each, rounds * (all_rounds - all_offs) / all_rounds)
    });
    let gap = |(_, duties, share): &(u32, f64, f64)| (duties - share).abs();
    figures.filter(|it| gap(it) >= 1.0).max_by(|a, b| gap(a).total_cmp(&gap(b)))
}

impl Block {
    /// The duties still due to each. Those who are past their share already get none.
    fn shares(&self, puzzle: &Puzzle, records: &[Record]) -> Vec<Share> {
        let weigh = |&player: &u32| {
            let Record { rounds, duties } = records[player as usize];
            (rounds + u64::from(rounds_present(puzzle, player)), duties)
        };
        let mut by_load: Vec<(u64, u64)> = self.players.iter().map(weigh).collect();
        by_load.sort_unstable_by(|a, b| (a.1 * b.0).cmp(&(b.1 * a.0)));
        // The level rises as more players are under it, until the next is above.
        let (mut duties, mut rounds) = (self.duties.iter().copied().map(u64::from).sum::<u64>(), 0);
        for (their_rounds, their_duties) in by_load {
            if rounds > 0 && their_duties * rounds >= duties * their_rounds {
                break;
            }
            (duties, rounds) = (duties + their_duties, rounds + their_rounds);
        }
        let share = |(their_rounds, done): (u64, u64)| Share {
            over: (duties * their_rounds).saturating_sub(done * rounds),
            under: rounds,
        };
        self.players.iter().map(weigh).map(share).collect()
    }

    /// For each player, whether they are among those who must get less than their shares. `None`
    /// if all can have theirs, rounded one way or the other.
    fn short_of(
        &self,
        shares: &[Share],
        puzzle: &Puzzle,
        control: &Control,
    ) -> Result<Option<Vec<bool>>> {
        let is_present = |at: u32, round| {
            puzzle.given(Cell { round, player: self.players[at as usize] }) != AWAY
        };
        let rounded = |round: fn(Share) -> u32| shares.iter().copied().map(round).collect();
        let among = |found: &[u32], is_short: bool| {
            let mut marks = vec![!is_short; self.players.len()];
            found.iter().for_each(|&at| marks[at as usize] = is_short);
            marks
        };
        let mut at_least = Flow::new(rounded(Share::floor), self.duties.clone(), is_present);
        if let Some(cut) = at_least.fill_most(control)? {
            return Ok(Some(among(&cut.takers, true)));
        }
        let mut at_most =
            Flow::new(self.duties.clone(), rounded(Share::ceil), |round, at| is_present(at, round));
        Ok(at_most.fill_most(control)?.map(|cut| among(&cut.things, false)))
    }

    /// Those who are short take all the duties that they can, and the others the rest.
    fn split(self, is_short: Vec<bool>, puzzle: &Puzzle) -> [Self; 2] {
        let [short, others]: [Vec<u32>; 2] = [true, false].map(|wanted| {
            self.players
                .iter()
                .zip(&is_short)
                .filter(|it| *it.1 == wanted)
                .map(|it| *it.0)
                .collect()
        });
        let theirs = self.within_reach(puzzle, &short);
        let rest = self.duties.iter().zip(&theirs).map(|(all, theirs)| all - theirs).collect();
        [Self { players: short, duties: theirs }, Self { players: others, duties: rest }]
    }

    /// For each round, the most of its duties that these players can take.
    fn within_reach(&self, puzzle: &Puzzle, players: &[u32]) -> Vec<u32> {
        let present = |round| {
            players.iter().filter(|&&player| puzzle.given(Cell { round, player }) != AWAY).count()
        };
        (0..).zip(&self.duties).map(|(round, &duties)| duties.min(present(round) as u32)).collect()
    }
}
