//! A run's folder. Every writer appends to a new file of its own, so nothing needs a lock, no line is ever rewritten,
//! and folders can be merged by copying.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::ledger::Ledger;
use super::record;
use crate::{Error, Result};

const EXTENSION: &str = "ledger";
const MAX_LINE: u64 = 1 << 20;
/// A killed process loses nothing that it has written. A power cut may lose this much.
const SYNC_EVERY: Duration = Duration::from_secs(10);

pub fn failed(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    let what = format!("cannot {action} {}", path.display());
    move |error| {
        let is_full = matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded);
        let cure = if is_full { "; what is recorded is safe, so free some space and run the same command" } else { "" };
        Error::Io(io::Error::new(error.kind(), format!("{what}: {error}{cure}")))
    }
}

/// Adds a folder's records to the ledger, which the first header creates. Returns whether it had a header.
pub fn read(folder: &Path, wanted: Option<usize>, ledger: &mut Option<Ledger>) -> Result<bool> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let (mut paths, mut has_header): (Vec<PathBuf>, _) = (paths.map_err(failed("read the folder", folder))?, false);
    // Some systems leave hidden companions, such as `._name`, beside copied files.
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    paths.retain(|path| path.extension().is_some_and(|it| it == EXTENSION) && !is_hidden(path));
    paths.sort();
    for path in &paths {
        let (mut file, mut bytes) = (BufReader::new(File::open(path).map_err(failed("read", path))?), Vec::new());
        for number in 1u64.. {
            bytes.clear();
            file.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes).map_err(failed("read", path))?;
            // The last line has no line feed if a kill tore it, or if its writer is still at work.
            if bytes.last() != Some(&b'\n') && (bytes.len() as u64) < MAX_LINE {
                break;
            }
            let text = String::from_utf8_lossy(&bytes);
            let outcome = match (text.trim_end(), &mut *ledger) {
                (line, Some(ledger)) if number > 1 && !record::is_header(line) => ledger.add(line),
                (line, _) => record::parse_header(line).and_then(|n| {
                    let expected = wanted.or(ledger.as_ref().map(Ledger::n)).unwrap_or(n);
                    if n != expected {
                        return Err(format!(
                            "this ledger is for n = {n}, not {expected}; give each count its own folder"
                        ));
                    }
                    has_header = true;
                    ledger.get_or_insert_with(|| Ledger::new(n));
                    Ok(())
                }),
            };
            outcome.map_err(|why| Error::Invalid(format!("{}, line {number}: {why}", path.display())))?;
        }
    }
    Ok(has_header)
}

pub struct Appender {
    folder: PathBuf,
    n: usize,
    file: Option<(File, PathBuf)>,
    synced: Instant,
}

impl Appender {
    /// The file is made when there is first something to write.
    pub fn new(folder: &Path, n: usize) -> Self {
        Self { folder: folder.to_owned(), n, file: None, synced: Instant::now() }
    }

    pub fn append(&mut self, lines: &str) -> Result<()> {
        // After a failure the file may end in a torn line, so it is left for good.
        let (mut file, path, header) = match self.file.take() {
            Some((file, path)) => (file, path, String::new()),
            None => {
                let name = RandomState::new().hash_one((std::process::id(), SystemTime::now()));
                let path = self.folder.join(format!("{name:016x}.{EXTENSION}"));
                (File::create_new(&path).map_err(failed("create", &path))?, path, record::header(self.n))
            }
        };
        file.write_all((header + lines).as_bytes()).map_err(failed("write to", &path))?;
        self.file = Some((file, path));
        if self.synced.elapsed() > SYNC_EVERY { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> Result<()> {
        self.synced = Instant::now();
        self.file.as_ref().map_or(Ok(()), |(file, path)| file.sync_data().map_err(failed("write to", path)))
    }
}
