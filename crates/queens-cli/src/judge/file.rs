//! Tests a file as LeetCode's editor holds it, with its harness running as a process.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use queens::exam::Failure;
use queens::{Error, Result};
use queens_front::judge::{
    Call, Candidate, Entry, Judgement, MAX_SOURCE_BYTES, Message, Mishap, SourceFile, harmless,
    judge_source,
};
use queens_front::language::Language;
use queens_front::refuse;

use super::Terms;
use super::errors::{self, lines_named};
use super::harness::Messages;
use super::process::{Allowance, Ending, Process};
use super::toolchain::{BUILDING, Toolchain};
use super::workshop::Workshop;
use crate::input::{self, in_file};

pub fn test_file(path: &Path, language: Language, terms: &Terms) -> Result<Judgement> {
    let bytes = input::open(path)?.take(MAX_SOURCE_BYTES as u64 + 1);
    let saved = input::text_of(bytes).map_err(Error::from).map_err(in_file(path))?;
    let source = SourceFile::new(&path.display().to_string(), &saved)?;
    let workshop = Workshop::new(&terms.work)?;
    judge_source(&source, &terms.sizes, &terms.work, |entry| {
        RunningFile::start(&source, Toolchain::of(language), entry, terms, &workshop)
    })
}

struct RunningFile<'a> {
    source: &'a SourceFile,
    toolchain: &'a Toolchain,
    terms: &'a Terms,
    process: Process<'a>,
    messages: Messages,
}

/// What a wait for the harness brings.
enum Heard {
    Message(Message),
    Nothing(Ending),
}

impl Candidate for RunningFile<'_> {
    fn call(&mut self, n: usize) -> Result<Call> {
        let allowance = Allowance::for_size(n, self.terms.time_limit);
        Ok(match self.listen(allowance)? {
            Heard::Message(message) => message.into(),
            Heard::Nothing(ending) => Call::Failed(self.post_mortem(ending, allowance)?),
        })
    }

    fn has_read_input(&mut self) -> bool {
        self.process.has_read_input()
    }

    fn has_printed_a_queen(&mut self) -> Result<bool> {
        Ok(self.process.printed()?.contains('Q'))
    }
}

impl<'a> RunningFile<'a> {
    /// Returns once the file has compiled.
    fn start(
        source: &'a SourceFile,
        toolchain: &'a Toolchain,
        entry: Entry,
        terms: &'a Terms,
        workshop: &'a Workshop,
    ) -> Result<Self> {
        let arguments =
            [entry.name().into(), terms.sizes.start().to_string(), terms.sizes.end().to_string()];
        let mut running = Self {
            source,
            toolchain,
            terms,
            process: toolchain.start(source, &arguments, workshop)?,
            messages: Messages::new(File::open(workshop.file("replies"))?),
        };
        if !toolchain.compiles_first() {
            running.await_compiler()?;
        }
        Ok(running)
    }

    fn await_compiler(&mut self) -> Result<()> {
        let mut complaints = Vec::new();
        loop {
            match self.listen(BUILDING)? {
                Heard::Message(Message::Compiled) => return Ok(()),
                Heard::Message(Message::Invalid(line, message)) => complaints.push((line, message)),
                _ => break,
            }
        }
        if !complaints.is_empty() {
            return Err(self.source.does_not_compile(&complaints));
        }
        let said = harmless(self.process.complaints()?.trim().lines().last().unwrap_or_default());
        refuse!(
            "{} could not be started; it needs {}:\n  {said}",
            self.source.name,
            self.toolchain.needs
        )
    }

    fn listen(&mut self, allowance: Allowance) -> Result<Heard> {
        let mut message = None;
        let earlier_bytes = self.process.bytes_written();
        let ending = self.process.wait(allowance, earlier_bytes, || {
            message = self.messages.next(allowance.bytes)?;
            Ok(message.is_some() || self.messages.has_overflowed(allowance.bytes))
        })?;
        Ok(match (message, ending) {
            (Some(message), _) => Heard::Message(message),
            (None, Ending::Ready) => Heard::Nothing(Ending::TooMuchOutput),
            (None, ending) => Heard::Nothing(ending),
        })
    }

    /// What happened and where, when the harness itself has not said.
    fn post_mortem(&mut self, ending: Ending, allowance: Allowance) -> Result<Mishap> {
        let (how, mut headline) = errors::of_ending(ending, allowance);
        self.process.interrupt(allowance)?;
        let complaints = self.process.complaints()?;
        if how == Failure::Crash {
            headline = errors::gist(&complaints).unwrap_or(headline);
        }
        let stack = match self.messages.next(allowance.bytes)? {
            Some(Message::Error(stack, _)) => stack,
            _ => lines_named(&complaints, self.toolchain.solution),
        };
        Ok(Mishap { how, headline, stack })
    }
}
