//! Finds the spans of a line that are boards or rows, among whatever words stand round them.
//!
//! A spreadsheet's row and a list of squares are known by the whole line. Any other line is cut
//! into `segments`, and each is judged by its `likeness` to a row.

use super::entries::FEWEST_QUEENS;
use super::found::Found;
use super::likeness::{self, Likeness};
use super::line::{Label, TextLine, around, offset_in, syntax};
use super::perm::Numbers;
use super::reader::Form;
use super::segments::{Segment, segments};
use super::tokens::{DELIMITERS, has_word, is_digits, is_piece, numbers_in, tokens};
use super::{fen, grid, squares};
use crate::Result;

pub enum Span {
    /// Cells or numbers: a row of a board, or a whole one.
    Cells(TextLine, Label),
    Fen(TextLine),
    Squares {
        names: TextLine,
        is_labelled: bool,
    },
}

impl Span {
    pub fn is_tentative(&self) -> bool {
        matches!(self, Self::Cells(_, Label { is_tentative: true, .. }))
    }
}

/// The spans, and the rest of the line.
pub fn find(line: &TextLine, found: &Found) -> Result<(Vec<Span>, TextLine)> {
    let mut rest = TextLine::new("", line.start);
    if let Some(span) = spreadsheet_row(line, found).or_else(|| named_squares(line, found)) {
        return Ok((vec![span], rest));
    }
    let mut spans = Vec::new();
    let mut unread = &line.text[..];
    for segment in segments(&line.text) {
        let (label, after) = around(unread, segment.text);
        if let Some(span) = span_of(&segment, label, line, found)? {
            rest.append(label, line.place_of(label));
            spans.push(span);
            unread = after;
        }
    }
    rest.append(unread, line.place_of(unread));
    Ok((spans, rest))
}

fn span_of(segment: &Segment, label: &str, line: &TextLine, found: &Found) -> Result<Option<Span>> {
    if let Some(columns) = stated_permutation(segment, found) {
        return Ok(Some(Span::Cells(line.part(columns), Label::new(label, false))));
    }
    let text = segment.text;
    // Spaces and tabs at the ends of a whole line may be squares.
    let cells = if segment.is_whole_line() { line.clone() } else { line.part(text) };
    let has_ranks = text.matches('/').count() > 1;
    if fen::recognises(text, found) && (segment.is_whole_line() || has_ranks) {
        return Ok(Some(Span::Fen(cells)));
    }
    let may_be_a_board = text.matches(['Q', '♛', '1']).count() >= FEWEST_QUEENS && !is_digits(text);
    let is_tentative = match likeness::of(segment, found) {
        Likeness::None => return Ok(None),
        Likeness::Certain => false,
        Likeness::Tentative if grid::on_one_line(&cells).is_some() => false,
        Likeness::Tentative if !may_be_a_board => true,
        Likeness::Tentative | Likeness::Ambiguous => return inside_a_sentence(line, text),
    };
    Ok(Some(Span::Cells(cells, Label::new(label, is_tentative))))
}

/// One or two numbers are usually a figure or a square, but the user may have said otherwise.
fn stated_permutation<'a>(segment: &Segment<'a>, found: &Found) -> Option<&'a str> {
    let stands_apart = segment.has_clear_start() && segment.is_last();
    if found.told.form != Some(Form::Perm) || !stands_apart {
        return None;
    }
    let columns = segment.text.trim_start_matches('(').trim_end_matches([',', ')']);
    let rows = found.written_size().map_or(2, |size| size.rows());
    (Numbers::of(columns, found)?.len() == rows).then_some(columns)
}

/// A line of cells between delimiters, of which just one has words: a title, a label or a slip.
fn spreadsheet_row(line: &TextLine, found: &Found) -> Option<Span> {
    let uses = |delimiter: &char| line.text.matches(*delimiter).count();
    let delimiter = DELIMITERS.into_iter().chain(['|']).max_by_key(uses)?;
    let (worded, others): (Vec<_>, Vec<_>) =
        line.text.split(delimiter).partition(|it| has_word(it));
    let [words] = worded[..] else { return None };
    if others.len() < 3 || others.iter().any(|cell| tokens(cell).count() > 1) {
        return None;
    }
    let (before, after) = around(&line.text, words);
    let cells = after.strip_prefix(delimiter).unwrap_or(after);

    let is_title = others.iter().all(|cell| cell.trim_matches([' ', '"']).is_empty());
    if is_title {
        return Some(Span::Cells(line.clone(), Label::new(words, true)));
    }
    // In `Answer 1, 3, 0, 2` the first cell has the first column too.
    let may_have_column = words.ends_with(char::is_numeric) && numbers_in(cells).any(|it| it.0 > 1);
    if may_have_column || words.contains([':', '=', '\t']) {
        return None;
    }
    let is_first_cell = before.trim_matches(['|', ' ']).is_empty();
    if !is_first_cell {
        // The words are a slip, which reading the row will name.
        return Some(Span::Cells(line.clone(), Label::default()));
    }
    let has_marks = cells.contains(|mark| is_piece(mark) || "xX#*.".contains(mark));
    let is_tentative = !has_marks && numbers_in(cells).count() < 3;
    // A grid keeps its labels until it is whole, since it loses them only if every row has one.
    let row = if has_every_column(cells, found) { line.part(cells) } else { line.clone() };
    Some(Span::Cells(row, Label::new(words, is_tentative)))
}

/// Whether some cells are a permutation by themselves. If not, the one before them may be a slip.
fn has_every_column(cells: &str, found: &Found) -> bool {
    let columns = Numbers::new(numbers_in(cells).map(|(number, _)| number).collect());
    let are_columns = columns.values.iter().filter(|&&number| number > 1).count() > 1;
    let width = columns.largest as usize + usize::from(columns.values.contains(&0));
    are_columns && (width <= columns.len() || found.told.size.is_some())
}

/// Named squares that run to the end of the line.
fn named_squares(line: &TextLine, found: &Found) -> Option<Span> {
    let text = line.text.trim().trim_end_matches('*');
    if !found.may_be(Form::Squares) || fen::recognises(text, found) {
        return None;
    }
    if squares::are_squares(text) {
        return Some(Span::Squares { names: line.part(text), is_labelled: false });
    }
    let mut names = text.rsplit(':').next()?.trim_start_matches([' ', '*']);
    if !squares::are_squares(names) {
        let first = squares::words(names).rev().take_while(|it| squares::is_square(it)).last()?;
        names = &text[offset_in(text, first)..];
    }
    // Whatever else may be a board on this line must not be passed over.
    let (label, _) = around(text, names);
    let is_only_a_label =
        numbers_in(label).count() <= 2 && !label.contains(['/', '|']) && !label.contains("..");
    is_only_a_label.then(|| Span::Squares { names: line.part(names), is_labelled: true })
}

/// Refuses a line in which nothing was read, if some of it still looks like a board.
pub fn refuse_if_hiding_a_board(line: &TextLine) -> Result<()> {
    if is_columns_but_for_a_slip(&line.text) {
        return inside_a_sentence(line, &line.text);
    }
    for Segment { text, .. } in segments(&line.text) {
        let numbers: Vec<_> = numbers_in(text).map(|(number, _)| number as usize).collect();
        // A sign may stand in place of one entry.
        let mut small_runs = numbers.split(|&number| number > numbers.len() + 1);
        let has_columns = small_runs.any(|run| run.len() >= FEWEST_QUEENS);
        let has_rows = text.matches('Q').count() >= FEWEST_QUEENS;
        let names =
            tokens(text).map(|token| token.trim_matches(|mark: char| !mark.is_alphanumeric()));
        let has_squares = names.filter(|name| squares::is_square(name)).count() > 2;
        if has_columns || has_rows || has_squares {
            return inside_a_sentence(line, text);
        }
    }
    Ok(())
}

/// `2 4 None 1 3 5`
fn is_columns_but_for_a_slip(text: &str) -> bool {
    let entries = tokens(text).count();
    let is_column = |token: &&str| token.parse().is_ok_and(|column: usize| column <= entries);
    let has_no_label = tokens(text).next().is_some_and(|first| is_column(&first));
    let slips = entries - tokens(text).filter(is_column).count();
    has_no_label && entries >= FEWEST_QUEENS && slips == 1
}

fn inside_a_sentence<T>(line: &TextLine, text: &str) -> Result<T> {
    syntax!(
        line.place_of(text),
        "this looks like a board inside a sentence; put a colon before it, and end the line after \
         it"
    )
}
