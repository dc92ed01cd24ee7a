//! Every order of some items, each once even if items repeat.
//!
//!     cargo run --example permutations -- a b b

mod common;

use std::io::Write;
use std::ops::Range;

use queens::backtrack::{Backtrack, Search};

struct Permutations<'a> {
    items: &'a [&'a str],
    used: Vec<bool>,
    placed: usize,
}

impl Backtrack for Permutations<'_> {
    type Choice = usize;
    type Choices = Range<usize>;

    fn choices(&self) -> Range<usize> {
        0..self.items.len()
    }

    /// Equal items are taken from left to right, so that swapping them makes no new order.
    fn allowed(&self, index: usize) -> bool {
        let waits_for_twin =
            index > 0 && self.items[index - 1] == self.items[index] && !self.used[index - 1];
        !self.used[index] && !waits_for_twin
    }

    fn apply(&mut self, index: usize) {
        self.used[index] = true;
        self.placed += 1;
    }

    fn undo(&mut self, index: usize) {
        self.used[index] = false;
        self.placed -= 1;
    }

    fn solved(&self) -> bool {
        self.placed == self.items.len()
    }
}

fn run(arguments: &[String], out: &mut dyn Write) -> common::Outcome {
    if arguments.is_empty() {
        Err("give the items to arrange, as in: permutations a b c")?;
    }
    let items = common::sorted(arguments);
    let puzzle = Permutations { items: &items, used: vec![false; items.len()], placed: 0 };
    for order in Search::new(puzzle) {
        writeln!(out, "{}", common::pick(&items, &order?))?;
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    common::main(run)
}

#[test]
fn each_order_comes_once() {
    assert_eq!(common::output(run, "b a b"), "a b b/b a b/b b a");
    assert_eq!(common::output(run, "1 2 3 4 5").split('/').count(), 120);
    assert!(common::output(run, "").starts_with("error: give"));
}
