//! Finds words in a grid of letters, along paths that go up, down, left or right and use no cell
//! twice.
//!
//!     printf 'ABCE\nSFCS\nADEE\n' | cargo run --example word_search -- - ABCCED SEE ABCB

mod common;

use std::io::Write;

use queens::backtrack::{Backtrack, Search};

type Cell = (usize, usize);

struct Path<'a> {
    grid: &'a [Vec<char>],
    word: Vec<char>,
    cells: Vec<Cell>,
}

impl Backtrack for Path<'_> {
    type Choice = Cell;
    type Choices = std::vec::IntoIter<Cell>;

    fn choices(&self) -> Self::Choices {
        let in_row = |row| (0..self.grid[0].len()).map(move |col| (row, col));
        let cells = match self.cells.last() {
            _ if self.solved() => Vec::new(),
            Some(&(row, col)) => {
                let above = (row.wrapping_sub(1), col);
                let left = (row, col.wrapping_sub(1));
                vec![above, left, (row, col + 1), (row + 1, col)]
            }
            None => (0..self.grid.len()).flat_map(in_row).collect(),
        };
        cells.into_iter()
    }

    fn allowed(&self, cell: Cell) -> bool {
        let letter = self.grid.get(cell.0).and_then(|row| row.get(cell.1));
        letter == Some(&self.word[self.cells.len()]) && !self.cells.contains(&cell)
    }

    fn apply(&mut self, cell: Cell) {
        self.cells.push(cell);
    }

    fn undo(&mut self, _: Cell) {
        self.cells.pop();
    }

    fn solved(&self) -> bool {
        self.cells.len() == self.word.len()
    }
}

fn letters(text: &str) -> Vec<char> {
    text.to_uppercase().chars().filter(|&mark| !mark.is_whitespace() && mark != ',').collect()
}

fn find(text: &str, words: &[String], out: &mut dyn Write) -> common::Outcome {
    let mut grid: Vec<Vec<char>> = Vec::new();
    for (row, line) in text.lines().map(letters).zip(1..).filter(|(row, _)| !row.is_empty()) {
        let has = row.len();
        if let Some(first) = grid.first().map(Vec::len).filter(|&first| first != has) {
            Err(format!("line {line} has {has} letters, but the first has {first}; mend it"))?;
        }
        grid.push(row);
    }
    if grid.is_empty() {
        Err("the grid is empty; give a row of letters on each line")?;
    }
    for word in words {
        let path = Path { grid: &grid, word: letters(word), cells: Vec::new() };
        match Search::new(path).next().transpose()? {
            Some(cells) => writeln!(out, "{word}: {cells:?}")?,
            None => writeln!(out, "{word}: not found")?,
        }
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    common::main(|arguments, out| match arguments {
        [path, words @ ..] if !words.is_empty() => find(&common::read(path)?, words, out),
        _ => Err("give a file of letters (- is standard input), then the words to find")?,
    })
}

#[test]
fn a_path_uses_no_cell_twice() {
    let found = |grid, word: &str| common::printed(|out| find(grid, &[word.to_owned()], out));
    assert_eq!(found("ABCE\nSFCS\nADEE", "see"), "see: [(1, 3), (2, 3), (2, 2)]");
    assert_eq!(found("ABCE\nSFCS\nADEE", "ABCB"), "ABCB: not found");
    assert!(found("AB\nC", "A").starts_with("error: line 2"));
}
