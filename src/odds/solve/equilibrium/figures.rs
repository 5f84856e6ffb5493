//! The figures of an answer, from the chance of each outcome.

use std::collections::BTreeMap;

use dashu_ratio::RBig;

use super::leaves::{Leaves, Outcome};
use crate::error::{Cause, Result};
use crate::limits::{Limit, SPREAD_TOTALS};
use crate::odds::answer::length::Length;
use crate::odds::answer::record::Record;
use crate::odds::answer::spread::{Distribution, Spread};
use crate::odds::figure::{Figure, Method};
use crate::odds::forward::ball::Scalar;
use crate::odds::forward::length::Lengths;
use crate::odds::forward::records::Totals;
use crate::odds::model::columns::Columns;
use crate::odds::query::{Account, Query};

/// Each outcome that play comes to, and its chance.
pub(super) struct Outcomes<'l, A> {
    query: &'l Query<'l>,
    all: Vec<(&'l Outcome, A)>,
}

impl<'l, A: Scalar> Outcomes<'l, A> {
    /// There are no plans if the leaves' chances hold the players' too.
    pub(super) fn new(query: &'l Query<'l>, leaves: &'l Leaves, plans: &[Vec<A>]) -> Self {
        let chances = leaves.chances_in::<A>();
        let mut all: Vec<_> = leaves.outcomes.all.iter().map(|it| (it, A::default())).collect();
        for leaf in &leaves.all {
            let reaches =
                plans.iter().zip(leaves.cells.get(leaf.cell)).map(|(plan, &it)| &plan[it as usize]);
            if !reaches.clone().any(A::is_nothing) {
                let chance = reaches
                    .fold(chances[leaf.chance as usize].clone(), |so_far, it| so_far.times(it));
                all[leaf.outcome as usize].1.add(&chance);
            }
        }
        all.retain(|(_, chance)| !chance.is_nothing());
        Self { query, all }
    }

    pub(super) fn row(&self, columns: &Columns) -> Vec<Figure> {
        let mut sums = vec![A::default(); columns.len()];
        for (Outcome { exit, turns, tallies, .. }, chance) in &self.all {
            let shares = columns
                .gains(exit)
                .map(|(column, parts)| (column, RBig::from_parts(1.into(), parts.into())));
            let totals =
                tallies.iter().map(|&(account, total)| (columns.tally(account), total.into()));
            for (column, amount) in shares.chain(totals).chain([(Columns::TURNS, (*turns).into())])
            {
                sums[column].add(&chance.times(&A::fraction(&amount)));
            }
        }
        let mut row: Vec<Figure> = sums.iter().map(|sum| sum.figure(0.0)).collect();
        let possible = sums[columns.chances()].iter().filter(|sum| !sum.is_nothing()).count();
        for chance in row[columns.chances()].iter_mut().filter(|it| it.exact().is_none()) {
            *chance = match (chance.is(0), possible) {
                (true, _) => Figure::sure(0.0),
                (false, 1) => Figure::sure(1.0),
                (false, _) => chance.clone().within_0_and_1(),
            };
        }
        row
    }

    /// The number of turns, if every game takes the same.
    pub(super) fn fixed_turns(&self) -> Option<u64> {
        let turns = self.all.first()?.0.turns;
        self.all.iter().all(|(outcome, _)| outcome.turns == turns).then_some(turns.into())
    }

    /// The chance of each value that `key` gives.
    fn grouped<K: Ord>(&self, key: impl Fn(&Outcome) -> K) -> BTreeMap<K, A> {
        let mut chances = BTreeMap::<K, A>::new();
        self.all
            .iter()
            .for_each(|(outcome, chance)| chances.entry(key(outcome)).or_default().add(chance));
        chances
    }

    pub(super) fn length(&self) -> Result<Length> {
        let mut lengths = Lengths::new(&self.query.control.ledger());
        for (turns, chance) in self.grouped(|outcome| outcome.turns) {
            lengths.push(turns as usize, chance)?;
        }
        Ok(lengths.finish(0.0, true))
    }

    pub(super) fn records(&self) -> Result<Vec<Record>> {
        let Query { game, sides, origin, control, .. } = self.query;
        let mut totals = Totals::new(game.players(), &control.ledger());
        for (outcome, chance) in &self.all {
            for &(recorded, seat) in &outcome.records {
                let share = A::fraction(&outcome.share(sides.of(seat, origin)));
                totals.add(recorded, seat, chance, &chance.times(&share))?;
            }
        }
        Ok(totals.into_records(game))
    }

    pub(super) fn spread(&self, label: u32) -> Result<Spread> {
        let of_seat = |player: u32| {
            let totals = self.grouped(|outcome| outcome.total(Account { player, label }));
            let (mut rows, mut at_least) = (Vec::new(), A::default());
            for (total, chance) in totals.into_iter().rev() {
                let total = i64::try_from(total).ok().filter(|_| rows.len() < SPREAD_TOTALS);
                at_least.add(&chance);
                let [chance, at_least] =
                    [&chance, &at_least].map(|it| it.figure(0.0).within_0_and_1());
                rows.push((
                    total.ok_or_else(|| Limit::SpreadTotals.into_error())?,
                    chance,
                    at_least,
                ));
            }
            rows.reverse();
            Ok(Distribution::of_chances(rows, true, false))
        };
        let game = self.query.game;
        let seats = (0..game.players() as u32).map(of_seat).collect::<Result<_>>()?;
        let method =
            if A::whole(1).figure(0.0).exact().is_some() { Method::Exact } else { Method::Bounded };
        Ok(Spread::new(game.tallies()[label as usize].clone(), method, seats))
    }
}
