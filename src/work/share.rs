//! One job, shared among workers that have no memory in common and cannot wait for one another, as
//! in a browser or on a cluster.
//!
//! Each worker runs the whole job, but does only its own part of any *series* of independent pieces,
//! such as the batches of a simulation. Its answer is worthless, but it keeps what those pieces gave.
//! A last run is handed all that, and does whatever is still missing. So its answer is that of a
//! lone run, to the bit, even if a worker has failed.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::collections::{Map, hash_of};

/// A worker whose results pass this size leaves its other pieces to the last run.
const MOST_BYTES: usize = 64 << 20;

/// One run's part in a shared job.
#[derive(Debug)]
pub struct Share {
    role: Role,
    has_gaps: AtomicBool,
}

#[derive(Debug)]
enum Role {
    Worker {
        part: u64,
        parts: u64,
        /// For each piece that is done, the name of its series, its number, and what it gave.
        results: Mutex<Vec<u8>>,
    },
    /// What each piece gave, by series and number.
    Last(Map<String, Map<u64, Vec<u8>>>),
}

/// What a run is to do about a piece.
pub(crate) enum Piece<T> {
    Do,
    Skip,
    Done(T),
}

fn locked(results: &Mutex<Vec<u8>>) -> MutexGuard<'_, Vec<u8>> {
    results.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Share {
    /// That of one of so many workers, counted from 0.
    pub fn worker(part: u32, parts: u32) -> Self {
        let (part, parts) = (part.into(), parts.max(1).into());
        Self {
            role: Role::Worker { part, parts, results: Mutex::default() },
            has_gaps: false.into(),
        }
    }

    /// That of the last run, from the workers' [results](Self::take_results) joined in any order.
    pub fn last(mut results: &[u8]) -> Self {
        let mut known: Map<String, Map<u64, Vec<u8>>> = Map::default();
        while let Ok(((series, number, result), rest)) =
            postcard::take_from_bytes::<(&str, u64, &[u8])>(results)
        {
            known.entry_ref(series).or_default().insert(number, result.to_vec());
            results = rest;
        }
        Self { role: Role::Last(known), has_gaps: false.into() }
    }

    /// Whether any piece has been skipped. If none has, this run's answer is the true one.
    pub fn has_gaps(&self) -> bool {
        self.has_gaps.load(Ordering::Relaxed)
    }

    /// What a worker's pieces have given.
    pub fn take_results(&self) -> Vec<u8> {
        match &self.role {
            Role::Worker { results, .. } => std::mem::take(&mut locked(results)),
            Role::Last(_) => Vec::new(),
        }
    }

    /// `series` must tell it from any other in the job whose pieces give something else.
    pub(crate) fn piece<T: DeserializeOwned>(&self, series: &str, number: u64) -> Piece<T> {
        match &self.role {
            Role::Worker { part, parts, results } => {
                // Series begin with different workers, or the first would have most of the short ones.
                let owner = (hash_of(series) % parts + number) % parts;
                if owner == *part && locked(results).len() < MOST_BYTES {
                    return Piece::Do;
                }
                self.has_gaps.store(true, Ordering::Relaxed);
                Piece::Skip
            }
            Role::Last(known) => {
                let result = known.get(series).and_then(|pieces| pieces.get(&number));
                result.and_then(|it| postcard::from_bytes(it).ok()).map_or(Piece::Do, Piece::Done)
            }
        }
    }

    /// About how many of the series' pieces this run is to do.
    pub(crate) fn own_pieces(&self, series: &str, all: u64) -> u64 {
        match &self.role {
            Role::Worker { parts, .. } => all.div_ceil(*parts),
            Role::Last(known) => {
                all.saturating_sub(known.get(series).map_or(0, |it| it.len() as u64))
            }
        }
    }

    /// Keeps what a piece gave.
    pub(crate) fn keep(&self, series: &str, number: u64, result: &impl Serialize) {
        if let Role::Worker { results, .. } = &self.role
            && let Ok(result) = postcard::to_allocvec(result)
            && let Ok(entry) = postcard::to_allocvec(&(series, number, result))
        {
            locked(results).extend(entry);
        }
    }
}
