//! Questions about a program's answers that both the patterns and the symptoms ask.

use queens::{Board, Square};

use crate::size_result::SizeResult;

/// Each size at which the program gave a count or boards, with how many.
pub fn answered(sizes: &[SizeResult]) -> impl Iterator<Item = (&SizeResult, i128)> + Clone {
    sizes.iter().filter_map(|size| Some((size, size.given?)))
}

/// Those of them at which the number is wrong.
pub fn miscounted(sizes: &[SizeResult]) -> impl Iterator<Item = (&SizeResult, i128)> + Clone {
    answered(sizes).filter(|&(size, given)| given != size.expected)
}

/// Each wrong board of the right size, with n.
pub fn well_sized(sizes: &[SizeResult]) -> impl Iterator<Item = (&Board, usize)> {
    sizes.iter().flat_map(|size| {
        size.wrong_boards().filter(|board| size.fits(board)).map(|board| (board, size.n))
    })
}

/// Whether it gives one solution wherever there are any, and that is too few somewhere.
pub fn gives_just_one(sizes: &[SizeResult]) -> bool {
    let is_just_one = |(size, given): (&SizeResult, i128)| given == size.expected.min(1);
    miscounted(sizes).count() > 0 && answered(sizes).all(is_just_one)
}

/// Whether each number is the right one plus the number before it, and that shows at least twice.
pub fn piles_up(sizes: &[SizeResult]) -> bool {
    let mut steps = answered(sizes).zip(answered(sizes).skip(1));
    miscounted(sizes).count() > 1
        && steps
            .all(|((_, before), (size, given))| before.checked_add(size.expected) == Some(given))
}

/// By how much the number is off, if that is the same at every size, and there are several.
pub fn constant_excess(sizes: &[SizeResult]) -> Option<i128> {
    const FEWEST_SIZES: usize = 3;
    let excess = |(size, given): (&SizeResult, i128)| given.saturating_sub(size.expected);
    let first = excess(miscounted(sizes).next()?);
    let is_constant = answered(sizes).all(|answer| excess(answer) == first);
    (is_constant && answered(sizes).count() >= FEWEST_SIZES).then_some(first)
}

/// Whether no size has two different boards.
pub fn has_boards_alike(sizes: &[SizeResult]) -> bool {
    sizes.iter().all(|size| size.all_boards().windows(2).all(|pair| pair[0] == pair[1]))
}

pub fn has_several_boards(sizes: &[SizeResult]) -> bool {
    sizes.iter().any(|size| size.all_boards().len() > 1)
}

/// Whether some wrong board has queens and several rows, and each such queen is in every row.
pub fn has_rows_alike(sizes: &[SizeResult]) -> bool {
    let has_same_rows = |(board, n): (&Board, usize)| {
        let is_in_every_row = |queen: Square| {
            (0..n as u32).all(|row| board.piece_at(Square { row, ..queen }).is_some())
        };
        board.occupied().all(is_in_every_row)
    };
    well_sized(sizes).any(|(board, n)| n > 1 && board.pieces().len() > 0)
        && well_sized(sizes).all(has_same_rows)
}

/// How many boards have more than n queens.
pub fn crowded_boards(sizes: &[SizeResult]) -> usize {
    well_sized(sizes).filter(|&(board, n)| board.pieces().len() > n).count()
}

/// Rising sizes, as `n = 1, 4 to 9`.
pub fn sizes_in_words(sizes: impl IntoIterator<Item = usize>) -> String {
    let sizes = Vec::from_iter(sizes);
    let in_words = |run: &[usize]| match run {
        [first, _, .., last] => format!("{first} to {last}"),
        [first, second] => format!("{first}, {second}"),
        _ => run[0].to_string(),
    };
    let runs: Vec<_> = sizes.chunk_by(|a, b| a + 1 == *b).map(in_words).collect();
    format!("n = {}", runs.join(", "))
}
