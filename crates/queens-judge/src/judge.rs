//! The state machine: which run is wanted next, and the report once none is.

use std::ops::RangeInclusive;
use std::time::Duration;

use queens::{Error, Result, Work, invalid, too_large};

use crate::diagnose::Diagnosis;
use crate::protocol::{Ending, Limits, Message, Outcome, Request};
use crate::returned::{self, Entry};
use crate::size_result::{Failure, Reply};
use crate::source::{SourceFile, one_line};
use crate::{failure, printed};

/// Past this, a program that visits every solution takes hours.
const MAX_SIDE: usize = 18;
const MOST_MEGABYTES: usize = 100;
/// In a command, this stands for the size.
const PLACEHOLDER: &str = "{n}";
const UNREAD_INPUT: &str = "It never read its standard input, where n was sent. To give n as an \
                            argument, put {n} in the command.";

pub enum Program {
    /// As LeetCode's editor holds it. All sizes are in one run, as they are there.
    File(SourceFile),
    /// It is run for each size, and prints boards or a count.
    Command(Vec<String>),
    /// The host calls it. It returns a count, or boards in any form.
    Function,
}

pub struct Options {
    pub sizes: RangeInclusive<usize>,
    /// For each size.
    pub time_limit: Duration,
    pub work: Work,
}

impl Default for Options {
    fn default() -> Self {
        Self { sizes: 1..=9, time_limit: Duration::from_secs(5), work: Work::new() }
    }
}

impl Options {
    /// Refuses what [`Judge::new`] would, so that a caller can ask before it reads a file.
    pub fn check(&self) -> Result<()> {
        if self.sizes.is_empty() || *self.sizes.start() == 0 {
            invalid!("the sizes must start at 1 or more, and rise");
        }
        if *self.sizes.end() > MAX_SIDE {
            too_large!("a program is tested up to n = {MAX_SIDE}; ask for smaller sizes");
        }
        Ok(())
    }
}

pub enum Step {
    Run(Request),
    Done(Report),
}

pub struct Report {
    /// What was tested, for a heading.
    pub subject: String,
    pub diagnosis: Diagnosis,
}

pub struct Judge {
    program: Program,
    options: Options,
    /// The ways in that are left. The first is being tried.
    entries: Vec<Entry>,
    attempt: Attempt,
    finished: Vec<(Entry, Diagnosis)>,
    notes: Vec<&'static str>,
    /// Why the program cannot be judged.
    refusal: Option<Error>,
}

/// What has come of one way in, so far.
#[derive(Default)]
struct Attempt {
    has_compiled: bool,
    replies: Vec<(usize, Reply)>,
    has_read_input: bool,
    has_printed_a_queen: bool,
    has_returned_a_list: bool,
}

impl Judge {
    pub fn new(program: Program, options: Options) -> Result<Self> {
        options.check()?;
        let entries = match &program {
            Program::File(source) => source.entries(),
            Program::Command(_) | Program::Function => vec![Entry::Any],
        };
        let attempt = Attempt::default();
        Ok(Self {
            program,
            options,
            entries,
            attempt,
            finished: Vec::new(),
            notes: Vec::new(),
            refusal: None,
        })
    }

    /// An error means that the program cannot be judged, as when it does not compile.
    pub fn next_step(&mut self) -> Result<Step> {
        self.refusal.take().map_or(Ok(()), Err)?;
        self.options.work.check()?;
        let Some(&entry) = self.entries.first() else { return self.report().map(Step::Done) };
        if let Some(diagnosis) = self.final_diagnosis()? {
            self.finish(entry, diagnosis);
            return self.next_step();
        }
        Ok(Step::Run(self.request(entry)))
    }

    /// Takes what came of the last request.
    pub fn observe(&mut self, outcome: Outcome) {
        let Some(&entry) = self.entries.first() else { return };
        let n = self.next_size();
        let limits = self.limits(n);
        self.attempt.has_read_input |= outcome.has_read_input;
        self.attempt.has_printed_a_queen |= outcome.stdout.contains('Q');
        let message =
            outcome.parsed_messages().next().filter(|_| outcome.ending == Ending::Replied);
        let reply = match (&self.program, message) {
            (Program::File(source), _) if !self.attempt.has_compiled => {
                self.attempt.has_compiled = true;
                self.refusal = failure::to_start(source, &outcome);
                return;
            }
            (_, Some(Message::Absent)) => return drop(self.end_attempt()),
            (_, Some(Message::Answer(json))) => {
                self.attempt.has_returned_a_list |= json.starts_with('[');
                returned::reply(entry, json, n)
            }
            (Program::File(source), _) => failure::of_file(source, &outcome, limits),
            (Program::Function, _) => failure::of_whole(&outcome, limits),
            (Program::Command(_), _) if outcome.ending == Ending::Exited(0) => {
                Reply::Printed(outcome.stdout.clone())
            }
            (Program::Command(_), _) => failure::of_whole(&outcome, limits),
        };
        let reply = self.blaming_input(reply, outcome.has_read_input);
        self.attempt.replies.push((n, reply));
    }

    fn next_size(&self) -> usize {
        self.options.sizes.start() + self.attempt.replies.len()
    }

    /// There is room for every board and for chatty debugging, but a flood at a tiny size is soon
    /// stopped.
    fn limits(&self, n: usize) -> Limits {
        let megabytes = MOST_MEGABYTES.min(1 << n);
        Limits { seconds: self.options.time_limit.as_secs_f64(), bytes: megabytes * 1_000_000 }
    }

    fn request(&self, entry: Entry) -> Request {
        let n = self.next_size();
        let limits = self.limits(n);
        match &self.program {
            Program::File(source) if !self.attempt.has_compiled => Request::Start {
                source: source.text.clone(),
                entry: entry.name(),
                first: n,
                last: *self.options.sizes.end(),
                limits: self.options.sizes.clone().map(|n| self.limits(n)).collect(),
            },
            Program::File(_) | Program::Function => Request::Call { n, limits },
            Program::Command(words) => {
                let words = words.iter().map(|word| word.replace(PLACEHOLDER, &n.to_string()));
                // A read shows only if there is something to read, so the line is never left out.
                let input = if self.sends_input() { format!("{n}\n") } else { "\n".to_owned() };
                Request::Command { words: words.collect(), input, limits }
            }
        }
    }

    /// Whether n goes to standard input.
    fn sends_input(&self) -> bool {
        let Program::Command(words) = &self.program else { return false };
        words.iter().all(|word| !word.contains(PLACEHOLDER))
    }

    /// What to tell a program that looks for n in the wrong place.
    fn input_advice(&self, has_read_input: bool) -> Option<(Failure, &'static str)> {
        let advice = match self.program {
            _ if self.sends_input() => {
                return (!has_read_input).then_some((Failure::IgnoresInput, UNREAD_INPUT));
            }
            Program::Command(_) => {
                "It reads standard input, where nothing is sent. To get n there, leave {n} out."
            }
            _ => "It reads standard input, but nothing is typed: n comes as an argument.",
        };
        has_read_input.then_some((Failure::ReadsInput, advice))
    }

    /// Such a program fails for that reason, whatever its error.
    fn blaming_input(&self, reply: Reply, has_read_input: bool) -> Reply {
        let Reply::Failed(how, account) = &reply else { return reply };
        let Some((cause, advice)) = self.input_advice(has_read_input) else { return reply };
        let is_to_blame = *how == Failure::Crash || *how == Failure::Hang && has_read_input;
        if is_to_blame { Reply::Failed(cause, format!("{account}\n{advice}")) } else { reply }
    }

    /// None while a larger size could add something.
    fn final_diagnosis(&self) -> Result<Option<Diagnosis>> {
        if self.attempt.replies.is_empty() {
            return Ok(None);
        }
        let work = &self.options.work;
        // A later size can change what an earlier one's text means, so all are marked anew.
        let mut diagnosis = Diagnosis::new(printed::mark_all(&self.attempt.replies, work)?, work)?;
        diagnosis.has_skipped_sizes = self.next_size() <= *self.options.sizes.end();
        Ok((!diagnosis.has_skipped_sizes || diagnosis.is_conclusive()).then_some(diagnosis))
    }

    fn end_attempt(&mut self) -> Attempt {
        self.entries.remove(0);
        std::mem::take(&mut self.attempt)
    }

    fn finish(&mut self, entry: Entry, mut diagnosis: Diagnosis) {
        let attempt = self.end_attempt();
        let advice = self.input_advice(attempt.has_read_input);
        if let Some((_, advice)) = advice.filter(|_| diagnosis.has_only_wrong_answers()) {
            diagnosis.notes.push(advice.to_owned());
        }
        if let Program::File(source) = &self.program {
            let gave_nothing = diagnosis.sizes.iter().all(|size| size.given == Some(0));
            if !diagnosis.ok && gave_nothing && attempt.has_printed_a_queen {
                let note = "It prints what may be boards, but only what it returns is judged.";
                diagnosis.notes.push(note.to_owned());
            }
            if entry == Entry::Lister && !attempt.has_returned_a_list && source.lister_is_a_helper()
            {
                self.notes.push("solveNQueens takes more than n, so it was taken for a helper.");
                return;
            }
        }
        self.finished.push((entry, diagnosis));
    }

    fn report(&mut self) -> Result<Report> {
        let finished = std::mem::take(&mut self.finished);
        let all = Vec::from_iter(finished.iter().map(|(entry, _)| entry.name())).join(" and ");
        // Boards say more than a count, so the lister's faults come first.
        let worst = finished.into_iter().min_by_key(|(_, diagnosis)| diagnosis.ok);
        let (subject, mut diagnosis) = match (&self.program, worst) {
            (Program::File(source), None) => return Err(source.lacks_a_function()),
            (_, None) => invalid!("the program gave no answer"),
            (Program::File(source), Some((entry, diagnosis))) => {
                self.notes.extend(source.note());
                let entries = if diagnosis.ok { &all } else { entry.name() };
                (format!("{}: {entries}", source.name), diagnosis)
            }
            (Program::Command(words), Some((_, diagnosis))) => {
                (one_line(&words.join(" ")), diagnosis)
            }
            (Program::Function, Some((_, diagnosis))) => (String::new(), diagnosis),
        };
        diagnosis.notes.splice(..0, self.notes.drain(..).map(String::from));
        Ok(Report { subject, diagnosis })
    }
}
