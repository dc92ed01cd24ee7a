//! A child process, held to limits of time and output. Dropping it stops it and its children.
//!
//! Its standard streams are files. So it never blocks on a full pipe, the files' lengths say how
//! much it has printed, and the position in its input says whether it has read any. A harness
//! appends its messages to one more file, `replies`.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use queens::{Result, Work};
use queens_judge::{Ending, Limits, Outcome};
#[cfg(unix)]
use signal_hook::consts::{SIGCONT, SIGINT, SIGSTOP};

use crate::input::text_of;

const LOOK_EVERY: Duration = Duration::from_millis(2);
/// An interrupted program has this long to say where it was.
#[cfg(unix)]
const SECONDS_FOR_LAST_WORDS: f64 = 1.5;
/// The end of standard error is read for a program's own account. A sanitizer's can be this long.
const ERROR_BYTES: u64 = 200_000;

pub struct Process {
    child: Box<dyn ChildWrapper>,
    folder: PathBuf,
    /// It shares its position with the child's.
    input: File,
    replies: BufReader<File>,
    unfinished_reply: Vec<u8>,
    /// What it had written when the last wait ended.
    earlier_bytes: usize,
    work: Work,
}

impl Process {
    pub fn start(
        mut command: Command,
        input: &str,
        folder: &Path,
        work: &Work,
    ) -> io::Result<Self> {
        fs::write(folder.join("stdin"), input)?;
        fs::write(folder.join("replies"), "")?;
        let input = File::open(folder.join("stdin"))?;
        command.stdin(input.try_clone()?);
        command.stdout(File::create(folder.join("stdout"))?);
        command.stderr(File::create(folder.join("stderr"))?);

        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        // Even if we are killed outright, it does not run on.
        #[cfg(target_os = "linux")]
        command.wrap(process_wrap::std::PropagateThreadDeath::default());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        Ok(Self {
            replies: BufReader::new(File::open(folder.join("replies"))?),
            child: command.spawn()?,
            folder: folder.to_owned(),
            input,
            unfinished_reply: Vec::new(),
            earlier_bytes: 0,
            work: work.clone(),
        })
    }

    /// Lets it run until a message `is_awaited`, or it ends or passes a limit. So many bytes of
    /// what it printed are handed over.
    pub fn run(
        &mut self,
        limits: Limits,
        is_awaited: fn(&str) -> bool,
        stdout_bytes: u64,
    ) -> Result<Outcome> {
        let mut messages = Vec::new();
        let ending = self.wait(limits, is_awaited, &mut messages)?;
        // Most languages answer Ctrl-C with the line that they had reached.
        #[cfg(unix)]
        if matches!(ending, Ending::OutOfTime(_) | Ending::Flooded(_))
            && self.child.signal(SIGINT).is_ok()
        {
            self.wait(
                Limits { seconds: SECONDS_FOR_LAST_WORDS, ..limits },
                |_| false,
                &mut messages,
            )?;
        }
        if ending != Ending::Replied {
            self.stop();
        }
        let mut stderr = File::open(self.folder.join("stderr"))?;
        stderr.seek(SeekFrom::Start(stderr.metadata()?.len().saturating_sub(ERROR_BYTES)))?;
        let stdout = File::open(self.folder.join("stdout"))?;
        Ok(Outcome {
            ending,
            messages,
            stdout: text_of(stdout.take(stdout_bytes.min(limits.bytes as u64)))?,
            stderr: text_of(stderr.take(ERROR_BYTES))?,
            has_read_input: self.input.stream_position()? > 0,
        })
    }

    fn wait(
        &mut self,
        limits: Limits,
        is_awaited: fn(&str) -> bool,
        messages: &mut Vec<String>,
    ) -> Result<Ending> {
        self.set_paused(false);
        let start = Instant::now();
        let ending = 'waiting: loop {
            self.work.check()?;
            // In this order, all that an ended process wrote is seen.
            let status = self.child.try_wait()?;
            while let Some(message) = self.next_reply(limits.bytes)? {
                let has_come = is_awaited(&message);
                messages.push(message);
                if has_come {
                    break 'waiting Ending::Replied;
                }
            }
            let printed = self.bytes_written().saturating_sub(self.earlier_bytes);
            if printed > limits.bytes || self.unfinished_reply.len() >= limits.bytes {
                break Ending::Flooded(format!("{} MB", limits.bytes / 1_000_000));
            }
            if let Some(status) = status {
                let died = || Ending::Died(format!("It was ended by {status}."));
                break status.code().map_or_else(died, Ending::Exited);
            }
            if start.elapsed().as_secs_f64() > limits.seconds {
                break Ending::OutOfTime(printed);
            }
            thread::sleep(LOOK_EVERY);
        };
        self.set_paused(true);
        self.earlier_bytes = self.bytes_written();
        Ok(ending)
    }

    /// The next message, if it has come whole and is no longer than this.
    fn next_reply(&mut self, most_bytes: usize) -> io::Result<Option<String>> {
        let room = most_bytes.saturating_sub(self.unfinished_reply.len()) as u64;
        self.replies.by_ref().take(room).read_until(b'\n', &mut self.unfinished_reply)?;
        if !self.unfinished_reply.ends_with(b"\n") {
            return Ok(None);
        }
        let line = std::mem::take(&mut self.unfinished_reply);
        Ok(Some(String::from_utf8_lossy(&line).trim_end().to_owned()))
    }

    /// Nobody watches its limits between waits, so it does not run then.
    #[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix can pause a process"))]
    fn set_paused(&self, is_paused: bool) {
        #[cfg(unix)]
        let _ = self.child.signal(if is_paused { SIGSTOP } else { SIGCONT });
    }

    fn stop(&mut self) {
        // It fails only if they have all ended.
        let _ = self.child.kill();
    }

    fn bytes_written(&self) -> usize {
        let length = |name| fs::metadata(self.folder.join(name)).map_or(0, |file| file.len());
        (length("stdout") + length("stderr") + length("replies")) as usize
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}
