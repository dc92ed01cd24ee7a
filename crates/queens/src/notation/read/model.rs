//! A SAT solver's model: `v -1 2 -3 … 0`. Variable r × columns + c + 1 is a queen on row r, column
//! c.

use super::found::{Found, queens_on};
use super::line::{Place, syntax};
use super::tokens::tokens;
use crate::{Board, Result, Size, Square};

#[derive(Default)]
pub struct Model {
    start: Option<Place>,
    variables: u64,
    /// From 0.
    true_ones: Vec<u64>,
}

impl Model {
    /// The numbers of a line, if they count on through the variables, each with a sign.
    pub fn literals_in(&self, text: &str) -> Option<Vec<i64>> {
        let unmarked = text.trim_start().strip_prefix("v ");
        let literals = tokens(unmarked.unwrap_or(text)).map(|literal| literal.parse().ok());
        let literals: Vec<i64> = literals.collect::<Option<_>>()?;
        let mut variables =
            literals.strip_suffix(&[0]).unwrap_or(&literals).iter().zip(self.variables + 1..);
        let counts_on = variables.all(|(literal, next)| literal.unsigned_abs() == next);
        // `-1 2 3 4` is a partial permutation.
        let is_signed = literals.iter().any(|&literal| literal < -1);
        (counts_on && (is_signed || unmarked.is_some() || self.start.is_some())).then_some(literals)
    }

    /// A 0 ends the model.
    pub fn add(&mut self, literals: &[i64], at: Place, found: &mut Found) -> Result<()> {
        self.start.get_or_insert(at);
        for &literal in literals {
            match literal {
                0 => return self.end(found),
                1.. => self.true_ones.push(self.variables),
                _ => {}
            }
            self.variables += 1;
        }
        Ok(())
    }

    pub fn end(&mut self, found: &mut Found) -> Result<()> {
        let Some(at) = self.start else { return Ok(()) };
        let Self { variables, true_ones, .. } = std::mem::take(self);
        let n = variables.isqrt();
        let size = match found.told.size {
            Some(size) if size.area() <= variables => size,
            Some(size) => {
                return Err(
                    at.cut_short(&format!("this model has {variables} of {} squares", size.area()))
                );
            }
            None if n * n == variables && true_ones.len() as u64 == n => Size::square(n as usize)?,
            None => syntax!(at, "a model does not show the board's size; give it, as in"; Size = 8),
        };
        let cols = u64::from(size.cols);
        let squares = true_ones.into_iter().filter(|&variable| variable < size.area());
        let squares =
            squares.map(|variable| Square::new((variable / cols) as u32, (variable % cols) as u32));
        found.push(Board::from_sorted(size, queens_on(squares).collect()));
        Ok(())
    }
}
