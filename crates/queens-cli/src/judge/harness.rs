//! Listens to a harness, which runs beside a copy of the learner's file and appends its messages to
//! the file `replies`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use queens_front::judge::Message;

/// The file `replies`, as it grows.
pub struct Messages {
    file: BufReader<File>,
    unfinished_line: Vec<u8>,
}

impl Messages {
    pub fn new(file: File) -> Self {
        Self { file: BufReader::new(file), unfinished_line: Vec::new() }
    }

    /// The next one, if it has come whole and is no longer than this.
    pub fn next(&mut self, most_bytes: u64) -> io::Result<Option<Message>> {
        let room = most_bytes.saturating_sub(self.unfinished_line.len() as u64);
        self.file.by_ref().take(room).read_until(b'\n', &mut self.unfinished_line)?;
        if !self.unfinished_line.ends_with(b"\n") {
            return Ok(None);
        }
        let line = std::mem::take(&mut self.unfinished_line);
        Ok(Message::parse(String::from_utf8_lossy(&line).trim_end()))
    }

    /// Whether a message has begun that is longer than this.
    pub fn has_overflowed(&self, most_bytes: u64) -> bool {
        self.unfinished_line.len() as u64 >= most_bytes
    }
}
