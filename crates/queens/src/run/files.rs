//! A run's folder. Every writer appends to a new file of its own, so nothing needs a lock, no line
//! is ever rewritten, and folders can be merged by copying.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::{Error, Result};

const EXTENSION: &str = "ledger";

pub fn failed(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    let what = format!("cannot {action} {}", path.display());
    move |error| {
        let cure = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                "; what is recorded is safe, so free some space and run the same command"
            }
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                "; change its permissions, or work on a copy of the run"
            }
            _ => "",
        };
        Error::Io(io::Error::new(error.kind(), format!("{what}: {error}{cure}")))
    }
}

/// Sorted, so that an error names the same file on every run.
pub fn ledger_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        // Some systems leave hidden companions, such as `._name`, beside copied files.
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if entry.path().extension().is_some_and(|it| it == EXTENSION) && !is_hidden {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

/// A name that no other writer will choose.
pub fn new_ledger_path(folder: &Path) -> PathBuf {
    let name = RandomState::new().hash_one((std::process::id(), SystemTime::now()));
    folder.join(format!("{name:016x}.{EXTENSION}"))
}

/// How long the file that has this name now is. None if there is none.
pub fn length_at(path: &Path) -> Option<u64> {
    fs::metadata(path).ok().map(|found| found.len())
}

/// How far a file went at some time. Its writer may add to it, but never changes that part.
pub struct Bookmark {
    pub path: PathBuf,
    len: u64,
    /// A few records with their checksums, which no other file has at the same place.
    last_bytes: Vec<u8>,
}

impl Bookmark {
    pub fn at(path: &Path, len: u64) -> Result<Self> {
        let last_bytes = bytes_before(path, len).map_err(failed("read", path))?;
        Ok(Self { path: path.to_owned(), len, last_bytes })
    }

    pub fn still_holds(&self) -> bool {
        self.path.is_file()
            && bytes_before(&self.path, self.len).is_ok_and(|it| it == self.last_bytes)
    }
}

fn bytes_before(path: &Path, end: u64) -> io::Result<Vec<u8>> {
    const MOST: u64 = 256;
    let mut file = File::open(path)?;
    let start = file.seek(SeekFrom::Start(end.saturating_sub(MOST)))?;
    let mut bytes = Vec::new();
    file.take(end - start).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn create_folder(folder: &Path) -> Result<()> {
    if folder.is_dir() {
        return Ok(());
    }
    fs::create_dir_all(folder).map_err(failed("create", folder))?;
    sync_folder(&folder.join(".."))
}

pub fn check_writable(folder: &Path) -> Result<()> {
    // Permissions do not tell the whole story, as on a file server. Only trying does.
    let probe = new_ledger_path(folder).with_extension("probe");
    File::create_new(&probe).map_err(failed("write to the folder", folder))?;
    fs::remove_file(&probe).map_err(failed("remove", &probe))
}

pub fn sync(file: &File, path: &Path) -> Result<()> {
    match file.sync_all() {
        Err(error) if means_unsupported(&error) => Ok(()),
        synced => synced.map_err(failed("sync", path)),
    }
}

/// A new file outlives a power cut only if its entry in the folder does.
pub fn sync_folder(folder: &Path) -> Result<()> {
    // Windows cannot open a folder as a file, and nobody can open one that they may not list.
    File::open(folder).map_or(Ok(()), |opened| sync(&opened, folder))
}

/// Whether a file system says that it cannot sync at all, as SMB on macOS does.
fn means_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        if matches!(Errno::from_io_error(error), Some(Errno::NOTSUP | Errno::NOTTY)) {
            return true;
        }
    }
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
}
