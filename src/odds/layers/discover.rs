//! Finds every position by a parallel breadth-first search, and grows the template as it goes.
//!
//! The search goes a *wave* of batches at a time. The threads walk the batches, and then each takes
//! some shards of the set of positions and adds the targets that fall there. A batch that needs a new
//! link or a wider field waits until one thread has made those, in order. So nothing depends on the
//! number of threads.
//!
//! A template pays only if many positions share its nodes. The search gives up once it has cost more
//! than a part of what exploring the same positions one by one would.

use super::encoding::{Encoding, Interval, Key, Transition};
use super::lanes::LANES;
use super::observed::{Observed, STEPS_A_MOVE, Verdict, passes};
use super::ranking::Ranking;
use super::seen::{Outbox, Seen};
use super::sorting::sort_frontier;
use super::space::{Buffered, Layers, Space, Survey};
use super::walk::{Course, Miss, NodeOrder, Walk};
use crate::collections::{IdVec, Set};
use crate::error::{Cause, Error, Result};
use crate::limits::Limit;
use crate::odds::graph::explore::LARGE_STEPS;
use crate::odds::graph::runaway::{RunawayDetector, Sample};
use crate::odds::query::{Query, Root};
use crate::odds::turn::expand::Expander;
use crate::rules::template::{CellLayout, Node, NodeId, OutcomeId, Specializer};
use crate::vector::vectorized;
use crate::work::{Ledger, Reservation, Stage};

/// The most moves in a wave, about, and the batches that a thread takes at a time.
const MOVES_A_WAVE: u64 = 1 << 19;
const BATCHES_A_JOB: usize = 4;
/// Turns may suddenly grow wider. So a wave is walked in rounds, which cannot have more moves than this.
const MOST_MOVES_A_ROUND: usize = 1 << 21;
/// What a round costs however small it is, and what a key costs when a field has to grow.
const STEPS_A_ROUND: u64 = 1_000;
const STEPS_A_RECODING: u64 = 20;
/// Allocators keep small tables once they are freed, so this much of the set goes on being counted.
const MOST_RETAINED: usize = 32 << 20;
/// The search may cost this part of what the plain exploration would, besides its allowance.
const PART_OF_PLAIN: u64 = 3;
/// From this many positions on, it looks for a variable that runs away whenever they have doubled.
const FIRST_LOOK: u64 = 1 << 20;
const SAMPLE: usize = 1_024;
/// A comparison waits for this many times the steps that it would allow the plain exploration.
const PATIENCE_FACTOR: u64 = 4;

/// Why the search has not found all positions.
#[derive(Debug)]
pub(crate) enum Halt {
    /// A larger allowance might do.
    TooCostly,
    /// None would: the game has a fault, or its positions are too large for a key.
    Unfit,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The layers keep their place in `memory`. `allowance` is the steps that may be spent before the
/// template has to pay for itself, and `on_large` is called if the search proves to be long.
pub(crate) fn discover(
    query: &Query<'_>,
    memory: &Ledger,
    allowance: u64,
    on_large: &mut dyn FnMut(),
) -> Result<Box<dyn Layers>, Halt> {
    let mut specializer =
        Specializer::new(query.origin.clone(), memory).map_err(|_| Halt::Unfit)?;
    let mut machine = query.origin.clone();
    let mut roots = Vec::new();
    for root in &query.roots {
        let Root::Origin(branch) = root else { return Err(Halt::Unfit) };
        machine.rewind(&query.origin);
        branch.inspect(|&branch| machine.take(branch));
        roots.push(specializer.enter(&machine));
    }
    let mut values = vec![Interval::EMPTY; specializer.template.layout.variables()];
    values[CellLayout::ABSENT] = Interval::of(0);
    let held = memory.reservation();
    let mut shared = Shared { query, memory, allowance, specializer, roots, values, held };
    match Search::<u64>::run(&mut shared, on_large) {
        Ok(found) => found.into_layers(shared),
        Err(Halt::Unfit) if shared.encoding::<u64>().is_err() => {
            Search::<u128>::run(&mut shared, on_large)?.into_layers(shared)
        }
        Err(halt) => Err(halt),
    }
}

/// What outlives a search that has to start again with longer keys.
struct Shared<'q> {
    query: &'q Query<'q>,
    memory: &'q Ledger,
    allowance: u64,
    specializer: Specializer<'q>,
    roots: Vec<NodeId>,
    /// The values of each variable so far.
    values: Vec<Interval>,
    /// The memory of the template.
    held: Reservation,
}

impl Shared<'_> {
    fn encoding<K: Key>(&self) -> Result<Encoding, Halt> {
        Encoding::new(self.specializer.template.layout, &self.values, K::BITS).ok_or(Halt::Unfit)
    }
}

struct Search<K> {
    order: NodeOrder,
    encoding: Encoding,
    transitions: IdVec<OutcomeId, Transition<K>>,
    observed: Observed,
    seen: Seen<K>,
    /// The positions of one depth that are still to walk, last first.
    frontier: Vec<K>,
    workers: Vec<Worker<K>>,
    walked: u64,
    held: Reservation,
}

struct Worker<K> {
    walk: Walk,
    observed: Observed,
    targets: Vec<K>,
    outbox: Outbox<K>,
    /// The number of each batch that has to wait, and the links that it missed.
    waiting: Vec<(usize, Vec<Miss>)>,
    met_fault: bool,
}

impl<K: Buffered + 'static> Search<K> {
    fn run(shared: &mut Shared<'_>, on_large: &mut dyn FnMut()) -> Result<Self, Halt> {
        let query = shared.query;
        let (template, encoding) = (&shared.specializer.template, shared.encoding::<K>()?);
        let worker = || Worker {
            walk: Walk::default(),
            observed: Observed::new(shared.values.clone()),
            targets: Vec::new(),
            outbox: Outbox::new(),
            waiting: Vec::new(),
            met_fault: false,
        };
        let mut search = Self {
            order: NodeOrder::new(template),
            transitions: encoding.transitions(template),
            encoding,
            observed: Observed::new(shared.values.clone()),
            seen: Seen::new(),
            frontier: Vec::new(),
            workers: std::iter::repeat_with(worker).take(query.control.pool().size()).collect(),
            walked: 0,
            held: shared.memory.reservation(),
        };
        for root in shared.roots.clone() {
            search.expand(shared, root, vec![K::default()])?;
        }
        let (mut detector, mut next_look) = (RunawayDetector::default(), FIRST_LOOK);
        let mut older = Vec::new();
        while let Some(wave) = search.next_wave(shared) {
            if search.seen.len() >= next_look / 2 {
                let sample = search.sample(query, &wave, &mut older);
                if search.seen.len() >= FIRST_LOOK {
                    detector.look_at(&sample, &mut Expander::new(query))?;
                }
                next_look = 4 * search.seen.len();
            }
            let (count, some) = (wave.len() as u64, wave[..wave.len().min(SAMPLE)].to_vec());
            let encoding = search.encoding.clone();
            if let Err(halt) = search.expand(shared, NodeId::START, wave) {
                let Halt::Failed(error) = halt else { return Err(halt) };
                search.encoding = encoding;
                let sample = search.sample(query, &some, &mut older);
                return Err(detector.explain(error, &sample, &mut Expander::new(query)).into());
            }
            search.walked += count;
            query.control.report(Stage::Exploring, search.walked, 0);
            let counts = search.observed.counts;
            if query.patience.is_some_and(|most| counts.plain_steps / PATIENCE_FACTOR > most) {
                return Err(Limit::Patience.into_error().into());
            } else if counts.walk_steps + counts.moves * STEPS_A_MOVE / 2 > 2 * LARGE_STEPS {
                on_large();
            }
        }
        Ok(search)
    }

    fn next_wave(&mut self, shared: &Shared<'_>) -> Option<Vec<K>> {
        if self.frontier.is_empty() {
            self.frontier = self.seen.take_new();
            let (template, forks) = (&shared.specializer.template, self.observed.counts.forks());
            let course = Course { template, order: &self.order, encoding: &self.encoding };
            sort_frontier(&mut self.frontier, course, forks / self.walked.max(1));
        }
        let moves_each = (self.observed.counts.moves / self.walked.max(1)).max(1);
        let size = ((MOVES_A_WAVE / moves_each) as usize).max(LANES).next_multiple_of(LANES);
        let wave = self.frontier.split_off(self.frontier.len().saturating_sub(size));
        (!wave.is_empty()).then_some(wave)
    }

    /// Some of these positions, beside the sample before. They then become that.
    fn sample(&self, query: &Query<'_>, keys: &[K], older: &mut Vec<Vec<u64>>) -> Sample {
        let (mut machine, mut cells) = (query.origin.clone(), Vec::new());
        let packed = |key: &K| {
            self.encoding.decode(key.widen(), &mut cells);
            machine.begin_turn_at(&cells);
            let mut packed = Vec::new();
            machine.pack(&mut packed);
            packed
        };
        let newer: Vec<_> = keys.iter().step_by((keys.len() / SAMPLE) | 1).map(packed).collect();
        Sample { older: std::mem::replace(older, newer.clone()), newer, positions: self.seen.len() }
    }

    /// Walks these positions from `start`, and adds their targets.
    fn expand(
        &mut self,
        shared: &mut Shared<'_>,
        start: NodeId,
        mut pending: Vec<K>,
    ) -> Result<(), Halt> {
        while !pending.is_empty() {
            shared.query.control.check_cancelled()?;
            shared.specializer.work += STEPS_A_ROUND;
            let most = MOST_MOVES_A_ROUND / shared.specializer.template.outcomes.len().max(1);
            let most = most.max(LANES).next_multiple_of(LANES);
            let keys = pending.split_off(pending.len().saturating_sub(most));
            self.walk(shared, start, &keys)?;
            self.add_targets(shared)?;
            let mut waiting: Vec<_> =
                self.workers.iter_mut().flat_map(|worker| worker.waiting.drain(..)).collect();
            waiting.sort_unstable_by_key(|&(batch, _)| batch);
            let batch = |number: usize| &keys[number * LANES..keys.len().min((number + 1) * LANES)];
            let mut cells = Vec::new();
            for (number, miss) in waiting.iter().flat_map(|it| it.1.iter().map(|miss| (it.0, miss)))
            {
                if shared.specializer.template.nodes[miss.node].link(miss.way).to == NodeId::UNKNOWN
                {
                    self.encoding.decode(batch(number)[miss.lane].widen(), &mut cells);
                    self.complete(shared, miss, &cells)?;
                }
            }
            pending.extend(waiting.iter().flat_map(|&(number, _)| batch(number)));
            self.check_cost(shared)?;
            if !waiting.is_empty() {
                // A root's key means nothing.
                self.refit(shared, if start == NodeId::START { &mut pending } else { &mut [] })?;
            }
        }
        Ok(())
    }

    fn walk(&mut self, shared: &mut Shared<'_>, start: NodeId, keys: &[K]) -> Result<(), Halt> {
        let Self { order, encoding, transitions, workers, .. } = self;
        let course = Course { template: &shared.specializer.template, order, encoding };
        let jobs = keys.chunks(BATCHES_A_JOB * LANES).enumerate();
        shared.query.control.pool().distribute(workers, jobs, |worker, (job, keys)| {
            for (number, keys) in (job * BATCHES_A_JOB..).zip(keys.chunks(LANES)) {
                worker.walk_batch(course, transitions, start, number, keys);
            }
        });
        workers.iter_mut().for_each(|worker| self.observed.merge(&mut worker.observed));
        shared.values.clone_from(&self.observed.values);
        if workers.iter().any(|worker| worker.met_fault) { Err(Halt::Unfit) } else { Ok(()) }
    }

    fn add_targets(&mut self, shared: &Shared<'_>) -> Result<()> {
        let mut outboxes = Vec::from_iter(self.workers.iter_mut().map(|worker| &mut worker.outbox));
        self.seen.receive(&mut outboxes, &shared.query.control);
        let found = self.seen.len() as usize;
        if found >= u32::MAX as usize {
            return Err(Limit::Positions.into_error());
        }
        let waiting =
            found - self.walked as usize + self.observed.counts.moves.min(MOVES_A_WAVE) as usize;
        let set = self.seen.bytes() + 2 * waiting * size_of::<K>();
        self.held.resize(set.max(found * Space::<K>::BYTES_EACH))
    }

    /// Works out the link that was missed, and all after it that this position takes.
    fn complete(&self, shared: &mut Shared<'_>, miss: &Miss, cells: &[i64]) -> Result<(), Halt> {
        let (mut pending, mut seen) = (vec![(miss.node, miss.way)], Set::default());
        while let Some((node, way)) = pending.pop() {
            let node = shared.specializer.follow(node, way).to;
            self.check_cost(shared)?;
            if !seen.insert(node) {
                continue;
            }
            let template = &shared.specializer.template;
            match &template.nodes[node] {
                Node::Fault => return Err(Halt::Unfit),
                Node::Test { id, .. } => {
                    pending.push((node, template.terms.holds(*id, cells).into()));
                }
                Node::Switch { term, .. } => {
                    pending.push((node, template.terms.evaluate(*term, cells)));
                }
                Node::Fork(fork) => {
                    let ways = (0..).zip(&fork.chances).filter(|&(_, &chance)| chance > 0.0);
                    pending.extend(ways.map(|(way, _)| (node, way)));
                }
                other => pending.extend((0..other.links().len() as i64).map(|way| (node, way))),
            }
        }
        Ok(shared.query.control.check_cancelled()?)
    }

    fn check_cost(&self, shared: &mut Shared<'_>) -> Result<(), Halt> {
        let counts = self.observed.counts;
        let plain = (counts.plain_steps / self.walked.max(1)).saturating_mul(self.seen.len());
        let most = shared.allowance.saturating_add(plain / PART_OF_PLAIN);
        let fits = shared.held.resize(shared.specializer.bytes()).is_ok();
        match shared.specializer.work + counts.walk_steps {
            _ if !fits => Err(Halt::Unfit),
            work if work > most => Err(Halt::TooCostly),
            _ => Ok(()),
        }
    }

    /// Brings all that is made from the template and the values up to date, and these keys too.
    fn refit(&mut self, shared: &mut Shared<'_>, keys: &mut [K]) -> Result<(), Halt> {
        let holds = |(variable, &values): (usize, &Interval)| self.encoding.holds(variable, values);
        if !shared.values.iter().enumerate().all(holds) {
            let old = std::mem::replace(&mut self.encoding, shared.encoding::<K>()?);
            let (encoding, mut cells) = (&self.encoding, Vec::new());
            let mut recode = |key: K| {
                old.decode(key.widen(), &mut cells);
                K::truncate(encoding.encode(&cells))
            };
            keys.iter_mut().chain(&mut self.frontier).for_each(|key| *key = recode(*key));
            self.workers.iter_mut().for_each(|worker| worker.outbox = Outbox::new());
            self.seen.recode(recode, &shared.query.control)?;
            shared.specializer.work += STEPS_A_RECODING * self.seen.len();
        }
        let template = &shared.specializer.template;
        (self.order, self.transitions) =
            (NodeOrder::new(template), self.encoding.transitions(template));
        // Sorting the nodes again is a part of what the template costs.
        shared.specializer.work += 4 * self.order.nodes.len() as u64;
        Ok(())
    }

    fn into_layers(self, shared: Shared<'_>) -> Result<Box<dyn Layers>, Halt> {
        let positions = self.seen.len();
        let Self { order, encoding, observed, seen, workers, held: set_held, .. } = self;
        let Shared { query, memory, specializer, roots, mut held, .. } = shared;
        let mut template = specializer.into_template();
        template.merge_equal_nodes(&order.nodes);
        let ranking = Ranking::new(&template, &encoding, &observed, positions);
        let survey = Survey { template, order, encoding, observed, ranking, roots, positions };
        let retained = set_held.bytes().min(MOST_RETAINED);
        drop((workers, set_held));
        held.grow(retained)?;
        Ok(Box::new(Space::new(survey, seen.into_keys(), held, memory, &query.control)?))
    }
}

impl<K: Key> Worker<K> {
    fn walk_batch(
        &mut self,
        course: Course<'_>,
        transitions: &IdVec<OutcomeId, Transition<K>>,
        start: NodeId,
        number: usize,
        keys: &[K],
    ) {
        self.walk.run(course, start, keys);
        if !self.walk.misses.is_empty() {
            return self.waiting.push((number, self.walk.misses.clone()));
        }
        match self.observed.note(course, &mut self.walk, start != NodeId::START) {
            Verdict::Counts => {}
            Verdict::Overflows => return self.waiting.push((number, Vec::new())),
            Verdict::Fault => return self.met_fault = true,
        }
        let (Walk { visits, values, .. }, targets) = (&mut self.walk, &mut self.targets);
        targets.clear();
        vectorized(
            #[inline(always)]
            || {
                for (outcome, _, lanes) in passes(course, visits) {
                    values.push_targets(course, &transitions[outcome], lanes, targets);
                }
                self.outbox.send(targets);
            },
        );
    }
}
