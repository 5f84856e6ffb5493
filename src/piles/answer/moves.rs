//! Finds the winning moves from one position.
//!
//! By the Sprague-Grundy theorem, a move wins just if it leaves nim-values that XOR to 0. That
//! fixes a *target* value for each pile, and each method here finds the moves from a pile to its
//! target. The games that nim-values do not decide go to [`outcomes`](crate::piles::outcomes).

use dashu_base::BitTest;
use dashu_int::UBig;

use super::verdict::{Player, Verdict};
use crate::error::{Cause, Result};
use crate::limits::{LISTED_DIGITS, LISTED_MOVES, Limit, START_STEPS};
use crate::number::Integer;
use crate::piles::basis::Basis;
use crate::piles::error::PilesError;
use crate::piles::limits::step_budget;
use crate::piles::outcomes::misere::MisereSearch;
use crate::piles::outcomes::{fibonacci_nim, wythoff};
use crate::piles::question::followers::Followers;
use crate::piles::question::kind::{MaxTake, RuleKind, SubtractionSet};
use crate::piles::question::options::Options;
use crate::piles::question::rule::Rule;
use crate::piles::values::maximum_nim::recurrence_budget;
use crate::piles::values::nim_values::NimValues;
use crate::piles::values::table::{TablePeriod, ValueTable};
use crate::work::Stage;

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
    if matches!(rule.kind, RuleKind::Wythoff) {
        let [x, y] = &piles[..] else { return Err(PilesError::NotTwoPiles.into_error()) };
        let moves = wythoff::winning_moves(x, y, options.misere);
        let found = WinningMoves { moves, most: LISTED_MOVES, misere: options.misere };
        let has_won = options.misere && x.is_zero() && y.is_zero();
        return Ok(found.verdict(has_won, Basis::Formula));
    }
    if matches!(rule.kind, RuleKind::FibonacciNim) && piles.len() != 1 {
        return Err(PilesError::NotOnePile.into_error());
    }
    piles.retain(|pile| !pile.is_zero());
    // Each move lists about as many digits as the position has.
    let digits: usize = piles.iter().map(|pile| pile.bit_len() / 3 + 8).sum();
    let most = (LISTED_DIGITS / digits.max(1)).clamp(1, LISTED_MOVES);
    let found = WinningMoves { moves: Vec::new(), most, misere: options.misere };
    match &rule.kind {
        RuleKind::FibonacciNim => by_zeckendorf(&piles, found, options),
        kind if options.misere && !kind.is_tame() => by_search(kind, &piles, found, options),
        RuleKind::MaximumNim(max_take) => by_recurrence(max_take, &piles, found, options),
        kind => by_values(kind, &piles, found, options),
    }
}

/// Collects the positions that winning moves leave. It takes one more than the `most` that are
/// listed, to know whether the list is complete.
struct WinningMoves {
    moves: Vec<Vec<UBig>>,
    most: usize,
    misere: bool,
}

impl WinningMoves {
    fn is_full(&self) -> bool {
        self.moves.len() > self.most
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

    /// `has_won` says that the first player wins even if no move was found.
    fn verdict(mut self, has_won: bool, basis: Basis) -> Verdict {
        let is_complete = !self.is_full();
        self.moves.sort_unstable();
        self.moves.truncate(self.most);
        let public =
            |piles: Vec<UBig>| piles.into_iter().map(|pile| Integer(pile.into())).collect();
        let winner = if has_won || !self.moves.is_empty() { Player::First } else { Player::Second };
        let moves = self.moves.into_iter().map(public).collect();
        Verdict { winner, moves, is_complete, basis, misere: self.misere }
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

fn by_zeckendorf(piles: &[UBig], mut found: WinningMoves, options: &Options) -> Result<Verdict> {
    if let [pile] = piles {
        let add = |left| found.add(piles, 0, [UBig::ZERO, left]);
        fibonacci_nim::winning_moves(pile, options.misere, &options.control, add)?;
    }
    Ok(found.verdict(options.misere, Basis::Formula))
}

fn by_recurrence(
    max_take: &MaxTake,
    piles: &[UBig],
    mut found: WinningMoves,
    options: &Options,
) -> Result<Verdict> {
    // Each pile is followed down for its value, and up again for its move.
    let steps = piles.iter().map(|pile| max_take.steps(pile).saturating_mul(2));
    let mut budget = recurrence_budget(steps, &options.control)?;
    let values = piles.iter().map(|pile| max_take.value(pile, &mut budget));
    let values = values.collect::<Result<Vec<_>>>()?;
    let Some(targets) = targets(&values, options.misere) else {
        return Ok(found.verdict(false, Basis::Recurrence));
    };
    for (at, (pile, target)) in piles.iter().zip(targets).enumerate() {
        if let Some(left) = max_take.move_to(&target, pile, &mut budget)?
            && !found.add(piles, at, [UBig::ZERO, left])
        {
            break;
        }
    }
    Ok(found.verdict(true, Basis::Recurrence))
}

fn by_values(
    kind: &RuleKind,
    piles: &[UBig],
    mut found: WinningMoves,
    options: &Options,
) -> Result<Verdict> {
    let largest = &piles.iter().max().cloned().unwrap_or_default();
    let nim_values = NimValues::up_to(kind, largest, &options.control)?;
    let values: Vec<UBig> = piles.iter().map(|pile| nim_values.of(pile)).collect();
    let Some(targets) = targets(&values, options.misere) else {
        return Ok(found.verdict(false, nim_values.basis()));
    };
    let followers = Followers::new(kind, usize::try_from(largest).unwrap_or(usize::MAX));
    let mut budget =
        step_budget("trying every move from every pile", START_STEPS, &options.control);
    for (at, (pile, target)) in piles.iter().zip(targets).enumerate() {
        options.control.report(Stage::Stepping, at as u64, piles.len() as u64);
        let mut add = |parts| found.add(piles, at, parts);
        match &nim_values {
            NimValues::Nim if target < *pile => drop(add([UBig::ZERO, target])),
            NimValues::Nim => {}
            NimValues::Interval { least, length } => {
                interval_moves(pile, &target, least, length, add);
            }
            NimValues::Table(table) => {
                let steps = table_moves(table, kind, &followers, pile, &target, add)?;
                budget.charge(10 * steps, || Limit::StartSteps)?;
            }
        }
        if found.is_full() {
            break;
        }
    }
    Ok(found.verdict(true, nim_values.basis()))
}

/// The moves to a value when any amount from `least` to `length - least` may be taken.
///
/// Each period has one run of piles with the value, and the moves reach into two periods at most.
fn interval_moves(
    pile: &UBig,
    target: &UBig,
    least: &UBig,
    length: &UBig,
    mut add: impl FnMut([UBig; 2]) -> bool,
) {
    let Some(end) = (pile >= least).then(|| pile - least + 1u8) else { return };
    let lowest = pile - pile.min(&(length - least));
    let period_start = &lowest / length * length;
    for period_start in [period_start.clone(), period_start + length] {
        let mut left = (&period_start + target * least).max(lowest.clone());
        let end = (period_start + ((target + 1u8) * least).min(length.clone())).min(end.clone());
        while left < end && add([UBig::ZERO, left.clone()]) {
            left += 1u8;
        }
    }
}

/// The moves to a value, and the steps that it took to find them.
///
/// A huge pile has too many splits to try. So the moves are tried on a *stand-in*: a pile at the
/// same place in the period, and just large enough for both parts to reach every place. What the
/// real pile has in excess goes to the larger part. If the smaller part lies in the periodic values
/// too, any number of whole periods can go to it instead.
fn table_moves(
    table: &ValueTable,
    kind: &RuleKind,
    followers: &Followers<'_>,
    pile: &UBig,
    target: &UBig,
    mut add: impl FnMut([UBig; 2]) -> bool,
) -> Result<u64> {
    let Ok(target) = u32::try_from(target) else { return Ok(0) };
    // Without a period, every pile lies before where one could start.
    let TablePeriod { start, length } =
        table.period.unwrap_or(TablePeriod { start: table.values.len(), length: 1 });
    let first_period = start.max(1)..start.max(1) + length;
    let most_taken = match kind {
        RuleKind::TakeAndBreak(rule) => rule.most_taken(),
        RuleKind::Subtraction(SubtractionSet::Runs(runs)) if table.period.is_some() => {
            runs.last().map_or(0, |run| run.1)
        }
        _ => 0,
    };
    let large_enough = 2 * first_period.end + most_taken;
    let stand_in = match usize::try_from(pile) {
        Ok(pile) if pile < large_enough => pile,
        _ => large_enough + (pile - large_enough) % length,
    };
    let (excess, mut wanted) = (pile - stand_in, true);
    followers.each(stand_in, |[smaller, larger]| {
        if !wanted || table.at(smaller) ^ table.at(larger) != target {
            return;
        }
        let (sum, mut part) = (&excess + smaller + larger, UBig::from(smaller));
        if smaller < first_period.start {
            wanted = add([part, sum - smaller]);
        } else if first_period.contains(&smaller) {
            while wanted && &part * 2u8 <= sum {
                wanted = add([part.clone(), &sum - &part]);
                part += length;
            }
        }
    })
}

fn by_search(
    kind: &RuleKind,
    piles: &[UBig],
    mut found: WinningMoves,
    options: &Options,
) -> Result<Verdict> {
    let mut search =
        MisereSearch::new(kind, piles.iter().max().unwrap_or(&UBig::ZERO), &options.control)?;
    let sizes: Vec<usize> = piles.iter().filter_map(|pile| pile.try_into().ok()).collect();
    let is_won = search.is_won(sizes.iter().copied(), [0, 0])?;
    let followers = Followers::new(kind, 0);
    for (at, &pile) in sizes.iter().enumerate().filter(|_| is_won) {
        let mut moves = Vec::new();
        followers.each(pile, |follower| moves.push(follower))?;
        for follower in moves {
            let others = sizes[..at].iter().chain(&sizes[at + 1..]).copied();
            if !search.is_won(others, follower)? && !found.add(piles, at, follower.map(UBig::from))
            {
                return Ok(found.verdict(true, Basis::Search));
            }
        }
    }
    Ok(found.verdict(is_won, Basis::Search))
}
