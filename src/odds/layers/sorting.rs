//! The order of the positions in a layer, which decides how soon sweeps settle and how full the
//! lanes of a batch are.

use std::ops::Range;

use super::encoding::{Encoding, Key, LinearForm};
use super::ranking::{LARGEST_PROGRESS, Ranking};
use super::walk::Course;
use crate::collections::{Id, hash_of};
use crate::rules::template::{Node, NodeId};

/// Where a turn has this many forks on average, full lanes matter more than few sweeps.
const MANY_FORKS: u64 = 32;
/// For so many players, the order follows play round the table.
const ROUND_THE_TABLE: Range<usize> = 3..17;

pub(super) struct Sorting<'a, K> {
    progress: LinearForm,
    /// The bits of the shared cells that no move within a layer changes, and of one player's.
    shared: K,
    constant: K,
    /// All of one player's bits, and where each player's start.
    own: K,
    starts: Vec<u32>,
    /// If positions are sorted by how their turns open.
    course: Option<Course<'a>>,
}

impl<'a, K: Key> Sorting<'a, K> {
    /// The memory that sorting takes for each key.
    pub(super) const BYTES_EACH: usize = size_of::<(u128, K)>();

    pub(super) fn new(course: Course<'a>, ranking: &Ranking, forks_a_turn: u64) -> Self {
        let Encoding { layout, fields, shared_bits, player_bits } = course.encoding;
        let mask = |variables: Range<usize>| {
            let constant = variables.filter(|&variable| ranking.is_constant[variable]);
            constant.fold(0, |mask, variable| mask | fields[variable].mask())
        };
        Self {
            progress: LinearForm::new(course.encoding, &ranking.progress),
            shared: K::truncate(mask(0..layout.shared)),
            constant: K::truncate(mask(layout.shared..layout.variables()) >> shared_bits),
            own: K::truncate((1 << player_bits) - 1),
            starts: (0..layout.players as u32).map(|it| shared_bits + it * player_bits).collect(),
            course: (forks_a_turn >= MANY_FORKS).then_some(course),
        }
    }

    /// Sorts the keys by block, and within one so that most moves lead to an earlier position. Gives
    /// the end of each block.
    pub(super) fn sort(&self, keys: &mut [K]) -> Vec<u32> {
        let mut cells = Vec::new();
        let mut labelled = |&key: &K| {
            let opening = self.course.map_or(0, |course| opening(course, key, &mut cells).index());
            let group = self.block(key) << 32 | opening as u64;
            let order = (LARGEST_PROGRESS - self.progress.at(key)) * ROUND_THE_TABLE.end as i64
                + self.phase(key) as i64;
            (u128::from(group) << 64 | order as u128, key)
        };
        let mut sorted: Vec<_> = keys.iter().map(&mut labelled).collect();
        sorted.sort_unstable();
        keys.iter_mut().zip(&sorted).for_each(|(key, labelled)| *key = labelled.1);
        let lengths = sorted.chunk_by(|a, b| a.0 >> 96 == b.0 >> 96).map(<[_]>::len);
        lengths
            .scan(0, |end, length| Some(*end + length as u32).inspect(|&next| *end = next))
            .collect()
    }

    /// A hash of what no move within the layer changes, however the players are numbered. Two blocks
    /// with the same are merely solved as one.
    fn block(&self, key: K) -> u64 {
        let players = self.starts.iter().map(|&start| hash_of(key >> start & self.constant));
        hash_of((key & self.shared, players.fold(0, u64::wrapping_add)))
    }

    /// How many places after the player to move the table is heaviest, taking each player's bits as a
    /// weight. A turn hardly moves that point, and so passing on brings it one place nearer.
    fn phase(&self, key: K) -> usize {
        let players = self.starts.len();
        if !ROUND_THE_TABLE.contains(&players) {
            return 0;
        }
        let mut weights = [0; ROUND_THE_TABLE.end];
        weights
            .iter_mut()
            .zip(&self.starts)
            .for_each(|(it, &at)| *it = (key >> at & self.own).widen() as u64);
        let moment = |&centre: &usize| -> u64 {
            let distance =
                |player: usize| player.abs_diff(centre).min(players - player.abs_diff(centre));
            (0..players).map(|player| weights[player] * distance(player) as u64).sum()
        };
        (0..players).min_by_key(moment).unwrap_or(0)
    }
}

/// Sorts the positions that are waiting to be walked, so that like ones share a batch.
pub(super) fn sort_frontier<K: Key>(keys: &mut [K], course: Course<'_>, forks_a_turn: u64) {
    keys.sort_unstable();
    if forks_a_turn >= MANY_FORKS {
        let mut cells = Vec::new();
        keys.sort_by_cached_key(|&key| opening(course, key, &mut cells));
    }
}

/// The first node at which the position's turn does more than look at the position. Turns that open
/// otherwise, such as with another number of dice, may have no node in common.
fn opening(course: Course<'_>, key: impl Key, cells: &mut Vec<i64>) -> NodeId {
    let (template, mut at) = (course.template, NodeId::START);
    course.encoding.decode(key.widen(), cells);
    loop {
        let way = match template.nodes.get(at) {
            Some(Node::Test { id, .. }) => template.terms.holds(*id, cells).into(),
            Some(Node::Switch { term, .. }) => template.terms.evaluate(*term, cells),
            _ => return at,
        };
        at = template.nodes[at].link(way).to;
    }
}
