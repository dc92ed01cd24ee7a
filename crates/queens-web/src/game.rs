//! A board as the page holds it: a puzzle, which is fixed, and the user's own moves in order.

use queens::{Board, Piece, Problem, Result, Square, invalid};
use serde::{Serialize, Serializer};
use ts_rs::TS;

use crate::json::{Pair, pair, pairs};
use crate::query::Query;

pub const MAX_PAGE_SIDE: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Queen,
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Move {
    pub mark: Mark,
    #[serde(serialize_with = "as_pair")]
    #[ts(as = "Pair")]
    pub square: Square,
}

fn as_pair<S: Serializer>(square: &Square, serializer: S) -> Result<S::Ok, S::Error> {
    pair(*square).serialize(serializer)
}

impl Move {
    /// Whether a solution can be reached with this move standing.
    pub fn suits(self, solution: &Board) -> bool {
        solution.piece_at(self.square).is_some() == (self.mark == Mark::Queen)
    }
}

pub struct Game {
    pub puzzle: Problem,
    /// The earliest first.
    pub moves: Vec<Move>,
}

impl Game {
    /// `given` and `barred` are the puzzle's queens and blocks; `place` and `block` the user's.
    pub fn new(query: &Query) -> Result<Self> {
        let is_shown = |n: &u64| (1..=MAX_PAGE_SIDE as u64).contains(n);
        let Some(n) = query.number("n").ok().filter(is_shown) else {
            invalid!(
                "the page shows boards of size 1 to {MAX_PAGE_SIDE}, so choose one of those; the \
                 `queens` command takes any size"
            );
        };
        let empty = Problem::queens(n as usize)?;
        let puzzle = empty.clone().place(query.text("given"))?.block(query.text("barred"))?;
        let whole = puzzle.clone().place(query.text("place"))?.block(query.text("block"))?;
        if whole.board().pieces().any(|(_, piece)| piece != Piece::Queen) {
            invalid!("the page has only queens; the `queens` command takes other pieces");
        }

        let placed = in_written_order(query.text("place"), Mark::Queen, &empty)?;
        let blocked = in_written_order(query.text("block"), Mark::Block, &empty)?;
        let is_fixed =
            |square| puzzle.board().piece_at(square).is_some() || puzzle.board().is_blocked(square);
        let mut moves = Vec::new();
        for made in interleaved(placed, blocked, query.text("order")) {
            if !is_fixed(made.square) && !moves.contains(&made) {
                moves.push(made);
            }
        }
        Ok(Self { puzzle, moves })
    }

    /// The puzzle with every move made.
    pub fn problem(&self) -> Result<Problem> {
        self.after(&self.moves)
    }

    /// The puzzle with only these moves made.
    pub fn after(&self, moves: &[Move]) -> Result<Problem> {
        let squares = |mark| moves.iter().filter(move |it| it.mark == mark).map(|it| it.square);
        let queens = squares(Mark::Queen).map(|square| (square, Piece::Queen));
        self.puzzle.clone().place_pieces(queens)?.block_squares(squares(Mark::Block))
    }
}

/// A board sorts its squares, so each is read alone.
fn in_written_order(text: &str, mark: Mark, empty: &Problem) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    for word in text.split([',', ';', ' ']) {
        let alone = empty.clone().place(word)?;
        moves.extend(alone.board().pieces().map(|(square, _)| Move { mark, square }));
    }
    Ok(moves)
}

/// `order` has a `q` or a `b` for each move. Where it does not say, blocks come before queens.
fn interleaved(placed: Vec<Move>, blocked: Vec<Move>, order: &str) -> Vec<Move> {
    let mut placed = placed.into_iter();
    let mut blocked = blocked.into_iter();
    let next = |letter| if letter == 'b' { blocked.next() } else { placed.next() };
    let mut moves: Vec<_> = order.chars().filter_map(next).collect();
    moves.extend(blocked.chain(placed));
    moves
}

pub fn queens_of(board: &Board) -> Vec<Pair> {
    let queens = board.pieces().filter(|&(_, piece)| piece == Piece::Queen);
    pairs(queens.map(|(square, _)| square))
}

pub fn blocks_of(board: &Board) -> Vec<Pair> {
    pairs(board.blocked().iter().copied())
}
