//! Counts the solutions of sudokus, and prints the solution of those that have exactly one.
//!
//!     cargo run --release --example sudoku -- puzzles.txt
//!
//! A puzzle is a line of 81 characters, with `.` or `0` for an empty cell. Anything after a colon
//! is ignored.

mod common;

use std::io::Write;

use queens::backtrack::{Backtrack, Search};

/// Counting stops here: a nearly empty grid has more solutions than could ever be visited.
const MOST_SOLUTIONS: usize = 100_000;

struct Sudoku {
    cells: [u8; 81],
    /// For each row, column and box, a bit for each digit in it.
    used: [u16; 27],
}

fn units(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

impl Sudoku {
    fn ruled_out(&self, cell: usize) -> u16 {
        units(cell).iter().fold(0, |digits, &unit| digits | self.used[unit])
    }

    fn toggle(&mut self, cell: usize, digit: u8) {
        self.cells[cell] ^= digit;
        units(cell).into_iter().for_each(|unit| self.used[unit] ^= 1 << digit);
    }
}

impl Backtrack for Sudoku {
    type Choice = (usize, u8);
    type Choices = std::vec::IntoIter<(usize, u8)>;

    /// The cell with the fewest digits left: a dead end shows at once, and a forced cell costs no
    /// branching.
    fn choices(&self) -> Self::Choices {
        let open = (0..81).filter(|&cell| self.cells[cell] == 0);
        let tightest = open.max_by_key(|&cell| self.ruled_out(cell).count_ones());
        let digits_in = |cell| (1..=9).map(move |digit| (cell, digit));
        Vec::from_iter(tightest.into_iter().flat_map(digits_in)).into_iter()
    }

    fn allowed(&self, (cell, digit): (usize, u8)) -> bool {
        self.ruled_out(cell) & 1 << digit == 0
    }

    fn apply(&mut self, (cell, digit): (usize, u8)) {
        self.toggle(cell, digit);
    }

    fn undo(&mut self, (cell, digit): (usize, u8)) {
        self.toggle(cell, digit);
    }

    fn solved(&self) -> bool {
        !self.cells.contains(&0)
    }
}

/// None if two clues clash.
fn parse(text: &str) -> Result<Option<Sudoku>, String> {
    let is_cell = |mark: char| mark == '.' || mark.is_ascii_digit();
    if let Some((mark, at)) = text.chars().zip(1..).find(|&(mark, _)| !is_cell(mark)) {
        Err(format!("character {at} is {mark:?}; use 1 to 9, and . or 0 for an empty cell"))?;
    }
    if text.len() != 81 {
        return Err(format!("it has {} cells; put all 81 on one line", text.len()));
    }
    let mut sudoku = Sudoku { cells: [0; 81], used: [0; 27] };
    for (cell, mark) in text.bytes().enumerate().filter(|&(_, mark)| mark > b'0') {
        let clue = (cell, mark - b'0');
        if !sudoku.allowed(clue) {
            return Ok(None);
        }
        sudoku.apply(clue);
    }
    Ok(Some(sudoku))
}

fn answer(sudoku: Sudoku) -> String {
    let mut search = Search::new(sudoku);
    if search.next().is_none() {
        return "0".to_owned();
    }
    let first: String = search.puzzle().cells.iter().map(u8::to_string).collect();
    match 1 + search.take(MOST_SOLUTIONS).count() {
        1 => format!("1:{first}"),
        count if count > MOST_SOLUTIONS => format!("over {MOST_SOLUTIONS}"),
        count => count.to_string(),
    }
}

fn solve_all(text: &str, out: &mut dyn Write) -> common::Outcome {
    if text.trim().is_empty() {
        Err("there is no puzzle; give one on each line")?;
    }
    let lines = text.lines().map(str::trim).zip(1..);
    for (line, number) in lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')) {
        let cells = line.split(':').next().unwrap_or("").trim();
        let sudoku = parse(cells).map_err(|error| format!("line {number}: {error}"))?;
        writeln!(out, "{}", sudoku.map_or("0".to_owned(), answer))?;
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    common::main(|arguments, out| match arguments {
        [path] => solve_all(&common::read(path)?, out),
        _ => Err("give one file of puzzles; - is standard input")?,
    })
}

#[test]
fn solutions_are_counted() {
    let answer = |text: &str| common::printed(|out| solve_all(text, out));
    let full: String =
        (0..81).map(|cell| (1 + (cell / 9 * 3 + cell / 27 + cell) % 9).to_string()).collect();
    assert_eq!(answer(&full.replace('1', ".")), format!("1:{full}"));
    assert!(answer(&full.replace(['1', '2'], ".")).parse::<u32>().unwrap() >= 2);
    assert_eq!(answer(&format!("11{}", ".".repeat(79))), "0");
    assert!(answer("\n123").starts_with("error: line 2: it has 3 cells"));
    assert!(answer("12x").contains("character 3"));
}
