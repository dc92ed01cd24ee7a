//! Times the count of a mix on one thread, beside a plain bitboard search.
//!
//!     cargo bench --bench pieces

mod common;

use common::{count, one_thread, race};
use queens::Problem;

/// A piece's letter, and for each square those that it covers, its own included.
type Reach = (char, Vec<u64>);

fn reach(letter: char, rows: i32, cols: i32) -> Reach {
    let covers = |from: i32, to: i32| {
        let down = (from / cols - to / cols).abs();
        let across = (from % cols - to % cols).abs();
        match letter {
            'K' => down.max(across) <= 1,
            'N' => down * across == 2 || from == to,
            _ => letter != 'B' && down * across == 0 || letter != 'R' && down == across,
        }
    };
    let squares = 0..rows * cols;
    let reach_from = |from| squares.clone().filter(|&to| covers(from, to)).map(|to| 1 << to).sum();
    (letter, squares.clone().map(reach_from).collect())
}

/// Each piece tries the unattacked squares, after its twin's if it has one, from which it attacks
/// nothing.
fn plain(pieces: &[Reach], safe: u64, occupied: u64, allowed: u64) -> u64 {
    let Some(((letter, reach), rest)) = pieces.split_first() else { return 1 };
    let has_twin = rest.first().is_some_and(|next| next.0 == *letter);
    let mut untried = safe & allowed;
    let mut total = 0;
    while untried != 0 {
        let square = untried.trailing_zeros() as usize;
        untried &= untried - 1;
        if reach[square] & occupied == 0 {
            let allowed = if has_twin { untried } else { u64::MAX };
            total += plain(rest, safe & !reach[square], occupied | 1 << square, allowed);
        }
    }
    total
}

fn main() -> queens::Result<()> {
    for (rows, cols, letters) in [(7, 7, "QQBBKKN"), (6, 9, "QRBKKN"), (8, 8, "QQQRBBKKN")] {
        let problem = Problem::new(format!("{rows}x{cols}").parse()?).pieces(letters.parse()?);
        let theirs = || {
            let pieces: Vec<_> = letters.chars().map(|letter| reach(letter, rows, cols)).collect();
            plain(&pieces, u64::MAX >> (64 - rows * cols), 0, u64::MAX).into()
        };
        race(letters, 5, &[("ours", &|| count(&problem, one_thread())), ("plain search", &theirs)]);
    }
    Ok(())
}
