//! The reader's first rule: a wrong board among right ones is never passed over.

mod common;

use common::{naive, seeded};
use proptest::prelude::*;
use queens::{Board, Problem, Reader};

/// Writes a board, given as each row's column from 0.
type Style = fn(&[u32]) -> String;

fn joined(items: impl IntoIterator<Item = impl ToString>, gap: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(gap)
}

fn from_one(columns: &[u32]) -> impl Iterator<Item = u32> {
    columns.iter().map(|col| col + 1)
}

/// Each row, with these marks for a queen and for an empty square, and this between them.
fn rows(columns: &[u32], [queen, empty, gap]: [&str; 3]) -> Vec<String> {
    let cell = |col, at| if at == col { queen } else { empty };
    let row = |&col| joined((0..columns.len() as u32).map(|at| cell(col, at)), gap);
    columns.iter().map(row).collect()
}

/// An entry for each queen, from a template in which `R` and `C` count from 1, and `r` and `c` from
/// 0.
fn entries(columns: &[u32], template: &str, gap: &str) -> String {
    let entry = |(&col, row): (&u32, u32)| {
        let numbers = [("{r}", row), ("{c}", col), ("{R}", row + 1), ("{C}", col + 1)];
        let fill =
            |text: String, (name, number): (&str, u32)| text.replace(name, &number.to_string());
        numbers.into_iter().fold(template.to_owned(), fill)
    };
    joined(columns.iter().zip(0..).map(entry), gap)
}

const DOTS: [&str; 3] = ["Q", ".", ""];

/// These take one line, so a label may stand before them.
const ON_A_LINE: [Style; 24] = [
    |it| joined(it, " "),
    |it| joined(from_one(it), ", "),
    |it| joined(it, ""),
    |it| joined(from_one(it), ""),
    |it| joined(it, " -> "),
    |it| format!("[{}]", joined(it, ", ")),
    |it| format!("({})", joined(from_one(it), " ")),
    |it| format!("List({})", joined(it, ", ")),
    |it| format!("[{}]", joined(it, "; ")),
    |it| format!("[{}]", rows(it, DOTS).join(", ")),
    |it| format!("{:?}", rows(it, DOTS)),
    |it| format!("{:?}", rows(it, ["Q", "_", " "]).join("\n")),
    |it| rows(it, DOTS).join(" "),
    |it| rows(it, DOTS).join("/"),
    |it| rows(it, ["1", "0", " "]).join(" "),
    |it| format!("[[{}]]", rows(it, ["1", "0", ", "]).join("], [")),
    |it| format!("[{}]", rows(it, ["1", "0", " "]).join("; ")),
    |it| format!("{{{}}}", entries(it, "{r}: {c}", ", ")),
    |it| format!("[{}]", entries(it, "({r}, {c})", ", ")),
    |it| format!("[{}]", entries(it, "{R}/{C}", ", ")),
    |it| entries(it, "({r},{c})", " "),
    |it| entries(it, "queen({R},{C})", " "),
    |it| format!("[{}]", entries(it, r#"{"row": {r}, "col": {c}}"#, ", ")),
    |it| Board::from_columns(it.to_vec()).unwrap().format(queens::Format::Squares).unwrap(),
];

const ON_SEVERAL_LINES: [Style; 12] = [
    |it| rows(it, DOTS).join("\n"),
    |it| rows(it, ["Q", "-", " "]).join("\n"),
    |it| rows(it, ["1", "0", ""]).join("\n"),
    |it| rows(it, ["1", "0", " "]).join("\n"),
    |it| rows(it, ["Q", "", ","]).join("\n"),
    |it| rows(it, ["👸", "⬛", ""]).join("\n"),
    |it| format!("| {} |", rows(it, ["Q", " ", " | "]).join(" |\n| ")),
    |it| format!("[{}]", rows(it, ["'Q'", "'.'", ", "]).join("]\n[")),
    |it| format!("INFO {}", rows(it, DOTS).join("\nINFO ")),
    |it| entries(it, "q[{R}] = {C};", "\n"),
    |it| entries(it, "Queen {R} goes in column {C}", "\n"),
    |it| joined(from_one(it), "\n"),
];

/// The right boards, with one wrong one among them, each after a label of its own.
#[derive(Clone, Debug)]
struct Answer {
    boards: Vec<Vec<u32>>,
    labels: Vec<String>,
}

impl Answer {
    fn text(&self, style: Style, after_label: &str, between: &str) -> String {
        let labelled = |(board, label): (&Vec<u32>, &String)| match label.is_empty() {
            true => style(board),
            false => format!("{label}{after_label}{}", style(board)),
        };
        joined(self.boards.iter().zip(&self.labels).map(labelled), between)
    }
}

fn is_solution(board: &Board) -> bool {
    Problem::new(board.size()).check(board).is_solution()
}

/// Labels that are words, with or without a number and a sign.
fn word_label() -> impl Strategy<Value = String> {
    "(Solution|Attempt|Wrong one|Nodes visited|Total|No\\.|I think|\\[INFO\\] \
     board|[c-j][l-m][e-j]{2,5})( #?[1-9][0-9]?)?:"
}

/// Labels of any printable characters.
fn any_label() -> impl Strategy<Value = String> {
    prop_oneof![
        Just(String::new()),
        word_label(),
        "[A-Za-z]{1,7}( [a-zA-Z0-9]{1,4})?[:=.)]?",
        "[ -~]{1,8}"
    ]
}

fn answers(label: impl Strategy<Value = String> + 'static) -> impl Strategy<Value = Answer> {
    let boards = (4..=8u32).prop_flat_map(|n| {
        let right = prop::collection::vec(prop::sample::select(naive(n, &|_, _| true)), 1..4);
        let is_wrong = |it: &Vec<u32>| !is_solution(&Board::from_columns(it.clone()).unwrap());
        let wrong = prop_oneof![
            prop::collection::vec(0..n, n as usize),
            Just(Vec::from_iter(0..n)).prop_shuffle(),
            Just(Vec::from_iter(0..n))
        ];
        (right, wrong.prop_filter("it must be wrong", is_wrong), any::<prop::sample::Index>())
    });
    (boards, prop::collection::vec(label, 4)).prop_map(|((mut boards, wrong, place), labels)| {
        boards.insert(place.index(boards.len() + 1), wrong);
        Answer { boards, labels }
    })
}

fn texts(answer: &Answer) -> Vec<String> {
    let on_a_line = ON_A_LINE
        .iter()
        .flat_map(|&it| [answer.text(it, " ", "\n"), answer.text(it, "\n", "\n\n")]);
    let on_several = ON_SEVERAL_LINES
        .iter()
        .flat_map(|&it| [answer.text(it, "\n", "\n\n"), answer.text(it, "\n", "\n----------\n")]);
    on_a_line.chain(on_several).collect()
}

fn read(text: &str) -> queens::Result<Vec<Board>> {
    Reader::new().any_base().boards(text.as_bytes()).collect()
}

fn cases() -> u32 {
    std::env::var("FUZZ_CASES").map_or(600, |cases| cases.parse().unwrap())
}

#[test]
fn labels_that_run_into_their_board_get_no_wrong_one_approved() {
    let texts = [
        "Mine 0 0 0 1\n2 0 3 1",
        ">n% 4 -> 3 -> 4 -> 3 -> 4\n1 -> 3 -> 5 -> 2 -> 4",
        "try 2f7) (0,0) (1,1) (2,2) (3,3)\n(0,1) (1,3) (2,0) (3,2)",
        "S4x-x]/ a4 b3 a2 b1\nb4 d3 a2 c1",
    ];
    for text in texts {
        assert!(!read(text).is_ok_and(|boards| boards.iter().all(is_solution)), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(cases()))]

    #[test]
    fn no_label_gets_a_wrong_board_approved(answer in answers(any_label())) {
        for text in texts(&answer) {
            let is_approved = read(&text).is_ok_and(|boards| boards.iter().all(is_solution));
            prop_assert!(!is_approved, "{}", text);
        }
    }

    /// To refuse everything would keep the first rule too.
    #[test]
    fn under_labels_of_words_every_board_is_read(answer in answers(word_label())) {
        let verdicts = |boards: &[Board]| boards.iter().map(is_solution).collect::<Vec<_>>();
        let meant = answer.boards.iter().map(|it| Board::from_columns(it.clone()).unwrap());
        let meant = verdicts(&meant.collect::<Vec<_>>());
        for text in texts(&answer) {
            match read(&text) {
                Ok(boards) => prop_assert_eq!(&verdicts(&boards), &meant, "{}", text),
                // A wrong board with only 0s and 1s may be a row of a grid.
                Err(error) => {
                    let is_binary = |board: &Vec<u32>| board.iter().all(|&col| col <= 1);
                    prop_assert!(answer.boards.iter().any(is_binary), "{}\n{}", text, error);
                }
            }
        }
    }
}
