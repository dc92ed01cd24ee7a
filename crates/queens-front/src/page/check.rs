//! For the Check view: the verdict on pasted boards, as `queens check` gives it.

use queens::exam::{Diagnosis, Inquiry};
use queens::{Board, Problem, Reader, Result, Size, Work};
use serde_json::{Value, json};

use super::gallery::{Galleries, MOST_BOARDS_SHOWN};
use super::naming::{on_the_page, so_many};
use super::query::Query;
use crate::json::findings;
use crate::judge::Entry;
use crate::refuse;

/// A text of tiny nested lists takes over a hundred times its length to read.
const MAX_PASTED_BYTES: usize = 1_000_000;
const MAX_PASTED_BOARDS: usize = 100_000;
const MAX_PASTED_SIDE: usize = 1000;
/// A larger board has more solutions than can be pasted.
const LARGEST_WHOLE_LIST: usize = 13;
const BEYOND: &str = "`queens check` takes more";

pub fn check(query: &Query, work: &Work) -> Result<Value> {
    let stated_size = setting(query, "size").map(str::parse::<Size>).transpose()?;
    stated_size.map(refuse_if_huge).transpose()?;
    let (boards, mut notes) = read(query, stated_size, work)?;
    let Some(size) = stated_size.or(boards.first().map(Board::size)) else {
        refuse!("the list has no boards; to check that there are none, give the ‹size›");
    };

    // One board is seldom meant for a whole list, so the user must ask for that.
    let is_one_size = stated_size.is_some() || boards.iter().all(|board| board.size() == size);
    let may_be_whole = is_one_size && size.rows().max(size.cols()) <= LARGEST_WHOLE_LIST;
    let is_whole = may_be_whole && (boards.len() != 1 || query.has("all"));
    if !is_one_size {
        notes.push("the boards differ in size, so each is checked by itself".to_owned());
    }

    let mut list = is_whole.then(|| Inquiry::new(Problem::new(size)));
    let mut galleries = Galleries::new(query);
    for board in &boards {
        work.check()?;
        let report = match &mut list {
            Some(list) => list.add(board),
            None => Problem::new(stated_size.unwrap_or(board.size())).check(board),
        };
        galleries.add(board, &report)?;
    }
    let whole = list.map(|list| list.finish(MOST_BOARDS_SHOWN, work)).transpose()?;
    if whole.as_ref().is_some_and(|whole| !whole.is_right() && whole.diagnosis.is_none()) {
        notes.push("no cause was looked for in so large a list; try n = 8 or less".to_owned());
    }
    let mut verdict = whole.as_ref().map_or_else(|| verdict(&galleries), ToString::to_string);
    if stated_size.is_none() && size.rows() != size.cols() {
        verdict += &format!(", but the board is {size}, not square; is a row missing, or extra?");
    }
    Ok(json!({
        "ok": galleries.wrong_count == 0 && whole.as_ref().is_none_or(|whole| whole.is_right()),
        "verdict": verdict,
        "notes": notes,
        "explanation": whole.as_ref().and_then(|it| it.diagnosis.as_ref()).map(explanation),
        "galleries": galleries.finish(&boards, whole.as_ref().map(|whole| &whole.omissions)),
        "mayBeWhole": may_be_whole && !is_whole,
    }))
}

/// A field that is left empty says nothing.
fn setting<'a>(query: &'a Query, name: &str) -> Option<&'a str> {
    Some(query.text(name).trim()).filter(|text| !text.is_empty())
}

fn reader(query: &Query, size: Option<Size>) -> Result<Reader> {
    let mut reader = Reader::new().any_base();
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
        Some(_) => refuse!("columns must be counted from 0 or from 1"),
    };
    Ok(if query.has("byColumn") { reader.by_column() } else { reader })
}

/// The boards, and notes on what was skipped or assumed.
fn read(query: &Query, size: Option<Size>, work: &Work) -> Result<(Vec<Board>, Vec<String>)> {
    let text = query.text("text");
    if text.len() > MAX_PASTED_BYTES {
        refuse!("the page reads up to {} MB of boards; {BEYOND}", MAX_PASTED_BYTES / 1_000_000);
    }
    if [Entry::Lister, Entry::Counter].iter().any(|entry| is_defined(entry.name(), text)) {
        refuse!("this is a program, not its output; choose its language above, and check again");
    }
    let output = before_expected(text);
    let mut reading = reader(query, size)?.boards_in(output.unwrap_or(text));
    let mut boards = Vec::new();
    for board in reading.by_ref() {
        work.check()?;
        let board = board?;
        refuse_if_huge(board.size())?;
        if boards.len() == MAX_PASTED_BOARDS {
            refuse!("the page checks up to {MAX_PASTED_BOARDS} boards; {BEYOND}");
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
    Ok((boards, notes))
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
    if size.rows().max(size.cols()) > MAX_PASTED_SIDE {
        refuse!("the page checks boards of up to {MAX_PASTED_SIDE} squares a side; {BEYOND}");
    }
    Ok(())
}

fn verdict(galleries: &Galleries) -> String {
    match (galleries.checked, galleries.wrong_count) {
        (1, 0) => "it is a solution".to_owned(),
        (1, _) => "it is not a solution".to_owned(),
        (0, _) => "the list has no boards".to_owned(),
        (checked, 0) => format!("all {checked} boards are solutions"),
        (checked, wrong) => format!("{} checked: {wrong} wrong", so_many(checked, "board")),
    }
}

pub fn explanation(diagnosis: &Diagnosis) -> Value {
    json!({
        "patterns": findings(diagnosis.patterns()),
        "causes": findings(&diagnosis.causes()),
        "isClear": diagnosis.has_clear_cause(),
    })
}
