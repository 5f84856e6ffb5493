//! The changes to a world that are tried.
//!
//! Each is as likely to be proposed as the change that undoes it, but for the chances of redrawn
//! values and the size of its window. The acceptance ratio allows for both.

use std::ops::Range;

use super::world::{Source, Unseen};
use crate::random::Random;

/// Some of a world's unseen events. The latest and the earliest get more than their share, since
/// in a long game those are the hands that still matter.
#[derive(Clone, Copy, Debug)]
enum Window {
    All,
    First(usize),
    Last(usize),
}

impl Window {
    /// `size` is about how many events there are, and the same in every world of the chain.
    fn new(size: usize, random: &mut Random) -> Self {
        let width = 2 << random.below(size.max(2).ilog2().into());
        [Self::All, Self::All, Self::Last(width), Self::First(width)][random.index(4)]
    }

    fn among(self, events: usize) -> Range<usize> {
        match self {
            Self::All => 0..events,
            Self::First(size) => 0..size.min(events),
            Self::Last(size) => events.saturating_sub(size)..events,
        }
    }
}

#[derive(Clone, Copy, Eq, PartialEq)]
enum Kind {
    /// So many events.
    Redraw(usize),
    /// One event and all that follow it.
    RedrawRest,
    RedrawAll,
    /// Two cards change places.
    Swap,
    /// Two numbers move, the second this many times as far, so their sum or difference is kept.
    Shift(i64),
    /// One number moves by this many times the shortfall.
    Correct(i64),
}

/// Each kind, and how often it is tried.
const KINDS: [(Kind, i64); 10] = [
    (Kind::Redraw(1), 6),
    (Kind::Redraw(2), 2),
    (Kind::Redraw(3), 1),
    (Kind::RedrawRest, 1),
    (Kind::RedrawAll, 3),
    (Kind::Swap, 4),
    (Kind::Shift(1), 1),
    (Kind::Shift(-1), 1),
    (Kind::Correct(1), 1),
    (Kind::Correct(-1), 1),
];

#[derive(Debug)]
pub(super) struct Proposal {
    window: Window,
    /// How many events that had.
    width: usize,
    /// In rising order of place, each event's new value, or `None` to draw it again.
    changes: Vec<(usize, Option<u64>)>,
    /// Whether all that follows the first change is drawn again too.
    redraws_rest: bool,
}

impl Proposal {
    /// Leaves every event as it is.
    pub(super) fn none() -> Self {
        Self { window: Window::All, width: 0, changes: Vec::new(), redraws_rest: false }
    }

    pub(super) fn redraw(event: usize, events: usize) -> Self {
        Self { width: events, changes: vec![(event, None)], ..Self::none() }
    }

    /// `None` if the window has too few events for the kind of change that comes up. A `shortfall`
    /// other than 0 is worth adding to some value, in a world that does not fit yet.
    pub(super) fn new(
        events: &[Unseen],
        size: usize,
        shortfall: i64,
        random: &mut Random,
    ) -> Option<Self> {
        let (kind, _) = KINDS[random.weighted(&KINDS.map(|(_, weight)| weight)) as usize];
        let window =
            if kind == Kind::RedrawAll { Window::First(1) } else { Window::new(size, random) };
        let places = window.among(events.len());
        let mut pick = |count: usize| {
            let mut picked = Vec::from_iter(
                (0..count).map(|_| places.start + random.index(places.len().max(1))),
            );
            picked.sort_unstable();
            picked.dedup();
            (picked.len() == count && !places.is_empty()).then_some(picked)
        };
        let redrawn = |places: Vec<usize>| places.into_iter().map(|place| (place, None)).collect();
        let moved =
            |place: usize, by: i64| (place, Some(events[place].value.wrapping_add_signed(by)));
        let changes = match kind {
            Kind::Redraw(count) => redrawn(pick(count)?),
            Kind::RedrawRest | Kind::RedrawAll => redrawn(pick(1)?),
            Kind::Correct(_) if shortfall == 0 => redrawn(pick(1)?),
            Kind::Correct(sign) => vec![moved(pick(1)?[0], shortfall.wrapping_mul(sign))],
            Kind::Swap => {
                let pair = pick(2)?;
                vec![(pair[0], Some(events[pair[1]].value)), (pair[1], Some(events[pair[0]].value))]
            }
            Kind::Shift(sign) => {
                let pair = pick(2)?;
                let bits = random.below(32).min(random.below(32)).min(random.below(32));
                let by = (1 + random.below(1 << bits) as i64) * if random.coin() { 1 } else { -1 };
                vec![moved(pair[0], by), moved(pair[1], sign * by)]
            }
        };
        let redraws_rest = matches!(kind, Kind::RedrawRest | Kind::RedrawAll);
        Some(Self { window, width: places.len(), changes, redraws_rest })
    }

    /// The first event that it changes, or else one past them all.
    pub(super) fn first(&self) -> usize {
        self.changes.first().map_or(usize::MAX, |&(place, _)| place)
    }
}

/// A proposal as it is played: the old events, changed as it says, wherever they still have a place.
pub(super) struct Trial<'a> {
    proposal: &'a Proposal,
    /// Those that are left, and the place of the first of them in the old world.
    old: &'a [Unseen],
    place: usize,
    /// Whether an impossible value is drawn again. That is only for finding some world that fits.
    is_lenient: bool,
    /// The places of the changed events in the new world.
    changed: Vec<usize>,
    log_ratio: f64,
}

impl<'a> Trial<'a> {
    pub(super) fn new(
        proposal: &'a Proposal,
        old: &'a [Unseen],
        place: usize,
        is_lenient: bool,
    ) -> Self {
        Self { proposal, old, place, is_lenient, changed: Vec::new(), log_ratio: 0.0 }
    }

    /// The logarithm of the Metropolis–Hastings ratio, but for the chances of what was seen. `None`
    /// if no proposal could lead back from the new world, which has so many events.
    pub(super) fn log_ratio(&self, events: usize) -> Option<f64> {
        let Proposal { window, width, changes, .. } = self.proposal;
        let places = window.among(events);
        let can_return =
            self.changed.iter().filter(|it| places.contains(it)).count() == changes.len();
        can_return.then(|| {
            self.log_ratio + changes.len() as f64 * libm::log(*width as f64 / places.len() as f64)
        })
    }
}

impl Source for Trial<'_> {
    fn value(&mut self, seen: usize, new_place: usize) -> Option<u64> {
        let passed = self.old.iter().take_while(|event| event.seen < seen).count();
        (self.old, self.place) = (&self.old[passed..], self.place + passed);
        let (event, rest) = self.old.split_first().filter(|(event, _)| event.seen == seen)?;
        let change = self.proposal.changes.iter().find(|&&(place, _)| place == self.place);
        let is_last = change.is_some() && self.proposal.redraws_rest;
        (self.old, self.place) = (if is_last { &[] } else { rest }, self.place + 1);
        self.changed.extend(change.map(|_| new_place));
        let value = change.map_or(Some(event.value), |&(_, value)| value)?;
        self.log_ratio -= event.log_chance;
        Some(value)
    }

    fn weighed(&mut self, log_chance: Option<f64>) -> bool {
        self.log_ratio += log_chance.unwrap_or_default();
        log_chance.is_some() || self.is_lenient
    }
}
