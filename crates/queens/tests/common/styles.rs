//! The ways in which programs print a board.

use queens::Board;

/// Writes a board, given as each row's column from 0.
pub type Style = fn(&[u32]) -> String;

pub fn joined(items: impl IntoIterator<Item = impl ToString>, gap: &str) -> String {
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
pub const ON_A_LINE: [Style; 25] = [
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
    |it| entries(it, "[{R}, {C}]", " "),
    |it| entries(it, "queen({R},{C})", " "),
    |it| format!("[{}]", entries(it, r#"{"row": {r}, "col": {c}}"#, ", ")),
    |it| Board::from_columns(it.to_vec()).unwrap().format(queens::Format::Squares).unwrap(),
];

pub const ON_SEVERAL_LINES: [Style; 17] = [
    |it| entries(it, "{r}-{c}", "\n"),
    |it| entries(it, "({r}, {c})", "\n"),
    |it| entries(it, "{r} {c}", "\n"),
    |it| entries(it, "q[{r}] = {c}", "\n"),
    |it| entries(it, "Row {R}: {C}", "\n"),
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
