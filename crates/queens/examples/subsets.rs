//! Every subset of some items. Here each node of the tree is a solution, and the search goes on
//! below it.
//!
//!     cargo run --example subsets -- a b c

mod common;

use std::io::Write;
use std::ops::Range;

use queens::backtrack::{Backtrack, Search};

struct Subsets<'a> {
    items: &'a [&'a str],
    chosen: Vec<usize>,
}

impl Backtrack for Subsets<'_> {
    type Choice = usize;
    type Choices = Range<usize>;

    fn choices(&self) -> Range<usize> {
        self.chosen.last().map_or(0, |last| last + 1)..self.items.len()
    }

    /// Of equal items, only the first on offer starts a branch.
    fn allowed(&self, index: usize) -> bool {
        !self.items[self.choices().start..index].ends_with(&[self.items[index]])
    }

    fn apply(&mut self, index: usize) {
        self.chosen.push(index);
    }

    fn undo(&mut self, _: usize) {
        self.chosen.pop();
    }

    fn solved(&self) -> bool {
        true
    }
}

fn run(arguments: &[String], out: &mut dyn Write) -> common::Outcome {
    if arguments.is_empty() {
        Err("give the items, as in: subsets a b c")?;
    }
    let items = common::sorted(arguments);
    for chosen in Search::new(Subsets { items: &items, chosen: Vec::new() }) {
        writeln!(out, "{{{}}}", common::pick(&items, &chosen?))?;
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    common::main(run)
}

#[test]
fn each_subset_comes_once() {
    assert_eq!(common::output(run, "b a b"), "{}/{a}/{a b}/{a b b}/{b}/{b b}");
    assert_eq!(common::output(run, "1 2 3 4 5 6").split('/').count(), 64);
    assert!(common::output(run, "").starts_with("error: give"));
}
