//! What one worker is asked to do, and what it gives back.

use std::sync::Arc;

use crate::error::{Error, ErrorKind, Result};
use crate::odds::answer::Odds;
use crate::odds::solve::solve;
use crate::odds::solver::Job;
use crate::rules::Rules;
use crate::wire::{Wire, wire};
use crate::wording::Mention;
use crate::work::{Control, Share};

/// A whole job, or one of several `parts` of a simulation's batches.
pub(super) struct Task {
    job: Job,
    part: u32,
    parts: u32,
}

wire!(struct Task { job, part, parts });

impl Task {
    pub(super) fn all_of(parts: u32, job: Job) -> impl Iterator<Item = Self> {
        (0..parts).map(move |part| Self { job: job.clone(), part, parts })
    }
}

pub(super) enum Outcome {
    Whole(Box<Result<Odds>>),
    /// The batches that were played, as a [`Share`] has them.
    Part(Vec<u8>),
    FailedPart(Vec<u8>),
}

impl Wire for Outcome {
    fn put(&self, out: &mut Vec<u8>) {
        matches!(self, Self::Whole(_)).put(out);
        match self {
            Self::Whole(odds) => odds.put(out),
            Self::Part(batches) | Self::FailedPart(batches) => {
                matches!(self, Self::Part(_)).put(out);
                batches.put(out);
            }
        }
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        if bool::take(input)? {
            return Wire::take(input).map(Box::new).map(Self::Whole);
        }
        let part = if bool::take(input)? { Self::Part } else { Self::FailedPart };
        Wire::take(input).map(part)
    }
}

/// Does a task that an [`Executor`](super::Executor) was given, in the memory that the caller
/// would have for it. What is wrong with the game is part of the result, in these words.
///
/// # Errors
///
/// If it is cancelled, or the bytes are no task.
pub fn perform(
    rules: &Rules,
    task: &[u8],
    control: &Control,
    wording: impl Fn(&Mention) -> String,
) -> Result<Vec<u8>> {
    let unreadable = || Error::new(ErrorKind::BadInput, "the task is from another version");
    let Task { job: Job { setting, options }, part, parts } =
        Task::from_bytes(task).ok_or_else(unreadable)?;
    let share = (parts > 1).then(|| Arc::new(Share::worker(part, parts)));
    let own = control.under(&options.control.ledger()).sharing(share.clone());
    let options = options.control(own);
    let odds = rules.game_from(setting).and_then(|game| solve(&game, &options));
    control.check_cancelled()?;
    let outcome = match share {
        Some(share) if odds.is_ok() => Outcome::Part(share.take_results()),
        Some(share) => Outcome::FailedPart(share.take_results()),
        None => Outcome::Whole(Box::new(odds.map_err(|error| error.worded(wording)))),
    };
    Ok(outcome.to_bytes())
}
