//! Times the counter beside a plain bitmask search, the scalar reference, and any outside programs.
//!
//!     cargo bench --bench count -- [N...] [PROGRAM...]
//!
//! A program is run as `PROGRAM N`, and must print the count.

mod common;

use std::path::Path;
use std::process::Command;

use common::{Rival, arguments, count, empty_rows, one_thread, plain_count, race};
use queens::{Kernel, Problem, Result, Work};

/// Past this size the slow searches take minutes.
const LARGEST_FOR_SLOW_SEARCHES: usize = 16;

fn main() -> Result<()> {
    let (sizes, programs) = arguments(&[15, 16, 17, 18]);
    for n in sizes {
        let problem = Problem::queens(n)?;
        let ours = || count(&problem, one_thread());
        let on_all_cores = || count(&problem, Work::new());
        let portable = || count(&problem, one_thread().kernel(Kernel::Portable));
        let reference = || count(&problem, one_thread().kernel(Kernel::Reference));
        let plain = || plain_count(&empty_rows(n), 0, 0, 0);
        let mut rivals: Vec<Rival<_>> = vec![("one thread", &ours), ("all cores", &on_all_cores)];
        if n <= LARGEST_FOR_SLOW_SEARCHES {
            rivals.push(("portable kernel", &portable));
            rivals.push(("scalar reference", &reference));
            rivals.push(("plain bitmask", &plain));
        }
        race(n, if n <= 20 { 3 } else { 1 }, &rivals);
        for program in &programs {
            // Once untimed, in case it builds itself.
            outside(program, 8);
            let name = program.display().to_string();
            race(n, 1, &[("one thread", &ours), (&name, &|| outside(program, n))]);
        }
    }
    Ok(())
}

/// The last number that a program prints.
fn outside(program: &Path, n: usize) -> u128 {
    let output = Command::new(program).arg(n.to_string()).output().expect("the program starts");
    let text = String::from_utf8_lossy(&output.stdout);
    text.split_whitespace().rev().find_map(|word| word.parse().ok()).expect("it prints a count")
}
