//! The report of `check`, as text or JSON, printed as the boards come.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};

use queens::{Board, Format, Omissions, Report, Result};
use serde_json::{Value, json};

use crate::Answer;

pub struct Verdicts {
    out: BufWriter<Stdout>,
    is_json: bool,
    only_wrong: bool,
    /// Nobody is reading any more, but the exit status must still be right.
    is_closed: bool,
    boards: usize,
    wrong: usize,
}

impl Verdicts {
    pub fn new(is_json: bool, only_wrong: bool) -> Self {
        let out = BufWriter::with_capacity(if io::stdout().is_terminal() { 0 } else { 1 << 16 }, io::stdout());
        Self { out, is_json, only_wrong, is_closed: false, boards: 0, wrong: 0 }
    }

    fn print(&mut self, print: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>) -> Result<()> {
        match if self.is_closed { Ok(()) } else { print(&mut self.out) } {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.is_closed = true,
            outcome => outcome?,
        }
        Ok(())
    }

    pub fn add(&mut self, board: &Board, report: &Report) -> Result<()> {
        let lead = if self.printed() == 0 { "{\"boards\":[\n" } else { ",\n" };
        self.boards += 1;
        self.wrong += usize::from(!report.is_solution());
        let (number, size) = (self.boards, board.size());
        if self.only_wrong && report.is_solution() {
            return Ok(());
        }
        if !self.is_json {
            return self.print(|out| writeln!(out, "board {number} ({size}): {report}"));
        }
        let fault = |fault: &queens::Fault| {
            let squares: Vec<_> = fault.squares().iter().map(|square| [square.row, square.col]).collect();
            json!({"kind": fault.kind(), "squares": squares, "message": fault.to_string()})
        };
        let entry = json!({
            "board": number,
            "size": size.to_string(),
            "solution": report.is_solution(),
            "faults": report.faults().iter().map(fault).collect::<Value>(),
            "fault_count": report.fault_count().to_string(),
        });
        self.print(|out| write!(out, "{lead}{entry}"))
    }

    fn printed(&self) -> usize {
        if self.only_wrong { self.wrong } else { self.boards }
    }

    pub fn finish(mut self, omissions: Option<Omissions>) -> Result<Answer> {
        let is_right = self.wrong == 0
            && omissions.as_ref().is_none_or(|it| it.repeated.is_empty() && it.missing_count == Some(0.into()));
        let text =
            if self.is_json { self.json_summary(is_right, omissions)? } else { self.summary(is_right, omissions)? };
        self.print(|out| out.write_all(text.as_bytes()).and_then(|()| out.flush()))?;
        Ok(if is_right { Answer::Yes } else { Answer::No })
    }

    fn summary(&self, is_right: bool, omissions: Option<Omissions>) -> Result<String> {
        let Self { boards, wrong, .. } = *self;
        let Some(Omissions { repeated, missing, missing_count, total, .. }) = omissions else {
            return Ok(match (boards, wrong) {
                (1, _) => String::new(),
                (0, _) => "the list has no boards\n".to_owned(),
                (_, 0) => format!("all {boards} boards are solutions\n"),
                _ => format!("{wrong} of {boards} boards {} wrong\n", if wrong == 1 { "is" } else { "are" }),
            });
        };
        let mut text: String = repeated
            .iter()
            .map(|(again, first)| format!("board {} repeats board {}\n", again + 1, first + 1))
            .collect();
        for board in &missing {
            text += &format!("missing: {}\n", one_line(board)?);
        }
        if missing_count != Some((missing.len() as u128).into()) {
            text += &format!("only {} missing boards are named; --limit changes that\n", missing.len());
        }
        let [total, missing_count] =
            [total, missing_count].map(|count| count.map_or("many".to_owned(), |it| it.to_string()));
        Ok(text
            + &match is_right {
                true => format!("complete: all {total} solutions, each once\n"),
                false => format!(
                    "incomplete or wrong: {boards} boards for {total} solutions; {wrong} wrong, {} repeated, {missing_count} missing\n",
                    repeated.len()
                ),
            })
    }

    fn json_summary(&self, is_right: bool, omissions: Option<Omissions>) -> Result<String> {
        let mut summary = json!({"ok": is_right, "checked": self.boards.to_string(), "wrong": self.wrong.to_string()});
        if let Some(Omissions { repeated, missing, missing_count, total, .. }) = omissions {
            summary["repeated"] =
                repeated.iter().map(|(again, first)| json!({"board": again + 1, "first": first + 1})).collect();
            summary["missing"] = missing.iter().map(one_line).collect::<Result<_>>()?;
            summary["missing_count"] = missing_count.map(|count| count.to_string()).into();
            summary["solutions"] = total.map(|count| count.to_string()).into();
        }
        let lead = if self.printed() == 0 { "{\"boards\":[" } else { "\n" };
        Ok(format!("{lead}],{}\n", &summary.to_string()[1..]))
    }
}

fn one_line(board: &Board) -> Result<String> {
    board.format(if board.columns().is_some() { Format::Perm } else { Format::Squares })
}
