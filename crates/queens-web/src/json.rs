//! The rules of all our JSON. Squares are `[row, column]` from 0. Counts are strings, because
//! JavaScript would round them.

use queens::Square;
use serde::Serialize;

pub type Pair = [u32; 2];

pub fn pair(square: Square) -> Pair {
    [square.row, square.col]
}

pub fn pairs(squares: impl IntoIterator<Item = Square>) -> Vec<Pair> {
    squares.into_iter().map(pair).collect()
}

pub fn text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these shapes hold nothing that JSON cannot")
}
