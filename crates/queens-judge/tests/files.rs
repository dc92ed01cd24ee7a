//! The judge's way through a file, with a harness that is only pretended.

mod common;

use common::{boards, count, judge};
use queens::{Problem, Result, Work};
use queens_judge::{Ending, Failure, Language, Outcome, Program, Report, Request, SourceFile};

const COUNTER: &str = "def totalNQueens(n):\n    return search(n)\n";
const BOTH: &str = "def solveNQueens(self, n): pass\ndef totalNQueens(self, n): pass";

fn said(line: &str) -> Outcome {
    Outcome { messages: vec![line.to_owned()], ..Outcome::default() }
}

fn right(entry: &str, n: usize) -> Outcome {
    let solutions = Problem::queens(n).unwrap().solutions(&Work::new()).unwrap();
    let solutions = Vec::from_iter(solutions.map(Result::unwrap));
    if entry == "solveNQueens" { boards(solutions) } else { count(solutions.len() as i128) }
}

fn judged(text: &str, start: Outcome, call: impl Fn(&str, usize) -> Outcome) -> Result<Report> {
    let source = SourceFile::new("mine.py", Language::Python, text)?;
    let mut started = "";
    judge(Program::File(source), 1..=6, |request| match request {
        Request::Start { entry, .. } => {
            started = entry;
            start.clone()
        }
        Request::Call { n, .. } => call(started, n),
        Request::Command { .. } => panic!("a file is no command"),
    })
}

#[test]
fn both_functions_are_judged_and_a_broken_one_is_no_helper() {
    let with = |text, broken: &str, line: &str| {
        let call = |entry: &str, n| if entry == broken { said(line) } else { right(entry, n) };
        let report = judged(text, said("compiled"), call).unwrap();
        (report.subject, report.diagnosis.ok)
    };
    assert_eq!(with(BOTH, "", ""), ("mine.py: solveNQueens and totalNQueens".into(), true));
    assert_eq!(with(BOTH, "totalNQueens", "answer 7"), ("mine.py: totalNQueens".into(), false));
    assert_eq!(with(BOTH, "solveNQueens", "absent"), ("mine.py: totalNQueens".into(), true));
    for line in ["answer null", "error 1 IndexError"] {
        assert_eq!(with(BOTH, "solveNQueens", line), ("mine.py: solveNQueens".into(), false));
        let helper = "def solveNQueens(row): solveNQueens(row + 1)\ndef totalNQueens(n): pass";
        assert_eq!(with(helper, "solveNQueens", line), ("mine.py: totalNQueens".into(), true));
    }
}

#[test]
fn each_way_of_failing_is_told() {
    let last = |outcome: Outcome| {
        let call = |entry: &str, n| if n < 2 { right(entry, n) } else { outcome.clone() };
        let size = judged(COUNTER, said("compiled"), call).unwrap().diagnosis.sizes.pop().unwrap();
        (size.failure.unwrap(), size.error.unwrap())
    };
    let ended = |ending| last(Outcome { ending, ..said("error 2 KeyboardInterrupt") });
    let at_line = |how, headline| (how, format!("{headline}\nat line 2: return search(n)"));
    assert_eq!(last(said("error 2 No search")), at_line(Failure::Crash, "No search"));
    assert_eq!(ended(Ending::OutOfTime(0)), at_line(Failure::Hang, "It was stopped after 5 s."));
    assert_eq!(
        ended(Ending::Died("Out of memory".into())),
        at_line(Failure::Crash, "Out of memory")
    );
    assert_eq!(ended(Ending::OutOfTime(1_000_000)).0, Failure::Flood);
    assert_eq!(ended(Ending::Flooded("4 MB".into())).0, Failure::Flood);
    assert_eq!(
        last(Outcome { has_read_input: true, ..said("error 2 EOF") }).0,
        Failure::ReadsInput
    );
}

#[test]
fn a_file_that_cannot_be_judged_is_refused() {
    let refusal =
        |text, start| judged(text, start, |_, _| said("absent")).err().unwrap().to_string();
    assert!(refusal(COUNTER, said("invalid 2 No such syntax")).contains("line 2: No such syntax"));
    assert!(refusal(COUNTER, Outcome::default()).contains("it needs Python 3"));
    assert!(refusal(COUNTER, said("compiled")).contains("cannot be called"));
    assert!(refusal("solveNqueens", said("compiled")).contains("rename `solveNqueens`"));
}
