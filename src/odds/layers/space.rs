//! All of a game's positions, in layers by rank.

use std::ops::Range;

use super::encoding::{Encoding, Key, LinearForm, Transition};
use super::lanes::{LANES, each};
use super::layer::Layer;
use super::observed::Observed;
use super::ranking::Ranking;
use super::sorting::Sorting;
use super::turns::{Kind, Target, Turns, TurnsBuilder};
use super::walk::{Course, NodeOrder};
use crate::collections::{IdVec, Map};
use crate::error::Result;
use crate::odds::math::scc::Components;
use crate::rules::template::{NodeId, OutcomeId, Template};
use crate::vector::vectorized;
use crate::work::{Control, Ledger, Reservation};

/// How many positions of each layer are searched for a loop.
const LOOP_SAMPLE: usize = 2_048;

/// What is known of a game whose positions have all been found, whatever the size of their keys.
#[derive(Debug)]
pub(crate) struct Survey {
    pub(crate) template: Template,
    pub(crate) order: NodeOrder,
    pub(crate) encoding: Encoding,
    pub(crate) observed: Observed,
    pub(crate) ranking: Ranking,
    /// Where each of the query's roots enters the template.
    pub(crate) roots: Vec<NodeId>,
    pub(crate) positions: u64,
}

impl Survey {
    fn course(&self) -> Course<'_> {
        Course { template: &self.template, order: &self.order, encoding: &self.encoding }
    }
}

/// The layers, from the lowest rank up. A move leads to its own layer or to a later one.
pub(crate) trait Layers: Sync {
    fn count(&self) -> usize;

    /// The layer's number of positions, and the end of each block. Play can only go round within a
    /// block, and there are none if every move leaves the layer.
    fn size(&self, layer: usize) -> (usize, &[u32]);

    /// Whether a move may lead from the one layer to the other.
    fn is_within_reach(&self, from: usize, to: usize) -> bool;

    /// The turns of at most [`LANES`] positions of a layer.
    fn turns(&self, layer: usize, places: Range<usize>, scratch: &mut Scratch, turns: &mut Turns);

    fn root_turns(&self, root: usize, scratch: &mut Scratch, turns: &mut Turns);

    /// For each of at most [`LANES`] positions, one of a later layer within reach that is the same but
    /// for one stride of one cell. Its utility is likely to be much the same too.
    fn neighbours(&self, layer: usize, places: Range<usize>) -> [Option<Target>; LANES];

    /// Frees a layer that no move will be followed to again.
    fn forget(&mut self, layer: usize);

    fn survey(&self) -> &Survey;

    /// Whether play can go round among the first positions of some layer. If not, it still may.
    fn shows_a_loop(&self) -> bool {
        let (mut scratch, mut turns) = (Scratch::default(), Turns::default());
        let has_loop = |layer: usize| {
            let mut successors = vec![Vec::new(); self.size(layer).0.min(LOOP_SAMPLE)];
            let count = successors.len();
            for (batch, lists) in successors.chunks_mut(LANES).enumerate() {
                let places = batch * LANES..batch * LANES + lists.len();
                self.turns(layer, places, &mut scratch, &mut turns);
                let moves = turns.steps.iter().filter(|it| matches!(it.kind, Kind::Move { .. }));
                for (lane, to) in moves.flat_map(|step| each(step.lanes)).zip(&turns.targets) {
                    let is_sampled = to.layer as usize == layer && (to.place as usize) < count;
                    lists[lane].extend(is_sampled.then_some(to.place));
                }
            }
            Components::new(count, |place: u32| &successors[place as usize])
                .iter()
                .any(|it| it.len() > 1 || successors[it[0] as usize].contains(&it[0]))
        };
        self.survey().ranking.has_level_moves && (0..self.count()).rev().any(has_loop)
    }
}

/// A thread's buffers.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    builder: TurnsBuilder,
    narrow_keys: Vec<u64>,
    wide_keys: Vec<u128>,
    ranks: Vec<i64>,
    wrong_guesses: Vec<u32>,
}

/// A key whose kind has a buffer in a [`Scratch`].
pub(crate) trait Buffered: Key {
    fn buffer(scratch: &mut Scratch) -> &mut Vec<Self>;
}

impl Buffered for u64 {
    fn buffer(scratch: &mut Scratch) -> &mut Vec<Self> {
        &mut scratch.narrow_keys
    }
}

impl Buffered for u128 {
    fn buffer(scratch: &mut Scratch) -> &mut Vec<Self> {
        &mut scratch.wide_keys
    }
}

#[derive(Debug)]
pub(super) struct Space<K> {
    survey: Survey,
    transitions: IdVec<OutcomeId, Transition<K>>,
    rank: LinearForm,
    /// What each of the ranking's strides adds to a key and to its rank, for the shared cells and two
    /// players'.
    strides: Vec<(K, i64)>,
    layers: Vec<Layer<K>>,
    numbers: Map<i64, u32>,
    held: Reservation,
}

impl<K: Buffered> Space<K> {
    /// The most memory that a position takes.
    pub(super) const BYTES_EACH: usize = Layer::<K>::BYTES_EACH;

    /// `held` is the memory of the template, and the layers' is added to it.
    pub(super) fn new(
        survey: Survey,
        keys: impl Iterator<Item = K>,
        mut held: Reservation,
        memory: &Ledger,
        control: &Control,
    ) -> Result<Self> {
        let rank = LinearForm::new(&survey.encoding, &survey.ranking.rank);
        let mut by_rank: Map<i64, Layer<K>> = Map::default();
        for key in keys {
            by_rank.entry(rank.at(key)).or_insert_with_key(|&rank| Layer::new(rank)).keys.push(key);
        }
        let mut layers: Vec<Layer<K>> = by_rank.into_values().collect();
        held.grow(layers.iter().map(Layer::bytes).sum())?;

        // The largest go first, so that the threads finish together.
        layers.sort_unstable_by_key(|layer| std::cmp::Reverse(layer.keys.len()));
        let bytes = layers.first().map_or(0, |it| it.keys.len() * Sorting::<K>::BYTES_EACH);
        let bytes = if survey.ranking.has_level_moves { bytes } else { 0 };
        memory.foresee(bytes)?;
        let threads = (memory.free() / bytes.max(1) as u64).min(control.pool().size() as u64);
        let forks = survey.observed.counts.forks() / survey.positions.max(1);
        let sorting = Sorting::new(survey.course(), &survey.ranking, forks);
        control.pool().distribute(
            &mut vec![(); threads as usize],
            layers.iter_mut(),
            |(), layer| {
                if !control.is_cancelled() {
                    layer.index(survey.ranking.has_level_moves.then_some(&sorting));
                }
            },
        );
        control.check_cancelled()?;
        held.grow(layers.iter().map(|layer| size_of_val(&layer.block_ends[..])).sum())?;
        layers.sort_unstable_by_key(|layer| layer.rank);
        let Encoding { layout, fields, .. } = &survey.encoding;
        let strides = (0..layout.first_of(layout.players.min(2))).rev().filter_map(|cell| {
            let Ranking { strides, rank, .. } = &survey.ranking;
            let [stride, weight] = [strides, rank].map(|it| it[layout.variable_of(cell)]);
            (stride != 0).then(|| (K::truncate(fields[cell].placed(stride)), stride * weight))
        });
        Ok(Self {
            strides: strides.collect(),
            transitions: survey.encoding.transitions(&survey.template),
            numbers: layers.iter().map(|layer| layer.rank).zip(0..).collect(),
            survey,
            rank,
            layers,
            held,
        })
    }

    fn walk(&self, start: NodeId, keys: &[K], scratch: &mut Scratch, turns: &mut Turns) {
        let course = self.survey.course();
        scratch.builder.walk.run(course, start, keys);
        scratch.builder.build(course, turns);
        let mut targets = std::mem::take(K::buffer(scratch));
        targets.clear();
        vectorized(
            #[inline(always)]
            || {
                let values = &mut scratch.builder.walk.values;
                for step in &turns.steps {
                    if let Kind::Move { outcome, .. } = step.kind {
                        values.push_targets(
                            course,
                            &self.transitions[outcome],
                            step.lanes,
                            &mut targets,
                        );
                    }
                }
            },
        );
        self.locate(&targets, &mut turns.targets, scratch);
        *K::buffer(scratch) = targets;
    }

    /// The two loops in the middle take no branch on what they read, so that their cache misses overlap.
    fn locate(&self, keys: &[K], targets: &mut Vec<Target>, scratch: &mut Scratch) {
        let Scratch { ranks, wrong_guesses, .. } = scratch;
        ranks.clear();
        ranks.resize(keys.len(), 0);
        wrong_guesses.resize(keys.len(), 0);
        self.rank.add(keys, ranks);
        targets.clear();
        for run in ranks.chunk_by(|a, b| a == b) {
            targets.resize(
                targets.len() + run.len(),
                Target { layer: self.numbers[&run[0]], place: 0 },
            );
        }
        let (layers, wrong_guesses, mut wrong) = (&self.layers[..], &mut wrong_guesses[..], 0);
        for (target, &key) in targets.iter_mut().zip(keys) {
            target.place = layers[target.layer as usize].guess(key);
        }
        for (at, (target, &key)) in (0..).zip(targets.iter().zip(keys)) {
            wrong_guesses[wrong] = at;
            wrong += usize::from(layers[target.layer as usize].keys[target.place as usize] != key);
        }
        for &at in &wrong_guesses[..wrong] {
            let target = &mut targets[at as usize];
            target.place = layers[target.layer as usize].find(keys[at as usize]);
        }
    }
}

impl<K: Buffered> Layers for Space<K> {
    fn count(&self) -> usize {
        self.layers.len()
    }

    fn size(&self, layer: usize) -> (usize, &[u32]) {
        (self.layers[layer].keys.len(), &self.layers[layer].block_ends)
    }

    fn is_within_reach(&self, from: usize, to: usize) -> bool {
        self.layers[to].rank - self.layers[from].rank <= self.survey.ranking.longest_rise
    }

    fn turns(&self, layer: usize, places: Range<usize>, scratch: &mut Scratch, turns: &mut Turns) {
        self.walk(NodeId::START, &self.layers[layer].keys[places], scratch, turns);
    }

    fn root_turns(&self, root: usize, scratch: &mut Scratch, turns: &mut Turns) {
        self.walk(self.survey.roots[root], &[K::default()], scratch, turns);
    }

    fn neighbours(&self, layer: usize, places: Range<usize>) -> [Option<Target>; LANES] {
        let (own, mut found) = (&self.layers[layer], [None; LANES]);
        for &(stride, rise) in &self.strides {
            let later = self.numbers.get(&own.rank.wrapping_add(rise)).map(|&it| it as usize);
            let Some(later) = later.filter(|&it| it > layer && self.is_within_reach(layer, it))
            else {
                continue;
            };
            // Lanes that need no search all look for one key, which stays in the cache.
            let mut keys = [K::UNUSED; LANES];
            for (lane, key) in own.keys[places.clone()].iter().enumerate() {
                keys[lane] =
                    if found[lane].is_none() { key.wrapping_add(stride) } else { K::UNUSED };
            }
            for (found, place) in found.iter_mut().zip(self.layers[later].search(&keys)) {
                *found = found.or(place.map(|place| Target { layer: later as u32, place }));
            }
            if found[..places.len()].iter().all(Option::is_some) {
                break;
            }
        }
        found
    }

    fn forget(&mut self, layer: usize) {
        let (layer, held) = (&mut self.layers[layer], &mut self.held);
        let before = layer.bytes();
        *layer = Layer::new(layer.rank);
        held.record(held.bytes().saturating_sub(before - layer.bytes()));
    }

    fn survey(&self) -> &Survey {
        &self.survey
    }
}
