//! What is worked out for each position, and what each way out of a turn does to it.

use crate::collections::{Id, IdVec, Interner, heap_bytes};
use crate::odds::layers::space::Survey;
use crate::odds::layers::turns::Target;
use crate::odds::sides::Sides;
use crate::rules::template::{Node, NodeId, Outcome, OutcomeId, Template};

/// One figure of a position, or one for each player. Each has its own equations `x = b + Px`.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Quantity {
    /// The mean number of moves still to come, or more, which the proof needs.
    Steps,
    /// What the player to move plays for. A rival's is 1 less that, so one number serves both.
    Utility,
    Turns,
    Ending(u32),
    Shares,
    Tally(u32),
}

/// Their places among the quantities. Only a game with best play has the second.
pub(super) const STEPS: usize = 0;
pub(super) const UTILITY: usize = 1;

/// For a player who has left, and has no figures from there on.
pub(super) const GONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Exit {
    pub(super) outcome: Outcome,
    /// For a pass, its entry in [`Problem::seatings`].
    pub(super) seating: u32,
    /// Whether it hands play to a rival.
    pub(super) flips: bool,
    /// For the end of a game, its utility.
    pub(super) utility: f64,
}

#[derive(Debug)]
pub(super) struct Problem {
    /// Only those that can be other than 0, and that do not follow from the utility.
    pub(super) quantities: Vec<Quantity>,
    pub(super) players: usize,
    pub(super) has_wins: bool,
    pub(super) exits: IdVec<OutcomeId, Exit>,
    /// For each player before a move, their number after it.
    pub(super) seatings: Interner<u32>,
    /// In a game for points, their label and the utility of one.
    pub(super) points: Option<(u32, f64)>,
    /// For each quantity, the most that one turn can add to a figure's size.
    gains: Vec<f64>,
    paths: Longest,
}

impl Problem {
    /// With best play there is one side, or there are two who play to win.
    pub(super) fn new(survey: &Survey, sides: &Sides) -> Self {
        let Survey { template, observed, .. } = survey;
        let (players, payoff) = (template.layout.players, sides.payoff());
        let mut seatings = Interner::default();
        let exit = |outcome: &Outcome| {
            let mut exit =
                Exit { outcome: outcome.clone(), seating: 0, flips: false, utility: 0.0 };
            match outcome {
                Outcome::Pass(pass) => {
                    // The figures of those who had left before are all 0, and can stay where they are.
                    let stays = |player: usize| {
                        if player < pass.ring.size() { GONE } else { player as u32 }
                    };
                    let mut seating: Vec<u32> = (0..players).map(stays).collect();
                    (0..)
                        .zip(pass.ring.everyone())
                        .for_each(|(to, from)| seating[from as usize] = to);
                    (exit.seating, exit.flips) = (seatings.intern(&seating).0, pass.ring.me() != 0);
                }
                Outcome::Win(winners) if sides.goal.is_none() && winners[0] == 0 => {
                    exit.utility = 1.0 / winners.len() as f64;
                }
                Outcome::Win(_) => {}
                Outcome::End(_) => exit.utility = payoff.ending as f64 / payoff.win as f64,
            }
            exit
        };
        let exits: IdVec<OutcomeId, Exit> = template.outcomes.iter().map(exit).collect();

        let (has_best_play, goal) = (observed.counts.decisions > 0, sides.goal.map(|it| it.label));
        let (mut endings, mut has_wins) = (Vec::new(), false);
        for outcome in template.outcomes.iter() {
            match *outcome {
                Outcome::End(label) => endings.push(label),
                Outcome::Win(_) => has_wins = true,
                Outcome::Pass(_) => {}
            }
        }
        let mut tallies: Vec<u32> = observed.amounts.keys().copied().collect();
        tallies.retain(|&label| !has_best_play || goal != Some(label));
        endings.sort_unstable();
        tallies.sort_unstable();
        let mut quantities = vec![Quantity::Steps];
        quantities.extend(has_best_play.then_some(Quantity::Utility));
        quantities
            .extend((has_wins && (!has_best_play || goal.is_some())).then_some(Quantity::Shares));
        quantities.extend(tallies.into_iter().map(Quantity::Tally));
        quantities.extend(endings.into_iter().map(Quantity::Ending).chain([Quantity::Turns]));

        let paths = Longest::of(template, &survey.order.nodes);
        let gain = |&quantity: &Quantity| {
            let label = match quantity {
                Quantity::Tally(label) => Some(label),
                Quantity::Utility => goal,
                _ => None,
            };
            let amount = label.and_then(|label| observed.amounts.get(&label));
            amount.map_or(1.0, |&amount| amount as f64 * paths.tallies as f64)
        };
        Self {
            gains: quantities.iter().map(gain).collect(),
            points: goal.map(|label| (label, payoff.sign.into())),
            quantities,
            players,
            has_wins,
            exits,
            seatings,
            paths,
        }
    }

    pub(super) fn has_best_play(&self) -> bool {
        self.quantities[UTILITY] == Quantity::Utility
    }

    /// How many figures the quantity with this number has.
    #[inline(always)]
    pub(super) fn width(&self, quantity: usize) -> usize {
        match self.quantities[quantity] {
            Quantity::Shares | Quantity::Tally(_) => self.players,
            Quantity::Steps | Quantity::Utility | Quantity::Turns | Quantity::Ending(_) => 1,
        }
    }

    /// How many figures a position has in all.
    pub(super) fn figures(&self) -> usize {
        (0..self.quantities.len()).map(|quantity| self.width(quantity)).sum()
    }

    /// The most times that the quantity is rounded on its way through one turn.
    pub(super) fn roundings(&self, quantity: usize) -> f64 {
        let is_utility = self.quantities[quantity] == Quantity::Utility;
        (if is_utility { self.paths.backward } else { self.paths.forward }) as f64
    }

    /// How much of a residual rounding can hide, where no figure is larger than `largest`.
    pub(super) fn rounding(&self, quantity: usize, largest: f64) -> f64 {
        let size = self.gains[quantity] + 2.0 * largest.max(1.0);
        (self.roundings(quantity) + 2.0) * f64::EPSILON * size
    }

    /// The most that one turn can add to any figure.
    pub(super) fn largest_gain(&self) -> f64 {
        self.gains.iter().copied().fold(0.0, f64::max)
    }
}

/// The most of each of these on any way through a template.
#[derive(Clone, Copy, Debug, Default)]
struct Longest {
    /// Roundings, in carrying a value back from the exits and a chance forward to them.
    backward: usize,
    forward: usize,
    tallies: usize,
}

impl Longest {
    fn of(template: &Template, order: &[NodeId]) -> Self {
        let next = |node: NodeId| {
            template.nodes[node].links().iter().map(|it| it.to).filter(|&to| to != NodeId::UNKNOWN)
        };
        let mut ways_in = IdVec::filled(0, template.nodes.len());
        order.iter().copied().flat_map(next).for_each(|to| ways_in[to] += 1);
        let (mut from, mut all) = (IdVec::filled(Self::default(), ways_in.len()), Self::default());
        // The terms of an equation, and of its constant.
        let mut summands = template.outcomes.len();
        let mut options = vec![0; ways_in.len()];
        for &node in order.iter().rev() {
            let later = next(node).map(|to| from[to]).fold(Self::default(), Self::most);
            let (branches, tallies) = match &template.nodes[node] {
                Node::Fork(fork) => (fork.links.len() + 2, 0),
                Node::Options { .. } => (options[node.index()] + 2, 0),
                Node::Offer { choice, .. } => {
                    options[choice.index()] += 1;
                    (0, 0)
                }
                Node::Tally { .. } => (2, 1),
                Node::Exit(_) => (1, 0),
                _ => (0, 0),
            };
            summands += tallies;
            from[node] = Self {
                backward: later.backward + branches,
                forward: later.forward + ways_in[node].max(1) - 1 + branches.min(3),
                tallies: later.tallies + tallies,
            };
            all = all.most(from[node]);
        }
        Self { forward: all.forward + summands, ..all }
    }

    fn most(self, other: Self) -> Self {
        Self {
            backward: self.backward.max(other.backward),
            forward: self.forward.max(other.forward),
            tallies: self.tallies.max(other.tallies),
        }
    }
}

/// The figures of some positions.
#[derive(Debug, Default)]
pub(super) struct Values {
    /// For each quantity, position after position.
    pub(super) figures: Vec<Vec<f64>>,
    /// Whether best play can come to equal options from there. Empty without best play.
    pub(super) has_ties: Vec<bool>,
}

impl Values {
    pub(super) fn bytes_each(problem: &Problem) -> usize {
        problem.figures() * size_of::<f64>() + usize::from(problem.has_best_play())
    }

    pub(super) fn bytes(&self) -> usize {
        self.figures.iter().map(|it| heap_bytes(it)).sum::<usize>() + heap_bytes(&self.has_ties)
    }

    pub(super) fn append(&mut self, other: Self) {
        if self.figures.is_empty() {
            *self = other;
            return;
        }
        self.figures.iter_mut().zip(other.figures).for_each(|(all, more)| all.extend(more));
        self.has_ties.extend(other.has_ties);
    }
}

/// Where the figures of a move's target are.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub(super) problem: &'a Problem,
    /// By layer. Only those that the positions in hand can lead to are sure to be there.
    pub(super) solved: &'a [Values],
    /// The positions in hand, their layer, and the place there of the first.
    pub(super) own: &'a Values,
    pub(super) first: Target,
}

impl<'a> Known<'a> {
    /// Its number among the positions in hand, if it is one of them.
    #[inline(always)]
    pub(super) fn own_number(&self, target: Target) -> Option<u32> {
        (target.layer == self.first.layer).then(|| target.place - self.first.place)
    }

    /// Gives each target's figure, for a quantity that has one.
    #[inline(always)]
    pub(super) fn figures(self, quantity: usize) -> impl Fn(Target) -> f64 + 'a {
        let own = &self.own.figures[quantity][..];
        #[inline(always)]
        move |target| match self.own_number(target) {
            Some(number) => own[number as usize],
            None => self.solved[target.layer as usize].figures[quantity][target.place as usize],
        }
    }
}
