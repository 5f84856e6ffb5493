//! Rules out options of the coming choice: those that the chooser's strategy passes over, and for
//! a player who thinks, those that repeat an earlier one.

use super::state::Machine;
use crate::collections::Set;
use crate::error::Result;
use crate::rules::code::StrategyOp;
use crate::rules::style::Manner;

impl Machine<'_> {
    pub(super) fn run_for_strategy(&mut self, op: StrategyOp) -> Result<()> {
        match op {
            StrategyOp::Find { to, player } => {
                self.memory[to] = self.seat_style(self.memory[player] as u32).strategy;
            }
            StrategyOp::ActAs(player) => self.give_play_to(self.memory[player] as u32),
            StrategyOp::Argument { to, number } => {
                if let Manner::Strategy { numbers, .. } = &self.style_of(self.ring.me).0 {
                    self.memory[to] = numbers[number as usize];
                }
            }
            StrategyOp::PushCandidates { site } => {
                let options = self.offers.len() / self.code.forks[site as usize].sorts.len();
                self.reserve_stack(options as u128)?;
                self.option_weights.resize(options, 1);
                self.ratings.clear();
                let left = (0..).zip(&self.option_weights).filter(|&(_, &weight)| weight > 0);
                if left.clone().nth(1).is_some() {
                    self.memory.0.extend(left.map(|(option, _)| option));
                }
            }
            StrategyOp::Consider { option, site } => {
                let site = &self.code.forks[site as usize];
                let (parts, option) = (site.sorts.len(), self.memory[option] as usize);
                self.memory.0[site.to.index()..][..parts]
                    .copy_from_slice(&self.offers[option * parts..][..parts]);
            }
            StrategyOp::Rate { option, score } => {
                self.ratings.push((self.memory[option] as u32, self.memory[score]));
            }
            StrategyOp::Narrow { highest } => {
                let scores = self.ratings.iter().map(|&(_, score)| score);
                if let Some(best) = if highest { scores.max() } else { scores.min() } {
                    self.option_weights.fill(0);
                    for &(option, score) in &self.ratings {
                        self.option_weights[option as usize] = (score == best).into();
                    }
                }
            }
        }
        Ok(())
    }

    /// At a choice, for each option, whether no earlier one has the same values.
    fn first_occurrences(&self) -> impl Iterator<Item = bool> {
        let mut seen = Set::default();
        self.offers.chunks(self.site().sorts.len()).map(move |option| seen.insert(option))
    }

    /// At a choice, the first branch of each different option, whether or not it is ruled out.
    pub(crate) fn distinct_options(&self) -> impl Iterator<Item = u64> {
        (0..)
            .zip(self.first_occurrences())
            .filter_map(|(branch, is_first)| is_first.then_some(branch))
    }

    /// At a choice, each branch that is not ruled out.
    pub(crate) fn options_left(&self) -> impl Iterator<Item = u64> {
        (0..self.branches()).filter(|&branch| self.weight(branch) > 0)
    }

    pub(super) fn rule_out_repeats(&mut self) {
        let mut weights = std::mem::take(&mut self.option_weights);
        weights.clear();
        weights.extend(self.first_occurrences().map(i64::from));
        self.option_weights = weights;
    }
}
