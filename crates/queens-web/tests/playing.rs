//! Play: positions, dead ends and hints.

mod common;

use common::{ask, items, refusal};
use queens::{Problem, Work};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

/// A square, and whether it has a queen or else a block.
type Played = ([u64; 2], bool);

struct Table {
    n: u64,
    given: Vec<[u64; 2]>,
    moves: Vec<Played>,
}

fn square(pair: &Value) -> [u64; 2] {
    serde_json::from_value(pair.clone()).unwrap()
}

fn typed(squares: impl Iterator<Item = [u64; 2]>) -> String {
    Vec::from_iter(squares.map(|[row, col]| format!("{row}:{col}"))).join(",")
}

impl Table {
    fn ask(&self, route: &str) -> Value {
        let with = |is_queen| self.moves.iter().filter(move |it| it.1 == is_queen).map(|it| it.0);
        let order: String = self.moves.iter().map(|it| if it.1 { 'q' } else { 'b' }).collect();
        let arguments = json!({
            "n": self.n.to_string(),
            "given": typed(self.given.iter().copied()),
            "place": typed(with(true)),
            "block": typed(with(false)),
            "order": order,
        });
        ask(route, arguments)
    }

    /// Half are puzzles. Queens go mostly on free squares, until there is none.
    fn played_until_stuck(n: u64, random: &mut ChaCha8Rng) -> Self {
        let mut below = |limit: usize| random.next_u32() as usize % limit;
        let mut table = Self { n, given: Vec::new(), moves: Vec::new() };
        if below(2) == 0 {
            let seed = below(1 << 30).to_string();
            let puzzle = ask("puzzle", json!({"n": n.to_string(), "seed": seed}));
            table.given = items(&puzzle["queens"]).iter().map(square).collect();
        }
        loop {
            let position = table.ask("position");
            let holds = |field: &str, at: &[u64; 2]| items(&position[field]).contains(&json!(at));
            let all = (0..n * n).map(|index| [index / n, index % n]);
            let empty: Vec<_> =
                all.filter(|at| !holds("queens", at) && !holds("blocked", at)).collect();
            let free: Vec<_> = empty.iter().filter(|at| !holds("attacked", at)).collect();
            if free.is_empty() {
                return table;
            }
            table.moves.push(match below(10) {
                0 => (empty[below(empty.len())], true),
                1 | 2 => (*free[below(free.len())], false),
                _ => (*free[below(free.len())], true),
            });
        }
    }

    fn advised_undo(&self) -> Vec<[u64; 2]> {
        let undo = &self.ask("hint")["undo"];
        undo.as_array().into_iter().flatten().map(|made| square(&made["square"])).collect()
    }
}

#[test]
fn following_the_hints_solves_500_stuck_games_and_moves_no_given_queen() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut stuck = 0;
    while stuck < 500 {
        let mut table = Table::played_until_stuck(4 + random.next_u64() % 9, &mut random);
        stuck += usize::from(table.ask("position")["solved"] == false);
        for _ in 0..=table.moves.len() + table.n as usize {
            let hint = table.ask("hint");
            match hint["next"].as_str().unwrap() {
                "place" => table.moves.push((square(&hint["square"]), true)),
                "undo" => {
                    let ringed = square(&items(&hint["undo"]).last().unwrap()["square"]);
                    let blamed = table.moves.iter().position(|it| it.0 == ringed);
                    table.moves.remove(blamed.expect("only the user's own moves are blamed"));
                }
                other => assert_eq!(other, "nothing"),
            }
        }
        let end = table.ask("position");
        assert_eq!(end["solved"], true);
        assert!(table.given.iter().all(|given| items(&end["queens"]).contains(&json!(given))));
    }
}

#[test]
fn the_way_out_is_the_fewest_and_latest_by_a_look_at_every_solution() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for game in 0..300 {
        let table = Table::played_until_stuck(5 + game % 5, &mut random);
        let puzzle = Problem::queens(table.n as usize).unwrap();
        let puzzle = puzzle.place(&typed(table.given.iter().copied())).unwrap();
        // For each solution, which moves must go. As `false < true`, the least keeps the earliest.
        let ways = puzzle.solutions(&Work::new()).unwrap().map(|solution| {
            let columns = solution.unwrap().columns().unwrap().to_vec();
            let must_go = |&([row, col], is_queen): &Played| {
                (u64::from(columns[row as usize]) == col) != is_queen
            };
            let going = Vec::from_iter(table.moves.iter().map(must_go));
            (going.iter().filter(|&&goes| goes).count(), going)
        });
        let (_, going) = ways.min().unwrap();
        let best = table.moves.iter().zip(going).filter(|it| it.1).map(|it| it.0.0);
        assert_eq!(table.advised_undo(), Vec::from_iter(best), "{:?}", table.moves);
    }
}

#[test]
fn a_large_board_has_a_way_out_too() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for n in [16, 20, 24, 24] {
        let mut table = Table::played_until_stuck(n, &mut random);
        let undo = table.advised_undo();
        table.moves.retain(|made| !undo.contains(&made.0));
        assert_eq!(table.ask("hint")["next"], "place");
    }
    let every_square = (0..24 * 24).map(|index| ([index / 24, index % 24], true));
    let full = Table { n: 24, given: Vec::new(), moves: every_square.collect() };
    assert_eq!(items(&full.ask("position")["attacked"]).len(), 24 * 24);
    assert_eq!(full.advised_undo().len(), 24 * 24 - 24);
}

#[test]
fn advice_names_squares_and_rows_as_the_board_labels_them() {
    let text = |route, mut arguments: Value, names: &str| {
        arguments["names"] = names.into();
        ask(route, arguments)["text"].as_str().unwrap().replace('\u{a0}', " ")
    };
    let nauck = json!({"n": "8", "given": "3:3,4:1,6:2", "place": "g7"});
    assert!(text("hint", nauck.clone(), "chess").ends_with("Take g7 back."));
    assert!(text("hint", nauck, "code").ends_with("Take (1, 6) back."));

    let corner = json!({"n": "5", "block": "a4,b4,c4,d4,e4"});
    assert_eq!(text("position", corner.clone(), "chess"), "row 4 has no free square");
    assert_eq!(text("position", corner, "code"), "row 1 has no free square");
    let file = json!({"n": "4", "block": "b1,b2,b3,b4"});
    assert_eq!(text("position", file.clone(), "chess"), "column b has no free square");
    assert_eq!(text("position", file.clone(), "code"), "column 1 has no free square");
    assert_eq!(ask("hint", file.clone()).get("square"), None);
    assert!(text("hint", file, "chess").ends_with("Take the block on b4 back."));
    let rank = json!({"n": "4", "place": "a4,c4"});
    assert!(
        text("position", rank.clone(), "chess")
            .ends_with("a4 and c4 attack each other along a row")
    );
    assert!(text("position", rank, "code").ends_with("(0, 2) attack each other along a row"));

    let hopeless = json!({"n": "4", "given": "a1", "place": "b3"});
    assert!(text("hint", hopeless, "chess").starts_with("The puzzle itself has no solution"));
    assert!(text("hint", json!({"n": "3"}), "chess").ends_with("Choose another size."));
}

#[test]
fn moves_keep_their_order_however_they_are_written() {
    let arguments =
        json!({"n": "8", "given": "a1", "place": "D5, b4,4:1,a1", "block": "h8", "order": "qb"});
    let made = |mark, square: [u32; 2]| json!({"mark": mark, "square": square});
    let moves = [made("queen", [3, 3]), made("block", [0, 7]), made("queen", [4, 1])];
    assert_eq!(items(&ask("position", arguments)["moves"]), moves);
    assert!(refusal("position", json!({"n": "8", "place": "Nb4"})).contains("only queens"));
    assert!(refusal("position", json!({"n": "8", "place": "z9"})).contains("off the 8x8 board"));
    assert!(refusal("position", json!({"n": "8", "place": "a1", "barred": "a1"})).contains("a1"));
}

#[test]
fn browsing_past_the_end_says_which_page_is_the_last() {
    let page = |n: &str, page: &str| ask("classes", json!({"n": n, "page": page}));
    // 92 classes make seven full pages, and one of eight.
    assert_eq!(page("10", "6")["lastPage"], Value::Null);
    assert_eq!(items(&page("10", "7")["classes"]).len(), 8);
    assert_eq!([&page("10", "7")["lastPage"], &page("10", "99")["lastPage"]], [7, 7]);
    assert_eq!([&page("8", "0")["lastPage"], &page("3", "5")["lastPage"]], [0, 0]);
}
