//! The threads that share long work. Without the `parallel` feature there is only the caller's.

use std::num::NonZeroUsize;
use std::sync::OnceLock;

/// More threads than cores only get in one another's way, but a few more do no harm.
const MOST_THREADS: usize = 256;

#[derive(Debug, Default)]
pub(crate) struct Crew {
    size: OnceLock<usize>,
    /// Started by the first job that is worth sharing. `None` if the system gives no threads.
    #[cfg(feature = "parallel")]
    pool: OnceLock<Option<rayon::ThreadPool>>,
}

impl Crew {
    pub(crate) fn of(threads: NonZeroUsize) -> Self {
        let crew = Self::default();
        crew.size.get_or_init(|| threads.get().min(MOST_THREADS));
        crew
    }

    pub(crate) fn size(&self) -> usize {
        if !cfg!(feature = "parallel") {
            return 1;
        }
        *self.size.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// Does `work` on each job, in no particular order.
    pub(crate) fn share<J: Send>(&self, jobs: &mut [J], work: impl Fn(&mut J) + Sync) {
        #[cfg(feature = "parallel")]
        if jobs.len() > 1 && self.size() > 1 {
            use rayon::prelude::*;
            let start = || rayon::ThreadPoolBuilder::new().num_threads(self.size()).build().ok();
            if let Some(pool) = self.pool.get_or_init(start) {
                return pool.install(|| jobs.par_iter_mut().with_max_len(1).for_each(&work));
            }
        }
        jobs.iter_mut().for_each(work);
    }

    /// The result of `work` for each input, in order.
    pub(crate) fn map<I: Send + Sync, T: Send>(
        &self,
        inputs: impl IntoIterator<Item = I>,
        work: impl Fn(&I) -> T + Sync,
    ) -> Vec<T> {
        let mut jobs: Vec<_> = inputs.into_iter().map(|input| (input, None)).collect();
        self.share(&mut jobs, |(input, result)| *result = Some(work(input)));
        jobs.into_iter().filter_map(|(_, result)| result).collect()
    }
}
