//! Files under hidden names, which are all renamed at once or else removed, even on Ctrl-C.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};
use tempfile::{NamedTempFile, TempPath};

const SIGNAL_POLL: Duration = Duration::from_millis(20);

#[derive(Default)]
struct Staged {
    /// Each hidden file, which is removed when dropped, and the path that it is meant for.
    files: Vec<(TempPath, PathBuf)>,
    /// Those that were made for the files, outermost first.
    folders: Vec<PathBuf>,
}

impl Staged {
    fn discard(&mut self) {
        self.files.clear();
        // One that is not empty stays.
        self.folders.drain(..).rev().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

fn lock(staged: &Mutex<Staged>) -> MutexGuard<'_, Staged> {
    staged.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whatever is staged is removed when this is dropped.
#[derive(Default)]
pub(super) struct Staging {
    /// The thread that answers signals needs the lock too, so it cannot end the process halfway
    /// through a commit.
    staged: Arc<Mutex<Staged>>,
    answers_signals: bool,
}

impl Staging {
    /// For the one set of files of a process whose signals are its own. From its first use on, a signal
    /// that would end the process has the files removed first.
    pub(super) fn answering_signals() -> Self {
        Self { staged: Arc::default(), answers_signals: true }
    }

    fn lock(&self) -> MutexGuard<'_, Staged> {
        if self.answers_signals {
            clean_up_on_signals(&self.staged);
        }
        lock(&self.staged)
    }

    /// Fails if no file can be made in the folder.
    pub(super) fn probe(&self, folder: &Path) -> io::Result<()> {
        let _held = self.lock();
        hidden_file_in(folder).map(drop)
    }

    pub(super) fn create(&self, path: &Path) -> io::Result<File> {
        let (mut staged, folder) = (self.lock(), path.parent().unwrap_or(path));
        let missing: Vec<&Path> = folder.ancestors().take_while(|it| !it.exists()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder)?;
            staged.folders.push(folder.to_owned());
        }
        let (file, hidden) = hidden_file_in(folder)?.into_parts();
        fs::metadata(path).map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        // A file that is staged anew replaces its first draft.
        staged.files.pop_if(|(_, last)| last == path);
        staged.files.push((hidden, path.to_owned()));
        Ok(file)
    }

    /// The old files are moved aside before any new one is moved in, so that not even a crash
    /// leaves some of each. The last rename replaces its file in one step, and settles the matter.
    pub(super) fn commit(self) -> Result<(), (PathBuf, io::Error)> {
        let mut staged = lock(&self.staged);
        let Some((last, last_path)) = staged.files.pop() else { return Ok(()) };
        let (mut aside, mut placed) = (Vec::new(), Vec::new());
        let at = |path: &Path| {
            let path = path.to_owned();
            move |error| (path, error)
        };
        let replace = || {
            File::options()
                .append(true)
                .open(&last)
                .and_then(|it| it.sync_all())
                .map_err(at(&last_path))?;
            for (_, path) in staged.files.iter().filter(|(_, path)| path.exists()) {
                aside.push((moved_aside(path).map_err(at(path))?, path.clone()));
            }
            for (hidden, path) in staged.files.drain(..) {
                hidden.persist(&path).map_err(|failure| at(&path)(failure.error))?;
                placed.push(path);
            }
            last.persist(&last_path).map_err(|failure| at(&last_path)(failure.error))
        };
        replace().inspect_err(|_| {
            placed.iter().for_each(|path| _ = fs::remove_file(path));
            // An old file that cannot be put back is at least not removed.
            aside
                .drain(..)
                .for_each(|(old, path)| _ = old.persist(path).map_err(|it| it.path.keep()));
        })?;
        drop(aside);
        staged.folders.clear();
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        lock(&self.staged).discard();
    }
}

/// With the permissions of any new file, where a temporary one would be private.
fn hidden_file_in(folder: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".evenhand-").suffix(".part").make_in(folder, |path| File::create_new(path))
}

fn moved_aside(path: &Path) -> io::Result<TempPath> {
    let hidden = hidden_file_in(path.parent().unwrap_or(path))?.into_temp_path();
    fs::rename(path, &hidden).map(|()| hidden)
}

fn clean_up_on_signals(staged: &Arc<Mutex<Staged>>) {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let caught = Arc::new(AtomicUsize::new(0));
        let (seen, staged) = (Arc::clone(&caught), Arc::clone(staged));
        let watch = move || {
            while seen.load(Ordering::Relaxed) == 0 {
                thread::sleep(SIGNAL_POLL);
            }
            let mut staged = lock(&staged);
            staged.discard();
            let _ = low_level::emulate_default_handler(seen.load(Ordering::Relaxed) as i32);
        };
        // Without the thread, signals must keep their usual effect.
        if thread::Builder::new().spawn(watch).is_ok() {
            for signal in ending_signals() {
                let _ = flag::register_usize(signal, Arc::clone(&caught), signal as usize);
            }
        }
        // Past `ulimit -f`, a write then fails like one to a full disk.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    });
}

fn ending_signals() -> Vec<i32> {
    // `nohup` leaves no terminal, and wants a hang-up ignored.
    #[cfg(unix)]
    if io::IsTerminal::is_terminal(&io::stderr()) {
        return vec![SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
    }
    vec![SIGINT, SIGTERM]
}
