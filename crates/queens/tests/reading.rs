//! Every form of a board, the ways files get mangled, and text that must be refused.

mod common;

use common::seeded;
use proptest::prelude::*;
use queens::{Board, Error, Form, Format, Piece, Reader, Size, Square, Writer};

fn read(reader: Reader, text: impl AsRef<[u8]>) -> Result<Vec<Board>, Error> {
    reader.boards(text.as_ref()).collect()
}

fn first() -> Board {
    Board::from_columns(vec![1, 3, 0, 2]).unwrap()
}

fn second() -> Board {
    Board::from_columns(vec![2, 0, 3, 1]).unwrap()
}

/// `1 3 0 2` as a grid with these marks, between these edges.
fn grid(queen: &str, empty: &str, between: &str, [left, right]: [&str; 2]) -> String {
    let row = |col| {
        (0..4).map(|at| if at == col { queen } else { empty }).collect::<Vec<_>>().join(between)
    };
    [1, 3, 0, 2].map(|col| format!("{left}{}{right}", row(col))).join("\n")
}

fn forms() -> Vec<String> {
    let mut forms = Vec::new();
    let marks = ["Q.", "Q_", "Q-", "Q0", "Qx", "10", "q.", "♛·", "♕□", "X.", "O.", "1."];
    for marks in marks.map(|marks| marks.chars().map(String::from).collect::<Vec<_>>()) {
        forms.extend(
            ["", " ", "  ", ",", ", ", ";", "\t", " | "]
                .map(|gap| grid(&marks[0], &marks[1], gap, ["", ""])),
        );
    }
    forms.extend([",", ";", "\t"].map(|gap| grid("Q", "", gap, ["", ""])));
    let framed = grid("Q", " ", " | ", ["| ", " |"]);
    let rule = "+---+---+---+---+";
    let boxed = grid("♛", " ", "│", ["│", "│"]).replace('\n', "\n├─┼─┼─┼─┤\n");
    let ranked = |text: &str| {
        text.lines()
            .zip([4, 3, 2, 1])
            .map(|(row, rank)| format!("{rank} {row}\n"))
            .collect::<String>()
    };
    forms.extend([
        grid("Q", " ", "|", ["|", "|"]),
        grid("Q", ".", " ", ["| ", " |"]),
        grid("1", "0", ",", ["", ","]),
        grid("\"Q\"", "\"\"", ",", ["", ""]),
        grid("1", "0", ", ", ["[", "]"]),
        grid("'Q'", "'.'", ", ", ["[", "]"]),
        format!("{rule}\n{}\n{rule}", framed.replace('\n', &format!("\n{rule}\n"))),
        format!("{0}\n{1}\n{0}", "-".repeat(17), framed.replace('\n', "\n-----------------\n")),
        format!("┌─┬─┬─┬─┐\n{boxed}\n└─┴─┴─┴─┘"),
        format!("  a b c d\n{}  a b c d", ranked(&grid("Q", ".", " ", ["", ""]))),
        format!("  a b c d\n{}", ranked(&grid("1", "0", " ", ["", ""]))),
        format!(
            "  {rule}\n{}    a   b   c   d",
            ranked(&framed).replace('\n', &format!("\n  {rule}\n"))
        ),
        format!(
            "|   | a | b | c | d |\n|---|---|---|---|---|\n{}",
            ranked(&framed).trim_end().replace('\n', "\n| ").replacen('4', "| 4", 1)
        ),
        format!("[{}]", grid("'Q'", "'_'", ",", ["[", "]"]).replace('\n', ", ")),
        format!("[{}]", grid("1", "0", ",", ["[", "]"]).replace('\n', ",")),
        format!("[{}]", grid("true", "false", ",", ["[", "]"]).replace('\n', ",\n")),
        format!("[{}]", grid(" True", "False", " ", ["[", "]"]).replace('\n', "\n ")),
        format!("[{}]", grid("1.", "0.", " ", ["[", "]"]).replace('\n', "\n ")),
        format!(
            "array([{}], dtype=int8)",
            grid("1", "0", ", ", ["[", "]"]).replace('\n', ",\n       ")
        ),
    ]);
    let literal = [
        "  0 1 2 3\n0 . Q . .\n1 . . . Q\n2 Q . . .\n3 . . Q .",
        "2 -1 4 2\n4 3 3 -1\n-1 3 3 4\n2 4 -1 2",
        "0 -1 0 0\n1 1 1 -1\n-1 1 1 2\n1 3 -1 1",
        r#"[".Q..","...Q","Q...","..Q."]"#,
        r#"[[".Q..","...Q","Q...","..Q."]]"#,
        "[\n  [\n    \".Q..\",\n    \"...Q\",\n    \"Q...\",\n    \"..Q.\"\n  ]\n]",
        "['0100', '0001', '1000', '0010']",
        "1 3 0 2",
        "1,3,0,2",
        "sep=,\nBoards,,,\n,,,\n\"1\",\"3\",\"0\",\"2\"\n,,,",
        ",,,\n0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0\n,,,",
        "[1, 3, 0, 2]",
        "[1 3 0 2]",
        "[[1, 3, 0, 2]]",
        "[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]",
        "(2, 4, 1, 3)",
        "q = [2, 4, 1, 3];",
        "n = 4;\nq = array1d(1..4, [2, 4, 1, 3]);",
        "2413",
        "1302",
        "b4 d3 a2 c1",
        "B4 D3 A2 C1",
        "Qb4,Qd3,Qa2,Qc1",
        "['b4', 'd3', 'a2', 'c1']",
        "(0,1), (1,3), (2,0), (3,2)",
        "(1, 2)\n(2, 4)\n(3, 1)\n(4, 3)",
        "[(0, 1), (1, 3), (2, 0), (3, 2)]",
        "[[0,1],[1,3],[2,0],[3,2]]",
        "1Q2/3Q/Q3/2Q1",
        "1Q2/3Q/Q3/2Q1 w - - 0 1",
        "letting n = 4\nletting init = [[0,1],[1,3],\n[2,0],[3,2],]",
        "board(4). queen(1,2). queen(2,4).\nqueen(3,1). queen(4,3).",
        "Solution 1: 1 3 0 2",
        "Solution 1: 2413",
        "The answer is [1, 3, 0, 2].",
        "1) 1 3 0 2",
        "1. 1 3 0 2",
        "[1] 2 4 1 3",
        "A solution: [1,3,0,2]",
        "Answer: b4, d3, a2, and c1.",
        "b4\nd3\na2\nc1",
        "- b4\n- d3\n- a2\n- c1",
        "Queen 1: (0, 1)\nQueen 2: (1, 3)\nQueen 3: (2, 0)\nQueen 4: (3, 2)",
        "Row 0: . Q . .\nRow 1: . . . Q\nRow 2: Q . . .\nRow 3: . . Q .",
        r"$$\boxed{[2,4,1,3]}$$",
        "<think>try [0,1,2,3]\nno</think>\n[1,3,0,2]",
        "[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]",
        ".\x1b[31mQ\x1b[0m..\n...Q\nQ...\n..Q.",
        "0,1,2,3\n0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0",
        ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\n2,1,0,0,0\n3,0,0,1,0",
        "|   | 1 | 2 | 3 | 4 |\n|---|---|---|---|---|\n| 1 | | Q | | |\n\
         | 2 | | | | Q |\n| 3 | Q | | | |\n| 4 | | | Q | |",
    ];
    forms.into_iter().chain(literal.map(String::from)).collect()
}

#[test]
fn every_form_is_read_in_every_wrapping() {
    let wrappings: [fn(&str) -> String; 8] = [
        |text| text.to_owned(),
        |text| format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")),
        |text| text.replace('\n', "\r"),
        |text| format!("\n\n    {}  \n\n", text.replace('\n', "  \n    ")),
        |text| format!("Solution 1:\n{text}\nTotal solutions: 92\n"),
        |text| format!("Here is one.\n```text\n{text}\n```\n"),
        |text| format!("<answer>\n{text}\n</answer>"),
        |text| format!("==========\n{text}\n----------\n==========\n"),
    ];
    let mut failures = Vec::new();
    for text in forms().iter().flat_map(|form| wrappings.map(|wrap| wrap(form))) {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
        };
        for bytes in [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            let boards = read(Reader::new(), bytes);
            if boards.as_ref().ok() != Some(&vec![first()]) {
                failures.push(format!(
                    "{text:?} gave {:?}",
                    boards.map(|all| all.iter().map(Board::to_string).collect::<Vec<_>>())
                ));
                break;
            }
        }
    }
    assert!(
        failures.is_empty(),
        "{} failures:\n{}",
        failures.len(),
        failures[..failures.len().min(40)].join("\n")
    );
}

#[test]
fn titles_and_statistics_are_not_boards_but_a_wrong_answer_is() {
    let lines = "N-Queens solution:|## 4-Queens|4x4 board|I found a solution:|\
        I'll place the queens:|A valid solution is:|✅ Solution|OK|1. Solution|1.|#2|\
        [INFO] solving|**********|Solutions found: 2 (in 0.1 s)|Time: 2.5 s, 17 nodes|\
        Time: 1023 ms|Nodes visited: 1789|----- Solution 1 -----|*** Result ***|\
        Total solutions: 14,200|92 solutions|True|None|I hope this helps!|No more.";
    for line in lines.split('|') {
        let text = format!("{line}\n.Q..\n...Q\nQ...\n..Q.\n{line}\n");
        assert_eq!(
            read(Reader::new(), &text).map_err(|it| it.to_string()),
            Ok(vec![first()]),
            "{line}"
        );
    }
    assert_eq!("Solution 3: 2414".parse::<Board>().unwrap().columns(), Some(&[1, 3, 0, 3][..]));
}

#[test]
fn every_form_can_be_repeated() {
    for form in forms() {
        for between in ["\n\n", "\n----------\n", "\n==========\n", "\nSolution 2:\n"] {
            let text = [&form[..]; 6].join(between);
            assert_eq!(
                read(Reader::new(), &text).map_err(|it| it.to_string()),
                Ok(vec![first(); 6]),
                "{text}"
            );
        }
    }
}

#[test]
fn the_numbers_of_a_long_list_are_not_boards() {
    for marker in ["K)", "K.", "(K)", "[K]", "K ->", "Solution K:"] {
        for board in ["1 3 0 2", "[1, 3, 0, 2]"] {
            let line = |k: usize| format!("{} {board}\n", marker.replace('K', &k.to_string()));
            let boards = read(Reader::new(), String::from_iter((1..=4400).map(line)));
            assert!(boards.is_ok_and(|it| it == vec![first(); 4400]), "{marker} {board}");
        }
    }
}

#[test]
fn two_numbers_are_a_permutation_if_the_reader_is_told_so() {
    let both = [vec![0, 1], vec![1, 0]].map(|columns| Board::from_columns(columns).unwrap());
    for text in ["(0, 1)\n(1, 0)", "1) 0 1\n2) 1 0", "Solution 1: 0 1\nSolution 2: 1 0"] {
        assert_eq!(read(Reader::new().form(Form::Perm), text).unwrap(), both, "{text}");
    }
}

#[test]
fn boards_side_by_side_are_several() {
    for text in [
        ".Q..  ..Q.\n...Q  Q...\nQ...  ...Q\n..Q.  .Q..",
        ".Q.. ..Q.\n...Q Q...\nQ... ...Q\n..Q. .Q..",
        ". Q . .    . . Q .\n. . . Q    Q . . .\nQ . . .    . . . Q\n. . Q .    . Q . .",
        "0 1 0 0\t0 0 1 0\n0 0 0 1\t1 0 0 0\n1 0 0 0\t0 0 0 1\n0 0 1 0\t0 1 0 0",
        "| |Q| | |   | | |Q| |\n| | | |Q|   |Q| | | |\n\
         |Q| | | |   | | | |Q|\n| | |Q| |   | |Q| | |",
    ] {
        assert_eq!(read(Reader::new(), text).unwrap(), [first(), second()], "{text}");
    }
}

#[test]
fn partial_wrong_and_blocked_boards_are_read() {
    for (text, grid) in [
        ("1 ? 0 -1", ".Q.. .... Q... ...."),
        ("[2, -1, ., 4]", ".Q.. .... .... ...Q"),
        ("[None, 3, 0, None]", ".... ...Q Q... ...."),
        ("QQ..\n....\n.*..\n...#", "QQ.. .... .#.. ...#"),
        ("----\n-Q--\n----\n----", ".... .Q.. .... ...."),
        ("\t\t\n\tQ\t\n\t\t", "... .Q. ..."),
        ("[0, 0, 0, 0]", "Q... Q... Q... Q..."),
        ("letting n = 3\nletting blocks = [[1,1],\n[1,2],\n]", "##. ... ..."),
        ("board(3). block(1,1). queen(1,2).", "#Q. ... ..."),
        ("n = 3\nnumdiags = 2\ndiags = [[1,1],[4,0]]", ".#. #.. #.."),
        ("1Q10/12", ".Q.......... ............"),
        ("K.n\n.♜.", "K.N .R."),
    ] {
        assert_eq!(text.parse::<Board>().unwrap().to_string(), grid.replace(' ', "\n"), "{text}");
    }
    let first_diagonal =
        Reader::new().diagonals(1).boards_in("n = 3\ndiags = [[1,1],[4,0]]").only().unwrap();
    assert_eq!(first_diagonal.blocked(), [Square::new(0, 1), Square::new(1, 0)]);
}

#[test]
fn doubt_and_damage_are_refused_with_the_place_and_the_cure() {
    for (text, message) in [
        ("[1,3,3,2]", "Reader::base"),
        ("[[0,1],[1,0]]", "Form::Grid), Reader::form(Form::Squares) or"),
        ("0 1\n1 0", "Reader::form"),
        ("b4 d5", "Reader::size"),
        ("(0,1), (5,3)", "Reader::size"),
        ("-1 0 0\n0 0 0\n0 0 0", "Form::Attacks"),
        (".Q..\n...Q\nQ..\n..Q.", "line 3, column 4: this row has 3"),
        (".Q..\n..Z.\nQ...\n..Q.", "line 2, column 3: `Z`"),
        ("0 1 0 0\n0 0 0 1\n1 0 2 0\n0 0 1 0", "line 3, column 5: `2`"),
        ("[['.','Q'],\n ['.','?']]", "line 2, column 8: `?`"),
        (".Q..\n\n...Q\n\nQ...", "blank lines"),
        (" Q\n   Q\nQ\n  Q", "spaces"),
        (".Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..", "Reader::size(\"4\""),
        (".Qx.\n...Q\nQ...\n..Q.", "line 1, column 3"),
        (",Q,,,\n,,,,\nQ,,,,\n,,Q,,", "Reader::size(\"4x5\""),
        ("1 3 0 9", "line 1, column 7: column `9` is off"),
        ("1 3 o 2", "line 1, column 5: `o` is not a column"),
        ("1,3,,2", "missing"),
        ("b4 d3 oops c1", "column 7: `oops`"),
        ("b4 b4 a2 c1", "two pieces"),
        ("1Q2/3Q/Q2/2Q1", "column 8: this rank has 3"),
        ("[[\".Q..\",\"...Q\"", "never closed"),
        ("I think 1 3 0 2 works", "line 1, column 9"),
        ("letting n = 4\nletting init = [[0,4]]", "line 2, column 17"),
        ("n = 4\nnumdiags = 2\ndiags = [[1,1]]", "numdiags"),
        ("letting n = 4", "cut short"),
        ("", "no board"),
        ("hello there", "no board"),
        ("Nodes: 1234\n.Q..\n...Q\nQ...\n..Q.", "`1234` could be a board"),
        ("Row 0: [I@1b6d3586", "Arrays.toString"),
        ("[[Ljava.lang.String;@4554617c]", "Arrays.toString"),
        ("PK\u{3}\u{4}\0\0", "not a text file"),
    ] {
        let error = read(Reader::new(), text).expect_err(text).to_string();
        assert!(error.contains(message), "{text:?} gave {error}");
    }
    assert!(
        read(Reader::new(), b".Q\xb7\n")
            .unwrap_err()
            .to_string()
            .contains("column 3: the text is not valid UTF-8")
    );
}

#[test]
fn flags_settle_doubt() {
    let shown = |reader, text| {
        read(reader, text)
            .unwrap()
            .iter()
            .map(|it| it.format(Format::Fen).unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(shown(Reader::new().base(0), "[1,3,3,2]"), ["1Q2/3Q/3Q/2Q1"]);
    assert_eq!(shown(Reader::new().base(1), "[1,3,3,2]"), ["Q3/2Q1/2Q1/1Q2"]);
    assert_eq!(shown(Reader::new().form(Form::Grid), "[[0,1],[1,0]]"), ["1Q/Q1"]);
    assert_eq!(shown(Reader::new().form(Form::Squares), "[[0,1],[1,0]]"), ["1Q/Q1"]);
    assert_eq!(shown(Reader::new().form(Form::Perm), "[[0,1],[1,0]]"), ["Q1/1Q", "1Q/Q1"]);
    assert_eq!(shown(Reader::new().form(Form::Attacks), "-1 0 0\n0 0 0\n0 0 0"), ["Q2/3/3"]);
    assert_eq!(shown(Reader::new().size(Size::square(3).unwrap()), "b3"), ["1Q1/3/3"]);
}

#[test]
fn the_purpose_and_the_size_settle_an_answer() {
    let answer = Reader::new().answer();
    for marks in [["*", "."], ["*", "-"], ["*", "0"], ["#", "_"]] {
        for gap in ["", " "] {
            let text = grid(marks[0], marks[1], gap, ["", ""]);
            assert_eq!(read(answer, &text).unwrap(), [first()], "{text}");
            assert_eq!(read(Reader::new().puzzle(), &text).unwrap()[0].blocked().len(), 4);
        }
    }
    let of_size = |n| answer.size(Size::square(n).unwrap());
    for text in [
        "0-1, 1-3, 2-0, 3-2, .",
        "0-1,1-3,2-0,3-2",
        "1 2, 2 4, 3 1, 4 3",
        "0 1 1 3 2 0 3 2",
        "[3, 1, 1, 2, 2, 4, 4, 3]",
        "[0, 2, 4, 1, 3]",
        "[None, 2, 4, 1, 3]",
        "-1 1 3 0 2",
    ] {
        assert_eq!(read(of_size(4), text).unwrap(), [first()], "{text}");
    }
    for text in ["0", "Enter n:\n0", "3\n0", "-1", ""] {
        assert_eq!(read(of_size(3), text).unwrap(), [], "{text}");
        assert_eq!(read(of_size(2), text).unwrap(), [], "{text}");
    }
    for text in ["0", "X", "*", "#", "Q"] {
        assert_eq!(read(of_size(1), text).unwrap(), ["Q".parse().unwrap()], "{text}");
    }
}

#[test]
fn a_total_is_told_from_other_figures() {
    let totals = |before: &str, after: &str| {
        let text = format!("{before}\n1 3 0 2\n2 0 3 1\n{after}");
        let mut boards = Reader::new().boards_in(&text);
        assert_eq!(boards.by_ref().map(Result::unwrap).count(), 2, "{text}");
        boards.totals()
    };
    let stated = "3|Total: 3|Total solutions: 3|Found 3 solutions:|count = 3|3 solution(s)|\
        There are 3 distinct ways.|Number of solutions for n = 4: 3|4 queens: 3 solutions in 7 ms|\
        A total of 3 solutions, 17 nodes|Models : 3|Solutions: 3 (0.2 s)";
    for line in stated.split('|') {
        assert_eq!([totals(line, ""), totals("", line)], [[3], [3]], "{line}");
    }
    let others = "Solutions for n = 4|Solutions to the 4-queens problem:|Total time: 3|\
        Node count: 3|Unique solutions: 1|The first 3 solutions|Solution 3|Models : 1+|\
        Total conflicts: 0";
    for line in others.split('|') {
        assert_eq!([totals(line, ""), totals("", line)], [[], []], "{line}");
    }
    assert_eq!([totals("4", "2"), totals("", "4"), totals("1", "")], [vec![], vec![4], vec![1]]);
}

#[test]
fn an_endless_input_is_read_as_it_comes() {
    struct Endless(std::iter::Cycle<std::str::Bytes<'static>>);
    impl std::io::Read for Endless {
        fn read(&mut self, out: &mut [u8]) -> std::io::Result<usize> {
            Ok(out.iter_mut().zip(&mut self.0).map(|(out, byte)| *out = byte).count())
        }
    }
    let forms = [
        ("[", r#"[".Q..","...Q","Q...","..Q."],"#),
        ("[", "[1,3,0,2],"),
        ("", "1 3 0 2\n"),
        ("", ".Q..\n...Q\nQ...\n..Q.\n\n"),
    ];
    for (start, board) in forms {
        let input = std::io::Read::chain(start.as_bytes(), Endless(board.bytes().cycle()));
        assert_eq!(
            Reader::new()
                .boards(input)
                .take(30_000)
                .filter(|it| it.as_ref().ok() == Some(&first()))
                .count(),
            30_000
        );
    }
}

fn boards() -> impl Strategy<Value = Vec<Board>> {
    (1..31u32, 1..31u32, any::<bool>(), 0..3usize).prop_flat_map(|(rows, cols, is_square, kind)| {
        let cols = if is_square { rows } else { cols };
        let size = Size::new(rows as usize, cols as usize).unwrap();
        let marks = prop::collection::btree_map(
            (0..rows, 0..cols),
            prop::sample::select(&['Q', 'K', 'R', 'B', 'N', 'A', '#'][..]),
            1..12,
        );
        let board = marks.prop_map(move |marks| {
            let marks = marks.iter().map(|(&(row, col), &mark)| (Square::new(row, col), mark));
            let piece = |(at, mark)| {
                Some((
                    at,
                    if kind == 0 {
                        Piece::Queen
                    } else {
                        Piece::from_mark(mark).or((kind == 1).then_some(Piece::King))?
                    },
                ))
            };
            let blocked = marks.clone().filter(|it| piece(*it).is_none()).map(|(at, _)| at);
            Board::new(size, marks.clone().filter_map(piece), blocked).unwrap()
        });
        prop::collection::vec(board, 1..4)
    })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn what_is_printed_is_read_back(boards in boards()) {
        use Format::{Fen, Grid, Json, Jsonl, Perm, Squares};
        for format in [Grid, Perm, Json, Jsonl, Squares, Fen] {
            let mut writer = Writer::new(Vec::new(), format);
            let size = boards[0].size();
            if boards.iter().try_for_each(|board| writer.write(board)).is_err() {
                continue;
            }
            let text = String::from_utf8(writer.finish().unwrap()).unwrap();
            let is_roomy = size.rows().min(size.cols()) > 3;
            let shows_size =
                is_roomy && format != Squares && (format != Perm || size.side().is_ok());
            let reader = if shows_size { Reader::new() } else { Reader::new().size(size).base(0) };
            match read(reader, &text) {
                Ok(again) => prop_assert_eq!(again, boards.clone(), "{}", text),
                Err(error) => {
                    let is_doubt = error.to_string().contains("Reader::form");
                    prop_assert!(!is_roomy && is_doubt, "{}\n{}", text, error);
                }
            }
        }
    }
}

fn fuzz_cases() -> u32 {
    std::env::var("FUZZ_CASES").map_or(20_000, |cases| cases.parse().unwrap())
}

/// A place, how many bytes to cut there, and what to put in.
fn edit() -> impl Strategy<Value = (prop::sample::Index, usize, &'static str)> {
    (any::<prop::sample::Index>(), 0..6usize, prop::sample::select(&SPLICES[..]))
}

proptest! {
    #![proptest_config(seeded(fuzz_cases()))]

    /// Damaged text never panics the reader, and whatever is read from it is a well-formed board.
    #[test]
    fn fuzzed_text_is_read_or_refused(
        parts in prop::collection::vec(prop::sample::select(forms()), 1..3),
        edits in prop::collection::vec(edit(), 0..6),
        flags in (0..12usize, 0..12usize),
    ) {
        let mut text = parts.join("\n").into_bytes();
        for (at, cut, splice) in edits {
            let at = at.index(text.len() + 1);
            text.splice(at..text.len().min(at + cut), splice.bytes());
        }
        let forms = [Form::Grid, Form::Attacks, Form::Perm, Form::Squares, Form::Fen];
        let form = forms.get(flags.0).copied();
        let reader = form.map_or(Reader::new(), |form| Reader::new().form(form));
        let reader = if flags.1 < 5 { reader.size(Size::square(flags.1).unwrap()) } else { reader };
        for board in reader.boards(&text[..]).flatten() {
            let rebuilt = Board::new(board.size(), board.pieces(), board.blocked().to_vec());
            prop_assert_eq!(&rebuilt.unwrap(), &board);
        }
    }
}

const SPLICES: [&str; 36] = [
    "",
    "",
    "\n",
    "\n\n",
    " ",
    "\t",
    ",",
    "|",
    "[",
    "]",
    "(",
    ")",
    "\"",
    "'",
    "Q",
    ".",
    "#",
    "0",
    "1",
    "-1",
    "9",
    "/",
    ":",
    "=",
    "---",
    "é",
    "♛",
    "4294967295",
    "99999999999999999999",
    "a b c d",
    "array(",
    "np.",
    "n = 0\n",
    "diags = [[0,0]]",
    "\r",
    "[]",
];
