//! The report of `check`, printed as the boards come.

use std::fmt::Arguments;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};

use clap::ValueEnum;
use queens::exam::{Diagnosis, ListVerdict};
use queens::{Board, Count, Format, Omissions, Report, Result};
use queens_front::refuse;

use crate::answer::Answer;
use crate::json::{self, RepeatJson, SummaryJson, VerdictJson};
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
    boards: usize,
    wrong: usize,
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
            boards: 0,
            wrong: 0,
            printed: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.boards == 0
    }

    pub fn add(&mut self, board: &Board, report: &Report) -> Result<()> {
        self.boards += 1;
        self.wrong += usize::from(!report.is_solution());
        // Only the text of a whole list sums up its faults.
        if self.only_wrong && self.format == VerdictFormat::Text {
            self.tally.add(report);
        }
        let is_wanted = !self.only_wrong || !report.is_solution();
        match self.format {
            VerdictFormat::Json if is_wanted => self.print_json(board, report),
            VerdictFormat::Text if is_wanted && self.printed < self.most_named => {
                self.print_text(board, report)
            }
            VerdictFormat::Svg if self.boards == 1 || self.wrong == 1 && !report.is_solution() => {
                self.drawn = Some((board.clone(), report.clone()));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn print_json(&mut self, board: &Board, report: &Report) -> Result<()> {
        self.printed += 1;
        let lead = if self.printed == 1 { "{\"boards\":[\n" } else { ",\n" };
        let verdict = json::text(&VerdictJson::new(self.boards, board, report));
        self.print(format_args!("{lead}{verdict}"))
    }

    fn print_text(&mut self, board: &Board, report: &Report) -> Result<()> {
        self.printed += 1;
        let number = self.boards;
        let verdict = report.worded(as_option);
        let size = board.size();
        let shape = if size.rows() == size.cols() { "" } else { ", not square" };
        self.print(format_args!("board {number} ({size}{shape}): {verdict}\n"))
    }

    pub fn finish(mut self, whole: Option<ListVerdict>, session: &Session) -> Result<Answer> {
        let is_right = self.wrong == 0 && whole.as_ref().is_none_or(ListVerdict::is_right);
        let summary = match (self.format, whole) {
            (VerdictFormat::Json, whole) => self.json_summary(is_right, whole)?,
            (VerdictFormat::Text, Some(whole)) => self.summary_of_all(whole)?,
            (VerdictFormat::Text, None) => self.summary(),
            (VerdictFormat::Svg, _) => self.picture(session)?,
        };
        self.print(format_args!("{summary}"))?;
        let flushed = self.out.flush();
        self.excuse_closed_pipe(flushed)?;
        Ok(if is_right { Answer::Yes } else { Answer::No })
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

    fn summary(&self) -> String {
        match (self.boards, self.wrong) {
            (0, _) => "the list has no boards\n".to_owned(),
            (1, _) => String::new(),
            (boards, 0) => format!("all {boards} boards are solutions\n"),
            (boards, 1) => format!("1 of {boards} boards is wrong\n"),
            (boards, wrong) => format!("{wrong} of {boards} boards are wrong\n"),
        }
    }

    fn picture(&self, session: &Session) -> Result<String> {
        let Some((board, report)) = &self.drawn else { refuse!("there is no board to draw") };
        if self.boards > 1 {
            session.note(format!("{}; the first of them is drawn", self.summary().trim_end()));
        }
        Ok(report.picture(board)? + "\n")
    }

    fn summary_of_all(&self, whole: ListVerdict) -> Result<String> {
        let last_line = whole.to_string();
        let Omissions { repeated, missing, missing_count, .. } = whole.omissions;
        let mut lines = Vec::new();
        if self.wrong > self.printed {
            let heading =
                format!("only {} wrong boards are named; --limit changes that", self.printed);
            lines.push(format!("{heading}. In all there are {}:{}", self.wrong, self.tally));
        }
        for (again, first) in repeated.iter().take(self.most_named) {
            lines.push(format!("board {} repeats board {}", again + 1, first + 1));
        }
        if repeated.len() > self.most_named {
            lines.push(format!("only {} repeats are named; --limit changes that", self.most_named));
        }
        for board in &missing {
            lines.push(format!("missing: {}", one_line(board)?));
        }
        let named = missing.len();
        if missing_count != Some(Count::from(named as u128)) {
            lines.push(format!("only {named} missing boards are named; --limit changes that"));
        }
        if let Some(diagnosis) = whole.diagnosis {
            lines.push(format!("\n{}\n", diagnosis.explanation()));
        }
        lines.push(last_line);
        Ok(lines.join("\n") + "\n")
    }

    fn json_summary(&self, is_right: bool, whole: Option<ListVerdict>) -> Result<String> {
        let mut summary = SummaryJson {
            ok: is_right,
            checked: self.boards.to_string(),
            wrong: self.wrong.to_string(),
            ..SummaryJson::default()
        };
        if let Some(ListVerdict { omissions, diagnosis, .. }) = whole {
            let Omissions { repeated, missing, missing_count, total, .. } = omissions;
            let causes = diagnosis.as_ref().map(Diagnosis::causes);
            let patterns = diagnosis.as_ref().map(Diagnosis::patterns);
            summary.causes = Some(json::findings(&causes.unwrap_or_default()));
            summary.patterns = Some(json::findings(patterns.unwrap_or_default()));
            let repeat = |(again, first)| RepeatJson { board: again + 1, first: first + 1 };
            summary.repeated = Some(repeated.into_iter().map(repeat).collect());
            summary.missing = Some(missing.iter().map(one_line).collect::<Result<_>>()?);
            summary.missing_count = Some(missing_count.map(|count| count.to_string()));
            summary.solutions = Some(total.map(|count| count.to_string()));
        }
        // The verdicts were streamed, so the summary's fields go on in the object that they opened.
        let lead = if self.printed == 0 { "{\"boards\":[" } else { "\n" };
        let summary = json::text(&summary);
        Ok(format!("{lead}],{}\n", summary.trim_start_matches('{')))
    }
}

fn one_line(board: &Board) -> Result<String> {
    board.format(if board.columns().is_some() { Format::Perm } else { Format::Squares })
}
