//! A game in which nobody can affect anybody else, solved from one player's chain.
//!
//! A *go* lasts until play passes to the next player. A player's `k`th go takes place if everyone
//! before them has come through `k` goes, and everyone after them `k - 1`.

use dashu_ratio::RBig;

use super::amount::{Amount, Near};
use super::answer::{Basis, Method, Solution};
use super::columns::Columns;
use super::decimal::{Decimals, PROMISE, Plan};
use super::exact::{Budget, Effort};
use super::figure::Figure;
use super::flow::{Flow, Front, sum};
use super::length::Lengths;
use super::model::Model;
use super::options::{Options, Precision};
use super::outline::{Account, Exit};
use super::setting::{Root, Setting};
use super::simulate;
use super::support::{self, Support};
use crate::collections::Interner;
use crate::error::{Cause, ErrorKind, Result};
use crate::limits::{LENGTH_TURNS, Limit};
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
struct Field {
    /// In order of play, each seat and the root that it starts from.
    runners: Vec<(u32, usize)>,
    roots: Vec<Root>,
    /// 1 if `setup` was still to run, and 0 if a turn is under way.
    turns: usize,
    tallies: Vec<(Account, i64)>,
}

impl Observer for Field {
    fn tally(&mut self, label: u32, player: u32, amount: i64) {
        self.tallies.push((Account { player, label }, amount));
    }
}

impl Field {
    /// `None` if `setup` rolls, or leaves nobody to race against.
    fn new(setting: &Setting<'_>) -> Option<Self> {
        let (mut field, mut machine) = (Self::default(), setting.origin.clone());
        if machine.is_in_setup() {
            matches!(machine.run(&mut field), Ok(Stop::Passed { .. })).then_some(())?;
            field.turns = 1;
        } else {
            field.runners.push((machine.ring().me(), 0));
            field.roots.push(Root::Origin(None));
        }
        let (mut starts, mut key, first) = (Interner::default(), Vec::new(), field.roots.len());
        for seat in machine.ring().everyone().skip(first) {
            machine.pack_alone(seat, &mut key);
            let (start, is_new) = starts.intern(&key);
            field.roots.extend(is_new.then(|| Root::Position(key.clone())));
            field.runners.push((seat, first + start as usize));
        }
        (field.runners.len() > 1).then_some(field)
    }
}

/// `None` if the game is no race, or is better left to the general solver.
pub(super) fn solve(setting: &Setting<'_>, options: &Options) -> Result<Option<Solution>> {
    let field = (setting.game.players() > 1 && setting.game.is_race()).then(|| Field::new(setting));
    let Some(field) = field.flatten() else { return Ok(None) };
    let solo = setting.with_roots(field.roots.clone(), true);
    let model = match Model::new(&solo) {
        Ok(model) => model,
        // The game may always be over before anyone gets that far, so only real play can tell.
        Err(error) if error.kind() == ErrorKind::BadInput => {
            return simulate::solve(setting, GAMES_TO_FIND_A_FAULT, 0, false).map(|_| None);
        }
        Err(_) => return setting.control.check(0).map(|()| None),
    };
    let takes_extra_turns =
        |exit: &Exit| matches!(exit, Exit::Move { ring, new_turn: true } if ring.me() == 0);
    let is_small = (model.graph.count() as f64).powi(field.runners.len() as i32) <= SMALL;
    if model.columns.never.is_some()
        || (options.length && model.graph.exits.iter().any(takes_extra_turns))
        || (is_small && options.precision != Precision::Decimal)
    {
        return Ok(None);
    }
    let race = Race { setting, field: &field, model: &model, wants_length: options.length };
    if let Some(effort) = options.precision.effort().filter(|_| !model.has_loops())
        && let Some(exact) =
            race.run::<RBig>(Budget::new(effort), 1.0, &vec![0.0; setting.game.tallies().len()])?
    {
        return Ok(Some(exact));
    } else if options.precision == Precision::Exact {
        return Ok(None);
    }
    let plan = Plan::new(&model)?;
    let Some(alone) = Decimals::new(&model, &plan)?.solve()? else { return Ok(None) };
    let solution = race.run::<Near>(
        Budget::new(Effort::LastResort),
        alone.most_steps,
        &plan.tally_gains(&model.columns),
    )?;
    let keeps_promise = |Solution { roots, columns, .. }: &Solution| {
        roots[0][columns.chances()].iter().all(|chance| chance.error() <= PROMISE)
    };
    Ok(solution.filter(keeps_promise))
}

struct Race<'a> {
    setting: &'a Setting<'a>,
    field: &'a Field,
    model: &'a Model<'a>,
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
    fn run<A: Amount>(
        &self,
        budget: Budget,
        most_steps: f64,
        tally_gains: &[f64],
    ) -> Result<Option<Solution>> {
        let Self { setting, field, model, .. } = *self;
        let hands_over = |exit: usize| matches!(&model.graph.exits[exit], Exit::Move { ring, .. } if ring.me() != 0);
        let mut flow = Flow::<A>::new(model, budget, |way| hands_over(way.exit), |_| true)?;
        let mut fronts: Vec<Front<A>> = (0..field.roots.len() as u32).map(Front::at).collect();
        let columns = Columns::new(setting, setting.game.players(), false);
        model.check(columns.len() * size_of::<(A, Figure)>())?;
        let mut totals = vec![A::default(); columns.len()];
        totals[Columns::TURNS] = A::whole(field.turns as i64);
        field
            .tallies
            .iter()
            .for_each(|&(account, amount)| totals[columns.tally(account)].add(&A::whole(amount)));
        let (mut lengths, mut turn) = (Lengths::new(), setting.turns_so_far + field.turns);
        let mut lists_every_length = true;
        let steps_to_come = most_steps * field.runners.len() as f64;

        let (mut going_on, mut rounds) = (A::whole(1), 0);
        while going_on.most() * steps_to_come > STEPS_LEFT {
            setting.control.report(Stage::Measuring, rounds * field.runners.len() as u64, 0);
            rounds += 1;
            let mut goes = Vec::new();
            for front in &mut fronts {
                let before = front.total();
                let Some(gains) = flow.advance(front)? else { return Ok(None) };
                goes.push(Go { before, after: front.total(), gains });
            }
            let mut later = vec![A::whole(1)];
            for &(_, root) in field.runners[1..].iter().rev() {
                later.push(later[later.len() - 1].times(&goes[root].before));
            }
            let mut earlier = A::whole(1);
            for (&(seat, root), later) in field.runners.iter().zip(later.iter().rev()) {
                let takes_place = earlier.times(later);
                if !flow.budget.spend(model.columns.len() * (4 + 60 * takes_place.words().pow(2))) {
                    return Ok(None);
                }
                let gains: Vec<A> =
                    goes[root].gains.iter().map(|gain| gain.times(&takes_place)).collect();
                gains.iter().enumerate().for_each(|(column, gain)| {
                    totals[self.real_column(column, seat, &columns)].add(gain);
                });
                if self.wants_length && !Lengths::may_stop(&going_on) {
                    lengths.push(turn, sum(&gains[model.columns.chances()]));
                    turn += 1;
                } else {
                    lists_every_length = false;
                }
                earlier = earlier.times(&goes[root].after);
            }
            going_on = earlier;
            model.check(lengths.bytes())?;
            if turn > LENGTH_TURNS {
                return Err(Limit::LengthTurns.into_error());
            }
        }

        let left_in_loops: f64 = field.runners.iter().map(|&(_, root)| fronts[root].left_out).sum();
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
        Ok(Some(Solution {
            method,
            basis: Basis::Race(model.graph.count() as u64),
            reached: (0..).zip(&totals[columns.endings()]).map(is_reached).collect(),
            roots: vec![row],
            columns,
            regret: None,
            has_ties: false,
            fixed_turns: None,
            length: (self.wants_length).then(|| {
                lengths.finish(left_in_loops, lists_every_length && going_on.is_nothing())
            }),
        }))
    }

    /// Marks the columns that a player alone could gain in, and so perhaps in the tail of a race.
    fn mark_possible_alone(&self, real: &Columns, is_possible: &mut [bool]) -> Result<()> {
        let support = Support::new(self.model)?;
        for &(seat, root) in &self.field.runners {
            for column in 0..self.model.columns.len() {
                is_possible[self.real_column(column, seat, real)] |=
                    support.is_possible(root as u32, column);
            }
        }
        Ok(())
    }

    /// Whatever a player wins or tallies alone is their own.
    fn real_column(&self, column: usize, seat: u32, real: &Columns) -> usize {
        let (alone, Setting { sides, origin, game, .. }) = (&self.model.columns, self.setting);
        match column.checked_sub(alone.chances().end) {
            Some(tally) => {
                real.tally(Account { player: seat, label: (tally % game.tallies().len()) as u32 })
            }
            None if column >= alone.endings().end => real.side(sides.of(seat, origin)),
            None => column,
        }
    }
}
