//! Gives each taker a number of different things, within each thing's room: a maximum flow.
//!
//! The pairs are never listed, since nearly all may be allowed. A search looks only at the things
//! that it has not reached yet, so it costs what it reaches and what it is refused.

use std::collections::VecDeque;

use crate::error::Result;
use crate::work::Control;

/// Takers who want more than there is for them, and the things that they have filled.
#[derive(Debug)]
pub(super) struct Bottleneck {
    pub(super) takers: Vec<u32>,
    pub(super) things: Vec<u32>,
}

impl Bottleneck {
    fn new(mut takers: Vec<u32>, mut things: Vec<u32>) -> Self {
        takers.sort_unstable();
        things.sort_unstable();
        Self { takers, things }
    }
}

pub(super) struct Flow<F> {
    allows: F,
    wants: Vec<u32>,
    room: Vec<u32>,
    pub(super) chosen: Vec<Vec<u32>>,
    /// Searches go through these from the front, so that is where one is soonest taken out.
    holders: Vec<VecDeque<u32>>,
}

/// The state of the searches. Marks hold the number of a search or a visit, so none is cleared.
struct Search {
    with_room: Vec<u32>,
    /// Where to look first in `with_room`, so that refusals do not pile up at its front.
    cursor: usize,
    /// All things. Those before `unseen` have not been reached.
    things: Vec<u32>,
    unseen: usize,
    taker_marks: Vec<u64>,
    chosen_marks: Vec<u64>,
    clock: u64,
    /// For each thing, how many of its first holders can have no thing with room.
    failed_holders: Vec<usize>,
    /// Each taker reached, the thing that they would give up, and the entry of who wants it.
    reached: Vec<(u32, u32, usize)>,
}

impl<F: Fn(u32, u32) -> bool> Flow<F> {
    pub(super) fn new(wants: Vec<u32>, room: Vec<u32>, allows: F) -> Self {
        let (chosen, holders) = (vec![Vec::new(); wants.len()], vec![VecDeque::new(); room.len()]);
        Self { allows, wants, room, chosen, holders }
    }

    /// Starts from this pair if it can. No pair may be suggested twice.
    pub(super) fn suggest(&mut self, taker: u32, thing: u32) {
        if self.wants[taker as usize] > 0
            && self.room[thing as usize] > 0
            && (self.allows)(taker, thing)
        {
            self.wants[taker as usize] -= 1;
            self.room[thing as usize] -= 1;
            self.join(taker, thing);
        }
    }

    fn join(&mut self, taker: u32, thing: u32) {
        self.chosen[taker as usize].push(thing);
        self.holders[thing as usize].push_back(taker);
    }

    /// `failed` is how many of the thing's first holders have failed. The taker is mostly the next.
    fn part(&mut self, taker: u32, thing: u32, failed: &mut usize) {
        self.chosen[taker as usize].retain(|&other| other != thing);
        let holders = &mut self.holders[thing as usize];
        if let Some(at) =
            (*failed..holders.len()).chain(0..*failed).find(|&at| holders[at] == taker)
        {
            holders.remove(at);
            *failed -= usize::from(at < *failed);
        }
    }

    /// Meets every want, or shows why that cannot be done. No thing ever loses a taker overall.
    pub(super) fn fill(&mut self, control: &Control) -> Result<Option<Bottleneck>> {
        let mut search = self.search();
        for taker in 0..self.wants.len() as u32 {
            if !self.satisfy(taker, &mut search, control)? {
                let takers = search.reached.iter().map(|entry| entry.0).collect();
                return Ok(Some(Bottleneck::new(takers, search.things.split_off(search.unseen))));
            }
        }
        Ok(None)
    }

    /// The same, but it meets all the wants that can be met, so that the bottleneck is a minimum cut.
    pub(super) fn fill_most(&mut self, control: &Control) -> Result<Option<Bottleneck>> {
        let (mut search, mut things) = (self.search(), Vec::new());
        let mut is_stuck = vec![false; self.wants.len()];
        for taker in 0..self.wants.len() as u32 {
            // No later path can lead out of what a failed search has reached.
            if !is_stuck[taker as usize] && !self.satisfy(taker, &mut search, control)? {
                search.reached.iter().for_each(|entry| is_stuck[entry.0 as usize] = true);
                things.append(&mut search.things.split_off(search.unseen));
            }
        }
        let takers: Vec<u32> = (0..).zip(is_stuck).filter(|it| it.1).map(|it| it.0).collect();
        Ok((!takers.is_empty()).then(|| Bottleneck::new(takers, things)))
    }

    fn satisfy(&mut self, taker: u32, search: &mut Search, control: &Control) -> Result<bool> {
        for _ in 0..std::mem::take(&mut self.wants[taker as usize]) {
            control.check(0)?;
            if !self.augment(taker, search) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn search(&self) -> Search {
        let things = 0..self.room.len() as u32;
        Search {
            with_room: things.clone().filter(|&thing| self.room[thing as usize] > 0).collect(),
            cursor: 0,
            things: things.collect(),
            unseen: 0,
            taker_marks: vec![0; self.wants.len()],
            chosen_marks: vec![0; self.room.len()],
            clock: 0,
            failed_holders: vec![0; self.room.len()],
            reached: Vec::new(),
        }
    }

    fn augment(&mut self, needy: u32, search: &mut Search) -> bool {
        search.clock += 1;
        let this_search = search.clock;
        (search.unseen, search.taker_marks[needy as usize]) = (search.things.len(), this_search);
        search.reached.clear();
        search.reached.push((needy, 0, 0));
        if self.finish(search) {
            return true;
        }
        let mut entry = 0;
        while let Some(&(taker, ..)) = search.reached.get(entry) {
            let (mut visit, mut at) = (self.mark_chosen(taker, search), 0);
            while at < search.unseen {
                let thing = search.things[at];
                if search.chosen_marks[thing as usize] == visit || !(self.allows)(taker, thing) {
                    at += 1;
                    continue;
                }
                search.unseen -= 1;
                search.things.swap(at, search.unseen);
                if self.finish_by_a_holder(thing, entry, search) {
                    return true;
                }
                for &holder in &self.holders[thing as usize] {
                    if std::mem::replace(&mut search.taker_marks[holder as usize], this_search)
                        != this_search
                    {
                        search.reached.push((holder, thing, entry));
                    }
                }
                if search.clock != visit {
                    visit = self.mark_chosen(taker, search);
                }
            }
            entry += 1;
        }
        false
    }

    /// Tries each holder of the thing in turn, but none that has failed before: things only fill
    /// up, so a taker who can have none with room never will.
    fn finish_by_a_holder(&mut self, thing: u32, wanted_by: usize, search: &mut Search) -> bool {
        while let Some(&holder) =
            self.holders[thing as usize].get(search.failed_holders[thing as usize])
        {
            search.reached.push((holder, thing, wanted_by));
            if self.finish(search) {
                return true;
            }
            search.reached.pop();
            search.failed_holders[thing as usize] += 1;
        }
        false
    }

    fn mark_chosen(&self, taker: u32, search: &mut Search) -> u64 {
        search.clock += 1;
        let chosen = self.chosen[taker as usize].iter();
        chosen.for_each(|&thing| search.chosen_marks[thing as usize] = search.clock);
        search.clock
    }

    /// If the taker last reached can have a thing with room, hands things back along their path.
    fn finish(&mut self, search: &mut Search) -> bool {
        let mut entry = search.reached.len() - 1;
        let (taker, count) = (search.reached[entry].0, search.with_room.len());
        let visit = self.mark_chosen(taker, search);
        let is_free = |&at: &usize| {
            let thing = search.with_room[at];
            search.chosen_marks[thing as usize] != visit && (self.allows)(taker, thing)
        };
        let from = search.cursor.min(count);
        let Some(at) = (from..count).chain(0..from).find(is_free) else { return false };
        let mut thing = search.with_room[at];
        search.cursor = at + 1;
        self.room[thing as usize] -= 1;
        if self.room[thing as usize] == 0 {
            search.with_room.swap_remove(at);
        }
        loop {
            let (taker, given_up, wanted_by) = search.reached[entry];
            self.join(taker, thing);
            if entry == 0 {
                return true;
            }
            self.part(taker, given_up, &mut search.failed_holders[given_up as usize]);
            (thing, entry) = (given_up, wanted_by);
        }
    }
}
