//! Chooses how to sample an instance's solutions: exactly uniformly if that is affordable.

use std::sync::Arc;

use super::rejection::RejectionSampler;
use super::{chain, latin};
use crate::deal::model::Instance;
use crate::deal::ranking::Ranking;
use crate::deal::solve;
use crate::error::Result;
use crate::random::Random;
use crate::work::{Budget, Control};

/// The cells that a trial of rejection sampling may fill, before and after counting is tried.
const QUICK_TRIAL: u64 = 20_000;
const LONG_TRIAL: u64 = 4_000_000;
const COUNT_STEPS: u64 = 40_000_000;

/// Draws from all the solutions of an instance that has some.
#[derive(Debug)]
pub(crate) struct Sampler {
    instance: Arc<Instance>,
    algorithm: SamplingAlgorithm,
}

#[derive(Debug)]
enum SamplingAlgorithm {
    LatinRejection,
    Rejection(RejectionSampler),
    Unranking(Ranking),
    LatinChain,
    /// With a solution to start from, should no independent one be found.
    Chain(Vec<u32>),
}

impl Sampler {
    /// Takes the first of these that works: a quick trial of rejection sampling, exact counting, a
    /// long trial of rejection sampling, and a Markov chain. The trials have a fixed seed.
    pub(super) fn new(
        instance: &Arc<Instance>,
        witness: Vec<u32>,
        control: &Control,
    ) -> Result<Self> {
        use SamplingAlgorithm::{Chain, LatinChain, LatinRejection, Rejection, Unranking};

        let is_latin = instance.is_latin_rectangle();
        let rejection = |cells: u64| match is_latin {
            true => {
                (latin::rejection_cost(instance) <= cells as f64 * 10.0).then_some(LatinRejection)
            }
            false => RejectionSampler::after_trial(instance, &mut Budget::new(cells, control))
                .map(Rejection),
        };
        let unranking = || {
            // Of the Latin rectangles that defeat rejection, none with more items is quick to count.
            if is_latin && instance.items() > 6 {
                return None;
            }
            Ranking::new(instance, &mut Budget::new(COUNT_STEPS, control)).map(Unranking)
        };
        let exact = rejection(QUICK_TRIAL).or_else(unranking).or_else(|| rejection(LONG_TRIAL));
        control.check_cancelled()?;
        let algorithm = exact.unwrap_or(if is_latin { LatinChain } else { Chain(witness) });
        Ok(Self { instance: Arc::clone(instance), algorithm })
    }

    /// Whether every solution is exactly as likely.
    pub(super) fn is_exact(&self) -> bool {
        !matches!(self.algorithm, SamplingAlgorithm::LatinChain | SamplingAlgorithm::Chain(_))
    }

    pub(super) fn draw(&self, random: &mut Random, control: &Control) -> Result<Vec<u32>> {
        let instance = &self.instance;
        match &self.algorithm {
            SamplingAlgorithm::LatinRejection => Ok(latin::rejection_sample(instance, random)),
            SamplingAlgorithm::Rejection(sampler) => sampler.draw(random, control),
            SamplingAlgorithm::Unranking(ranking) => {
                Ok(ranking.unrank(random.below_wide(ranking.total)))
            }
            SamplingAlgorithm::LatinChain => latin::switching_chain(instance, random, control),
            SamplingAlgorithm::Chain(witness) => {
                let start = solve::find_independent(instance, random, control);
                chain::metropolis(instance, start.as_ref().unwrap_or(witness), random, control)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collections::Map;
    use crate::deal::{Options, Problem, Sheet, list};

    /// Small deals are drawn in other ways, so only a test from inside can reach the chains here.
    #[track_caller]
    fn assert_chain_is_even(sheet: &str, options: Options) {
        const EACH: usize = 12;
        let problem = Problem::from_sheet(Sheet::read("sheet", sheet).unwrap(), &options).unwrap();
        let (instance, deals) = (Arc::clone(problem.instance()), list(&problem).unwrap().count());
        let algorithm = match instance.is_latin_rectangle() {
            true => SamplingAlgorithm::LatinChain,
            false => SamplingAlgorithm::Chain(problem.witness().unwrap()),
        };
        let (sampler, mut random) = (Sampler { instance, algorithm }, Random::new(5));
        let mut seen = Map::<Vec<u32>, usize>::default();
        for _ in 0..EACH * deals {
            *seen.entry(sampler.draw(&mut random, problem.control()).unwrap()).or_default() += 1;
        }
        let squares: usize = seen.values().map(|count| count.abs_diff(EACH).pow(2)).sum();
        let chi_square = (squares + (deals - seen.len()) * EACH * EACH) as f64 / EACH as f64;
        let freedom = deals as f64 - 1.0;
        assert!(chi_square < freedom + 4.0 * (2.0 * freedom).sqrt(), "{chi_square} of {freedom}");
    }

    #[test]
    fn the_chain_for_rectangles_draws_evenly() {
        let items = Options::new().items(["a", "b", "c", "d"]);
        for (sheet, rounds) in [("name\nA\nB\nC\nD", 4), ("name\nA\nB\nC\nD", 2), ("name\nA\nB", 2)]
        {
            assert_chain_is_even(sheet, items.clone().rounds(rounds));
        }
    }

    #[test]
    fn the_chain_for_sheets_draws_evenly() {
        let (five, each_other) = ("name\nA\nB\nC\nD\nE", Options::new().each_other(true));
        assert_chain_is_even(five, each_other.clone().one_loop(true).rounds(2));
        assert_chain_is_even(five, each_other.no_mutual(true));
        assert_chain_is_even(
            "name,never,1,2\nA,a,,\nB,,-,\nC,,,b",
            Options::new().items(["a*3", "b*2", "c"]),
        );
        assert_chain_is_even(
            "name\nA\nB\nC\nD",
            Options::new().items(["a*2", "b"]).sit_out(true).rounds(2),
        );
    }
}
