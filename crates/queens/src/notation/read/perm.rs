//! Each row's column: `1 3 0 2`, `2413` or `1 ? 0 -1`.

use super::text::{TextLine, syntax};
use super::{Found, placed, table};
use crate::board::OPEN;
use crate::error::quoted;
use crate::{Board, Result, Size};

/// What a line of numbers is like: enough to tell permutations from the rows of a matrix.
#[derive(Clone, Copy, Default)]
pub struct Numbers {
    pub len: usize,
    /// The largest but for the first, which may be a row's label.
    pub largest: u32,
    first: u32,
    pub zeros: usize,
    pub dots: usize,
    pub minus_ones: usize,
    /// Some small number comes twice.
    pub repeats: bool,
    /// 0, 1, 2… or 1, 2, 3…
    pub counts_up: bool,
    pub only_perm: bool,
}

impl Numbers {
    pub fn is_binary(self) -> bool {
        self.largest.max(self.first) <= 1 && self.minus_ones == 0
    }
}

/// The text without its remark, such as `# 0-based`, and the base that the remark states.
fn without_remark(text: &str) -> (&str, Option<u32>) {
    let text = text.trim();
    let stated = |(remark, base)| Some((text.strip_suffix(remark)?, Some(base)));
    [(crate::notation::write::ZERO_BASED, 0), ("# 1-based", 1)]
        .into_iter()
        .find_map(stated)
        .unwrap_or((text, None))
}

fn entries<'a>(text: &'a str, found: &Found) -> impl Iterator<Item = &'a str> + use<'a> {
    let text = text.trim();
    let is_one_row = found.told.size.is_some_and(|size| size.rows == 1);
    let is_compact =
        !is_one_row && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'?'));
    let (compact, spaced) = if is_compact { (text, "") } else { ("", text) };
    let words = spaced.split(|mark: char| matches!(mark, ',' | ';' | '"') || mark.is_whitespace());
    table::characters(compact).chain(words.filter(|word| !word.is_empty()))
}

fn column(entry: &str) -> Option<u32> {
    match entry.parse::<u32>() {
        Ok(number) => Some(number.min(OPEN - 1)),
        Err(_) if matches!(entry, "-1" | "?" | "." | "None" | "null") => Some(OPEN),
        // NumPy's floats.
        Err(_) => entry
            .strip_suffix(".0")
            .or(entry.strip_suffix('.'))
            .filter(|it| !it.contains('.'))
            .and_then(column),
    }
}

/// None if the line has anything that a permutation has not.
pub fn survey(text: &str, found: &Found) -> Option<Numbers> {
    let (text, stated) = without_remark(text);
    if text.starts_with([',', ';'])
        || text.contains("\"\"")
        || text.contains(",,")
        || text.contains(";;")
        || text.contains("\t\t")
    {
        return None;
    }
    let (mut numbers, mut seen) =
        (Numbers { counts_up: true, only_perm: stated.is_some(), ..Numbers::default() }, 0);
    for entry in entries(text, found) {
        let col = column(entry)?;
        numbers.counts_up &= col != OPEN
            && (numbers.len == 0 || col as usize == numbers.first as usize + numbers.len);
        match col {
            OPEN if entry == "." => numbers.dots += 1,
            OPEN if entry.starts_with('-') => numbers.minus_ones += 1,
            OPEN => numbers.only_perm = true,
            _ if numbers.len == 0 => numbers.first = col,
            _ => numbers.largest = numbers.largest.max(col),
        }
        let bit = 1u64.checked_shl(col).unwrap_or(0);
        numbers.repeats |= seen & bit != 0;
        seen |= bit;
        numbers.zeros += usize::from(col == 0);
        numbers.len += 1;
    }
    numbers.counts_up &= numbers.first <= 1 && numbers.len > 2;
    (numbers.len > 0).then_some(numbers)
}

pub fn read(line: &TextLine, found: &mut Found) -> Result<()> {
    let ((text, stated), at) = (without_remark(&line.text), line.first_mark());
    if let Some(gap) = text.find(",,").or(text.find(";;")) {
        syntax!(
            line.place_of(&text[gap + 1..]),
            "an entry is missing here; write -1 for an open row"
        );
    }
    let mut columns = Vec::new();
    for entry in entries(text, found) {
        let Some(col) = column(entry) else {
            syntax!(
                line.place_of(entry),
                "{} is not a column; give a number, or -1 for an open row",
                quoted(entry)
            );
        };
        columns.push(col);
    }
    if columns.len() == 2
        && found.told.form.is_none()
        && found.told.size.is_some_and(|size| size.rows > 2)
    {
        syntax!(
            at,
            "two numbers are too few for this board; if each line is a row and a column, give \
             ‹form squares›"
        );
    }
    let told = found.told.size.filter(|size| size.rows() == columns.len());
    let size = placed(told.map_or_else(|| Size::square(columns.len()), Ok), at)?;
    let base = match stated {
        Some(base) => *found.base.insert(base),
        None if columns.iter().all(|&col| col == OPEN) => 0,
        None if columns.iter().any(|&col| col != OPEN && col > size.cols) => {
            found.told.base.unwrap_or(0)
        }
        None => found.base(columns.contains(&0), columns.contains(&size.cols), at)?,
    };
    if let Some(row) =
        columns.iter().position(|&col| col != OPEN && col.wrapping_sub(base) >= size.cols)
    {
        let entry = entries(text, found).nth(row).unwrap_or(text);
        let cure = match found.told.size {
            _ if text.bytes().all(|byte| byte.is_ascii_digit()) && text.len() < 4 => {
                syntax!(
                    at,
                    "the lone number {text} is not a board; remove it, or put a word such as \
                     `Total:` before it"
                )
            }
            Some(told) if told != size => {
                format!("give an entry for each of the {} rows, -1 if it is open", told.rows)
            }
            _ => "mend it, give ‹size›, or give ‹form squares› if each line is a square".to_owned(),
        };
        syntax!(
            line.place_of(entry),
            "column {} is off the {size} board, counting from {base}; {cure}",
            quoted(entry)
        );
    }
    columns.iter_mut().filter(|col| **col != OPEN).for_each(|col| *col -= base);
    found.push(if columns.contains(&OPEN) {
        Board::of_some_queens(size, columns)
    } else {
        Board::of_queens(size, columns)
    });
    Ok(())
}
