//! The report of `check`, as text or JSON, printed as the boards come.

use std::fmt::Arguments;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};

use queens::{Board, Count, Format, Omissions, Report, Result};

use crate::answer::Answer;
use crate::json::{self, RepeatJson, SummaryJson, VerdictJson};
use crate::wording::as_option;

pub struct Verdicts {
    out: BufWriter<Stdout>,
    is_json: bool,
    only_wrong: bool,
    /// Nobody is reading any more, but the exit status must still be right.
    is_closed: bool,
    boards: usize,
    wrong: usize,
    printed: usize,
}

impl Verdicts {
    pub fn new(is_json: bool, only_wrong: bool) -> Self {
        // Somebody who is typing boards wants each verdict at once.
        let capacity = if io::stdout().is_terminal() { 0 } else { 1 << 16 };
        let out = BufWriter::with_capacity(capacity, io::stdout());
        Self { out, is_json, only_wrong, is_closed: false, boards: 0, wrong: 0, printed: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.boards == 0
    }

    pub fn add(&mut self, board: &Board, report: &Report) -> Result<()> {
        self.boards += 1;
        self.wrong += usize::from(!report.is_solution());
        if self.only_wrong && report.is_solution() {
            return Ok(());
        }
        self.printed += 1;
        let number = self.boards;
        if self.is_json {
            let lead = if self.printed == 1 { "{\"boards\":[\n" } else { ",\n" };
            let verdict = json::text(&VerdictJson::new(number, board, report));
            self.print(format_args!("{lead}{verdict}"))
        } else {
            let verdict = report.worded(as_option);
            let size = board.size();
            let shape = if size.rows() == size.cols() { "" } else { ", not square" };
            self.print(format_args!("board {number} ({size}{shape}): {verdict}\n"))
        }
    }

    /// `omissions` are there if the list was to be complete.
    pub fn finish(mut self, omissions: Option<Omissions>) -> Result<Answer> {
        let is_complete =
            |it: &Omissions| it.repeated.is_empty() && it.missing_count == Some(Count::from(0));
        let is_right = self.wrong == 0 && omissions.as_ref().is_none_or(is_complete);
        let summary = match omissions {
            _ if self.is_json => self.json_summary(is_right, omissions)?,
            Some(omissions) => self.summary_of_all(is_right, omissions)?,
            None => self.summary(),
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

    fn summary_of_all(&self, is_right: bool, omissions: Omissions) -> Result<String> {
        let Omissions { repeated, missing, missing_count, total, .. } = omissions;
        let mut lines = Vec::new();
        for (again, first) in &repeated {
            lines.push(format!("board {} repeats board {}", again + 1, first + 1));
        }
        for board in &missing {
            lines.push(format!("missing: {}", one_line(board)?));
        }
        let named = missing.len();
        if missing_count != Some(Count::from(named as u128)) {
            lines.push(format!("only {named} missing boards are named; --limit changes that"));
        }
        let in_words = |count: Option<Count>| count.map_or("many".to_owned(), |it| it.to_string());
        let total = in_words(total);
        lines.push(if is_right {
            format!("complete: all {total} solutions, each once")
        } else {
            format!(
                "incomplete or wrong: {} boards for {total} solutions; {} wrong, {} repeated, \
                 {} missing",
                self.boards,
                self.wrong,
                repeated.len(),
                in_words(missing_count)
            )
        });
        Ok(lines.join("\n") + "\n")
    }

    fn json_summary(&self, is_right: bool, omissions: Option<Omissions>) -> Result<String> {
        let mut summary = SummaryJson {
            ok: is_right,
            checked: self.boards.to_string(),
            wrong: self.wrong.to_string(),
            ..SummaryJson::default()
        };
        if let Some(Omissions { repeated, missing, missing_count, total, .. }) = omissions {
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
