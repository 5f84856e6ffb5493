//! Takes a batch of positions through a template, all at once.
//!
//! Each node gets the set of lanes that come to it, and hands them on. A test is worked out for all
//! lanes in a few vector instructions, and once however many nodes ask for it. So a node costs much
//! the same for a whole batch as it would for one position.

use std::ops::Range;

use super::encoding::{Encoding, Field, Key, Transition};
use super::lanes::{LANES, Mask, Vector, each, first_lanes, lanes_where};
use crate::collections::{Id, IdVec};
use crate::odds::math::scc;
use crate::rules::Arithmetic;
use crate::rules::template::{GuardId, Link, Node, NodeId, Template, Term, TermId, Value};
use crate::vector::vectorized;

/// A template's nodes, each after all that lead to it.
#[derive(Debug, Default)]
pub(crate) struct NodeOrder {
    pub(crate) nodes: Vec<NodeId>,
    places: IdVec<NodeId, u32>,
}

impl NodeOrder {
    pub(crate) fn new(template: &Template) -> Self {
        let next = |node: NodeId| {
            let links = template.nodes[node].links().iter();
            links.map(|link| link.to).filter(|&to| to != NodeId::UNKNOWN)
        };
        let mut places = IdVec::filled(0, template.nodes.len());
        NodeId::range(0..places.len()).flat_map(next).for_each(|to| places[to] += 1);
        let nodes = scc::topological_order(places.clone(), next);
        (0..).zip(&nodes).for_each(|(place, &node)| places[node] = place);
        Self { nodes, places }
    }
}

/// What every walk reads.
#[derive(Clone, Copy)]
pub(crate) struct Course<'a> {
    pub(crate) template: &'a Template,
    pub(crate) order: &'a NodeOrder,
    pub(crate) encoding: &'a Encoding,
}

/// A node that some lanes came to.
#[derive(Clone, Debug)]
pub(crate) struct Visit {
    pub(crate) node: NodeId,
    pub(crate) lanes: Mask,
    /// Its place in [`Walk::edges`].
    pub(crate) edges: Range<u32>,
}

/// A link that some lanes took.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) link: Link,
    pub(crate) lanes: Mask,
}

/// A link that is not known yet, and a lane that needs it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Miss {
    pub(crate) node: NodeId,
    pub(crate) way: i64,
    pub(crate) lane: usize,
}

/// The latest walk, in buffers that the next one uses again.
#[derive(Debug, Default)]
pub(crate) struct Walk {
    /// In the order of the nodes.
    pub(crate) visits: Vec<Visit>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) misses: Vec<Miss>,
    pub(crate) values: TermValues,
    /// By place in that order: the lanes that wait at each node, and a bit for each that has any.
    waiting: Vec<Mask>,
    is_waited_at: Vec<u64>,
}

impl Walk {
    /// There are from 1 to [`LANES`] keys.
    pub(crate) fn run<K: Key>(&mut self, course: Course<'_>, start: NodeId, keys: &[K]) {
        self.values.load(course.template, keys);
        self.visit_all(course, start, first_lanes(keys.len()));
    }

    fn visit_all(&mut self, course: Course<'_>, start: NodeId, lanes: Mask) {
        let nodes = &course.order.nodes;
        self.visits.clear();
        self.edges.clear();
        self.misses.clear();
        self.waiting.resize(nodes.len(), 0);
        self.is_waited_at.resize(nodes.len().div_ceil(64), 0);
        self.send(course, start, lanes);
        for word in course.order.places[start] as usize / 64..self.is_waited_at.len() {
            while let bits @ 1.. = self.is_waited_at[word] {
                self.is_waited_at[word] = bits & (bits - 1);
                let place = 64 * word + bits.trailing_zeros() as usize;
                let (node, lanes) = (nodes[place], std::mem::take(&mut self.waiting[place]));
                let first = self.edges.len() as u32;
                self.visit(course, node, lanes);
                self.visits.push(Visit { node, lanes, edges: first..self.edges.len() as u32 });
            }
        }
    }

    #[inline(always)]
    fn visit(&mut self, course: Course<'_>, node: NodeId, lanes: Mask) {
        match &course.template.nodes[node] {
            Node::Test { id, links, .. } => {
                let holds = self.values.guard(course, *id);
                for (way, lanes) in [(0, lanes & !holds), (1, lanes & holds)] {
                    if lanes != 0 {
                        self.follow(course, node, way, links[way as usize], lanes);
                    }
                }
            }
            switch @ Node::Switch { term, .. } => {
                let (slot, mut left) = (self.values.slot(course, *term), lanes);
                while let Some(lane) = each(left).next() {
                    let values = &self.values.vectors[slot].0;
                    let way = values[lane];
                    let alike = vectorized(
                        #[inline(always)]
                        || lanes_where(|lane| values[lane] == way),
                    );
                    self.follow(course, node, way, switch.link(way), left & alike);
                    left &= !alike;
                }
            }
            Node::Fork(fork) => {
                for ((way, &link), &chance) in (0..).zip(&fork.links).zip(&fork.chances) {
                    if chance > 0.0 {
                        self.follow(course, node, way, link, lanes);
                    }
                }
            }
            other => {
                for (way, &link) in (0..).zip(other.links()) {
                    self.follow(course, node, way, link, lanes);
                }
            }
        }
    }

    #[inline(always)]
    fn follow(&mut self, course: Course<'_>, node: NodeId, way: i64, link: Link, lanes: Mask) {
        if link.to == NodeId::UNKNOWN {
            return self.misses.push(Miss { node, way, lane: lanes.trailing_zeros() as usize });
        }
        self.edges.push(Edge { link, lanes });
        self.send(course, link.to, lanes);
    }

    #[inline(always)]
    fn send(&mut self, course: Course<'_>, node: NodeId, lanes: Mask) {
        let place = course.order.places[node] as usize;
        self.waiting[place] |= lanes;
        self.is_waited_at[place / 64] |= 1 << (place % 64);
    }

    #[inline(always)]
    pub(crate) fn edges_of(&self, visit: &Visit) -> &[Edge] {
        &self.edges[visit.edges.start as usize..visit.edges.end as usize]
    }
}

/// The terms and guards that the batch has needed so far, each worked out for all lanes.
#[derive(Debug, Default)]
pub(crate) struct TermValues {
    /// The low and the high half of each key.
    words: [Vector<u64>; 2],
    /// The first is all zeros, for a value that has no term.
    vectors: Vec<Vector<i64>>,
    used: usize,
    /// What is known counts only if it has the number of this batch.
    batch: u64,
    slots: Vec<(u64, usize)>,
    guards: Vec<(u64, Mask)>,
}

impl TermValues {
    fn load<K: Key>(&mut self, template: &Template, keys: &[K]) {
        for lane in 0..LANES {
            // A spare lane holds a real position too, so that no term fails in it.
            let key = keys.get(lane).unwrap_or(&keys[0]).widen();
            (self.words[0].0[lane], self.words[1].0[lane]) = (key as u64, (key >> 64) as u64);
        }
        let (terms, guards) = template.terms.counts();
        self.slots.resize(terms, (0, 0));
        self.guards.resize(guards, (0, 0));
        self.vectors.resize(self.vectors.len().max(1), Vector::default());
        (self.batch, self.used) = (self.batch + 1, 1);
    }

    /// How many vectors this batch has taken.
    pub(crate) fn count(&self) -> usize {
        self.used
    }

    /// The values of these terms in each lane. With no term, they are 0.
    #[inline(always)]
    pub(crate) fn of<const N: usize>(
        &mut self,
        course: Course<'_>,
        terms: [Option<TermId>; N],
    ) -> [&[i64; LANES]; N] {
        let slots = terms.map(|term| term.map_or(0, |term| self.slot(course, term)));
        slots.map(|slot| &self.vectors[slot].0)
    }

    /// Adds to `targets` where the pass leads from each of these lanes.
    #[inline(always)]
    pub(crate) fn push_targets<K: Key>(
        &mut self,
        course: Course<'_>,
        transition: &Transition<K>,
        lanes: Mask,
        targets: &mut Vec<K>,
    ) {
        let (first, [low, high]) = (targets.len(), &self.words);
        targets.resize(first + lanes.count_ones() as usize, K::default());
        let targets = &mut targets[first..];
        for (target, lane) in targets.iter_mut().zip(each(lanes)) {
            let key = u128::from(high.0[lane]) << 64 | u128::from(low.0[lane]);
            *target = transition.change(K::truncate(key));
        }
        for &(term, shift) in &transition.computed {
            let [values] = self.of(course, [Some(term)]);
            for (target, lane) in targets.iter_mut().zip(each(lanes)) {
                *target =
                    target.wrapping_add(K::truncate(i128::from(values[lane]) as u128) << shift);
            }
        }
        transition.renumber(targets);
    }

    #[inline(always)]
    fn guard(&mut self, course: Course<'_>, id: GuardId) -> Mask {
        match self.guards[id.index()] {
            (batch, lanes) if batch == self.batch => lanes,
            _ => self.test(course, id),
        }
    }

    fn test(&mut self, course: Course<'_>, id: GuardId) -> Mask {
        let guard = course.template.terms.guard(id);
        let [values] = self.of(course, [Some(guard.term)]);
        let lanes = vectorized(
            #[inline(always)]
            || lanes_where(|lane| guard.admits(values[lane])),
        );
        self.guards[id.index()] = (self.batch, lanes);
        lanes
    }

    #[inline(always)]
    fn slot(&mut self, course: Course<'_>, id: TermId) -> usize {
        match self.slots[id.index()] {
            (batch, slot) if batch == self.batch => slot,
            _ => self.evaluate(course, id),
        }
    }

    fn evaluate(&mut self, course: Course<'_>, id: TermId) -> usize {
        match course.template.terms.term(id) {
            Term::Cell(cell) => {
                let field = course.encoding.fields[cell as usize];
                self.fill(|to, _, words| decode(to, words, field));
            }
            Term::Truth(guard, wanted) => {
                let holds = self.guard(course, guard);
                let lanes = if wanted { holds } else { !holds };
                self.fill(|to, _, _| to.update(|lane, _| (lanes >> lane & 1) as i64));
            }
            Term::Compute(operator, a, b) => {
                let [a, b] = [a, b].map(|Value { term, offset }| {
                    (term.map_or(0, |term| self.slot(course, term)), offset)
                });
                self.fill(|to, earlier, _| {
                    compute(to, operator, (&earlier[a.0], a.1), (&earlier[b.0], b.1));
                });
            }
        }
        self.slots[id.index()] = (self.batch, self.used - 1);
        self.used - 1
    }

    /// Writes the next vector, from the earlier ones and the keys.
    #[inline(always)]
    fn fill(&mut self, write: impl Fn(&mut Vector<i64>, &[Vector<i64>], &[Vector<u64>; 2])) {
        if self.used == self.vectors.len() {
            self.vectors.push(Vector::default());
        }
        let (earlier, later) = self.vectors.split_at_mut(self.used);
        vectorized(
            #[inline(always)]
            || write(&mut later[0], earlier, &self.words),
        );
        self.used += 1;
    }
}

#[inline(always)]
fn decode(to: &mut Vector<i64>, [low, high]: &[Vector<u64>; 2], field: Field) {
    let value = |bits: u64| field.low + (bits & field.largest()) as i64;
    match field.shift {
        shift @ 64.. => to.update(|lane, _| value(high.0[lane] >> (shift - 64))),
        // Shifted in two steps, since a shift by 64 is none.
        shift => {
            to.update(|lane, _| value(low.0[lane] >> shift | high.0[lane] << (63 - shift) << 1));
        }
    }
}

/// Each operand is a vector plus a constant. Terms are built so that nothing overflows.
#[inline(always)]
fn compute(
    to: &mut Vector<i64>,
    operator: Arithmetic,
    a: (&Vector<i64>, i64),
    b: (&Vector<i64>, i64),
) {
    let pair = |lane: usize| (a.0.0[lane].wrapping_add(a.1), b.0.0[lane].wrapping_add(b.1));
    match operator {
        Arithmetic::Add => to.update(|lane, _| pair(lane).0.wrapping_add(pair(lane).1)),
        Arithmetic::Subtract => to.update(|lane, _| pair(lane).0.wrapping_sub(pair(lane).1)),
        Arithmetic::Min => to.update(|lane, _| pair(lane).0.min(pair(lane).1)),
        Arithmetic::Max => to.update(|lane, _| pair(lane).0.max(pair(lane).1)),
        _ => to.update(|lane, _| operator.apply(pair(lane).0, pair(lane).1).unwrap_or_default()),
    }
}
