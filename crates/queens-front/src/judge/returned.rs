//! What a learner's function returned, held to the form that LeetCode wants: a whole number, or a
//! list of boards, each a list of strings of `.` and `Q`.

use queens::exam::{Failure, Reply};
use queens::{Board, Piece, Reader, Size, Square};
use serde_json::Value;

use super::source::harmless;

const LONGEST_SAMPLE: usize = 60;
const WANTED: &str =
    r#"LeetCode wants each board as a list of strings, such as [".Q..", "...Q", "Q...", "..Q."]."#;

/// The functions of LeetCode's problems 51 and 52.
#[derive(Clone, Copy)]
pub enum Entry {
    Lister,
    Counter,
}

impl Entry {
    pub fn name(self) -> &'static str {
        match self {
            Self::Lister => "solveNQueens",
            Self::Counter => "totalNQueens",
        }
    }

    /// What the other function should return is still judged, to find what else is wrong.
    pub fn reply(self, json: &str, n: usize) -> Reply {
        let reply = reply(json, n);
        let complaint = match (self, &reply) {
            (Self::Lister, Reply::Count(_)) => "It returned a number, but must return the boards.",
            (Self::Counter, Reply::Boards(_) | Reply::Misshapen(..)) => {
                "It returned a list, but must return how many solutions there are."
            }
            _ => return reply,
        };
        Reply::Misshapen(Box::new(reply), complaint.to_owned())
    }
}

fn reply(json: &str, n: usize) -> Reply {
    let unreadable = |account| Reply::Failed(Failure::Unreadable, account);
    if let Ok(count) = json.parse() {
        return Reply::Count(count);
    }
    match serde_json::from_str(json) {
        Ok(Value::Null) => unreadable(
            "It returned nothing. Is a `return` missing on some path? What it prints is no part \
             of its answer."
                .to_owned(),
        ),
        Ok(Value::Array(items)) => boards(&items, n).unwrap_or_else(|item| {
            unreadable(format!("Its list holds {}, which is no board. {WANTED}", sample(&item)))
        }),
        _ => unreadable(format!("It returned {}, not a whole number or a list.", sample(json))),
    }
}

/// The error is an item that is no board.
fn boards(items: &[Value], n: usize) -> Result<Reply, String> {
    let mut boards = Vec::new();
    let mut first_complaint = None;
    for (item, number) in items.iter().zip(1..) {
        let (board, flaw) = board(item, n).ok_or_else(|| item.to_string())?;
        boards.push(board);
        if let Some(flaw) = flaw.filter(|_| first_complaint.is_none()) {
            let shown = sample(&item.to_string());
            first_complaint = Some(format!("Its board {number} is {shown}: {flaw}.\n{WANTED}"));
        }
    }
    Ok(match first_complaint {
        Some(complaint) => Reply::Misshapen(Box::new(Reply::Boards(boards)), complaint),
        None => Reply::Boards(boards),
    })
}

/// A board, read as generously as can be, and what is wrong with its form.
fn board(item: &Value, n: usize) -> Option<(Board, Option<String>)> {
    let is_plain = |row: &String| row.contains('Q') || row.chars().all(|mark| mark == '.');
    let rows = item.as_array().and_then(|rows| rows.iter().map(row).collect::<Option<Vec<_>>>());
    let in_another_form = || {
        let reader = Reader::new().size(Size::square(n).ok()?).any_base();
        let text = item.as_str().map_or(item.to_string(), String::from);
        let board = reader.boards_in(&text).only().ok()?;
        Some((board, Some("that is another way to write a board".to_owned())))
    };
    match rows {
        Some(rows) if rows.is_empty() || rows.iter().any(is_plain) => grid(&rows, item),
        Some(rows) => in_another_form().or_else(|| grid(&rows, item)),
        None => in_another_form(),
    }
}

/// A string, or a list of strings that was not joined. JavaScript's gaps in a list are `null`.
fn row(value: &Value) -> Option<String> {
    let cell =
        |cell: &Value| if cell.is_null() { Some(" ") } else { cell.as_str() }.map(String::from);
    match value {
        Value::Array(cells) => cells.iter().map(cell).collect(),
        _ => value.as_str().map(String::from),
    }
}

fn grid(rows: &[String], item: &Value) -> Option<(Board, Option<String>)> {
    let lengths = || rows.iter().map(|row| row.chars().count());
    let size = Size::new(rows.len(), lengths().max().unwrap_or(0));
    let mut queens = Vec::new();
    for (text, row) in rows.iter().zip(0..) {
        let with_queens = text.chars().zip(0..).filter(|&(mark, _)| mark == 'Q');
        queens.extend(with_queens.map(|(_, col)| (Square { row, col }, Piece::Queen)));
    }
    let stray = rows.iter().flat_map(|row| row.chars()).find(|mark| !"Q.".contains(*mark));
    let flaw = if item.as_array()?.iter().any(Value::is_array) {
        Some("its rows are lists, not strings".to_owned())
    } else if let Some(mark) = stray {
        Some(format!("it holds {mark:?}, where an empty square is '.' and a queen 'Q'"))
    } else {
        (lengths().min() != lengths().max()).then(|| "its rows differ in length".to_owned())
    };
    Some((Board::new(size.ok()?, queens, []).ok()?, flaw))
}

fn sample(json: &str) -> String {
    let ellipsis = json.chars().nth(LONGEST_SAMPLE).map(|_| '…');
    harmless(&json.chars().take(LONGEST_SAMPLE).chain(ellipsis).collect::<String>())
}
