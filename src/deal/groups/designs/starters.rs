//! Schedules with a symmetry, by Bose's method of differences.
//!
//! An abelian group acts on the players, who fall into a few whole orbits and a few fixed points. Then
//! one *starter* round gives many, one for each of its translates. No pair meets twice if no two pairs
//! of the starters lie in the same orbit of pairs. For 15 players in threes, the integers modulo 7 act
//! on two orbits and one fixed point, and a single starter gives all 7 rounds.
//!
//! The starters are sought by backtracking, with restarts that go through all the symmetries that fit.

use super::abelian::{AbelianGroup, Subset, members};
use super::shape::{Design, Shape};
use crate::random::Random;
use crate::work::Budget;

/// A set of players has a bit for each.
pub(super) const MOST_PLAYERS: usize = Subset::BITS as usize;
/// The steps of one attempt, at first. They double whenever each symmetry has had so many attempts.
const FIRST_ATTEMPT: u64 = 2_000;
const ATTEMPTS_TO_DOUBLE: usize = 8;

/// A design with at least that many rounds, unless the budget runs out first.
pub(super) fn search(
    shape: Shape,
    rounds: usize,
    random: &mut Random,
    budget: &mut Budget<'_>,
) -> Option<Design> {
    let actions = Action::all(shape, rounds);
    for attempt in (0..).take_while(|_| !actions.is_empty()) {
        let action = &actions[attempt % actions.len()];
        let steps = FIRST_ATTEMPT << (attempt / actions.len() / ATTEMPTS_TO_DOUBLE).min(10);
        let mut search = Search::new(action, steps, random);
        let is_found = search.plan(rounds, random) && search.fill(0, 0);
        if is_found {
            return Some(search.develop());
        }
        budget.spend((steps - search.steps_left) as usize + shape.players())?;
    }
    None
}

/// How a group moves the players. The fixed ones come first, and then orbit after orbit.
struct Action {
    shape: Shape,
    group: AbelianGroup,
    fixed: usize,
    /// For each two players, the number of their pair's orbit.
    pair_orbits: Vec<u16>,
    /// For each orbit of pairs, whether it is closed to pairs of different cosets: some element swaps
    /// the two, or both are fixed, so a block's translates would bring them together again.
    is_short: Vec<bool>,
    /// The subgroups that can map a block to itself.
    block_stabilisers: Vec<Subset>,
}

impl Action {
    /// The largest groups come first, since they leave the least to search.
    fn all(shape: Shape, rounds: usize) -> Vec<Self> {
        // Fixed players never meet one another, so each needs that many strangers.
        let strangers = shape.players() - 1 - rounds * (shape.size - 1);
        let mut actions = Vec::new();
        for order in (3..=shape.players()).rev() {
            let fixed = shape.players() % order;
            let is_small = order * (shape.size - 1) < shape.players();
            let may_fix = fixed <= (strangers + 1).min(shape.groups)
                && (is_small || order.is_multiple_of(shape.size - 1));
            if fixed == 0 || may_fix {
                actions.extend(
                    AbelianGroup::all(order).into_iter().map(|it| Self::new(shape, it, fixed)),
                );
            }
        }
        actions
    }

    fn new(shape: Shape, group: AbelianGroup, fixed: usize) -> Self {
        let (players, block_stabilisers) = (shape.players(), group.subgroups_dividing(shape.size));
        let (mut pair_orbits, mut is_short) = (vec![u16::MAX; players * players], Vec::new());
        let mut action = Self {
            shape,
            group,
            fixed,
            pair_orbits: Vec::new(),
            is_short: Vec::new(),
            block_stabilisers,
        };
        for (a, b) in (0..players).flat_map(|a| (0..a).map(move |b| (a, b))) {
            if pair_orbits[a * players + b] == u16::MAX {
                let (orbit, mut repeats) = (is_short.len() as u16, false);
                for by in 0..action.group.order {
                    let (a, b) = (action.moved(a, by), action.moved(b, by));
                    repeats |= pair_orbits[a * players + b] == orbit;
                    (pair_orbits[a * players + b], pair_orbits[b * players + a]) = (orbit, orbit);
                }
                is_short.push(repeats);
            }
        }
        (action.pair_orbits, action.is_short) = (pair_orbits, is_short);
        action
    }

    fn moved(&self, player: usize, by: usize) -> usize {
        let Some(moving) = player.checked_sub(self.fixed) else { return player };
        let element = moving % self.group.order;
        player - element + self.group.add(element, by)
    }

    fn pair_orbit(&self, a: usize, b: usize) -> usize {
        self.pair_orbits[a * self.shape.players() + b].into()
    }
}

/// One attempt. Each starter has a *stabiliser*, the subgroup that maps the round to itself, and
/// gives one round for each of its cosets.
struct Search<'a> {
    action: &'a Action,
    stabilisers: Vec<Subset>,
    /// The players in the order in which they are tried, and the same for a block's stabiliser.
    order: Vec<usize>,
    block_stabilisers: Vec<Subset>,
    /// The players of the blocks so far, end to end, and the starter of each whole block.
    players: Vec<usize>,
    starters: Vec<usize>,
    /// For each orbit of pairs, whether it is used, and those that are, in order.
    is_used: Vec<bool>,
    used: Vec<usize>,
    steps_left: u64,
}

impl<'a> Search<'a> {
    fn new(action: &'a Action, steps: u64, random: &mut Random) -> Self {
        let mut order = Vec::from_iter(0..action.shape.players());
        random.shuffle(&mut order[action.fixed..]);
        let mut block_stabilisers = action.block_stabilisers.clone();
        random.shuffle(&mut block_stabilisers);
        Self {
            action,
            stabilisers: Vec::new(),
            order,
            block_stabilisers,
            players: Vec::new(),
            starters: Vec::new(),
            is_used: vec![false; action.is_short.len()],
            used: Vec::new(),
            steps_left: steps,
        }
    }

    /// Picks stabilisers that give at least these rounds, and no more than can be. Gives whether it has.
    fn plan(&mut self, rounds: usize, random: &mut Random) -> bool {
        let (Action { shape, group, fixed, .. }, mut planned) = (self.action, 0);
        let index = |subgroup: Subset| group.order / subgroup.count_ones() as usize;
        while planned < rounds {
            let mut chain = group.random_chain(Subset::MAX >> (MOST_PLAYERS - group.order), random);
            // The block of a fixed player has the whole stabiliser of its round.
            chain.retain(|&it| {
                planned + index(it) <= shape.most_rounds()
                    && (*fixed == 0 || (shape.size - 1).is_multiple_of(it.count_ones() as usize))
            });
            if chain.is_empty() {
                return false;
            }
            let stabiliser = chain[if random.coin() { 0 } else { random.index(chain.len()) }];
            planned += index(stabiliser);
            self.stabilisers.push(stabiliser);
        }
        // The most symmetric rounds have the fewest choices.
        self.stabilisers.sort_by_key(|&it| index(it));
        true
    }

    /// Completes the starter in which these players are `placed`, and all later ones.
    fn fill(&mut self, starter: usize, placed: Subset) -> bool {
        let Some(&stabiliser) = self.stabilisers.get(starter) else { return true };
        let Some(at) = self.order.iter().position(|&player| placed >> player & 1 == 0) else {
            return self.fill(starter + 1, 0);
        };
        if self.order[at] < self.action.fixed {
            return self.try_player(Block { starter, stabiliser, placed }, at);
        }
        (0..self.block_stabilisers.len()).any(|number| {
            let own = self.block_stabilisers[number];
            own & !stabiliser == 0
                && self.try_player(Block { starter, stabiliser: own, placed }, at)
        })
    }

    /// Adds the player at this place in the order to the last block, with their images under its
    /// stabiliser, and goes on from there. If that fails, it leaves all as it was.
    fn try_player(&mut self, block: Block, at: usize) -> bool {
        let (players, used, player) = (self.players.len(), self.used.len(), self.order[at]);
        if self.steps_left == 0 {
            return false;
        }
        self.steps_left -= 1;
        if self.use_pairs(block, player) {
            let (action, mut block) = (self.action, block);
            let images = members(if player < action.fixed { 1 } else { block.stabiliser });
            self.players.extend(images.map(|by| action.moved(player, by)));
            members(self.stabilisers[block.starter])
                .for_each(|by| block.placed |= 1 << action.moved(player, by));
            if self.go_on(block, at) {
                return true;
            }
        }
        self.players.truncate(players);
        self.used.drain(used..).for_each(|orbit| self.is_used[orbit] = false);
        false
    }

    fn go_on(&mut self, block: Block, at: usize) -> bool {
        if self.players.len() < (self.starters.len() + 1) * self.action.shape.size {
            return (at + 1..self.order.len()).any(|next| {
                block.placed >> self.order[next] & 1 == 0 && self.try_player(block, next)
            });
        }
        self.starters.push(block.starter);
        self.fill(block.starter, block.placed) || self.starters.pop().is_none()
    }

    /// Marks the orbits of the pairs that the player would make. Gives whether all were free.
    fn use_pairs(&mut self, block: Block, player: usize) -> bool {
        let Self { action, is_used, used, .. } = self;
        let mut take = |orbit: usize| {
            let is_free = !std::mem::replace(&mut is_used[orbit], true);
            used.extend(is_free.then_some(orbit));
            is_free
        };
        let others = &self.players[self.starters.len() * action.shape.size..];
        let mut across = others.iter().map(|&other| action.pair_orbit(player, other));
        // An element and its inverse give the same orbit.
        let is_first = |&by: &usize| (0..by).all(|other| action.group.add(by, other) != 0);
        let mut within = members(block.stabiliser & !1).filter(is_first);
        across.all(|orbit| !action.is_short[orbit] && take(orbit))
            && (player < action.fixed
                || within.all(|by| take(action.pair_orbit(player, action.moved(player, by)))))
    }

    /// The translates of the starters.
    fn develop(&self) -> Design {
        let (Action { shape, group, .. }, mut rounds) = (self.action, Vec::new());
        let blocks = self.players.chunks(shape.size).zip(&self.starters);
        for (starter, &stabiliser) in self.stabilisers.iter().enumerate() {
            let is_least =
                |&shift: &usize| members(stabiliser).all(|by| group.add(shift, by) >= shift);
            for shift in (0..group.order).filter(is_least) {
                let (mut round, mut count) = (vec![u32::MAX; shape.players()], 0);
                for (block, _) in blocks.clone().filter(|it| *it.1 == starter) {
                    for by in members(stabiliser).map(|by| group.add(shift, by)) {
                        if round[self.action.moved(block[0], by)] == u32::MAX {
                            block.iter().for_each(|&it| round[self.action.moved(it, by)] = count);
                            count += 1;
                        }
                    }
                }
                rounds.push(round);
            }
        }
        rounds
    }
}

/// The block that is being filled.
#[derive(Clone, Copy)]
struct Block {
    starter: usize,
    stabiliser: Subset,
    /// The players who have a block in that starter.
    placed: Subset,
}
