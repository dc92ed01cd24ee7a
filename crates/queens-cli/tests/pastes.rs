//! Boards as other programs print them.
//!
//! Each row of `pastes/expected.tsv` has a file, the arguments that go before it, an exit status
//! and what is wanted. If that ends in `\n` it is the whole of stdout. Otherwise it is a phrase on
//! stdout or, for status 2, on stderr. Some files may be refused instead, with nothing on stdout.

mod common;

use common::run;

#[test]
fn every_paste_is_read_rightly_or_refused() {
    let table = std::fs::read_to_string("tests/pastes/expected.tsv").unwrap();
    let mut failures = Vec::new();
    for row in table.lines().skip(1) {
        let [file, arguments, status, wanted, may_refuse] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("this row has not five fields: {row}");
        };
        let ran = run(&format!("{arguments} tests/pastes/{file}"));
        let wanted = wanted.replace(r"\n", "\n");
        let said = if status == "2" { ran.err.replace(file, "") } else { ran.out.clone() };
        let says_it = if wanted.ends_with('\n') { said == wanted } else { said.contains(&wanted) };
        let is_right = says_it && ran.status.to_string() == status;
        let is_refused = ran.status == 2 && ran.out.is_empty();
        if !(is_right || is_refused && may_refuse == "yes") {
            failures.push(format!("{file}: {ran:?}"));
        }
    }
    assert!(table.lines().count() > 62);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
