//! For the Check view: the verdict on pasted boards, as `queens check` gives it.

use queens::{Board, Problem, Reader, Result, Size, Work, invalid};
use queens_judge::{AnswerCheck, Diagnosis, Finding, SizeResult};
use serde::Serialize;
use ts_rs::TS;

use crate::gallery::{Gallery, MOST_BOARDS_SHOWN, ShownBoard};
use crate::query::Query;
use crate::wording::on_the_page;

/// A text of tiny nested lists takes over a hundred times its length to read.
const MAX_PASTED_BYTES: usize = 1_000_000;
const MAX_PASTED_BOARDS: usize = 100_000;
const MAX_PASTED_SIDE: u32 = 1000;
/// A larger board has more solutions than can be pasted.
const LARGEST_WHOLE_LIST: u32 = 13;
const BEYOND: &str = "`queens check` takes more";

/// On pasted boards, or on a pasted program.
#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub ok: bool,
    pub verdict: String,
    pub notes: Vec<String>,
    pub explanation: Option<Explanation>,
    pub galleries: Vec<Gallery>,
    /// Whether the boards could be held against all the solutions.
    pub may_be_whole: bool,
    /// How a program did at each size, and the size of its boards in the galleries.
    pub sizes: Option<Vec<SizeResult>>,
    pub shown_size: Option<usize>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Explanation {
    patterns: Vec<Finding>,
    causes: Vec<Finding>,
    is_clear: bool,
}

impl Explanation {
    pub fn of(diagnosis: &Diagnosis) -> Option<Self> {
        let Diagnosis { patterns, causes, ok, .. } = diagnosis;
        let is_clear = diagnosis.has_clear_cause();
        (!ok).then(|| Self { patterns: patterns.clone(), causes: causes.clone(), is_clear })
    }
}

struct Paste {
    boards: Vec<Board>,
    totals: Vec<i128>,
    /// On what was assumed.
    notes: Vec<String>,
}

pub fn check(query: &Query, work: &Work) -> Result<Report> {
    let naming = query.naming()?;
    let stated_size = setting(query, "size").map(str::parse::<Size>).transpose()?;
    stated_size.map(refuse_if_huge).transpose()?;
    let Paste { boards, totals, mut notes } = read(query, stated_size, work)?;

    // One board is seldom meant for a whole list, so the user must ask for that.
    let size = stated_size.or(boards.first().map(Board::size));
    let is_one_size = stated_size.is_some() || boards.iter().all(|it| Some(it.size()) == size);
    let may_be_whole = is_one_size && size.is_some_and(|it| it.longer_side() <= LARGEST_WHOLE_LIST);
    let is_whole = may_be_whole && (boards.len() != 1 || query.has("all"));
    if !is_one_size {
        notes.push("the boards differ in size, so each is checked by itself".to_owned());
    }

    let mut check = AnswerCheck::new(stated_size, &|size| Ok(Problem::new(size)), is_whole)?;
    let [mut wrong, mut right] = [Vec::new(), Vec::new()];
    for (place, board) in boards.iter().enumerate() {
        work.check()?;
        let report = check.add(board)?;
        let group = if report.is_solution() { &mut right } else { &mut wrong };
        if group.len() < MOST_BOARDS_SHOWN {
            group.push(ShownBoard::checked(place, board, &report, naming));
        }
    }
    let verdict = check.finish(&totals, Some(MOST_BOARDS_SHOWN), work)?;
    if is_whole
        && !verdict.is_right()
        && verdict.diagnosis.is_none()
        && verdict.wrong_total.is_none()
    {
        notes.push("no cause was looked for in so large a list; try n = 8 or less".to_owned());
    }

    let mut galleries = Vec::from_iter(Gallery::of("Wrong", Some(verdict.wrong), wrong));
    galleries.extend(verdict.omissions.iter().flat_map(|it| Gallery::of_omissions(&boards, it)));
    let solutions = verdict.denials.iter().flat_map(|denial| &denial.solution);
    let solutions = solutions.map(|board| ShownBoard::plain("A solution".to_owned(), board));
    galleries.extend(Gallery::of("Missing", None::<usize>, solutions));
    // Right boards would only hide the faults.
    if galleries.is_empty() {
        galleries.extend(Gallery::of("Right", Some(verdict.checked), right));
    }
    Ok(Report {
        ok: verdict.is_right(),
        verdict: verdict.to_string(),
        notes,
        explanation: verdict.diagnosis.as_ref().and_then(Explanation::of),
        galleries,
        may_be_whole: may_be_whole && !is_whole,
        ..Report::default()
    })
}

/// A field that is left empty says nothing.
fn setting<'a>(query: &'a Query, name: &str) -> Option<&'a str> {
    Some(query.text(name).trim()).filter(|text| !text.is_empty())
}

fn reader(query: &Query, size: Option<Size>) -> Result<Reader> {
    let mut reader = Reader::new().any_base().answer();
    if let Some(size) = size {
        reader = reader.size(size);
    }
    if let Some(form) = setting(query, "form") {
        reader = reader.form(form.parse()?);
    }
    reader = match setting(query, "base") {
        None => reader,
        Some("0") => reader.base(0),
        Some("1") => reader.base(1),
        Some(_) => invalid!("columns must be counted from 0 or from 1"),
    };
    Ok(if query.has("byColumn") { reader.by_column() } else { reader })
}

fn read(query: &Query, size: Option<Size>, work: &Work) -> Result<Paste> {
    let text = query.text("text");
    if text.len() > MAX_PASTED_BYTES {
        invalid!("the page reads up to {} MB of boards; {BEYOND}", MAX_PASTED_BYTES / 1_000_000);
    }
    if ["solveNQueens", "totalNQueens"].iter().any(|function| is_defined(function, text)) {
        invalid!("this is a program, not its output; choose its language above, and check again");
    }
    let output = before_expected(text);
    let mut reading = reader(query, size)?.boards_in(output.unwrap_or(text));
    let mut boards = Vec::new();
    for board in reading.by_ref() {
        work.check()?;
        let board = board?;
        refuse_if_huge(board.size())?;
        if boards.len() == MAX_PASTED_BOARDS {
            invalid!("the page checks up to {MAX_PASTED_BOARDS} boards; {BEYOND}");
        }
        boards.push(board);
    }
    let mut notes: Vec<_> = reading.notes().iter().map(|note| note.worded(on_the_page)).collect();
    if reading.assumed_base() {
        notes.push("columns were counted from 0; from 1, the attacks would be the same".to_owned());
    }
    if output.is_some() {
        notes.push("only “Output” was checked, not what follows “Expected”".to_owned());
    }
    Ok(Paste { boards, totals: reading.totals(), notes })
}

/// LeetCode's panel shows the right answer under the user's. As one list, they would repeat boards.
fn before_expected(text: &str) -> Option<&str> {
    let lower = text.to_ascii_lowercase();
    let heading = |word, from: usize| {
        let starts_line = |&at: &usize| {
            let before = lower[..at].trim_end_matches([' ', '\t']);
            before.is_empty() || before.ends_with(['\n', '\r'])
        };
        lower[from..].match_indices(word).map(|(at, _)| from + at).find(starts_line)
    };
    let output = heading("output", 0)?;
    Some(&text[..heading("expected", output)?])
}

/// Output may name the function too, but no header of a definition stands in it.
fn is_defined(function: &str, text: &str) -> bool {
    let takes_n = |line: &str| ["(n)", " n)", "(n:", " n:"].iter().any(|it| line.contains(it));
    text.lines().any(|line| line.contains(function) && takes_n(line))
}

fn refuse_if_huge(size: Size) -> Result<()> {
    if size.longer_side() > MAX_PASTED_SIDE {
        invalid!("the page checks boards of up to {MAX_PASTED_SIDE} squares a side; {BEYOND}");
    }
    Ok(())
}
