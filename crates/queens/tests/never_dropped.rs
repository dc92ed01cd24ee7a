//! The reader's first rule: a wrong board among right ones is never passed over.

mod common;

use common::styles::{ON_A_LINE, ON_SEVERAL_LINES, Style, joined};
use common::{naive, seeded};
use proptest::prelude::*;
use queens::{Board, Problem, Reader};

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

#[test]
fn a_slip_in_any_entry_is_never_passed_over() {
    for slip in ["n/a", "None", "foo", "?", ">", "#DIV/0!"] {
        for (place, gap) in (0..6).flat_map(|place| [(place, " "), (place, ",")]) {
            let mut entries = ["2", "4", "6", "1", "3", "5"];
            entries[place] = slip;
            let text = format!("3 6 2 5 1 4\n{}\n4 1 5 2 6 3", entries.join(gap));
            assert!(!read(&text).is_ok_and(|boards| boards.iter().all(is_solution)), "{text}");
        }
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

    /// One board is in another form than the rest.
    #[test]
    fn no_mix_of_forms_gets_a_wrong_board_approved(
        answer in answers(word_label()),
        usual in 0..ON_SEVERAL_LINES.len(),
    ) {
        let is_right = |it: &Vec<u32>| is_solution(&Board::from_columns(it.clone()).unwrap());
        for odd in ON_A_LINE.into_iter().chain(ON_SEVERAL_LINES) {
            let written = |(board, label): (&Vec<u32>, &String)| match is_right(board) {
                true => ON_SEVERAL_LINES[usual](board),
                false if odd(board).contains('\n') => format!("{label}\n{}", odd(board)),
                // Only a total is known by its label, and a wrong one is judged as that.
                false => format!("{} {}", label.replace("Total", "Mine"), odd(board)),
            };
            let text = joined(answer.boards.iter().zip(&answer.labels).map(written), "\n\n");
            let mut boards = Reader::new().any_base().boards_in(&text);
            let are_right = boards.by_ref().all(|board| board.is_ok_and(|it| is_solution(&it)));
            prop_assert!(!are_right || !boards.totals().is_empty(), "{}", text);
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
