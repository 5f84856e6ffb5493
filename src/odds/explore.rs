//! Finds every position, a batch at a time.
//!
//! The threads expand their shares of a batch, and look up where each move leads. One thread then
//! numbers the new positions in order, so the numbers do not depend on how many threads there are.

use std::mem;
use std::ops::Range;

use super::graph::Graph;
use super::runaway::Watch;
use super::setting::Setting;
use super::shape::Shape;
use super::turn::{Mishap, Turn};
use super::{simulate, trail};
use crate::collections::{Interner, heap_bytes};
use crate::error::{Cause, Result};
use crate::limits::Limit;
use crate::wording::message;
use crate::work::Stage;

/// The fewest and the most positions in one thread's share of a batch.
const SHARE: Range<usize> = 32..2048;
/// Long turns go in smaller shares, of about this many steps, so that progress shows.
const SHARE_STEPS: u64 = 1 << 26;
/// Numbering a position or following a move takes about as long as this many steps.
const STEPS_A_LOOK_UP: u64 = 40;
/// After this many steps, which take a second or two, a game with no end in sight counts as large.
const LARGE_STEPS: u64 = 500_000_000;
/// A thread stops early when it has this much to hand in.
const SHARE_BYTES: usize = 2 << 20;
/// A thread spends this much memory on remembering outlines, and a part of what the graph holds.
const OUTLINE_CACHE_BYTES: usize = 4 << 20;
const OUTLINE_CACHE_PART: usize = 16;
/// Stands for a target that has no number yet.
const NEW: u32 = u32::MAX;

pub(super) fn explore(setting: &Setting<'_>) -> Result<Graph> {
    let mut graph = Graph::new(setting.roots.len());
    let mut scouts = vec![Scout::new(setting)];
    let (mut watch, mut may_suggest) = (Watch::default(), setting.suggests_simulation);
    while graph.len() < graph.positions.len() {
        if let Err(error) = explore_batch(&mut graph, &mut scouts, setting) {
            return Err(watch.explain(error, &graph, &mut scouts[0].turn));
        }
        watch.look(&graph, &mut scouts[0].turn)?;
        setting.control.report(Stage::Exploring, graph.len() as u64, 0);
        if may_suggest && is_large(&graph, steps(&scouts)) {
            may_suggest = false;
            let advice = simulate::advice(setting);
            let advice = advice.unwrap_or_else(|| "try smaller parameters".into());
            setting.control.note(message!["this game is large, and may take long; ", advice]);
        }
    }
    graph.positions.forget_numbers();
    let parts = &mut *setting.parts();
    parts.shape_numbers = Default::default();
    // The exits stay too, since a turn that is expanded again must give them the same numbers.
    (graph.exits, graph.shapes) = (parts.exits.clone(), mem::take(&mut parts.shapes));
    graph.has_choices = scouts.iter().any(|scout| scout.turn.met_choice);
    Ok(graph)
}

fn steps(scouts: &[Scout<'_>]) -> u64 {
    scouts.iter().map(|scout| scout.turn.steps).sum()
}

/// Few positions waiting can mean that the end is near, so then it takes more work to say so.
fn is_large(graph: &Graph, steps: u64) -> bool {
    let work = steps + STEPS_A_LOOK_UP * (graph.positions.len() + graph.moves()) as u64;
    match graph.positions.len() - graph.len() {
        0 => false,
        waiting if waiting < graph.len() / 8 => work > 3 * LARGE_STEPS,
        _ => work > LARGE_STEPS,
    }
}

fn explore_batch<'s>(
    graph: &mut Graph,
    scouts: &mut Vec<Scout<'s>>,
    setting: &'s Setting<'s>,
) -> Result<()> {
    let (pool, waiting) = (setting.control.pool(), graph.len()..graph.positions.len());
    let busy = (waiting.len() / SHARE.start).clamp(1, pool.size());
    let steps_each = (steps(scouts) / graph.len().max(1) as u64).max(1);
    let affordable = (SHARE_STEPS / steps_each).clamp(1, SHARE.end as u64) as usize;
    let share = waiting.len().div_ceil(busy).min(affordable);
    scouts.resize_with(scouts.len().max(busy), || Scout::new(setting));
    for (scout, start) in scouts.iter_mut().zip((waiting.start..).step_by(share)) {
        scout.share = start..(start + share).min(waiting.end);
    }
    let bytes_held = graph.bytes() + scouts.iter().map(Scout::bytes).sum::<usize>();
    pool.share(&mut scouts[..busy], |scout| {
        scout.expand_share(graph, bytes_held);
        scout.find_targets(graph);
    });

    graph.shared_bytes = setting.parts().bytes;
    for scout in &mut scouts[..busy] {
        // After a share that was cut short, the later ones are out of turn, and are done again.
        if scout.share.start == graph.len() {
            scout.hand_in(graph, bytes_held)?;
        }
    }
    Ok(())
}

struct Scout<'s> {
    turn: Turn<'s>,
    share: Range<usize>,
    /// For each position that it has expanded, the shape and the end of the targets.
    expanded: Vec<(u32, usize)>,
    targets: Vec<u32>,
    /// For each target that is `NEW`, the length of its key and then the key.
    new_keys: Vec<u64>,
    longest_key: usize,
    mishap: Option<Mishap>,
    /// The latest outlines, and the shape of each.
    outlines: Interner<u64>,
    shapes: Vec<u32>,
    record: Vec<u64>,
}

impl<'s> Scout<'s> {
    fn new(setting: &'s Setting<'s>) -> Self {
        Self {
            turn: Turn::new(setting),
            share: 0..0,
            expanded: Vec::new(),
            targets: Vec::new(),
            new_keys: Vec::new(),
            longest_key: 0,
            mishap: None,
            outlines: Interner::default(),
            shapes: Vec::new(),
            record: Vec::new(),
        }
    }

    fn bytes(&self) -> usize {
        self.outlines.bytes() + heap_bytes(&self.targets) + heap_bytes(&self.new_keys)
    }

    fn expand_share(&mut self, graph: &Graph, bytes_held: usize) {
        self.expanded.clear();
        self.targets.clear();
        self.new_keys.clear();
        self.mishap = None;
        let threads = self.turn.setting.control.pool().size();
        let cache_bytes = OUTLINE_CACHE_BYTES + bytes_held / OUTLINE_CACHE_PART / threads;
        let mut new_shape_bytes = 0;
        for position in self.share.clone() {
            let spot = graph.spot(position as u32, self.turn.setting);
            self.mishap = self.turn.expand(spot, bytes_held).err();
            if self.mishap.is_some() {
                return;
            }
            for (_, key) in self.turn.moves() {
                self.targets.push(NEW);
                self.new_keys.push(key.len() as u64);
                self.new_keys.extend(key);
                self.longest_key = self.longest_key.max(key.len());
            }
            let shape = self.shape_number(&mut new_shape_bytes, cache_bytes);
            self.expanded.push((shape, self.targets.len()));
            if new_shape_bytes + heap_bytes(&self.new_keys) + heap_bytes(&self.targets)
                > SHARE_BYTES
            {
                return;
            }
        }
    }

    /// Numbers the targets that are known. In one tight loop, their cache misses overlap.
    fn find_targets(&mut self, graph: &Graph) {
        let (mut start, mut kept) = (0, 0);
        for target in &mut self.targets {
            let end = start + 1 + self.new_keys[start] as usize;
            *target = graph.positions.find(&self.new_keys[start + 1..end]).unwrap_or(NEW);
            if *target == NEW {
                self.new_keys.copy_within(start..end, kept);
                kept += end - start;
            }
            start = end;
        }
        self.new_keys.truncate(kept);
    }

    fn shape_number(&mut self, new_bytes: &mut usize, cache_bytes: usize) -> u32 {
        self.turn.outline.write(&mut self.record);
        if let Some(known) = self.outlines.find(&self.record) {
            return self.shapes[known as usize];
        }
        if self.outlines.bytes() > cache_bytes {
            self.outlines.clear();
            self.shapes.clear();
        }
        let shape = Shape::new(&self.turn.outline, &self.turn.machine);
        *new_bytes += shape.bytes();
        let number = self.turn.setting.shape_number(shape);
        self.outlines.intern(&self.record);
        self.shapes.push(number);
        number
    }

    fn hand_in(&mut self, graph: &mut Graph, bytes_held: usize) -> Result<()> {
        let widening = graph.positions.bytes_with(self.longest_key) - graph.positions.bytes_with(0);
        self.turn.setting.control.check(bytes_held + widening)?;
        if graph.positions.len() + self.targets.len() >= NEW as usize {
            return Err(Limit::Positions.into_error());
        }
        let mut keys = &self.new_keys[..];
        for target in self.targets.iter_mut().filter(|target| **target == NEW) {
            let key;
            (key, keys) = keys[1..].split_at(keys[0] as usize);
            *target = graph.positions.intern(key);
        }
        let mut start = 0;
        for &(shape, end) in &self.expanded {
            graph.push(shape, &self.targets[mem::replace(&mut start, end)..end]);
        }
        match self.mishap.take() {
            Some(mishap) => Err(trail::explain(mishap, graph, &mut self.turn)),
            None => Ok(()),
        }
    }
}
