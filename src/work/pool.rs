//! The threads that share long work. Without the `parallel` feature there is only the caller's.

use std::num::NonZeroUsize;
use std::sync::{Mutex, OnceLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

/// More threads than cores only get in one another's way, but a few more do no harm.
const MOST_THREADS: usize = 256;
/// How often a thread that waits for the others gives way, before it sleeps.
#[cfg(feature = "parallel")]
const YIELDS: usize = 1_000;

#[derive(Debug, Default)]
pub(crate) struct ThreadPool {
    size: OnceLock<usize>,
    exclusive: RwLock<()>,
    /// Started by the first job that is worth sharing. `None` if the system gives no threads.
    #[cfg(feature = "parallel")]
    threads: OnceLock<Option<rayon::ThreadPool>>,
}

impl ThreadPool {
    pub(crate) fn of(threads: NonZeroUsize) -> Self {
        let pool = Self::default();
        pool.size.get_or_init(|| threads.get().min(MOST_THREADS));
        pool
    }

    pub(crate) fn size(&self) -> usize {
        if !cfg!(feature = "parallel") {
            return 1;
        }
        *self.size.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// Holds up any other thread that asks, until the guard is dropped.
    pub(crate) fn one_at_a_time(&self) -> RwLockWriteGuard<'_, ()> {
        self.exclusive.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Holds up only those who ask to go [one at a time](Self::one_at_a_time).
    pub(crate) fn side_by_side(&self) -> RwLockReadGuard<'_, ()> {
        self.exclusive.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does `work` on each job, in no particular order. Each of the `workers` is the state of one thread,
    /// which takes another job whenever it is free.
    ///
    /// The caller works too, so the jobs begin before any other thread has woken.
    pub(crate) fn distribute<W: Send, J>(
        &self,
        workers: &mut [W],
        jobs: impl ExactSizeIterator<Item = J> + Send,
        work: impl Fn(&mut W, J) + Sync,
    ) {
        let busy = workers.len().min(jobs.len());
        let jobs = Mutex::new(jobs);
        let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = |worker: &mut W| std::iter::from_fn(next).for_each(|job| work(worker, job));
        #[cfg(feature = "parallel")]
        if let [own, others @ ..] = &mut workers[..busy]
            && !others.is_empty()
            && let Some(pool) = self.threads()
        {
            use std::sync::atomic::{AtomicUsize, Ordering};

            let helping = AtomicUsize::new(others.len());
            let help = |worker: &mut W| {
                drain(worker);
                helping.fetch_sub(1, Ordering::Relaxed);
            };
            return pool.in_place_scope(|scope| {
                others.iter_mut().for_each(|worker| scope.spawn(|_| help(worker)));
                drain(own);
                // The others are about to finish, and being woken would take longer than that.
                for _ in (0..YIELDS).take_while(|_| helping.load(Ordering::Relaxed) > 0) {
                    std::thread::yield_now();
                }
            });
        }
        workers[..busy].iter_mut().for_each(drain);
    }

    #[cfg(feature = "parallel")]
    fn threads(&self) -> Option<&rayon::ThreadPool> {
        let helpers = NonZeroUsize::new(self.size() - 1)?;
        let start = || rayon::ThreadPoolBuilder::new().num_threads(helpers.get()).build().ok();
        self.threads.get_or_init(start).as_ref()
    }

    /// The same, for jobs that hold all that they need.
    pub(crate) fn for_each<J: Send>(&self, jobs: &mut [J], work: impl Fn(&mut J) + Sync) {
        self.distribute(&mut vec![(); self.size()], jobs.iter_mut(), |(), job| work(job));
    }

    /// The result of `work` for each input, in order.
    pub(crate) fn map<I: Send + Sync, T: Send>(
        &self,
        inputs: impl IntoIterator<Item = I>,
        work: impl Fn(&I) -> T + Sync,
    ) -> Vec<T> {
        let mut jobs: Vec<_> = inputs.into_iter().map(|input| (input, None)).collect();
        self.for_each(&mut jobs, |(input, result)| *result = Some(work(input)));
        jobs.into_iter().filter_map(|(_, result)| result).collect()
    }
}
