//! The report of `check`, printed as the boards come.

use std::fmt::Arguments;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};

use clap::ValueEnum;
use queens::{Board, Count, Format, Omissions, Report, Result};
use queens_judge::Verdict;

use crate::answer::Answer;
use crate::json::{self, ReportJson, SummaryJson};
use crate::output::one_line;
use crate::session::Session;
use crate::tally::FaultTally;
use crate::wording::as_option;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum VerdictFormat {
    Text,
    Json,
    /// A picture of the first wrong board, with its attacks
    Svg,
}

pub struct Verdicts {
    out: BufWriter<Stdout>,
    format: VerdictFormat,
    only_wrong: bool,
    /// In text, the most wrong boards and repeats to name. The rest are summed up.
    most_named: usize,
    tally: FaultTally,
    /// The board to draw.
    drawn: Option<(Board, Report)>,
    /// Nobody is reading any more, but the exit status must still be right.
    is_closed: bool,
    printed: usize,
}

impl Verdicts {
    pub fn new(format: VerdictFormat, only_wrong: bool, most_named: usize) -> Self {
        // Somebody who is typing boards wants each verdict at once.
        let capacity = if io::stdout().is_terminal() { 0 } else { 1 << 16 };
        let out = BufWriter::with_capacity(capacity, io::stdout());
        Self {
            out,
            format,
            only_wrong,
            most_named,
            tally: FaultTally::default(),
            drawn: None,
            is_closed: false,
            printed: 0,
        }
    }

    /// `number` is the board's place among the answers, from 1.
    pub fn add(&mut self, number: usize, board: &Board, report: &Report) -> Result<()> {
        // Only the text of a whole list sums up its faults.
        if self.only_wrong && self.format == VerdictFormat::Text {
            self.tally.add(report);
        }
        let is_wanted = !self.only_wrong || !report.is_solution();
        match self.format {
            VerdictFormat::Json if is_wanted => {
                self.printed += 1;
                let lead = if self.printed == 1 { "{\"boards\":[\n" } else { ",\n" };
                let report = json::text(&ReportJson::new(number, board, report));
                self.print(format_args!("{lead}{report}"))
            }
            VerdictFormat::Text if is_wanted && self.printed < self.most_named => {
                self.printed += 1;
                let size = board.size();
                let shape = if size.is_square() { "" } else { ", not square" };
                let report = report.worded(as_option);
                self.print(format_args!("board {number} ({size}{shape}): {report}\n"))
            }
            VerdictFormat::Svg => {
                self.drawn.take_if(|(_, drawn)| drawn.is_solution() && !report.is_solution());
                self.drawn.get_or_insert_with(|| (board.clone(), report.clone()));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    pub fn finish(mut self, verdict: &Verdict, session: &Session) -> Result<Answer> {
        let summary = match self.format {
            VerdictFormat::Json => self.json_summary(verdict)?,
            VerdictFormat::Text => self.summary(verdict)?,
            VerdictFormat::Svg => self.picture(verdict, session)?,
        };
        self.print(format_args!("{summary}"))?;
        let flushed = self.out.flush();
        self.excuse_closed_pipe(flushed)?;
        Ok(if verdict.is_right() { Answer::Yes } else { Answer::No })
    }

    fn print(&mut self, text: Arguments) -> Result<()> {
        if self.is_closed {
            return Ok(());
        }
        let written = self.out.write_fmt(text);
        self.excuse_closed_pipe(written)
    }

    fn excuse_closed_pipe(&mut self, written: io::Result<()>) -> Result<()> {
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.is_closed = true,
            _ => written?,
        }
        Ok(())
    }

    fn summary(&self, verdict: &Verdict) -> Result<String> {
        let mut lines = verdict
            .omissions
            .as_ref()
            .map_or(Ok(Vec::new()), |it| self.omitted(it, verdict.wrong))?;
        for denial in &verdict.denials {
            let lead = format!("board {}: none is given", denial.number);
            lines.push(match &denial.solution {
                Some(board) => format!("{lead}, but this is a solution:\n{board}"),
                None => format!("{lead}, and there is none"),
            });
        }
        lines.extend(verdict.diagnosis.iter().map(|it| format!("\n{}\n", it.explanation())));
        // One board's own line says it all.
        if verdict.answers() != 1
            || !lines.is_empty()
            || verdict.omissions.is_some()
            || verdict.wrong_total.is_some()
        {
            lines.push(verdict.to_string());
        }
        Ok(lines.into_iter().map(|line| line + "\n").collect())
    }

    fn omitted(&self, omissions: &Omissions, wrong: usize) -> Result<Vec<String>> {
        let Omissions { repeated, missing, missing_count, .. } = omissions;
        let only = |named, kind| format!("only {named} {kind} are named; --limit changes that");
        let mut lines = Vec::new();
        if wrong > self.printed {
            let heading = only(self.printed, "wrong boards");
            lines.push(format!("{heading}. In all there are {wrong}:{}", self.tally));
        }
        for (again, first) in repeated.iter().take(self.most_named) {
            lines.push(format!("board {} repeats board {}", again + 1, first + 1));
        }
        if repeated.len() > self.most_named {
            lines.push(only(self.most_named, "repeats"));
        }
        for board in missing {
            lines.push(format!("missing: {}", one_line(board)?));
        }
        if *missing_count != Some(Count::from(missing.len() as u128)) {
            lines.push(only(missing.len(), "missing boards"));
        }
        Ok(lines)
    }

    /// An answer with no board gets a picture of a solution that it lacks, if there is one.
    fn picture(&self, verdict: &Verdict, session: &Session) -> Result<String> {
        let Some((board, report)) = &self.drawn else {
            session.note(verdict);
            let denied = verdict.denials.iter().flat_map(|denial| &denial.solution);
            let missing = verdict.omissions.iter().flat_map(|omissions| &omissions.missing);
            let picture = denied.chain(missing).next().map(|board| board.format(Format::Svg));
            return Ok(picture.transpose()?.map_or(String::new(), |svg| svg + "\n"));
        };
        if verdict.answers() > 1 || verdict.is_right() != report.is_solution() {
            let which = if report.is_solution() { "board" } else { "wrong board" };
            session.note(format!("{verdict}; the first {which} is drawn"));
        }
        Ok(report.picture(board)? + "\n")
    }

    /// The boards were streamed, so the summary's fields go on in the object that they opened.
    fn json_summary(&self, verdict: &Verdict) -> Result<String> {
        let lead = if self.printed == 0 { "{\"boards\":[" } else { "\n" };
        let summary = json::text(&SummaryJson::new(verdict)?);
        Ok(format!("{lead}],{}\n", summary.trim_start_matches('{')))
    }
}
