//! Finishes playouts on the game's template, for as long as growing that costs less than it saves.
//! The results are the machine's, so whether it is used changes no figure.

use super::dice::Referee;
use crate::limits::PLAYOUT_STEPS;
use crate::odds::options::TemplateUse;
use crate::odds::query::Query;
use crate::rules::Machine;
use crate::rules::template::{Finish, Runner};

/// A template is begun after this many steps of playouts, and may cost this part of all so far.
const WARM_UP: u64 = 200_000;
const PART_OF_STEPS: u64 = 4;
/// It may take this much memory, or this part of what is free for each thread. A template that outgrows
/// the processor's cache is slower than the machine: Ludo's, at 13 MB, by a third.
const MOST_BYTES: u64 = 3 << 20;
const PART_OF_FREE: u64 = 16;

#[derive(Default)]
pub(super) enum Shortcut<'q> {
    #[default]
    NotYet,
    Open(Box<Runner<'q>>),
    /// The template has met what it cannot play, or has grown too large.
    Closed,
}

impl<'q> Shortcut<'q> {
    /// Plays the rest from the top of the machine's turn, scores it, and adds to `steps`. Gives whether
    /// the game ended. `None` if it has left all as it was. `spent` is the steps of earlier playouts.
    #[inline]
    pub(super) fn play(
        &mut self,
        query: &'q Query<'q>,
        (machine, referee): (&Machine<'_>, &mut Referee),
        steps: &mut u64,
        spent: u64,
    ) -> Option<bool> {
        let spent = match query.templates {
            templates if templates.is_never() => return None,
            TemplateUse::Always => u64::MAX,
            _ => spent,
        };
        if matches!(self, Self::NotYet) && spent >= WARM_UP {
            let (memory, threads) = (query.control.ledger(), query.control.pool().size() as u64);
            let most_bytes = MOST_BYTES.min(memory.free() / PART_OF_FREE / threads) as usize;
            let runner = Runner::new(query.origin.clone(), most_bytes, &memory);
            *self = runner.map_or(Self::Closed, |runner| Self::Open(Box::new(runner)));
        }
        let Self::Open(runner) = self else { return None };
        runner.most_work = spent / PART_OF_STEPS;
        (runner.work() <= runner.most_work).then_some(())?;
        let (before, steps_before) = (referee.checkpoint(), *steps);
        let finish = runner.play(machine, referee, steps, PLAYOUT_STEPS);
        match finish {
            Some(Finish::Won) => referee.win_for(&runner.winners),
            Some(Finish::Ended | Finish::OutOfSteps) => referee.end(),
            None => {
                referee.go_back(before);
                *steps = steps_before;
                if runner.work() <= runner.most_work {
                    *self = Self::Closed;
                }
            }
        }
        finish.map(|finish| finish != Finish::OutOfSteps)
    }
}
