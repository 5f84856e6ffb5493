//! Takes a batch of positions through a template, all at once.
//!
//! Each node gets the set of lanes that come to it, and hands them on. A test is worked out for all
//! lanes in a few vector instructions, and once however many nodes ask for it. So a node costs much
//! the same for a whole batch as it would for one position.

mod course;
mod values;

use std::ops::Range;

pub(crate) use self::course::{Course, NodeOrder};
use self::values::TermValues;
use super::encoding::Key;
use super::lanes::{Mask, each, first_lanes, lanes_where};
use crate::rules::template::{Link, Node, NodeId};
use crate::vector::vectorized;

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
    /// There are from 1 to [`LANES`](super::lanes::LANES) keys.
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
                let mut left = lanes;
                while let Some(lane) = each(left).next() {
                    let [values] = self.values.of(course, [Some(*term)]);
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
