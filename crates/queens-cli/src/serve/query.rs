//! The arguments of a request, and the boards in a reply.

use queens::{Board, Error, Result};

use super::http::Query;
use crate::json::{Pair, pairs};

pub fn text<'a>(query: &'a Query, name: &str) -> &'a str {
    query.get(name).map_or("", String::as_str)
}

/// A number that is left out is 0.
pub fn number(query: &Query, name: &str) -> Result<u64> {
    let number = query.get(name).map_or(Ok(0), |text| text.parse());
    number.map_err(|_| Error::Invalid(format!("the {name} must be a whole number, 0 or more")))
}

pub fn queens(board: &Board) -> Vec<Pair> {
    pairs(board.pieces().map(|(square, _)| square))
}
