//! An outline boiled down for solving: each run of rolls becomes one step with integer weights.

use std::ops::AddAssign;

use dashu_int::{IBig, UBig};

use super::outline::{Account, Decider, Link, Outline};
use crate::collections::heap_bytes;
use crate::number::{big_bytes, lcm};
use crate::rules::Machine;

#[derive(Debug, Eq, Hash, PartialEq)]
pub(super) struct Shape {
    pub(super) seated: usize,
    /// The first is the start, and each leads only to later ones or to exits.
    pub(super) steps: Box<[Step]>,
    pub(super) exits: Box<[u32]>,
    /// How many of the steps are choices.
    pub(super) choices: usize,
}

#[derive(Debug, Eq, Hash, PartialEq)]
pub(super) enum Step {
    Chance(Mixture),
    /// `fork` is its number in the outline, and `number` counts the shape's choices.
    Choice {
        side: u32,
        fork: u32,
        number: u32,
        options: Box<[Link]>,
    },
}

/// Weights and mean tallies, all over `total`.
#[derive(Debug, Default, Eq, Hash, PartialEq)]
pub(super) struct Mixture {
    pub(super) total: UBig,
    pub(super) ways: Vec<(Link, UBig)>,
    pub(super) credits: Vec<(Account, IBig)>,
}

impl Shape {
    /// `machine` knows the weights of the game's dice.
    pub(super) fn new(outline: &Outline, machine: &Machine<'_>) -> Self {
        let mut builder = Builder::new(outline, machine);
        let order = topological_order(outline);
        order.iter().for_each(|&fork| builder.assign(fork));
        order.iter().for_each(|&fork| builder.fill(fork));
        let Builder { mut steps, choices, .. } = builder;
        for step in &mut steps {
            if let Step::Chance(Mixture { ways, credits, .. }) = step {
                merge_alike(ways);
                merge_alike(credits);
            }
        }
        Self {
            seated: outline.seated,
            steps: steps.into(),
            exits: outline.exits[..].into(),
            choices,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let step_bytes = |step: &Step| match step {
            Step::Choice { options, .. } => heap_bytes(options),
            Step::Chance(Mixture { total, ways, credits }) => {
                let numbers = 1 + ways.len() + credits.len();
                heap_bytes(ways) + heap_bytes(credits) + numbers * big_bytes(total)
            }
        };
        let steps: usize = self.steps.iter().map(step_bytes).sum();
        size_of::<Self>() + heap_bytes(&self.steps) + heap_bytes(&self.exits) + steps
    }
}

fn topological_order(outline: &Outline) -> Vec<u32> {
    let inner = |fork| {
        outline.edges(fork).iter().filter_map(|edge| match edge.to {
            Link::Inner(next) => Some(next),
            Link::Exit(_) => None,
        })
    };
    let mut ways_in = vec![0u32; outline.forks() as usize];
    (0..outline.forks()).flat_map(inner).for_each(|next| ways_in[next as usize] += 1);
    super::order::from_start(&mut ways_in, inner)
}

/// Adds up the entries with equal keys.
fn merge_alike<K: Copy + Ord, V: for<'v> AddAssign<&'v V>>(entries: &mut Vec<(K, V)>) {
    entries.sort_unstable_by_key(|&(key, _)| key);
    entries.dedup_by(|(key, value), (kept_key, kept)| {
        let alike = key == kept_key;
        if alike {
            *kept += value;
        }
        alike
    });
    // A fresh block, since shrinking in place would leave the heap full of small holes.
    *entries = entries.drain(..).collect::<Box<[_]>>().into();
}

/// A roll joins the step that all the ways to it come from. If they come from several, or from a
/// choice, it starts a step of its own, so that no part of the outline is worked through twice.
#[derive(Clone, Copy, PartialEq)]
enum Membership {
    Unreached,
    Joins(u32),
    Starts,
}

#[derive(Clone)]
struct Plan {
    membership: Membership,
    step: u32,
    /// The sum of the weights of its edges.
    total: UBig,
    /// A multiple of the denominator of the chance of getting here from the start of its step.
    denominator: UBig,
    /// That chance, over the step's total.
    weight: UBig,
}

struct Builder<'a> {
    outline: &'a Outline,
    machine: &'a Machine<'a>,
    plans: Vec<Plan>,
    steps: Vec<Step>,
    choices: usize,
}

impl<'a> Builder<'a> {
    fn new(outline: &'a Outline, machine: &'a Machine<'a>) -> Self {
        let unreached = Plan {
            membership: Membership::Unreached,
            step: 0,
            total: UBig::ONE,
            denominator: UBig::ONE,
            weight: UBig::ZERO,
        };
        let plans = vec![unreached; outline.forks() as usize];
        Self { outline, machine, plans, steps: Vec::with_capacity(1), choices: 0 }
    }

    fn weights(&self, fork: u32) -> impl Iterator<Item = UBig> + use<'a> {
        let ways = match self.outline.decider(fork) {
            Decider::Total(dice) => Some(self.machine.ways(dice)),
            Decider::Chance | Decider::Side(_) => None,
        };
        self.outline.edges(fork).iter().map(move |edge| {
            ways.map_or_else(|| edge.weight.into(), |ways| ways[edge.branch as usize].clone())
        })
    }

    fn add_step(&mut self) -> u32 {
        self.steps.push(Step::Chance(Mixture { total: UBig::ONE, ..Mixture::default() }));
        self.steps.len() as u32 - 1
    }

    fn mixture(&mut self, step: u32) -> &mut Mixture {
        match &mut self.steps[step as usize] {
            Step::Chance(mixture) => mixture,
            Step::Choice { .. } => unreachable!("no roll joins a choice"),
        }
    }

    /// Gives the fork its step, and widens the step's total until every weight in it is whole.
    fn assign(&mut self, fork: u32) {
        let is_choice = matches!(self.outline.decider(fork), Decider::Side(_));
        let mut plan = self.plans[fork as usize].clone();
        match plan.membership {
            Membership::Joins(step) if !is_choice => plan.step = step,
            _ => {
                plan.membership = Membership::Starts;
                plan.step = self.add_step();
                plan.denominator = UBig::ONE;
            }
        }
        if is_choice {
            // An option that tallies needs a step to hold the tally.
            for _ in self.outline.credits(fork).filter(|credits| !credits.is_empty()) {
                self.add_step();
            }
        } else {
            plan.total = self.weights(fork).sum();
            plan.denominator *= &plan.total;
            let total = &mut self.mixture(plan.step).total;
            *total = lcm(std::mem::take(total), &plan.denominator);
        }
        for edge in self.outline.edges(fork) {
            let Link::Inner(next) = edge.to else { continue };
            let next = &mut self.plans[next as usize];
            let joins = Membership::Joins(plan.step);
            if !is_choice && [Membership::Unreached, joins].contains(&next.membership) {
                next.membership = joins;
                next.denominator = lcm(std::mem::take(&mut next.denominator), &plan.denominator);
            } else {
                next.membership = Membership::Starts;
            }
        }
        self.plans[fork as usize] = plan;
    }

    fn fill(&mut self, fork: u32) {
        match self.outline.decider(fork) {
            Decider::Side(side) => self.fill_choice(fork, side),
            Decider::Chance | Decider::Total(_) => self.fill_roll(fork),
        }
    }

    fn fill_roll(&mut self, fork: u32) {
        let Plan { membership, step, total, weight, .. } = self.plans[fork as usize].clone();
        let starts = membership == Membership::Starts;
        let unit = if starts { &self.mixture(step).total } else { &weight } / total;
        let edges = self.outline.edges(fork).iter().zip(self.outline.credits(fork));
        for ((edge, credits), weight) in edges.zip(self.weights(fork)) {
            self.pour(step, weight * &unit, edge.to, credits);
        }
    }

    fn fill_choice(&mut self, fork: u32, side: u32) {
        let step = self.plans[fork as usize].step;
        let mut holder = step;
        let edges = self.outline.edges(fork).iter().zip(self.outline.credits(fork));
        let options = edges.map(|(edge, credits)| {
            if credits.is_empty() {
                return self.renumbered(edge.to);
            }
            holder += 1;
            self.pour(holder, UBig::ONE, edge.to, credits);
            Link::Inner(holder)
        });
        let options = options.collect();
        self.steps[step as usize] =
            Step::Choice { side, fork, number: self.choices as u32, options };
        self.choices += 1;
    }

    /// Sends `weight` of a step along one edge.
    fn pour(&mut self, step: u32, weight: UBig, to: Link, credits: &[(Account, i64)]) {
        let weighed = |&(account, amount): &(Account, i64)| (account, IBig::from(amount) * &weight);
        self.mixture(step).credits.extend(credits.iter().map(weighed));
        match to {
            Link::Inner(next) if self.plans[next as usize].membership != Membership::Starts => {
                self.plans[next as usize].weight += weight;
            }
            _ => {
                let to = self.renumbered(to);
                self.mixture(step).ways.push((to, weight));
            }
        }
    }

    fn renumbered(&self, link: Link) -> Link {
        match link {
            Link::Inner(fork) => Link::Inner(self.plans[fork as usize].step),
            Link::Exit(_) => link,
        }
    }
}
