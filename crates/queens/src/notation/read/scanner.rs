//! Sends each line, or each list, to whatever reads its structure.

use super::doubts::DigitRun;
use super::entries::Entries;
use super::instance::Instance;
use super::leaf::{self, Leaf};
use super::line::{Label, TextLine};
use super::pending::Pending;
use super::spans::{self, Span};
use super::text::PIECE;
use super::tokens::{
    has_word, is_binary, is_digits, is_drawn, is_null, is_sign, numbers_in, tokens, truth,
};
use super::tree::{self, Contents, Tree, TreeEvent};
use super::{block, fen, grid, phrases, squares, totals};
use crate::{Board, Result, Size};

/// Where a text stands.
#[derive(Clone, Copy, PartialEq)]
enum Context {
    /// On a line of its own, or alone in a list. If it holds no board, it ends the one before.
    Alone,
    /// Beside a list, as its name, its key or a remark.
    Aside,
}

#[derive(Default)]
pub struct Scanner {
    pub pending: Pending,
    tree: Tree,
    /// The words before the list that is open.
    list_label: Label,
    /// The last number that stood alone beside a board.
    last_numbering: Option<u32>,
    instance: Instance,
    /// Lines that end in a number such as `1000`. Their neighbours will show if that is a row.
    undecided: Vec<TextLine>,
    /// While those are read: it is not.
    are_ones_a_number: bool,
}

impl Scanner {
    pub fn finish(&mut self) -> Result<()> {
        self.decide(false)?;
        self.tree.end()?;
        self.pending.finish()?;
        self.instance.end(true, &mut self.pending.found)
    }

    pub fn line(&mut self, line: TextLine) -> Result<()> {
        let bits = final_bits(&line.text);
        if let Some(earlier) = self.undecided.last().map(|earlier| final_bits(&earlier.text)) {
            // No number starts with 0, and so many alike are a whole grid.
            let is_as_wide = bits.len() == earlier.len();
            let are_enough = self.undecided.len() + 1 >= bits.len().max(3);
            let are_rows = is_as_wide && (bits.starts_with('0') || are_enough);
            if are_rows || !is_as_wide {
                self.decide(are_rows)?;
            }
        }
        if bits.starts_with('1') && !self.pending.block.goes_on_with(bits) {
            self.undecided.push(line);
            return Ok(());
        }
        self.decided_line(line)
    }

    fn decide(&mut self, are_rows: bool) -> Result<()> {
        let outer = std::mem::replace(&mut self.are_ones_a_number, !are_rows);
        std::mem::take(&mut self.undecided).into_iter().try_for_each(|it| self.decided_line(it))?;
        self.are_ones_a_number = outer;
        Ok(())
    }

    fn decided_line(&mut self, mut line: TextLine) -> Result<()> {
        if self.tree.is_open() {
            return self.text_and_lists(&line, Context::Alone);
        }
        let pending = &mut self.pending;
        if pending.block.is_next_of_a_drawing(&line.text) {
            return pending.block.hold_drawn(line);
        }
        let text = line.text.trim();
        if self.instance.takes(text) {
            pending.end_board()?;
            return self.instance.read(&line, &mut pending.found);
        }
        self.instance.end(false, &mut pending.found)?;
        if is_plain_row(text) {
            pending.add_row(line, Label::default())
        } else if block::is_blank(text) {
            pending.end_all_but_rows()?;
            pending.block.blank(line, &mut pending.found)
        } else if block::is_rule(text) {
            pending.end_all_but_rows()?;
            pending.block.rule(line, &mut pending.found)
        } else {
            tree::unwrap_cells(&mut line);
            let line = phrases::ruled_heading(&line.text).map(|it| line.part(it)).unwrap_or(line);
            self.text_and_lists(&line, Context::Alone)
        }
    }

    fn text_and_lists(&mut self, line: &TextLine, context: Context) -> Result<()> {
        if !self.tree.is_open() && tree::first_list(&line.text).is_none() {
            return self.text(line, context);
        }
        let mut rest = &line.text[..];
        let mut at = line.start;
        let mut events = Vec::new();
        loop {
            if !self.tree.is_open() {
                let (before, list) = rest.split_at(tree::first_list(rest).unwrap_or(rest.len()));
                self.text(&TextLine::new(before, at), Context::Aside)?;
                if list.is_empty() {
                    return Ok(());
                }
                self.list_label = Label::new(before.trim_start_matches([',', ';']), false);
                rest = list;
                at = at.after(before);
            }
            (rest, at) = self.tree.read(rest, at, &mut events)?;
            for event in events.drain(..) {
                match event {
                    TreeEvent::Leaf(list) => self.leaf(list)?,
                    TreeEvent::Aside(list) => self.contents(&list, Context::Aside)?,
                    TreeEvent::Edge => self.pending.end_board()?,
                }
            }
            if rest.is_empty() {
                return Ok(());
            }
        }
    }

    fn leaf(&mut self, list: Contents) -> Result<()> {
        let pending = &mut self.pending;
        let is_nested = list.is_nested;
        match Leaf::new(list, !pending.block.is_empty(), &pending.found)? {
            // In a list of boards, this is the board with no squares.
            Leaf::Empty if is_nested => {
                pending.end_board()?;
                pending.found.push(Board::from_columns(Vec::new())?);
                Ok(())
            }
            Leaf::Empty => pending.add_denial(),
            Leaf::Pair(pair) => pending.add_entries(pair, Vec::new()),
            Leaf::Grid(rows) => pending.add_whole_grid(rows),
            Leaf::Rows(rows) => {
                pending.end_board()?;
                pending.add_rows(rows)?;
                pending.end_board()
            }
            Leaf::Row(row) => {
                let label = if is_nested { Label::default() } else { self.list_label.clone() };
                pending.add_row(row, label)
            }
            Leaf::Other(list) => self.contents(&list, Context::Alone),
        }
    }

    fn contents(&mut self, list: &Contents, context: Context) -> Result<()> {
        leaf::refuse_if_elided(list)?;
        // A string may hold anything that a file may, lists included.
        let outer = std::mem::take(&mut self.tree);
        for string in &list.strings {
            if string.text.contains('\n') {
                self.lines_within(string)?;
            } else if is_plain_row(&string.text) || grid::on_one_line(string).is_some() {
                self.pending.add_row(string.clone(), Label::default())?;
            } else {
                self.text_and_lists(string, Context::Aside)?;
            }
            self.tree.end()?;
        }
        // An entry may be broken over two lines, and a record over many. Other text keeps its
        // lines.
        let text = list.text.text.trim();
        let is_record = text.lines().all(|line| line.contains([':', '=']) || line.trim() == ",");
        if text.lines().count() > 2 && has_word(text) && !is_record {
            self.lines_within(&list.text)?;
        } else {
            // The `100` of `{"row": 3, "col": 100}` is no row of a grid.
            let were_a_number = std::mem::replace(&mut self.are_ones_a_number, list.is_record());
            self.text(&list.text, context)?;
            self.are_ones_a_number = were_a_number;
        }
        self.tree = outer;
        Ok(())
    }

    fn lines_within(&mut self, string: &TextLine) -> Result<()> {
        self.pending.end_board()?;
        string.text.lines().try_for_each(|line| self.line(string.part(line)))?;
        self.decide(false)?;
        self.pending.end_board()
    }

    /// Text with no list in it.
    fn text(&mut self, line: &TextLine, context: Context) -> Result<()> {
        let text = line.text.trim();
        if block::is_blank(text) || phrases::is_file_letters(text) {
            return Ok(());
        }
        if phrases::says_more_follows(text) {
            return Err(line.first_mark().cut_short("`...` stands for more here"));
        }
        if let Some(string) = tree::string_of_lines(line) {
            return self.lines_within(&string);
        }
        if self.pending.add_if_model(line)? {
            return Ok(());
        }
        let found = &mut self.pending.found;
        let is_failure_code = text == "-1" && found.told.size.is_some_and(|size| size.rows > 1);
        found.saw_empty_list |= phrases::says_there_is_none(text);
        if is_failure_code
            || is_null(text)
            || context == Context::Aside && tokens(text).all(is_null)
        {
            return tokens(text).try_for_each(|_| self.pending.add_denial());
        }
        if truth(text.trim_end_matches('.')).is_some() {
            self.prose(context)?;
            return self.claims(line, context);
        }
        if found.told.is_answer
            && found.told.size.is_some_and(|size| size.area() == 1)
            && is_sign(text)
        {
            return self.pending.add_row(TextLine::new("Q", line.start), Label::default());
        }
        let is_brief_aside =
            context == Context::Aside && tokens(text).count() < 3 && !text.contains('/');
        if is_brief_aside || is_digits(text) && !self.is_row_of_digits(text) {
            return self.figures(line, context);
        }
        let (spans, rest) = spans::find(line, &self.pending.found)?;
        let has_entries = || Entries::in_line(line).iter().any(|entries| entries.len() > 1);
        let are_tentative = spans.iter().all(Span::is_tentative);
        if spans.is_empty() || are_tentative && (self.are_ones_a_number || has_entries()) {
            return self.figures(line, context);
        }
        // The label, or a remark, may hold a board too.
        self.figures(&rest, Context::Aside)?;
        if are_tentative && self.pending.block.is_empty() {
            self.pending.end_all_but_rows()?;
            self.pending.add_digits(DigitRun::in_line(line))?;
        }
        spans.into_iter().try_for_each(|span| self.span(span))
    }

    /// Whether digits alone on a line are cells, rather than a number that may be a total.
    fn is_row_of_digits(&self, digits: &str) -> bool {
        let told = self.pending.found.told;
        let is_as_long = |size: Size| [size.rows(), size.cols()].contains(&digits.len());
        let is_short_row =
            told.size.is_some_and(|size| size.shorter_side() <= 2 && is_as_long(size));
        let is_binary_row = is_binary(digits) && !self.are_ones_a_number;
        let is_row = digits.len() > 1 && (is_binary_row || self.pending.block.goes_on_with(digits));
        is_short_row || is_row || told.form.is_some() && (told.size.is_none() || digits.len() > 2)
    }

    fn span(&mut self, span: Span) -> Result<()> {
        let pending = &mut self.pending;
        match span {
            Span::Cells(line, label) => match leaf::marked_rows(&line, &pending.found) {
                Some(rows) => pending.add_rows(rows),
                None => pending.add_row(line, label),
            },
            Span::Fen(line) => {
                pending.end_board()?;
                fen::read(&line, &mut pending.found)
            }
            Span::Squares { names, is_labelled } => pending.add_squares(&names, is_labelled),
        }
    }

    /// Text with no row in it. Its numbers may be entries, boards in digits, or only figures.
    fn figures(&mut self, line: &TextLine, context: Context) -> Result<()> {
        if line.text.trim().is_empty() {
            return Ok(());
        }
        let mut all_entries = Entries::in_line(line);
        let mut runs = DigitRun::in_line(line);
        if context == Context::Aside {
            all_entries.retain(|entries| entries.len() > 1);
            let is_numbering = self.numbers_the_next_board(line);
            runs.retain(|run| run.is_long() && !is_numbering);
        }
        if !all_entries.iter().any(Entries::explain_their_numbers)
            || squares::has_three_in_a_row(&line.text)
        {
            spans::refuse_if_hiding_a_board(line)?;
        }
        if all_entries.is_empty() {
            self.prose(context)?;
        }
        self.pending.found.saw_prose |=
            has_word(&line.text) || all_entries.iter().any(|it| it.arity() == 1);
        let goes_on = line.text.trim_end().ends_with(',') || line.text.len() >= PIECE;
        for entries in all_entries {
            let is_whole = entries.len() > 1 && !goes_on && entries.are_plainly_a_board();
            self.pending.add_entries(entries, std::mem::take(&mut runs))?;
            if is_whole {
                self.pending.end_entries()?;
            }
        }
        self.claims(line, context)?;
        self.pending.add_digits(runs)
    }

    /// Notes what a line says of how many solutions there are.
    fn claims(&mut self, line: &TextLine, context: Context) -> Result<()> {
        let found = &mut self.pending.found;
        // Some solvers put `Answer: 2` above the second board.
        let next_heading = format!("Answer: {}", found.count + 1);
        for total in totals::stated_totals(&line.text).filter(|_| line.text.trim() != next_heading)
        {
            found.state_total(total, line.start);
        }
        if context == Context::Aside || !phrases::says_there_is_none(&line.text) {
            return Ok(());
        }
        // A text of several sizes may well have none for some.
        if phrases::is_outright(&line.text) && found.told.size.is_some() {
            found.state_total(0, line.start);
        }
        self.pending.add_denial()
    }

    /// Whether an aside's one number follows on from the last such. The `2034` that numbers a long
    /// list is no board in digits.
    fn numbers_the_next_board(&mut self, aside: &TextLine) -> bool {
        let mut numbers = numbers_in(&aside.text);
        let (Some((number, _)), None) = (numbers.next(), numbers.next()) else { return false };
        let last = self.last_numbering.replace(number);
        last.is_some_and(|last| last.checked_add(1) == Some(number))
    }

    fn prose(&mut self, context: Context) -> Result<()> {
        self.pending.found.saw_prose = true;
        if context == Context::Alone { self.pending.end_board() } else { Ok(()) }
    }
}

/// Nearly all of a long input is `.Q..` or `1 3 0 2`, which need no closer look.
fn is_plain_row(text: &str) -> bool {
    let is_numbers = || text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b' '));
    !text.is_empty() && (is_drawn(text) || is_numbers() && text.contains(' '))
}

/// The last word of a line, if it is several 0s and 1s. Otherwise nothing.
fn final_bits(text: &str) -> &str {
    let text = text.trim_end();
    let (before, bits) = text.split_at(text.trim_end_matches(['0', '1']).len());
    if bits.len() > 1 && !before.ends_with(char::is_alphanumeric) { bits } else { "" }
}
