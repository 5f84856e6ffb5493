//! Who wins from one position, and by which moves.

use dashu_base::BitTest;
use dashu_int::UBig;

use super::basis::Basis;
use super::error::PilesError;
use super::leave::Leaves;
use super::maximum::{MaxTake, work_for};
use super::misere::Search;
use super::options::Options;
use super::rule::{Amounts, Kind, Rule};
use super::values::{Cycle, NimValues, Table};
use super::work;
use super::{fibonacci_nim, wythoff};
use crate::error::{Cause, Result};
use crate::limits::{LISTED_DIGITS, LISTED_MOVES, Limit, START_STEPS};
use crate::number::Integer;
use crate::work::Stage;

/// One of the two players.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Player {
    /// The player who is about to move.
    First,
    /// The other one.
    Second,
}

/// Who wins from a position with best play, and how. [`moves`] has an example.
#[derive(Clone, Debug)]
pub struct Verdict {
    winner: Player,
    moves: Vec<Vec<Integer>>,
    is_complete: bool,
    basis: Basis,
}

impl Verdict {
    /// Who wins. In misère play, a first player who cannot move has won without one.
    pub fn winner(&self) -> Player {
        self.winner
    }

    /// The piles after each winning move, sorted and without duplicates.
    ///
    /// Piles keep their order, the smaller part of a split comes first, and empty piles are left
    /// out, except in `wythoff`.
    pub fn moves(&self) -> &[Vec<Integer>] {
        &self.moves
    }

    /// Whether those are all the winning moves. If there are too many, only some are listed.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// What the answer rests on.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }
}

/// Who wins from piles of these sizes, and by which moves.
///
/// ```
/// use evenhand::piles::{self, Options, Player};
///
/// let verdict = piles::moves(&"nim".parse()?, [3, 4, 5], &Options::new())?;
/// assert_eq!(verdict.winner(), Player::First);
/// assert_eq!(verdict.moves(), [[1.into(), 4.into(), 5.into()]]);
/// # Ok::<(), evenhand::Error>(())
/// ```
///
/// # Errors
///
/// If a size is below 0, `wythoff` does not have two piles or `fibonacci-nim` one, or a limit is reached.
pub fn moves(
    rule: &Rule,
    piles: impl IntoIterator<Item = impl Into<Integer>>,
    options: &Options,
) -> Result<Verdict> {
    let size = |pile: Integer| {
        UBig::try_from(pile.0.clone())
            .map_err(|_| PilesError::Negative(pile.to_string()).into_error())
    };
    let mut piles = piles.into_iter().map(|pile| size(pile.into())).collect::<Result<Vec<_>>>()?;
    if matches!(rule.kind, Kind::Wythoff) {
        let [x, y] = &piles[..] else { return Err(PilesError::NotTwoPiles.into_error()) };
        let moves = wythoff::winning_moves(x, y, options.misere);
        let has_won = options.misere && x.is_zero() && y.is_zero();
        return Ok(Found { moves, room: LISTED_MOVES }.verdict(has_won, Basis::Formula));
    }
    if matches!(rule.kind, Kind::FibonacciNim) && piles.len() != 1 {
        return Err(PilesError::NotOnePile.into_error());
    }
    piles.retain(|pile| !pile.is_zero());
    let digits: usize = piles.iter().map(|pile| pile.bit_len() / 3 + 8).sum();
    let room = (LISTED_DIGITS / digits.max(1)).clamp(1, LISTED_MOVES);
    let found = Found { moves: Vec::new(), room };
    match &rule.kind {
        Kind::FibonacciNim => by_zeckendorf(&piles, found, options),
        kind if options.misere && !kind.is_tame() => by_search(kind, &piles, found, options),
        Kind::Maximum(max_take) => by_recurrence(max_take, &piles, found, options),
        kind => by_values(kind, &piles, found, options),
    }
}

/// Winning moves, until there is one more than there is room for.
struct Found {
    moves: Vec<Vec<UBig>>,
    room: usize,
}

impl Found {
    fn is_full(&self) -> bool {
        self.moves.len() > self.room
    }

    /// The move that turns the pile `at` into `parts`. Gives whether more are wanted.
    fn add(&mut self, piles: &[UBig], at: usize, parts: [UBig; 2]) -> bool {
        // Clearing either of two equal neighbours leaves the same piles.
        let is_known = parts[1].is_zero() && at > 0 && piles[at - 1] == piles[at];
        if !is_known && !self.is_full() {
            let parts = parts.iter().filter(|part| !part.is_zero());
            self.moves
                .push(piles[..at].iter().chain(parts).chain(&piles[at + 1..]).cloned().collect());
        }
        !self.is_full()
    }

    fn verdict(mut self, has_won: bool, basis: Basis) -> Verdict {
        let is_complete = !self.is_full();
        self.moves.sort_unstable();
        self.moves.truncate(self.room);
        let public =
            |piles: Vec<UBig>| piles.into_iter().map(|pile| Integer(pile.into())).collect();
        let winner = if has_won || !self.moves.is_empty() { Player::First } else { Player::Second };
        Verdict { winner, moves: self.moves.into_iter().map(public).collect(), is_complete, basis }
    }
}

/// For each pile, the value that a winning move must leave of it. `None` if the position is lost.
fn targets(values: &[UBig], misere: bool) -> Option<impl Iterator<Item = UBig>> {
    let sum = values.iter().fold(UBig::ZERO, |sum, value| sum ^ value);
    let large = values.iter().filter(|&value| *value > UBig::ONE).count();
    // In misère play, the values to leave XOR to 1 if none of them is above 1, and to 0 otherwise.
    let goal = move |large: usize| UBig::from(misere && large == 0);
    (sum != goal(large)).then(|| {
        values.iter().map(move |value| &sum ^ value ^ goal(large - usize::from(*value > UBig::ONE)))
    })
}

fn by_zeckendorf(piles: &[UBig], mut found: Found, options: &Options) -> Result<Verdict> {
    if let [pile] = piles {
        let add = |left| found.add(piles, 0, [UBig::ZERO, left]);
        fibonacci_nim::winning_moves(pile, options.misere, &options.control, add)?;
    }
    Ok(found.verdict(options.misere, Basis::Formula))
}

fn by_recurrence(
    max_take: &MaxTake,
    piles: &[UBig],
    mut found: Found,
    options: &Options,
) -> Result<Verdict> {
    // Each pile is followed down for its value, and up again for its move.
    let steps = piles.iter().map(|pile| max_take.steps(pile).saturating_mul(2));
    let mut work = work_for(steps, &options.control)?;
    let values = piles.iter().map(|pile| max_take.value(pile, &mut work));
    let values = values.collect::<Result<Vec<_>>>()?;
    let Some(targets) = targets(&values, options.misere) else {
        return Ok(found.verdict(false, Basis::Recurrence));
    };
    for (at, (pile, target)) in piles.iter().zip(targets).enumerate() {
        if let Some(left) = max_take.move_to(&target, pile, &mut work)?
            && !found.add(piles, at, [UBig::ZERO, left])
        {
            break;
        }
    }
    Ok(found.verdict(true, Basis::Recurrence))
}

fn by_values(kind: &Kind, piles: &[UBig], mut found: Found, options: &Options) -> Result<Verdict> {
    let largest = &piles.iter().max().cloned().unwrap_or_default();
    let nim_values = NimValues::up_to(kind, largest, &options.control)?;
    let values: Vec<UBig> = piles.iter().map(|pile| nim_values.of(pile)).collect();
    let Some(targets) = targets(&values, options.misere) else {
        return Ok(found.verdict(false, nim_values.basis()));
    };
    let leaves = Leaves::new(kind, usize::try_from(largest).unwrap_or(usize::MAX));
    let mut work = work::budget("trying every move from every pile", START_STEPS, &options.control);
    for (at, (pile, target)) in piles.iter().zip(targets).enumerate() {
        options.control.report(Stage::Stepping, at as u64, piles.len() as u64);
        let mut add = |parts| found.add(piles, at, parts);
        match &nim_values {
            NimValues::Nim if target < *pile => drop(add([UBig::ZERO, target])),
            NimValues::Nim => {}
            NimValues::Stairs { least, length } => stair_moves(pile, &target, least, length, add),
            NimValues::Table(table) => {
                let steps = table_moves(table, kind, &leaves, pile, &target, add)?;
                work.charge(10 * steps, || Limit::StartSteps)?;
            }
        }
        if found.is_full() {
            break;
        }
    }
    Ok(found.verdict(true, nim_values.basis()))
}

/// The moves to a value when any amount from `least` to `length - least` may be taken.
fn stair_moves(
    pile: &UBig,
    target: &UBig,
    least: &UBig,
    length: &UBig,
    mut add: impl FnMut([UBig; 2]) -> bool,
) {
    let Some(end) = (pile >= least).then(|| pile - least + 1u8) else { return };
    let lowest = pile - pile.min(&(length - least));
    let round = &lowest / length * length;
    for round in [round.clone(), round + length] {
        let mut left = (&round + target * least).max(lowest.clone());
        let end = (round + ((target + 1u8) * least).min(length.clone())).min(end.clone());
        while left < end && add([UBig::ZERO, left.clone()]) {
            left += 1u8;
        }
    }
}

/// The moves to a value, and the steps that it took to find them.
///
/// A huge pile is played as a small one with the same place in the cycle. The difference goes to the
/// larger part, or in whole cycles to the smaller part if that lies in the cycle too.
fn table_moves(
    table: &Table,
    kind: &Kind,
    leaves: &Leaves<'_>,
    pile: &UBig,
    target: &UBig,
    mut add: impl FnMut([UBig; 2]) -> bool,
) -> Result<u64> {
    let Ok(target) = u32::try_from(target) else { return Ok(0) };
    // Without a cycle, every pile lies before where one could start.
    let Cycle { start, length } =
        table.cycle.unwrap_or(Cycle { start: table.values.len(), length: 1 });
    let first_round = start.max(1)..start.max(1) + length;
    let most_taken = match kind {
        Kind::Cuts(cuts) => cuts.most_taken(),
        Kind::Takes(Amounts::Runs(runs)) if table.cycle.is_some() => {
            runs.last().map_or(0, |run| run.1)
        }
        _ => 0,
    };
    let roomy = 2 * first_round.end + most_taken;
    let small = match usize::try_from(pile) {
        Ok(pile) if pile < roomy => pile,
        _ => roomy + (pile - roomy) % length,
    };
    let (excess, mut wanted) = (pile - small, true);
    leaves.each(small, |[smaller, larger]| {
        if !wanted || table.at(smaller) ^ table.at(larger) != target {
            return;
        }
        let (sum, mut part) = (&excess + smaller + larger, UBig::from(smaller));
        if smaller < first_round.start {
            wanted = add([part, sum - smaller]);
        } else if first_round.contains(&smaller) {
            while wanted && &part * 2u8 <= sum {
                wanted = add([part.clone(), &sum - &part]);
                part += length;
            }
        }
    })
}

fn by_search(kind: &Kind, piles: &[UBig], mut found: Found, options: &Options) -> Result<Verdict> {
    let mut search =
        Search::new(kind, piles.iter().max().unwrap_or(&UBig::ZERO), &options.control)?;
    let sizes: Vec<usize> = piles.iter().filter_map(|pile| pile.try_into().ok()).collect();
    let is_won = search.is_won(sizes.iter().copied(), [0, 0])?;
    let leaves = Leaves::new(kind, 0);
    for (at, &pile) in sizes.iter().enumerate().filter(|_| is_won) {
        let mut moves = Vec::new();
        leaves.each(pile, |leave| moves.push(leave))?;
        for leave in moves {
            let others = sizes[..at].iter().chain(&sizes[at + 1..]).copied();
            if !search.is_won(others, leave)? && !found.add(piles, at, leave.map(UBig::from)) {
                return Ok(found.verdict(true, Basis::Search));
            }
        }
    }
    Ok(found.verdict(is_won, Basis::Search))
}
