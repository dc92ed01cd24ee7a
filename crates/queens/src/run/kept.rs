//! The ledger that a long count keeps unasked, in the user's cache folder.
//!
//! Nobody asked for it, so no trouble with it may stop the count.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Run, Shard};
use crate::machine::cache_folder;
use crate::words::percent;
use crate::{Error, Message, Problem, Result, Work, invalid, route};

/// A count that is expected to take longer than this keeps its work.
const LONG: Duration = Duration::from_secs(60);
/// So many counts of one board may run at once, each with a folder of its own.
const MOST_FOLDERS: usize = 100;

/// Hears of trouble that the count goes on from.
type Warn<'a> = &'a dyn Fn(Message);

/// A run that lasts only until its total is known. The command and Python resume each other's.
#[derive(Debug)]
pub struct KeptRun {
    folder: PathBuf,
    run: Run,
    /// It keeps other counts out, since the first to end would remove the folder.
    lock: File,
}

impl KeptRun {
    /// Whether a count should have one. One that was begun with fewer threads is resumed too.
    pub fn is_due(problem: &Problem, work: &Work) -> Result<bool> {
        if !problem.is_classic() {
            return Ok(false);
        }
        let is_long = route::counting(problem, work)?.seconds(work) > LONG.as_secs_f64();
        Ok(is_long || Self::begun(problem).is_some())
    }

    /// A folder in which this count has been begun.
    pub fn begun(problem: &Problem) -> Option<PathBuf> {
        let first = folders(problem).ok()?.into_iter().next()?;
        (problem.is_classic() && first.exists()).then_some(first)
    }

    /// None, after a warning, if no work can be kept.
    pub fn open(problem: &Problem, warn: Warn) -> Option<Self> {
        Self::first_free(problem, warn).inspect_err(|why| warn(unkept(why))).ok()
    }

    fn first_free(problem: &Problem, warn: Warn) -> Result<Self> {
        for folder in folders(problem)? {
            let unwritable = |error| format!("cannot write to {}: {error}", folder.display());
            let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("lock")));
            let lock = lock.map_err(|error| Error::Invalid(unwritable(error).into()))?;
            // Some file servers have no locks at all.
            if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
                continue;
            }
            match Run::start(&folder, problem) {
                Ok(run) => {
                    run.warnings().iter().for_each(|warning| warn(warning.clone().into()));
                    return Ok(Self { folder, run, lock });
                }
                Err(Error::Invalid(why)) => warn(why.at("the work that was kept is passed over")),
                Err(error) => return Err(error),
            }
        }
        invalid!("{MOST_FOLDERS} folders in {} are all taken", cache_folder()?.display());
    }

    /// Where the work is kept.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The work so far.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// What to tell the user before counting.
    pub fn opening_note(&self) -> String {
        let folder = self.folder.display();
        if self.run.recorded() == 0 {
            return format!("keeping the work in {folder}, so that the same count resumes it");
        }
        let done = percent(self.run.status().share_done);
        format!("resuming from {folder}, where {done} of the work is done")
    }

    /// Counts all that is missing. [`Run::answer`] then has the result.
    pub fn count(&mut self, work: &Work, warn: Warn) -> Result<()> {
        let mut count = || self.run.count(Shard::WHOLE, work);
        // If somebody has emptied the cache, the first try ends by saving the work again.
        let outcome =
            count().or_else(|error| if is_of_files(&error) { count() } else { Err(error) });
        match outcome {
            Err(error) if is_of_files(&error) => {
                warn(unkept(&error));
                self.run.count_in_memory(work)
            }
            outcome => outcome,
        }
    }

    /// For when the user has the total.
    pub fn remove(self) {
        drop((self.run, self.lock));
        // What stays does no harm: it would give the same total again.
        let _ = fs::remove_dir_all(self.folder);
    }
}

/// All that a count may take. Those that are there come first, as they may hold work.
fn folders(problem: &Problem) -> Result<Vec<PathBuf>> {
    let usual = cache_folder()?.join(format!("count-{}", problem.size().rows()));
    let others = (2..=MOST_FOLDERS).map(|number| usual.with_extension(number.to_string()));
    let mut folders = Vec::from_iter([usual.clone()].into_iter().chain(others));
    folders.sort_by_cached_key(|folder| !folder.exists());
    Ok(folders)
}

fn is_of_files(error: &Error) -> bool {
    match error {
        // The system never gives this kind. A graphics card that fails does.
        Error::Io(error) => error.kind() != ErrorKind::Other,
        Error::Invalid(_) => true,
        _ => false,
    }
}

fn unkept(why: &Error) -> Message {
    why.message().at("counting on, but keeping no more work")
}
