//! Check: pasted boards, and the transcripts of pasted programs.

mod common;

use common::{ask, items, refusal};
use serde_json::{Value, json};

fn check(text: &str) -> Value {
    ask("check", json!({"text": text}))
}

/// Each gallery's title and total.
fn galleries(report: &Value) -> Vec<String> {
    let summary = |it: &Value| format!("{} {}", it["title"], it["total"]).replace('"', "");
    items(&report["galleries"]).iter().map(summary).collect()
}

#[test]
fn a_list_shows_its_wrong_repeated_and_missing_boards() {
    let report = check("[1,3,0,2,4]\n[0,2,4,1,3]\n[0,1,3,2,4]\n[0,2,4,1,3]");
    assert_eq!(galleries(&report), ["Wrong 1", "Repeated 1", "Missing 8"]);
    let wrong = &report["galleries"][0]["boards"][0];
    assert_eq!(wrong["caption"], "Board 3");
    assert!(items(&wrong["drawing"]["attacks"]).contains(&json!([[2, 3], [3, 2]])));
    assert_eq!(galleries(&check("1 3 0 2\n2 0 3 1")), ["Right 2"]);
    assert_eq!(ask("check", json!({"text": "[]", "size": "3"}))["ok"], true);
    assert_eq!(galleries(&ask("check", json!({"text": "[]", "size": "4"}))), ["Missing 2"]);
}

#[test]
fn one_board_is_a_whole_list_only_if_asked() {
    let alone = check("0 2 4 1 3");
    assert_eq!([&alone["ok"], &alone["mayBeWhole"]], [true, true]);
    let whole = ask("check", json!({"text": "0 2 4 1 3", "all": ""}));
    assert_eq!(galleries(&whole), ["Missing 9"]);
    assert!(items(&whole["explanation"]["causes"]).iter().any(|it| it["id"] == "stops-early"));
    let mixed = check("[1,3,0,2]\n[0,2,4,1,3]");
    assert_eq!(mixed["verdict"], "all 2 boards are solutions");
}

#[test]
fn leetcodes_expected_answer_is_no_part_of_the_list() {
    let one = r#"[".Q..","...Q","Q...","..Q."]"#;
    let other = r#"["..Q.","Q...","...Q",".Q.."]"#;
    for [output, expected] in [["Output\n", "Expected\n"], ["output: ", "  EXPECTED: "]] {
        let panel = format!("Wrong Answer\n{output}[{one}]\r\n{expected}[{one},{other}]");
        let report = ask("check", json!({"text": panel, "all": ""}));
        assert_eq!(galleries(&report), ["Missing 1"]);
        assert!(report["notes"].to_string().contains("only “Output” was checked"));
    }
    assert_eq!(galleries(&check(&format!("Output as expected\n[{one},{other}]"))), ["Right 2"]);
}

#[test]
fn a_board_with_a_row_missing_is_not_simply_called_a_solution() {
    let verdict = check(".Q..\n...Q\nQ...")["verdict"].to_string();
    assert!(verdict.contains("3x4, not square"), "{verdict}");
}

#[test]
fn a_refusal_names_the_pages_own_cure_or_limit() {
    let refused = |text: &str| refusal("check", json!({"text": text}));
    assert!(refused("b4 d5").contains("“Board size: 8”"));
    assert!(refused("92").contains("the total in Browse"));
    assert!(refused("class Solution:\n  def solveNQueens(self, n: int):").contains("a program"));
    assert!(refused(&"1 3 0 2\n".repeat(100_001)).contains("up to 100000 boards"));
    assert!(refused(&" ".repeat(1_000_001)).contains("up to 1 MB"));
    let huge = json!({"text": "a1", "size": "250000000"});
    assert!(refusal("check", huge).contains("1000 squares a side"));
}

fn test(transcript: &str) -> Value {
    let source = "function totalNQueens(n) {\n  return count(n);\n}";
    ask("test", json!({"source": source, "totalNQueens": transcript}))
}

#[test]
fn a_program_is_asked_for_answers_until_the_verdict_is_clear() {
    let mut transcript = String::new();
    for line in ["compiled", "answer 1", "answer 2", "answer 6", "answer 24", "answer 120"] {
        assert_eq!(test(&transcript)["run"]["entry"], "totalNQueens");
        transcript += &format!("{line}\n");
    }
    assert_eq!(test(&transcript)["explanation"]["causes"][0]["id"], "no-diagonals");

    let right = [1, 0, 0, 2, 10, 4, 40, 92, 352].map(|count| format!("answer {count}\n"));
    assert_eq!(test(&format!("compiled\n{}", right.concat()))["ok"], true);
}

#[test]
fn each_way_of_failing_is_told() {
    let last = |line: &str| test(&format!("compiled\nanswer 1\n{line}"))["sizes"][1].clone();
    assert_eq!([&last("hang")["failure"], &last("flood")["failure"]], ["hang", "flood"]);
    assert_eq!(last(&format!("answer [{}0]", "0,".repeat(500_000)))["failure"], "flood");
    assert_eq!(last("died Out of memory")["error"], "Out of memory");
    assert_eq!(last("error 2 No count")["error"], "No count\nat line 2: return count(n);");
    assert_eq!(last("read-input\nerror 2 EOFError")["failure"], "reads-input");
    let broken = json!({"source": "totalNQueens(", "totalNQueens": "invalid 1 Unexpected end"});
    assert!(refusal("test", broken).contains("line 1: Unexpected end"));
    assert!(refusal("test", json!({"source": "solveNqueens"})).contains("rename `solveNqueens`"));
}
