//! How the page names squares, lines and settings.

use queens::{Fault, Result, Setting, Size, Square};

use super::query::Query;
use crate::refuse;

/// Sentences name things as the board on the screen labels them.
#[derive(Clone, Copy)]
pub enum Naming {
    /// `b4`, with row 1 at the bottom.
    Chess(Size),
    /// `(4, 1)`, with row 0 at the top.
    Code,
}

impl Naming {
    pub fn new(query: &Query, size: Size) -> Result<Self> {
        match query.text("names") {
            "" | "chess" => Ok(Self::Chess(size)),
            "code" => Ok(Self::Code),
            _ => refuse!("the names of squares must be `chess` or `code`"),
        }
    }

    pub fn square(self, square: Square) -> String {
        match self {
            Self::Chess(size) => square.name(size),
            // The space does not break, so that a name stays on one line.
            Self::Code => format!("({},\u{a0}{})", square.row, square.col),
        }
    }

    pub fn row(self, row: u32) -> String {
        match self {
            Self::Chess(size) => format!("row {}", size.rows() - row as usize),
            Self::Code => format!("row {row}"),
        }
    }

    pub fn column(self, col: u32) -> String {
        match self {
            Self::Chess(size) => {
                let top = Square::new(0, col).name(size);
                format!("column {}", top.trim_end_matches(char::is_numeric))
            }
            Self::Code => format!("column {col}"),
        }
    }

    /// A fault of a board that has only queens.
    pub fn fault(self, fault: &Fault) -> String {
        let &[one, other] = fault.squares() else { return fault.worded(on_the_page) };
        let row = i64::from(one.row);
        let col = i64::from(one.col);
        let line = match (fault.slant(), self) {
            (None, _) if one.row == other.row => self.row(one.row),
            (None, _) => self.column(one.col),
            (Some(slant), Self::Chess(_)) => format!("a {slant} diagonal"),
            (Some('╲'), Self::Code) => format!("a ╲ diagonal, where r − c is {}", row - col),
            (Some(_), Self::Code) => format!("a ╱ diagonal, where r + c is {}", row + col),
        };
        let queens = format!("{} and {}", self.square(one), self.square(other));
        format!("the queens on {queens} attack each other along {line}")
    }
}

/// The control that a message offers as a cure. Only the reader's settings have one.
pub fn on_the_page(setting: Setting, value: Option<&str>) -> String {
    let field = match setting {
        Setting::Size => "Board size",
        Setting::Base => "Counted from",
        Setting::Form => "Form",
        Setting::Count => return "the total in Browse".to_owned(),
        _ => return format!("the `queens` command's --{}", setting.name()),
    };
    match value {
        Some(value) => format!("“{field}: {value}”"),
        None => format!("“{field}”"),
    }
}

/// `1 queen`, `2 queens`.
pub fn so_many(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(names: &[String]) -> String {
    match names {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => names.concat(),
    }
}
