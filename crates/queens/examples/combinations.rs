//! Every way to choose K of some items, each once even if items repeat.
//!
//!     cargo run --example combinations -- 2 a b c d

mod common;

use std::io::Write;
use std::ops::Range;

use queens::backtrack::{Backtrack, Search};

struct Combinations<'a> {
    items: &'a [&'a str],
    /// How many items are still wanted, and where the choice of each began.
    wanted: usize,
    starts: Vec<usize>,
}

impl Backtrack for Combinations<'_> {
    type Choice = usize;
    type Choices = Range<usize>;

    /// Only items after the last, and none so late that too few would follow.
    fn choices(&self) -> Range<usize> {
        let end = if self.solved() { 0 } else { self.items.len() + 1 - self.wanted };
        self.starts.last().copied().unwrap_or(0)..end
    }

    fn allowed(&self, index: usize) -> bool {
        index == self.choices().start || self.items[index] != self.items[index - 1]
    }

    fn apply(&mut self, index: usize) {
        self.starts.push(index + 1);
        self.wanted -= 1;
    }

    fn undo(&mut self, _: usize) {
        self.starts.pop();
        self.wanted += 1;
    }

    fn solved(&self) -> bool {
        self.wanted == 0
    }
}

fn run(arguments: &[String], out: &mut dyn Write) -> common::Outcome {
    let usage = "give how many to choose, then the items, as in: combinations 2 a b c d";
    let (wanted, items) = arguments.split_first().ok_or(usage)?;
    let wanted = wanted.parse().map_err(|_| usage)?;
    let items = common::sorted(items);
    let given = items.len();
    if wanted > given {
        Err(format!("cannot choose {wanted} of {given} items; give more items, or choose fewer"))?;
    }
    for chosen in Search::new(Combinations { items: &items, wanted, starts: Vec::new() }) {
        writeln!(out, "{}", common::pick(&items, &chosen?))?;
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    common::main(run)
}

#[test]
fn each_choice_comes_once() {
    assert_eq!(common::output(run, "2 c a b a"), "a a/a b/a c/b c");
    assert_eq!(common::output(run, "3 1 2 3 4 5 6 7").split('/').count(), 35);
    assert!(common::output(run, "3 a b").starts_with("error: cannot choose 3"));
    assert!(common::output(run, "a b").starts_with("error: give how many"));
}
