//! The choice of method, as tables.

use super::{Attempt, CountMethod, ListMethod, SolveMethod};
use crate::board::OPEN;
use crate::search::construct;
use crate::{Board, Error, Kernel, Piece, Problem, Result, Square, Work};

fn queens(n: usize) -> Problem {
    Problem::queens(n).unwrap()
}

fn given(n: usize, squares: &[(u32, u32)]) -> Problem {
    let pieces = squares.iter().map(|&(row, col)| (Square { row, col }, Piece::Queen));
    queens(n).place_pieces(pieces).unwrap()
}

fn blocked(problem: Problem, squares: impl IntoIterator<Item = (u32, u32)>) -> Problem {
    problem.block_squares(squares.into_iter().map(|(row, col)| Square { row, col })).unwrap()
}

/// The formula's solution, with its first rows open.
fn open_rows(n: usize, rows: usize) -> Problem {
    let mut columns = construct::columns(n as u32).unwrap();
    columns[..rows].fill(OPEN);
    Problem::from_board(Board::of_some_queens(queens(n).size(), columns))
}

/// A board on which only the two long diagonals are free. Every turn and mirror keeps it.
fn cross(n: u32) -> Problem {
    let squares = (0..n).flat_map(|row| (0..n).map(move |col| (row, col)));
    blocked(queens(n as usize), squares.filter(|&(row, col)| row != col && row + col != n - 1))
}

fn pieces(size: &str, pieces: &str) -> Problem {
    Problem::new(size.parse().unwrap()).pieces(pieces.parse().unwrap())
}

fn count_name(method: &Result<CountMethod>) -> String {
    match method {
        Ok(method) => method_name(method),
        Err(Error::TooLarge(why)) if why.cause().contains("GB") => "refused for memory".into(),
        Err(Error::TooLarge(why)) if why.cause().contains("steps") => "refused for time".into(),
        Err(_) => "refused".into(),
    }
}

fn method_name(method: &CountMethod) -> String {
    match method {
        CountMethod::Impossible => "impossible".into(),
        CountMethod::ColourSplit(_) => "colour split".into(),
        CountMethod::FewestFirst(_) => "fewest first".into(),
        CountMethod::RookPolynomials(_) => "polynomials".into(),
        CountMethod::Profiles(_) => "profiles".into(),
        CountMethod::General { .. } => "general".into(),
        CountMethod::ListAll { .. } => "list all".into(),
        CountMethod::ListFew { otherwise } => format!("list few, else {}", count_name(otherwise)),
        CountMethod::Classes { total, .. } => format!("classes by {}", method_name(total)),
    }
}

#[test]
fn counts() {
    let table = [
        (queens(4), "colour split"),
        (queens(32), "colour split"),
        (queens(33), "refused"),
        (queens(12).up_to_symmetry(true), "classes by colour split"),
        (given(8, &[(0, 0), (1, 1)]), "impossible"),
        (given(12, &[(0, 0), (1, 2)]), "fewest first"),
        (blocked(queens(8), [(0, 0)]), "fewest first"),
        (blocked(queens(17), [(0, 0)]), "colour split"),
        (given(20, &[(0, 0), (1, 2)]), "colour split"),
        (open_rows(30, 16), "fewest first"),
        (open_rows(1000, 20), "fewest first"),
        (given(34, &[(0, 0)]), "list few, else refused for time"),
        (open_rows(1000, 200), "list few, else refused"),
        (cross(40).up_to_symmetry(true), "list all"),
        (blocked(cross(40), [(0, 0)]).up_to_symmetry(true), "classes by fewest first"),
        (pieces("50", "50R"), "polynomials"),
        (pieces("17", "17B"), "polynomials"),
        (pieces("13", "13A"), "fewest first"),
        (queens(13).torus(true), "fewest first"),
        (pieces("8x10", "8Q"), "fewest first"),
        (pieces("8x11", "8Q"), "general"),
        (pieces("14", "14K"), "profiles"),
        (pieces("14", "2K"), "general"),
        (pieces("7", "KKQQBBN"), "general"),
        (pieces("8", "8K").up_to_symmetry(true), "classes by profiles"),
        (pieces("100", "2N"), "general"),
        (pieces("200", "1K").up_to_symmetry(true), "classes by general"),
        (pieces("3000", "2B"), "general"),
        (pieces("100", "9Q"), "refused for time"),
        (pieces("8", "33N"), "impossible"),
        (pieces("40", "40N"), "refused for memory"),
        (pieces("30", "10Q,10N"), "refused for time"),
    ];
    for (row, (problem, expected)) in table.iter().enumerate() {
        assert_eq!(count_name(&super::counting(problem, &Work::new())), *expected, "row {row}");
    }
}

#[test]
fn a_named_kernel_chooses_the_colour_split() {
    let work = Work::new().kernel(Kernel::Portable);
    let method = super::counting(&given(12, &[(0, 0), (1, 2)]), &work);
    assert_eq!(count_name(&method), "colour split");
}

/// A search by rows has 2,056 nodes at n = 8 (OEIS A319283), and this one has fewer.
#[test]
fn costs_grow_with_the_problem() {
    let cost = |problem: Problem| super::counting(&problem, &Work::new()).unwrap().cost();
    assert!((200.0..2056.0).contains(&cost(blocked(queens(8), [(0, 0)])).steps));
    assert!((1e3..1e4).contains(&cost(given(12, &[(0, 0), (1, 2)])).steps));
    assert!(cost(queens(22)).seconds() > 10.0 * cost(queens(20)).seconds());
    assert!(cost(pieces("16", "16K")).bytes > 2.0 * cost(pieces("14", "14K")).bytes);
}

fn list_name(method: Result<ListMethod>) -> &'static str {
    match method {
        Ok(ListMethod::Impossible) => "impossible",
        Ok(ListMethod::EmptyBoard) => "empty board",
        Ok(ListMethod::InOrder) => "in order",
        Ok(ListMethod::AroundWitness) => "around a witness",
        Ok(ListMethod::FewestFirst(_)) => "fewest first",
        Ok(ListMethod::General(_)) => "general",
        Ok(ListMethod::CountedFirst { .. }) => "counted first",
        Ok(ListMethod::Sorted(_) | ListMethod::ByCounts(_)) => "after a count",
        Ok(ListMethod::SolvedFirst(_)) => "solved first",
        Err(_) => "refused",
    }
}

#[test]
fn lists() {
    let table = [
        (queens(1), "in order", "in order"),
        (queens(3), "impossible", "impossible"),
        (queens(24), "empty board", "empty board"),
        (queens(25), "empty board", "around a witness"),
        (queens(33), "in order", "around a witness"),
        (given(8, &[(0, 0)]), "in order", "around a witness"),
        (pieces("8", "8N"), "counted first", "solved first"),
        (pieces("100", "2N"), "general", "solved first"),
    ];
    let work = Work::new();
    for (row, (problem, in_order, in_any_order)) in table.iter().enumerate() {
        assert_eq!(list_name(super::listing(problem, &work)), *in_order, "row {row}");
        assert_eq!(
            list_name(super::listing_in_any_order(problem, &work)),
            *in_any_order,
            "row {row}"
        );
    }
    assert_eq!(list_name(super::listing_the_rest(&pieces("13", "13A"), &work)), "fewest first");
    assert_eq!(list_name(super::listing_the_rest(&pieces("5", "2N"), &work)), "general");
}

fn solve_name(method: Result<SolveMethod>) -> String {
    let attempt_name = |attempt: &Attempt| match attempt {
        Attempt::Patterns => "patterns",
        Attempt::Repair => "repair",
        Attempt::Scatter => "scatter",
        Attempt::FewestFirst(_) => "rows",
        Attempt::General => "general",
    };
    match method {
        Ok(SolveMethod::Impossible(_)) => "impossible".into(),
        Ok(SolveMethod::AsGiven) => "as given".into(),
        Ok(SolveMethod::Formula) => "formula".into(),
        Ok(SolveMethod::Completion) => "completion".into(),
        Ok(SolveMethod::InTurn(all)) => all.iter().map(attempt_name).collect::<Vec<_>>().join(" "),
        Err(_) => "refused".into(),
    }
}

#[test]
fn single_solutions() {
    let table = [
        (queens(2), "impossible", "impossible"),
        (queens(1000), "formula", "completion"),
        (given(8, &[(0, 0)]), "completion", "completion"),
        (given(8, &[(0, 0)]).pieces("Q".parse().unwrap()), "as given", "as given"),
        (pieces("8", "32N"), "patterns scatter general", "scatter patterns general"),
        (pieces("30", "30A"), "patterns scatter rows", "scatter rows"),
        (pieces("31", "31A"), "patterns scatter rows", "scatter patterns rows"),
        (pieces("200", "199Q"), "patterns repair general", "repair patterns general"),
        (pieces("10000", "10000001K"), "refused", "refused"),
    ];
    let work = Work::new();
    for (row, (problem, unseeded, seeded)) in table.iter().enumerate() {
        assert_eq!(solve_name(super::solving(problem, false, &work)), *unseeded, "row {row}");
        assert_eq!(solve_name(super::solving(problem, true, &work)), *seeded, "row {row}");
    }
}
