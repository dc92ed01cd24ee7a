//! Decides which family each line or list belongs to, and ends one board when the next begins.

use std::io::Read;

use super::facts::{self, Facts};
use super::lists::{self, Atom, Lexer, List, Value};
use super::prose::{self, Prose};
use super::rows::{PendingRows, is_blank};
use super::squares::{self, Pairs};
use super::text::{Place, TextLine, syntax};
use super::{Form, Found, fen, grid};
use crate::error::quoted;
use crate::{Board, Result};

pub struct Dispatcher<'a> {
    lexer: Lexer<'a>,
    /// The opening bracket of the outermost list, while its items are read one at a time.
    outer: Option<(char, Place)>,
    rows: PendingRows,
    pairs: Pairs,
    facts: Facts,
    lone_squares: Option<TextLine>,
}

impl<'a> Dispatcher<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        let (rows, pairs, facts) = Default::default();
        Self { lexer: Lexer::new(input), outer: None, rows, pairs, facts, lone_squares: None }
    }

    /// Reads a line, or an item of the outermost list. False at the end of the input.
    pub fn step(&mut self, found: &mut Found) -> Result<bool> {
        if let Some(open) = self.outer {
            match self.lexer.item(open, 1)? {
                Some(item) => self.value(item, true, found)?,
                None => {
                    self.outer = None;
                    self.lexer.close_calls()?;
                    self.end(found)?;
                }
            }
        } else if let Some(line) = self.lexer.line()? {
            self.line(line, found)?;
        } else {
            self.end(found)?;
            self.facts.end(true, found)?;
            return Ok(false);
        }
        Ok(true)
    }

    fn end(&mut self, found: &mut Found) -> Result<()> {
        self.rows.end(found)?;
        self.end_squares(found)
    }

    fn end_squares(&mut self, found: &mut Found) -> Result<()> {
        if let Some(line) = self.lone_squares.take() {
            found.push(squares::read(&line, found)?);
        }
        self.pairs.end(found)
    }

    fn line(&mut self, mut line: TextLine, found: &mut Found) -> Result<()> {
        let text = line.text.trim();
        if is_blank(text) && !self.rows.takes_blank(&line) {
            return self.end(found);
        }
        if facts::begins(text) {
            self.end(found)?;
            return self.facts.read(line, &mut self.lexer, found);
        }
        if text.starts_with(['%', '$']) || text.starts_with("//") || text.starts_with("sep=") {
            return Ok(());
        }
        if prose::is_rule(text) {
            self.facts.end(false, found)?;
            self.end_squares(found)?;
            return self.rows.rule(line, found);
        }
        if prose::is_file_letters(text) || prose::is_column_numbers(text) {
            self.rows.expect_labels();
            return Ok(());
        }
        self.facts.end(false, found)?;
        match prose::split(&line)? {
            Prose::None => {}
            Prose::Numbered(rest) => line = line.part(rest),
            Prose::Title(rest) => {
                found.saw_prose = true;
                // Each pair may have a label of its own.
                if !rest.is_some_and(|rest| rest.starts_with('(') && rest.matches(',').count() == 1)
                {
                    self.end(found)?;
                }
                let Some(rest) = rest else { return Ok(()) };
                line = line.part(rest);
            }
        }
        self.notation(line, found)
    }

    /// A line that holds a board or a part of one, and nothing else.
    fn notation(&mut self, mut line: TextLine, found: &mut Found) -> Result<()> {
        let text = line.text.trim();
        let board = if lists::begins(text) {
            if !lists::unwrap_numbers(&mut line) {
                return self.lists(line, found);
            }
            None
        } else if fen::recognises(text, found) {
            Some(fen::read(&line)?)
        } else if found.may_be(Form::Squares) && squares::recognises(text) {
            // With no size, one square cannot be a whole board, so the lines of a list of them
            // belong together.
            if found.told.size.is_none() && !text.contains([' ', ',', ';']) {
                self.lone_squares
                    .get_or_insert_with(|| TextLine::new(String::new(), line.start))
                    .append(&line);
                return Ok(());
            }
            Some(squares::read(&line, found)?)
        } else {
            None
        };
        let Some(board) = board else { return self.row(line, found) };
        self.end(found)?;
        found.push(board);
        Ok(())
    }

    fn row(&mut self, line: TextLine, found: &mut Found) -> Result<()> {
        if found.told.form == Some(Form::Squares) {
            return self.pairs.push_line(&line);
        }
        if !self.pairs.is_empty() {
            syntax!(
                line.first_mark(),
                "this follows (row, column) pairs, but is not one; give it two numbers"
            );
        }
        self.rows.push(line, found)
    }

    fn lists(&mut self, line: TextLine, found: &mut Found) -> Result<()> {
        self.lexer.start(line);
        for count in 1.. {
            let open = self.lexer.open()?;
            if self.lexer.list_follows()? {
                self.outer = Some(open);
                return self.end(found);
            }
            let list = self.lexer.rest_of_list(open, 1)?;
            self.lexer.close_calls()?;
            self.value(Value::List(list), false, found)?;
            if !self.lexer.another_list()? {
                // Pairs may stand one to a line, but a line of several is a whole board.
                return if count > 1 { self.pairs.end(found) } else { Ok(()) };
            }
        }
        Ok(())
    }

    fn value(&mut self, value: Value, nested: bool, found: &mut Found) -> Result<()> {
        let list = match value {
            Value::List(list) => list,
            Value::Atom(Atom { text, at, .. }) => {
                syntax!(
                    at,
                    "{} stands among lists; make it a list like the others, or remove it",
                    quoted(&text)
                )
            }
        };
        if let Some(atoms) = list.atoms() {
            return self.flat_list(&list, &atoms, nested, found);
        }
        self.end(found)?;
        list.items.into_iter().try_for_each(|item| self.value(item, true, found))?;
        self.end(found)
    }

    fn flat_list(
        &mut self,
        list: &List,
        atoms: &[&Atom],
        nested: bool,
        found: &mut Found,
    ) -> Result<()> {
        if atoms.is_empty() {
            found.saw_empty_list = true;
            if nested {
                found.push(Board::from_columns(Vec::new())?);
            }
            return Ok(());
        }
        let may_be_pair =
            (nested || list.round || found.told.form.is_some()) && found.may_be(Form::Squares);
        if let Some(pair) = list.pair().filter(|_| may_be_pair && self.rows.is_empty()) {
            self.pairs.push(pair, list.at, list.round);
            return Ok(());
        }
        if atoms.iter().all(|atom| squares::recognises(&atom.text)) {
            return self.notation(lists::joined(atoms), found);
        }
        if !lists::are_rows(atoms, found.told.size) {
            return self.row(lists::joined(atoms), found);
        }
        self.end(found)?;
        if !found.may_be(Form::Grid) {
            return atoms.iter().try_for_each(|atom| self.notation(atom.as_line(), found));
        }
        grid::read(&lists::as_rows(atoms), true, found)
    }
}
