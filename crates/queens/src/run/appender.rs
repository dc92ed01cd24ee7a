//! Writes the files of a run. Each holds the work of one source, and says which.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::files::{self, failed};
use super::provenance::Remark;
use super::record::Header;
use crate::{Result, invalid};

/// A killed process loses nothing that it has written. A power cut may lose this much.
const SYNC_EVERY: Duration = Duration::from_secs(10);

pub struct Appender {
    pub folder: PathBuf,
    header: Header,
    files: Vec<LedgerFile>,
}

impl Appender {
    pub fn new(folder: &Path, header: Header) -> Self {
        Self { folder: folder.to_owned(), header, files: Vec::new() }
    }

    /// The file for a source's work, which is made if need be. None is work of unknown origin.
    pub fn file_of(&mut self, source: Option<&str>) -> Result<&mut LedgerFile> {
        let suits = |file: &LedgerFile| file.source.as_deref() == source || file.is_blank();
        let place = self.files.iter().position(|file| !file.records.is_torn && suits(file));
        if place.is_none() {
            self.files.push(LedgerFile::create(&self.folder, self.header)?);
        }
        let place = place.unwrap_or(self.files.len() - 1);
        let file = &mut self.files[place];
        if let (None, Some(source)) = (&file.source, source) {
            file.remark(&Remark::Source(source.to_owned()))?;
            file.source = Some(source.to_owned());
        }
        Ok(file)
    }

    pub fn sync(&mut self) -> Result<()> {
        self.files.iter_mut().filter(|file| !file.records.is_torn).try_for_each(LedgerFile::sync)
    }

    /// A file that no longer holds what was written to it, if any.
    pub fn lost_file(&self) -> Option<&Path> {
        let mut all = self.files.iter().map(|file| &file.records);
        all.find(|file| !file.is_in_place()).map(|file| file.path.as_path())
    }
}

pub struct LedgerFile {
    header: Header,
    records: GrowingFile,
    source: Option<String>,
    /// The time spent that no remark tells of yet.
    untold_time: Duration,
    synced: Instant,
}

impl LedgerFile {
    fn create(folder: &Path, header: Header) -> Result<Self> {
        Ok(Self {
            header,
            records: GrowingFile::create(files::new_ledger_path(folder), &header.line())?,
            source: None,
            untold_time: Duration::ZERO,
            synced: Instant::now(),
        })
    }

    fn is_blank(&self) -> bool {
        self.source.is_none() && self.records.len == self.header.line().len() as u64
    }

    /// Adds records, which took so long to count.
    pub fn append(&mut self, records: &str, time: Duration) -> Result<()> {
        self.records.append(records)?;
        self.untold_time += time;
        if self.synced.elapsed() > SYNC_EVERY { self.sync() } else { Ok(()) }
    }

    pub fn remark(&mut self, remark: &Remark) -> Result<()> {
        self.records.append(&remark.line())
    }

    /// Writing to a file that has lost its name succeeds, so success alone proves nothing.
    pub fn check_in_place(&self) -> Result<()> {
        if !self.records.is_in_place() {
            invalid!("{} was replaced or removed", self.records.path.display());
        }
        Ok(())
    }

    fn sync(&mut self) -> Result<()> {
        self.synced = Instant::now();
        if !self.untold_time.is_zero() {
            let time = std::mem::take(&mut self.untold_time);
            self.remark(&Remark::Spent(time))?;
        }
        self.records.sync()
    }
}

/// A new file that is only ever added to.
struct GrowingFile {
    file: File,
    path: PathBuf,
    len: u64,
    synced_len: u64,
    /// After a failure the file may end in half a line, so it is left for good.
    is_torn: bool,
    /// Somebody else has changed it. More lines would only damage what is there now.
    is_lost: bool,
}

impl GrowingFile {
    fn create(path: PathBuf, first_line: &str) -> Result<Self> {
        let file = File::options().append(true).create_new(true).open(&path);
        let file = file.map_err(failed("create", &path))?;
        let mut created =
            Self { file, path, len: 0, synced_len: 0, is_torn: false, is_lost: false };
        created.append(first_line)?;
        files::sync_folder(created.path.parent().expect("it is in a folder"))?;
        Ok(created)
    }

    /// Ask afterwards whether it [is in place](Self::is_in_place).
    fn append(&mut self, lines: &str) -> Result<()> {
        self.is_lost = !self.is_in_place();
        if self.is_lost {
            return Ok(());
        }
        let written = self.file.write_all(lines.as_bytes());
        self.is_torn |= written.is_err();
        written.map_err(failed("write to", &self.path))?;
        self.len += lines.len() as u64;
        Ok(())
    }

    fn sync(&mut self) -> Result<()> {
        if self.synced_len < self.len {
            files::sync(&self.file, &self.path)?;
            self.synced_len = self.len;
        }
        Ok(())
    }

    /// Nobody else writes to this file, so its name must lead to exactly what was written. A copy
    /// that took its place falls behind with the next line.
    fn is_in_place(&self) -> bool {
        let is_right = |len| if self.is_torn { len >= self.len } else { len == self.len };
        !self.is_lost && files::length_at(&self.path).is_some_and(is_right)
    }
}
