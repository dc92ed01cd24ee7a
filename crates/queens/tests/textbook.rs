//! The template and the classic strategies.

mod common;

use std::ops::{ControlFlow, Range};

use common::{columns, listed, naive};
use queens::backtrack::{Backtrack, Event, Search};
use queens::textbook::Strategy;
use queens::{Error, Problem, Work};

fn reach(strategy: Strategy) -> usize {
    match strategy {
        Strategy::Brute => 6,
        Strategy::Rows => 8,
        _ => 9,
    }
}

fn found(strategy: Strategy, problem: &Problem) -> Vec<Vec<u32>> {
    let mut boards: Vec<_> =
        strategy.solutions(problem, &Work::new()).unwrap().map(Result::unwrap).collect();
    assert_eq!(strategy.count(problem, &Work::new()).unwrap(), boards.len() as u128);
    if strategy == Strategy::Mirror {
        boards.sort();
    }
    columns(&boards)
}

#[test]
fn every_strategy_gives_the_same_solutions() {
    for &strategy in Strategy::ALL {
        for n in 0..=reach(strategy) {
            assert_eq!(
                found(strategy, &Problem::queens(n).unwrap()),
                naive(n as u32, &|_, _| true),
                "{strategy} {n}"
            );
        }
    }
}

#[test]
fn every_strategy_obeys_given_queens_and_blocked_squares() {
    for &strategy in Strategy::ALL {
        for n in 4..=reach(strategy) {
            let empty = Problem::queens(n).unwrap();
            let last = n - 1;
            let even_handed = empty.clone().block(&format!("1:0,1:{last}")).unwrap();
            let centred = even_handed.clone().place(
                if n % 2 == 1 { format!("{last}:{}", n / 2) } else { String::new() }.as_str(),
            );
            for problem in [even_handed, centred.unwrap(), empty.clone().up_to_symmetry(true)] {
                assert_eq!(found(strategy, &problem), columns(&listed(&problem)), "{strategy} {n}");
            }
            for lopsided in
                [empty.clone().place("b1"), empty.clone().place("a1,b2"), empty.block("a2,c3")]
                    .map(Result::unwrap)
            {
                match strategy {
                    Strategy::Mirror => {
                        assert!(matches!(
                            strategy.count(&lopsided, &Work::new()),
                            Err(Error::Invalid(_))
                        ))
                    }
                    _ => assert_eq!(
                        found(strategy, &lopsided),
                        columns(&listed(&lopsided)),
                        "{strategy} {n}"
                    ),
                }
            }
        }
    }
}

/// OEIS A319283, which counts the root too.
#[test]
fn a_cheaper_test_does_not_shrink_the_tree() {
    for (n, nodes) in [1, 2, 3, 6, 17, 54, 153, 552, 2057, 8394, 35539].into_iter().enumerate() {
        for strategy in &Strategy::ALL[2..7] {
            assert_eq!(
                strategy.stats(&Problem::queens(n).unwrap(), &Work::new()).unwrap().applied + 1,
                nodes
            );
        }
    }
}

/// The levels are from OEIS A319284.
#[test]
fn a_trace_explains_every_rejection() {
    let mut levels = [0; 9];
    let mut at_first = None;
    let stats = Strategy::Scan.trace(&Problem::queens(8).unwrap(), &Work::new(), |step| {
        match step.event {
            Event::Apply(_) => levels[step.queens.len()] += 1,
            Event::Reject(_) => {
                assert!(step.queens.contains(&step.objection().unwrap().queen.unwrap()))
            }
            Event::Solution => {
                at_first = at_first.or(Some((step.stats.applied, step.stats.tested)))
            }
            _ => assert_eq!(step.objection(), None),
        }
        ControlFlow::Continue(())
    });
    assert_eq!(levels[1..], [8, 42, 140, 344, 568, 550, 312, 92]);
    assert_eq!(at_first, Some((113, 876)));
    assert_eq!(stats.unwrap().tested, 15_720);
}

/// A tree that is one long path.
struct Chain(u32);

impl Backtrack for Chain {
    type Choice = u32;
    type Choices = Range<u32>;

    fn choices(&self) -> Range<u32> {
        0..self.0.min(1)
    }

    fn allowed(&self, _: u32) -> bool {
        true
    }

    fn apply(&mut self, _: u32) {
        self.0 -= 1;
    }

    fn undo(&mut self, _: u32) {
        self.0 += 1;
    }

    fn solved(&self) -> bool {
        self.0 == 0
    }
}

#[test]
fn the_template_goes_deeper_than_the_call_stack_and_obeys_limits() {
    assert_eq!(Search::new(Chain(2_000_000)).next().unwrap().unwrap().len(), 2_000_000);
    assert_eq!(Search::new(Chain(10)).most_tests(10).try_run().unwrap().solutions, 1);
    let mut limited = Search::new(Chain(10)).most_tests(9);
    assert!(matches!(limited.next(), Some(Err(Error::TooLarge(_)))) && limited.next().is_none());
    let work = Work::new();
    work.cancel();
    assert!(matches!(Search::new(Chain(10)).work(&work).try_run(), Err(Error::Cancelled)));
}

#[test]
fn a_limit_is_never_counted_as_a_solution_and_keeps_the_statistics() {
    assert_eq!(Search::new(Chain(10)).try_count().unwrap(), 1);
    let mut limited = Search::new(Chain(10)).most_tests(9);
    assert!(matches!(limited.try_count(), Err(Error::TooLarge(_))));
    let stats = limited.stats();
    assert_eq!([stats.tested, stats.applied, stats.solutions], [9, 9, 0]);

    let mut begun = Search::new(Chain(10));
    begun.next().unwrap().unwrap();
    assert_eq!(begun.try_count().unwrap(), 0);
    assert_eq!(begun.try_run().unwrap().solutions, 1);
}
