//! Times the counter beside a plain bitmask search, the scalar reference, and any outside programs.
//!
//!     cargo bench --bench count -- [N...] [PROGRAM...]
//!
//! A program is run as `PROGRAM N`, and must print the count.

mod common;

use std::path::Path;
use std::process::Command;

use common::{arguments, empty_rows, one_thread, plain_count, race};
use queens::{Kernel, Problem, Work};

/// Past these sizes the slow searches take minutes.
const MAX_PLAIN: usize = 16;
const MAX_REFERENCE: usize = 17;

fn main() {
    let (sizes, programs) = arguments(&[15, 16, 17, 18]);
    println!(
        "Seconds, the best of up to 3 rounds, and the ratio to one thread of {}.",
        Kernel::available()[0]
    );
    for n in sizes {
        let count = |work: Work| {
            Problem::queens(n).and_then(|it| it.count(&work)).expect("n is at most 32").to_string()
        };
        let mut rivals: Vec<(String, Box<dyn Fn() -> String>)> = vec![
            ("queens, one thread".into(), Box::new(|| count(one_thread()))),
            ("queens, all cores".into(), Box::new(|| count(Work::new()))),
        ];
        if n <= MAX_REFERENCE {
            rivals.push((
                "queens, portable".into(),
                Box::new(|| count(one_thread().kernel(Kernel::Portable))),
            ));
            rivals.push((
                "scalar reference".into(),
                Box::new(|| count(one_thread().kernel(Kernel::Reference))),
            ));
        }
        if n <= MAX_PLAIN {
            rivals.push((
                "plain bitmask".into(),
                Box::new(|| plain_count(&empty_rows(n), 0, 0, 0).to_string()),
            ));
        }
        for program in &programs {
            // Once untimed, in case it builds itself.
            outside(program, 8);
            rivals.push((program.display().to_string(), Box::new(|| outside(program, n))));
        }
        let jobs: Vec<_> = rivals.iter().map(|(_, job)| job.as_ref()).collect();
        let seconds = race(if n <= 20 { 3 } else { 1 }, &jobs);
        for ((name, _), time) in rivals.iter().zip(&seconds) {
            println!("n = {n:<3}{time:>10.3} s {:>8.2}×  {name}", time / seconds[0]);
        }
    }
}

/// The last number that a program prints.
fn outside(program: &Path, n: usize) -> String {
    let output = Command::new(program).arg(n.to_string()).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {}: {error}", program.display()));
    let text = String::from_utf8_lossy(&output.stdout);
    text.split_whitespace()
        .rfind(|word| word.parse::<u128>().is_ok())
        .unwrap_or("no number")
        .to_owned()
}
