//! Cuts the lines of a grid into cells, and takes off its frame and its rank numbers.

use super::text::TextLine;

const BARS: [char; 4] = ['|', '│', '┃', '║'];

pub type CellTable<'a> = Vec<Vec<&'a str>>;

pub fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().map(move |(at, mark)| &text[at..at + mark.len_utf8()])
}

/// Whether every character is a square.
pub fn is_compact(lines: &[TextLine]) -> bool {
    let is_gap = |mark: char| mark.is_whitespace() || BARS.contains(&mark) || ",;\"".contains(mark);
    let is_value =
        |text: &str| ["true", "false", "-1"].iter().any(|value| text.eq_ignore_ascii_case(value));
    let has_cells_in_tabs = lines
        .iter()
        .all(|line| line.text.contains('\t') && line.text.trim().chars().nth(1).is_none());
    !has_cells_in_tabs
        && lines
            .iter()
            .all(|line| !line.text.trim().contains(is_gap) && !is_value(line.text.trim()))
}

pub fn cells(lines: &[TextLine]) -> CellTable<'_> {
    let in_any = |marks: &&[char]| lines.iter().any(|line| line.text.contains(*marks));
    let in_all = |marks: &&[char]| lines.iter().all(|line| line.text.contains(*marks));
    let delimiters =
        [&BARS[..], &[','], &[';']].into_iter().find(in_any).or(Some(&['\t'][..]).filter(in_all));
    let mut table: CellTable = match delimiters {
        Some(delimiters) => {
            lines.iter().map(|line| line.text.split(delimiters).map(unquoted).collect()).collect()
        }
        None => lines.iter().map(|line| line.text.split_whitespace().collect()).collect(),
    };
    // Where empty squares have a mark, blank cells at the edge are only margin.
    let has_marks =
        table.iter().flatten().any(|cell| cell.contains(['.', '_', '-', '·', '□']) || *cell == "0");
    let has_frame = delimiters == Some(&BARS) && table[0].len() != table.len();
    for from_end in [false, true] {
        let is_margin = |table: &CellTable| edge(table, from_end).all(|cell| cell == Some(""));
        let mut margins = if has_marks { usize::MAX } else { usize::from(has_frame) };
        if !drop_ranks(&mut table, from_end) {
            while margins > 0 && is_margin(&table) {
                drop_edge(&mut table, from_end);
                margins -= 1;
            }
            drop_ranks(&mut table, from_end);
        }
    }
    // The delimiters were only an outer frame, or only set off the labels.
    if table.iter().all(|row| row.len() == 1) {
        let is_spaced = table.iter().any(|row| row[0].contains(char::is_whitespace));
        let is_word = |cell: &str| {
            cell == "-1" || cell.eq_ignore_ascii_case("true") || cell.eq_ignore_ascii_case("false")
        };
        for row in table.iter_mut().filter(|row| !row[0].is_empty() && !is_word(row[0])) {
            *row = if is_spaced {
                row[0].split_whitespace().collect()
            } else {
                characters(row[0]).collect()
            };
        }
    }
    table
}

fn unquoted(cell: &str) -> &str {
    cell.trim().trim_matches(['"', '\'']).trim()
}

fn edge<'a>(table: &CellTable<'a>, from_end: bool) -> impl Iterator<Item = Option<&'a str>> {
    table.iter().map(move |row| {
        if from_end { row.last() } else { row.first() }.copied().filter(|_| row.len() > 1)
    })
}

fn drop_edge(table: &mut CellTable, from_end: bool) {
    for row in table {
        row.remove(if from_end { row.len() - 1 } else { 0 });
    }
}

/// Drops an outer column that numbers the rows, upward or downward.
fn drop_ranks(table: &mut CellTable, from_end: bool) -> bool {
    let rows = table.len();
    let numbers = |number: &dyn Fn(usize) -> usize| {
        edge(table, from_end)
            .enumerate()
            .all(|(row, cell)| cell.and_then(|cell| cell.parse().ok()) == Some(number(row)))
    };
    // With two rows, 0 and 1 are more likely to be squares.
    let bases = if rows > 2 { 0..2 } else { 1..2 };
    let are_ranks = rows > 1
        && table[0].len() != rows
        && bases
            .into_iter()
            .any(|base| numbers(&|row| row + base) || numbers(&|row| rows - 1 - row + base));
    if are_ranks {
        drop_edge(table, from_end);
    }
    are_ranks
}

/// Cuts the lines at the widest gaps that run through all of them.
pub fn side_by_side(lines: &[TextLine]) -> Vec<Vec<TextLine>> {
    let marks: Vec<Vec<&str>> = lines.iter().map(|line| characters(&line.text).collect()).collect();
    let width = marks.iter().map(Vec::len).max().unwrap_or(0);
    let is_gap =
        |col: usize| marks.iter().all(|row| row.get(col).is_none_or(|mark| mark.trim().is_empty()));
    let inked: Vec<_> = (0..width).filter(|&col| !is_gap(col)).collect();
    let gap =
        |from: usize, to: usize| to - from + 8 * usize::from(marks[0].get(from + 1) == Some(&"\t"));
    let widest = inked.windows(2).map(|pair| gap(pair[0], pair[1])).max().unwrap_or(0);
    let cut = |cols: &[usize]| {
        let part = |(line, row): (&TextLine, &Vec<&str>)| {
            let (from, to) = (cols[0].min(row.len()), row.len().min(cols[cols.len() - 1] + 1));
            TextLine::new(
                row[from..to].concat(),
                row.get(from).map_or(line.end(), |mark| line.place_of(mark)),
            )
        };
        lines.iter().zip(&marks).map(part).collect()
    };
    let has_gaps =
        widest > 1 && (widest > 2 || inked.windows(2).any(|pair| pair[1] - pair[0] == 1));
    if has_gaps {
        inked.chunk_by(|&from, &to| gap(from, to) < widest).map(cut).collect()
    } else {
        Vec::new()
    }
}
