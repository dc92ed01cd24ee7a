//! For the Browse view: how many solutions there are, and a page of them.

use queens::{Error, Result, Work};
use serde::Serialize;
use ts_rs::TS;

use crate::game::{Game, queens_of};
use crate::json::Pair;
use crate::query::{Query, TIME_LIMIT};

const CLASSES_PER_PAGE: u64 = 12;
/// A count is not even started if it is expected to take this many times the limit. It would only
/// fill the memory.
const HOPELESS: u32 = 4;

#[derive(Serialize)]
pub struct Total {
    count: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ClassPage {
    classes: Vec<Class>,
    more: bool,
    /// Known only to a page that reaches the end of the list.
    last_page: Option<u64>,
    per_page: u64,
}

#[derive(Serialize, TS)]
struct Class {
    number: u64,
    members: Vec<Vec<Pair>>,
}

pub fn count(query: &Query, work: &Work) -> Result<Total> {
    let problem = Game::new(query)?.problem()?.up_to_symmetry(query.has("classes"));
    if problem.time_to_count(work).is_some_and(|time| time > HOPELESS * TIME_LIMIT) {
        return Err(Error::TimedOut);
    }
    Ok(Total { count: problem.count(work)?.to_string() })
}

/// Pages count from 0.
pub fn classes(query: &Query, work: &Work) -> Result<ClassPage> {
    let problem = Game::new(query)?.problem()?.up_to_symmetry(true);
    let wanted = query.number("page")?;
    let mut classes = Vec::new();
    let mut page = 0;
    for (least, index) in problem.solutions(work)?.zip(0..) {
        let least = least?;
        page = index / CLASSES_PER_PAGE;
        if page > wanted {
            break;
        }
        if page == wanted {
            let members: Vec<_> = least.symmetry_class().iter().map(queens_of).collect();
            classes.push(Class { number: index + 1, members });
        }
    }
    let more = page > wanted;
    Ok(ClassPage { classes, more, last_page: (!more).then_some(page), per_page: CLASSES_PER_PAGE })
}
