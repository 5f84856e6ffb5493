//! Races: games in which nobody can affect anybody else, solved as a product of independent chains.
//!
//! It takes a query, explores one player's positions alone, and gives the whole game's solution.
//! With `n` positions for each of `p` players, that costs `n` where the general solver costs `n^p`.
//!
//! A *go* lasts until play passes to the next player. A player's `k`th go takes place if everyone
//! before them has come through `k` goes without ending the game, and everyone after them `k - 1`.
//! Those events are independent, so their chances multiply.

use dashu_ratio::RBig;

use super::decimal::{Decimals, FlatModel, MAX_ERROR};
use super::simulate;
use super::support::{self, Support};
use crate::collections::{Id, Interner};
use crate::error::{Cause, ErrorKind, Result};
use crate::limits::{LENGTH_TURNS, Limit};
use crate::odds::answer::{Solution, Workload};
use crate::odds::budget::{Attempt, Effort};
use crate::odds::figure::{Figure, Method};
use crate::odds::forward::ball::{Ball, Scalar};
use crate::odds::forward::flow::{Flow, Frontier, sum};
use crate::odds::forward::length::Lengths;
use crate::odds::graph::positions::PositionId;
use crate::odds::model::Model;
use crate::odds::model::columns::Columns;
use crate::odds::options::{Options, Precision};
use crate::odds::query::{Account, Query, Root};
use crate::odds::turn::exit::{Exit, ExitId};
use crate::rules::{Observer, Stop};
use crate::work::Stage;

/// Up to this many positions, the general solver may find fractions cheaply.
const SMALL: f64 = 5_000.0;
/// Goes are followed until the game has at most this many steps still to come, on average.
const STEPS_LEFT: f64 = 1e-14;
/// Games played in search of an error that one player alone can reach.
const GAMES_TO_FIND_A_FAULT: u64 = 10_000;

/// Who races, and what `setup` gave them.
#[derive(Default)]
struct Lineup {
    /// In order of play, each seat and the root that it starts from.
    runners: Vec<(u32, usize)>,
    roots: Vec<Root>,
    /// 1 if `setup` was still to run, and 0 if a turn is under way.
    turns: usize,
    tallies: Vec<(Account, i64)>,
}

impl Observer for Lineup {
    fn tally(&mut self, label: u32, player: u32, amount: i64) {
        self.tallies.push((Account { player, label }, amount));
    }
}

impl Lineup {
    /// `None` if `setup` rolls, or leaves nobody to race against.
    fn new(query: &Query<'_>) -> Option<Self> {
        let (mut lineup, mut machine) = (Self::default(), query.origin.clone());
        if machine.is_in_setup() {
            matches!(machine.run(&mut lineup), Ok(Stop::Passed { .. })).then_some(())?;
            lineup.turns = 1;
        } else {
            lineup.runners.push((machine.ring().me(), 0));
            lineup.roots.push(Root::Origin(None));
        }
        let (mut starts, mut key, first) = (Interner::default(), Vec::new(), lineup.roots.len());
        for seat in machine.ring().everyone().skip(first) {
            machine.pack_alone(seat, &mut key);
            let (start, is_new) = starts.intern(&key);
            lineup.roots.extend(is_new.then(|| Root::Position(key.clone())));
            lineup.runners.push((seat, first + start as usize));
        }
        (lineup.runners.len() > 1).then_some(lineup)
    }
}

/// `None` if the game is no race, or is better left to the general solver.
pub(crate) fn solve(query: &Query<'_>, options: &Options) -> Result<Option<Solution>> {
    let has_only_means = !query.needs_turns() && query.sides.scoring_teams() == 0;
    let is_race = query.game.players() > 1 && query.game.is_race();
    let lineup = (is_race && has_only_means).then(|| Lineup::new(query));
    let Some(lineup) = lineup.flatten() else { return Ok(None) };
    let solo = query.with_roots(lineup.roots.clone(), true);
    let model = match Model::new(&solo, || simulate::note_large_game(query)) {
        Ok(model) => model,
        // The game may always be over before anyone gets that far, so only real play can tell.
        Err(error) if error.kind() == ErrorKind::BadInput => {
            return simulate::solve(query, None, GAMES_TO_FIND_A_FAULT, 0, false).map(|_| None);
        }
        Err(_) => return query.control.check_cancelled().map(|()| None),
    };
    let takes_extra_turns =
        |exit: &Exit| matches!(exit, Exit::Move { ring, new_turn: true } if ring.me() == 0);
    let is_small = (model.graph.count() as f64).powi(lineup.runners.len() as i32) <= SMALL;
    if model.columns.never.is_some()
        || (options.length && model.graph.exits.iter().any(takes_extra_turns))
        || (is_small && options.precision != Precision::Decimal)
    {
        return Ok(None);
    }
    let race = Race { query, lineup: &lineup, model: &model, wants_length: options.length };
    if let Some(effort) = options.precision.effort().filter(|_| !model.has_loops())
        && let Some(exact) =
            race.run::<RBig>(model.attempt(effort), 1.0, &vec![0.0; query.game.tallies().len()])?
    {
        return Ok(Some(exact));
    } else if options.precision == Precision::Exact {
        return Ok(None);
    }
    // The decimals bound how much can lie in the tail that the forward pass cuts off.
    let (alone, tally_gains) = {
        let flat = FlatModel::new(&model, &model.memory)?;
        let alone = Decimals::new(&model, &flat, &model.memory)?.solve()?;
        (alone, flat.tally_gains(&model.columns))
    };
    let Some(alone) = alone else { return Ok(None) };
    let solution =
        race.run::<Ball>(model.attempt(Effort::LastResort), alone.most_steps, &tally_gains)?;
    let keeps_promise = |Solution { roots, columns, .. }: &Solution| {
        roots[0][columns.chances()].iter().all(|chance| chance.error() <= MAX_ERROR)
    };
    Ok(solution.filter(keeps_promise))
}

struct Race<'a> {
    query: &'a Query<'a>,
    lineup: &'a Lineup,
    model: &'a Model,
    wants_length: bool,
}

/// One go from a root, were the player alone.
struct Go<A> {
    /// The chance of having come through the goes before it, and through this one too.
    before: A,
    after: A,
    gains: Vec<A>,
}

impl Race<'_> {
    /// Alone, no position has more than `most_steps` to come, and no step tallies more than
    /// its label's entry in `tally_gains`. `None` if the budget runs out.
    fn run<A: Scalar>(
        &self,
        attempt: Attempt<'_>,
        most_steps: f64,
        tally_gains: &[f64],
    ) -> Result<Option<Solution>> {
        let Self { query, lineup, model, .. } = *self;
        let hands_over = |exit: ExitId| matches!(&model.graph.exits[exit], Exit::Move { ring, .. } if ring.me() != 0);
        let mut flow = Flow::<A>::new(model, attempt, |way| hands_over(way.exit), |_| true)?;
        let mut frontiers: Vec<Frontier<A>> = model.graph.root_ids().map(Frontier::at).collect();
        let columns = Columns::new(query, query.game.players(), false);
        let _totals_held = model.memory.reserve(columns.len() * size_of::<(A, Figure)>())?;
        let mut totals = vec![A::default(); columns.len()];
        totals[Columns::TURNS] = A::whole(lineup.turns as i64);
        lineup
            .tallies
            .iter()
            .for_each(|&(account, amount)| totals[columns.tally(account)].add(&A::whole(amount)));
        let (mut lengths, mut turn) =
            (Lengths::new(&model.memory), query.turns_so_far + lineup.turns);
        let mut lists_every_length = true;
        let steps_to_come = most_steps * lineup.runners.len() as f64;

        let (mut going_on, mut rounds) = (A::whole(1), 0);
        while going_on.most() * steps_to_come > STEPS_LEFT {
            query.control.report(Stage::Measuring, rounds * lineup.runners.len() as u64, 0);
            rounds += 1;
            let mut goes = Vec::new();
            for frontier in &mut frontiers {
                let before = frontier.total();
                let Some(gains) = flow.advance(frontier)? else { return Ok(None) };
                goes.push(Go { before, after: frontier.total(), gains });
            }
            // For each runner from the last, the chance that all after them are still to finish.
            let mut later = vec![A::whole(1)];
            for &(_, root) in lineup.runners[1..].iter().rev() {
                later.push(later[later.len() - 1].times(&goes[root].before));
            }
            let mut earlier = A::whole(1);
            for (&(seat, root), later) in lineup.runners.iter().zip(later.iter().rev()) {
                let takes_place = earlier.times(later);
                if !flow
                    .attempt
                    .spend(model.columns.len() * (4 + 60 * takes_place.words().pow(2)))?
                {
                    return Ok(None);
                }
                let gains: Vec<A> =
                    goes[root].gains.iter().map(|gain| gain.times(&takes_place)).collect();
                gains.iter().enumerate().for_each(|(column, gain)| {
                    totals[self.real_column(column, seat, &columns)].add(gain);
                });
                if self.wants_length && !Lengths::may_stop(&going_on) {
                    lengths.push(turn, sum(&gains[model.columns.chances()]))?;
                    turn += 1;
                } else {
                    lists_every_length = false;
                }
                earlier = earlier.times(&goes[root].after);
            }
            going_on = earlier;
            if turn > LENGTH_TURNS {
                return Err(Limit::LengthTurns.into_error());
            }
        }

        let left_in_loops: f64 =
            lineup.runners.iter().map(|&(_, root)| frontiers[root].left_out).sum();
        let left_out = going_on.most() + left_in_loops;
        let figure = |(column, total): (usize, &A)| match column {
            _ if columns.chances().contains(&column) => total.figure(left_out).within_0_and_1(),
            _ => {
                let tally = column.checked_sub(columns.chances().end);
                let gain = tally.map_or(1.0, |tally| tally_gains[tally % tally_gains.len()]);
                total.figure(left_out * steps_to_come * gain)
            }
        };
        // An ending may lie in the tail that was cut off.
        let is_reached = |(label, chance): (u32, &A)| {
            !chance.is_nothing()
                || (left_out > 0.0 && model.graph.exits.contains(&Exit::End(label)))
        };
        let mut row: Vec<Figure> = totals.iter().enumerate().map(figure).collect();
        let method = if row[0].exact().is_some() { Method::Exact } else { Method::Bounded };
        if method == Method::Bounded && support::is_in_question(&row, &columns) {
            let mut is_possible: Vec<bool> = totals.iter().map(|sum| !sum.is_nothing()).collect();
            if left_out > 0.0 {
                self.mark_possible_alone(&columns, &mut is_possible)?;
            }
            support::make_sure(&mut row, &columns, |column| is_possible[column]);
        }
        let workload = Workload::Race(model.graph.count() as u64);
        let reached = (0..).zip(&totals[columns.endings()]).map(is_reached).collect();
        let has_ended = lists_every_length && going_on.is_nothing();
        Ok(Some(Solution {
            length: self.wants_length.then(|| lengths.finish(left_in_loops, has_ended)),
            ..Solution::new(method, workload, columns, vec![row], reached)
        }))
    }

    /// Marks the columns that a player alone could gain in, and so perhaps in the tail of a race.
    fn mark_possible_alone(&self, real: &Columns, is_possible: &mut [bool]) -> Result<()> {
        let support = Support::new(self.model)?;
        for &(seat, root) in &self.lineup.runners {
            for column in 0..self.model.columns.len() {
                is_possible[self.real_column(column, seat, real)] |=
                    support.is_possible(PositionId::new(root), column);
            }
        }
        Ok(())
    }

    /// Whatever a player wins or tallies alone is their own.
    fn real_column(&self, column: usize, seat: u32, real: &Columns) -> usize {
        let (alone, Query { sides, origin, game, .. }) = (&self.model.columns, self.query);
        match column.checked_sub(alone.chances().end) {
            Some(tally) => {
                real.tally(Account { player: seat, label: (tally % game.tallies().len()) as u32 })
            }
            None if column >= alone.endings().end => real.side(sides.of(seat, origin)),
            None => column,
        }
    }
}
