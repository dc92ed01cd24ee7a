//! A run's folder. Every writer appends to a new file of its own, so nothing needs a lock, no line
//! is ever rewritten, and folders can be merged by copying.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::ledger::Ledger;
use super::record::{self, Header};
use crate::count::plan::Ranking;
use crate::error::invalid;
use crate::{Error, Result};

const EXTENSION: &str = "ledger";
/// Far longer than any record. It keeps a file that is no ledger from filling the memory.
const MAX_LINE: u64 = 1 << 20;
/// A killed process loses nothing that it has written. A power cut may lose this much.
const SYNC_EVERY: Duration = Duration::from_secs(10);

pub fn failed(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    let what = format!("cannot {action} {}", path.display());
    move |error| {
        let cure = match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                "; what is recorded is safe, so free some space and run the same command"
            }
            _ => "",
        };
        Error::Io(io::Error::new(error.kind(), format!("{what}: {error}{cure}")))
    }
}

/// Reads the records of one count, from any number of folders.
pub struct Gatherer {
    /// What is asked for before any header is read.
    n: Option<usize>,
    ranking: Option<Ranking>,
    /// The first header creates it.
    pub ledger: Option<Ledger>,
}

impl Gatherer {
    pub fn new(n: Option<usize>, ranking: Option<Ranking>) -> Self {
        Self { n, ranking, ledger: None }
    }

    /// Returns whether the folder had a header.
    pub fn read_folder(&mut self, folder: &Path) -> Result<bool> {
        let mut has_header = false;
        for path in ledger_files(folder).map_err(failed("read the folder", folder))? {
            has_header |= self.read_file(&path)?;
        }
        Ok(has_header)
    }

    /// Returns whether the file had a header.
    fn read_file(&mut self, path: &Path) -> Result<bool> {
        let mut file = BufReader::new(File::open(path).map_err(failed("read", path))?);
        let mut bytes = Vec::new();
        let mut lines_read = 0u64;
        loop {
            bytes.clear();
            let mut line = file.by_ref().take(MAX_LINE);
            line.read_until(b'\n', &mut bytes).map_err(failed("read", path))?;
            // The last line has no line feed if a kill tore it, or if its writer is still at work.
            if bytes.last() != Some(&b'\n') && (bytes.len() as u64) < MAX_LINE {
                return Ok(lines_read > 0);
            }
            lines_read += 1;
            if let Err(why) = self.add(String::from_utf8_lossy(&bytes).trim_end(), lines_read == 1)
            {
                invalid!("{}, line {lines_read}: {why}", path.display());
            }
        }
    }

    /// A header may also come later, where files have been joined.
    fn add(&mut self, line: &str, is_first: bool) -> Result<(), String> {
        if let Some(ledger) = &mut self.ledger
            && !is_first
            && !record::is_header(line)
        {
            return ledger.add(line);
        }
        let found = Header::parse(line)?;
        let n = *self.n.get_or_insert(found.n);
        let ranking = *self.ranking.get_or_insert(found.ranking);
        Header { n, ranking }.expect(found, "ledger")?;
        self.ledger.get_or_insert_with(|| Ledger::new(found));
        Ok(())
    }
}

/// Sorted, so that an error names the same file on every run.
fn ledger_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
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

pub struct Appender {
    folder: PathBuf,
    header: Header,
    file: Option<(File, PathBuf)>,
    synced: Instant,
}

impl Appender {
    /// The file is made when there is first something to write.
    pub fn new(folder: &Path, header: Header) -> Self {
        Self { folder: folder.to_owned(), header, file: None, synced: Instant::now() }
    }

    pub fn append(&mut self, lines: &str) -> Result<()> {
        // After a failure the file may end in a torn line, so it is left for good.
        let (mut file, path, header) = match self.file.take() {
            Some((file, path)) => (file, path, String::new()),
            None => {
                let name = RandomState::new().hash_one((std::process::id(), SystemTime::now()));
                let path = self.folder.join(format!("{name:016x}.{EXTENSION}"));
                let file = File::create_new(&path).map_err(failed("create", &path))?;
                (file, path, self.header.line())
            }
        };
        file.write_all((header + lines).as_bytes()).map_err(failed("write to", &path))?;
        self.file = Some((file, path));
        if self.synced.elapsed() > SYNC_EVERY { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> Result<()> {
        self.synced = Instant::now();
        let Some((file, path)) = &self.file else { return Ok(()) };
        file.sync_data().map_err(failed("write to", path))
    }
}
