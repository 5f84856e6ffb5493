//! What one worker is asked to do, and how the results of a job's tasks are put together.

use std::sync::Arc;

use crate::error::{Error, ErrorKind, Result};
use crate::odds::answer::Odds;
use crate::odds::options::Options;
use crate::odds::solve::solve;
use crate::odds::solver::Job;
use crate::rules::{Game, Rules};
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

/// Does a task that an [`Executor`](super::Executor) was given. What is wrong with the game is part
/// of the result, in these words.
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
    let options = options.control(control.clone().sharing(share.clone()));
    let odds = rules.game_from(setting).and_then(|game| solve(&game, &options));
    control.check_cancelled()?;
    Ok(match share {
        // A batch that failed is missing, so the last run plays it and meets the error itself.
        Some(share) => share.take_results(),
        None => odds.map_err(|error| error.worded(wording)).to_bytes(),
    })
}

/// The answer to a job, from what all its tasks gave. Whatever they left undone is done here.
pub(super) fn gather(results: Vec<Vec<u8>>, game: &Game, options: &Options) -> Result<Odds> {
    if let [whole] = &results[..] {
        return Wire::from_bytes(whole).unwrap_or_else(|| solve(game, options));
    }
    let share = Arc::new(Share::last(&results.concat()));
    solve(game, &options.clone().control(options.control.clone().sharing(Some(share))))
}
