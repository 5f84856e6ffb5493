//! The branches of any fork, for walks that take them one at a time and weigh each.

use dashu_int::UBig;

use super::entry;
use crate::rules::code::{ForkKind, Offers};
use crate::rules::machine::fork::{Branch, Fork};
use crate::rules::machine::state::Machine;

impl Machine<'_> {
    /// Lists each different option of a choice, in the order of their values. The order in which
    /// the rules offer them may depend on a secret, and no player sees it.
    pub(crate) fn rank_options(&self, options: &mut Vec<u64>) {
        options.clear();
        options.extend(0..self.branches());
        let site = self.site();
        let values =
            |&option: &u64| &self.offers[option as usize * site.sorts.len()..][..site.sorts.len()];
        match &site.kind {
            ForkKind::Choice { offers: Offers::Labels(labels), .. } => {
                options.sort_by_key(|option| labels[values(option)[0] as usize]);
            }
            _ => {
                options.sort_by_key(values);
                options.dedup_by_key(|option| values(option));
            }
        }
    }

    /// The first branch that can be taken, or the next after one.
    pub(crate) fn branch_after(&self, earlier: Option<Branch>) -> Option<Branch> {
        let first = match earlier {
            None if self.fork() == Fork::Pool => return Some(Branch::Cards(self.pool().first())),
            Some(Branch::Cards(mut counts)) => {
                return self.pool().advance(&mut counts).then_some(Branch::Cards(counts));
            }
            Some(Branch::Number(number)) => number + 1,
            None => 0,
        };
        (first..self.branches()).find(|&branch| self.weight(branch) > 0).map(Branch::Number)
    }

    /// How many branches can be taken. It saturates.
    pub(crate) fn possible_branches(&self) -> u64 {
        match self.fork() {
            Fork::Weighted | Fork::Choice => self.options_left().count() as u64,
            Fork::Even | Fork::Total(_) | Fork::Pool => self.branches(),
        }
    }

    /// A branch's chance is this over [`Self::all_ways`]. A choice is taken to be random.
    pub(crate) fn ways_of(&self, branch: &Branch) -> UBig {
        match (branch, self.fork()) {
            (Branch::Cards(counts), _) => self.pool().ways(counts),
            (&Branch::Number(number), Fork::Total(dice)) => {
                self.ways(dice)[number as usize].clone()
            }
            (&Branch::Number(number), _) => self.weight(number).into(),
        }
    }

    pub(crate) fn all_ways(&self) -> UBig {
        match self.fork() {
            Fork::Even => self.branches().into(),
            Fork::Total(dice) => self.ways(dice).iter().sum(),
            Fork::Pool => self.pool().all_ways(),
            Fork::Weighted | Fork::Choice => {
                (0..self.branches()).map(|it| u128::from(self.weight(it))).sum::<u128>().into()
            }
        }
    }

    /// A branch whose result is the first entry of `view`, if any can be taken, and the ways of all
    /// that are.
    pub(crate) fn branch_seen_as(
        &self,
        mut view: &[i64],
        scratch: &mut Vec<i64>,
    ) -> Option<(Branch, UBig)> {
        let (_, body) = entry::read(&mut view).filter(|&(tag, _)| tag == self.result_tag())?;
        let weighed = |branch: Branch| Some((branch.clone(), self.ways_of(&branch)));
        if let Some((low, high)) = self.number_range() {
            let number = body.get(1).filter(|number| (low..=high).contains(number))?;
            return weighed(Branch::Number(number.abs_diff(low)));
        } else if let Some(kinds) = self.card_kinds().filter(|_| self.fork() == Fork::Pool) {
            let mut counts = vec![0; kinds.faces.len()];
            for &[kind, face] in body.as_chunks().0 {
                counts[kinds.place_of(face)?] = entry::cards_in(kind);
            }
            return self
                .pool()
                .can_give(&counts)
                .then_some(Branch::Cards(counts))
                .and_then(weighed);
        }
        let mut fitting = self.options_left().filter(|&branch| {
            scratch.clear();
            self.write_values(branch, scratch);
            scratch == body
        });
        let first = fitting.next()?;
        let ways = fitting.chain([first]).map(|branch| u128::from(self.weight(branch)));
        Some((Branch::Number(first), ways.sum::<u128>().into()))
    }
}
