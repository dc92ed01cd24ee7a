//! Marks a program's replies, and works out what its printed text means.
//!
//! One size alone may not show that: at n = 1, `0` is a right permutation and a wrong count, and at
//! n = 2, `0 1` and `1 0` are two permutations or one grid. So the style is taken from all sizes.

use queens::totals::{Figure, SIGN, figures, words};
use queens::words::quoted;
use queens::{Board, Form, Reader, Result, Size, Work, says_there_is_none};

use crate::size_result::{Failure, Reply, SizeResult};

/// The style shows in this many sizes. Reading the larger ones several times would be slow.
const SIZES_SAMPLED: usize = 6;

/// A size, and what was printed for it.
type Printout<'a> = (usize, &'a str);

#[derive(Clone, Copy)]
enum Style<'a> {
    /// With how many times each printout says n back.
    Counts { echoes: usize },
    /// With what settles a text that could be read in two ways, and the text for n = 2.
    Boards { form: Option<Form>, with_no_board: &'a str },
}

pub fn mark_all(replies: &[(usize, Reply)], work: &Work) -> Result<Vec<SizeResult>> {
    let printouts = replies.iter().filter_map(|(n, reply)| match reply {
        Reply::Printed(text) => Some((*n, &text[..])),
        _ => None,
    });
    let style = style_of(&Vec::from_iter(printouts.take(SIZES_SAMPLED)));
    replies.iter().map(|(n, reply)| mark(*n, reply.clone(), style, work)).collect()
}

fn mark(n: usize, reply: Reply, style: Style, work: &Work) -> Result<SizeResult> {
    match (reply, style) {
        (Reply::Boards(boards), _) => SizeResult::of_boards(n, boards, work),
        (Reply::Count(count), _) => SizeResult::of_count(n, Some(count), work),
        (Reply::Failed(how, error), _) => {
            Ok(SizeResult::of_count(n, None, work)?.failing(how, error))
        }
        (Reply::Misshapen(reply, error), _) => {
            Ok(mark(n, *reply, style, work)?.failing(Failure::WrongForm, error))
        }
        (Reply::Printed(text), Style::Counts { echoes }) => {
            mark(n, count_in(n, &text, echoes), style, work)
        }
        (Reply::Printed(text), Style::Boards { form, with_no_board }) => {
            let text = if n == 1 { without_frame(&text, with_no_board) } else { text };
            mark_printed_boards(n, &text, form, work)
        }
    }
}

fn style_of<'a>(sample: &[Printout<'a>]) -> Style<'a> {
    let past_one: Vec<_> = sample.iter().copied().filter(|&(n, _)| n > 1).collect();
    let has_number = |&(_, text): &Printout| !numbers_in(text).is_empty();
    let is_counter = match sample {
        [only @ (1, text)] => {
            has_number(only) && !read(1, text, None).is_ok_and(|it| !it.0.is_empty())
        }
        _ => past_one.iter().any(has_number) && !past_one.iter().any(shows_boards),
    };
    if is_counter {
        let echoes = |&(n, text): &Printout| {
            numbers_in(text).iter().filter(|figure| figure.value == n as i128).count()
        };
        let counts = sample.iter().filter(|(_, text)| !text.lines().any(says_there_is_none));
        return Style::Counts { echoes: counts.map(echoes).min().unwrap_or(0) };
    }
    let form = past_one.last().and_then(|&(n, text)| form_of(n, text));
    // A `0` is a total only if larger sizes have one too. Otherwise it stands in place of boards.
    let is_total =
        |n: usize, line: &str| line.trim().len() < n && line.trim().parse::<u32>().is_ok();
    let has_totals = past_one.iter().any(|&(n, it)| n > 3 && it.lines().any(|it| is_total(n, it)));
    let is_frame = |&&(n, text): &&Printout| n == 2 && (has_totals || text.trim() != "0");
    let with_no_board = past_one.iter().find(is_frame).map_or("", |&(_, text)| text);
    Style::Boards { form, with_no_board }
}

/// Whether a printout is boards for certain.
fn shows_boards(&(n, text): &Printout) -> bool {
    // A lone `1202` may be a count, but several such lines are boards with a digit for each square.
    let is_packed = |line: &&str| line.trim().len() == n && is_one_number(line);
    let has_packed_boards = text.lines().filter(is_packed).count() > 1;
    let kept = text.lines().filter(|line| has_packed_boards || !is_one_number(line));
    let text = Vec::from_iter(kept).join("\n");
    // Two figures could be one queen's square or, at n = 2, a permutation.
    let is_n_and_count = n == 2 && text.split_whitespace().count() == 2 && text.starts_with("2 ");
    let is_board = |board: &Board| board.size().rows() > 1 && board.pieces().len() != 1;
    let has_a_board = |form| read(n, &text, form).is_ok_and(|it| it.0.iter().any(is_board));
    !is_n_and_count && (has_a_board(None) || has_a_board(Some(Form::Perm)))
}

/// Whether a line is one number, perhaps among words: a count or a time, more likely than a board.
fn is_one_number(line: &str) -> bool {
    let mut words = words(line);
    words.retain(|word| word != "s" && word != SIGN);
    words.retain(|word| word.len() == 1 || !word.chars().all(char::is_alphabetic));
    matches!(&words[..], [word] if word.parse::<f64>().is_ok())
}

/// The form that a text shows by itself.
fn form_of(n: usize, text: &str) -> Option<Form> {
    let (unprompted, _) = read(n, text, None).ok()?;
    let agrees = |&form: &Form| read(n, text, Some(form)).is_ok_and(|it| it.0 == unprompted);
    [Form::Perm, Form::Grid, Form::Squares].into_iter().find(agrees)
}

/// A board of one square looks like any other number. But what is also printed where there is no
/// solution is no board, and at n = 1 both n and the total are 1.
fn without_frame(text: &str, with_no_board: &str) -> String {
    let mut lines: Vec<_> = text.lines().collect();
    for frame in with_no_board.lines().map(|line| line.trim().replace(char::is_numeric, "1")) {
        if let Some(place) = lines.iter().position(|line| line.trim() == frame) {
            lines.remove(place);
        }
    }
    lines.join("\n")
}

fn mark_printed_boards(
    n: usize,
    text: &str,
    form: Option<Form>,
    work: &Work,
) -> Result<SizeResult> {
    // One or two numbers in a line may be a row, a square or a board. Longer lines show which.
    let [first, second] = if n <= 2 { [form, None] } else { [None, form] };
    let (boards, totals) = match read(n, text, first)
        .or_else(|it| read(n, text, second).or(Err(it)))
    {
        Ok(listing) => listing,
        Err(error) => {
            // The reader's cures are settings, which a program's author has no use for.
            let cause = error.message().cause().to_owned();
            let error =
                format!("In what it printed, {cause}. Print each board as rows of `.` and `Q`.");
            return Ok(SizeResult::of_count(n, None, work)?.failing(Failure::Unreadable, error));
        }
    };
    let result = SizeResult::of_boards(n, boards, work)?;
    // A total of the boards themselves is no second fault.
    let is_false = |&total: &i128| total != result.expected && Some(total) != result.given;
    Ok(match totals.into_iter().find(is_false) {
        Some(total) => {
            let error =
                format!("It states a total of {total}, where {} is right.", result.expected);
            result.failing(Failure::WrongTotal, error)
        }
        None => result,
    })
}

/// The boards, and the totals that are stated.
fn read(n: usize, text: &str, form: Option<Form>) -> Result<(Vec<Board>, Vec<i128>)> {
    let reader = Reader::new().size(Size::square(n)?).any_base().answer();
    let mut reading = form.map_or(reader, |form| reader.form(form)).boards_in(text);
    let boards = reading.by_ref().collect::<Result<_>>();
    // A title with nothing under it is how most programs say that there is no solution.
    let boards = if reading.held_only_prose() { Vec::new() } else { boards? };
    Ok((boards, reading.totals()))
}

fn numbers_in(text: &str) -> Vec<Figure> {
    text.lines().flat_map(figures).collect()
}

/// The count in a text that says n back so many times.
fn count_in(n: usize, text: &str, echoes: usize) -> Reply {
    let mut numbers = numbers_in(text);
    let is_n = |figure: &Figure| figure.value == n as i128;
    if numbers.iter().any(|figure| figure.is_total) {
        numbers.retain(|figure| figure.is_total);
    } else if text.lines().any(says_there_is_none) && numbers.iter().all(is_n) {
        return Reply::Count(0);
    } else {
        let echoes = echoes.min(numbers.len().saturating_sub(1));
        numbers.extract_if(.., |figure| is_n(figure)).take(echoes).for_each(drop);
    }
    numbers.dedup_by_key(|figure| figure.value);
    let printed = quoted(text.trim());
    let error = match numbers[..] {
        [count] => return Reply::Count(count.value),
        [] if text.trim().is_empty() => "It printed nothing.".to_owned(),
        [] => format!("It printed {printed}, which holds no whole number."),
        _ => format!(
            "It printed {printed}, which has several numbers. Print only the count, and send the \
             rest to standard error."
        ),
    };
    Reply::Failed(Failure::Unreadable, error)
}
