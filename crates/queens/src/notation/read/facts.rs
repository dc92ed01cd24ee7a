//! Instances for solvers: the three formats of CSPLib problems 79 and 80, and facts in answer set
//! programming.

use super::lists::{Lexer, Value};
use super::squares::numbered;
use super::text::{Place, TextLine, syntax};
use super::{Found, placed};
use crate::error::{invalid, quoted, too_large};
use crate::{Board, Piece, Result, Size, Square};

/// The most squares that excluded diagonals may block: 400 MB.
const MAX_BLOCKED: u64 = 50_000_000;

type PlacedPairs = Vec<([u32; 2], Place)>;

#[derive(Default)]
pub struct Facts {
    start: Option<Place>,
    n: Option<u32>,
    numdiags: Option<(u32, Place)>,
    /// Counted from 0.
    init: Option<PlacedPairs>,
    diags: Option<PlacedPairs>,
    /// Counted from 1.
    queens: PlacedPairs,
    blocks: Option<PlacedPairs>,
    /// `board(4).` is a whole instance, while `n = 4` alone may be a title.
    has_board: bool,
}

pub fn begins(text: &str) -> bool {
    let name = text.split(|mark: char| !mark.is_ascii_lowercase()).next().unwrap_or("");
    let rest = text[name.len()..].trim_start();
    match name {
        "letting" => true,
        "n" => rest
            .strip_prefix('=')
            .is_some_and(|number| number.trim_end_matches(';').trim().parse::<u32>().is_ok()),
        "numdiags" | "diags" | "init" | "blocks" => rest.starts_with('='),
        "board" | "block" | "queen" => rest.starts_with('('),
        _ => false,
    }
}

impl Facts {
    /// Reads the statements that start on this line.
    pub fn read(&mut self, line: TextLine, lexer: &mut Lexer, found: &mut Found) -> Result<()> {
        lexer.start(line);
        loop {
            lexer.skip(|mark| mark.is_whitespace() || ".;".contains(mark));
            if lexer.rest().starts_with(['%', '$']) {
                lexer.skip(|_| true);
            }
            if lexer.rest().is_empty() {
                return Ok(());
            }
            let mut name = word(lexer);
            if name.text == "letting" {
                name = word(lexer);
            }
            lexer.skip(|mark| mark.is_whitespace() || mark == '=');
            if lexer.rest().starts_with("be ") {
                word(lexer);
            }
            self.statement(&name, lexer, found)?;
            self.start.get_or_insert(name.start);
        }
    }

    fn statement(&mut self, name: &TextLine, lexer: &mut Lexer, found: &mut Found) -> Result<()> {
        match name.text.as_str() {
            "n" | "board" => {
                if self.n.is_some() {
                    self.end(false, found)?;
                }
                self.has_board |= name.text == "board";
                lexer.skip(|mark| mark == '(');
                self.n = Some(number(lexer)?);
                lexer.skip(|mark| mark == ')');
            }
            "numdiags" => self.numdiags = Some((number(lexer)?, name.start)),
            "init" => self.init.get_or_insert_default().extend(pairs(lexer)?),
            "diags" => self.diags.get_or_insert_default().extend(pairs(lexer)?),
            "blocks" => self.blocks.get_or_insert_default().extend(pairs(lexer)?),
            "block" => self.blocks.get_or_insert_default().push(pair(list(lexer)?)?),
            "queen" => self.queens.push(pair(list(lexer)?)?),
            _ => syntax!(
                name.start,
                "{} is unknown here; CSPLib has n, init, blocks, numdiags and diags, and ASP has \
                 board, block and queen",
                quoted(if name.text.is_empty() { lexer.rest() } else { &name.text })
            ),
        }
        Ok(())
    }

    pub fn end(&mut self, at_end_of_input: bool, found: &mut Found) -> Result<()> {
        let Some(at) = self.start else { return Ok(()) };
        let Self { n, numdiags, init, diags, queens, blocks, has_board, .. } = std::mem::take(self);
        if init.is_none() && diags.is_none() && blocks.is_none() && queens.is_empty() && !has_board
        {
            if at_end_of_input && !found.saw_board {
                syntax!(
                    at,
                    "this gives a size but no `init`, `blocks` or `diags`; the input may have \
                     been cut short"
                );
            }
            return Ok(());
        }
        let fills_board = !queens.is_empty()
            && queens.iter().flat_map(|it| it.0).max() == Some(queens.len() as u32);
        let size = match (n, found.told.size) {
            (Some(n), _) => Size::square(n as usize)?,
            (None, Some(size)) => size,
            (None, None) if fills_board => Size::square(queens.len())?,
            (None, None) => {
                syntax!(at, "this gives no size; add `n = 8` or `board(8).`, or give ‹size›")
            }
        };
        let mut given = numbered(&init.unwrap_or_default(), 0, size)?;
        given.extend(numbered(&queens, 1, size)?);
        let mut blocked = numbered(&blocks.unwrap_or_default(), 1, size)?;
        if let Some(diags) = diags {
            if let Some((stated, at)) =
                numdiags.filter(|&(stated, _)| stated as usize != diags.len())
            {
                syntax!(
                    at,
                    "numdiags is {stated}, but `diags` lists {}; make them agree",
                    diags.len()
                );
            }
            found.saw_diagonals = true;
            blocked.extend(excluded(&diags, found.told.diagonals, size)?);
        }
        found.push(placed(
            Board::new(size, given.into_iter().map(|square| (square, Piece::Queen)), blocked),
            at,
        )?);
        Ok(())
    }
}

/// `[x, 1]` excludes r + c = x, and `[x, 0]` excludes r − c + n − 1 = x.
fn excluded(diags: &PlacedPairs, wanted: Option<usize>, size: Size) -> Result<Vec<Square>> {
    let Some(used) = diags.get(..wanted.unwrap_or(diags.len())) else {
        invalid!("the file lists only {0} diagonals; give ‹diagonals {0}› or fewer", diags.len());
    };
    if used.len() as u64 * u64::from(size.rows) > MAX_BLOCKED {
        too_large!(
            "excluded diagonals are limited to {MAX_BLOCKED} squares in all; use fewer, or a \
             smaller board"
        );
    }
    let mut squares = Vec::new();
    for &([x, family], at) in used {
        if family > 1 || x.saturating_add(1) >= size.rows + size.cols {
            syntax!(
                at,
                "[{x}, {family}] is not a diagonal of the {size} board; give [0 to 2n − 2, 0 or 1]"
            );
        }
        let rows = (x + 1).saturating_sub(size.cols)..size.rows.min(x + 1);
        squares.extend(rows.map(|row| {
            Square::new(row, if family == 1 { x - row } else { size.cols - 1 - (x - row) })
        }));
    }
    Ok(squares)
}

fn word(lexer: &mut Lexer) -> TextLine {
    lexer.skip(char::is_whitespace);
    lexer
        .take(lexer.rest().find(|mark: char| !mark.is_alphanumeric()).unwrap_or(lexer.rest().len()))
}

fn number(lexer: &mut Lexer) -> Result<u32> {
    let word = word(lexer);
    word.text.parse().map_err(|_| {
        word.start.error(format!("a whole number up to {} should stand here", Size::MAX_SIDE))
    })
}

fn list(lexer: &mut Lexer) -> Result<Value> {
    let open = lexer.open()?;
    lexer.rest_of_list(open, 1).map(Value::List)
}

fn pairs(lexer: &mut Lexer) -> Result<PlacedPairs> {
    let open = lexer.open()?;
    std::iter::from_fn(|| lexer.item(open, 1).transpose()).map(|item| pair(item?)).collect()
}

fn pair(value: Value) -> Result<([u32; 2], Place)> {
    let (pair, at) = match value {
        Value::List(list) => (list.pair(), list.at),
        Value::Atom(atom) => (None, atom.at),
    };
    Ok((
        pair.ok_or_else(|| at.error("a pair of whole numbers, such as [1, 2], should stand here"))?,
        at,
    ))
}
