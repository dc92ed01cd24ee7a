//! For the Browse view: how many solutions there are, and a page of them.

use queens::{Error, Result, Work};
use serde_json::{Value, json};

use super::game::{Game, queens_of};
use super::query::{Query, TIME_LIMIT};

const CLASSES_PER_PAGE: u64 = 12;
/// A count is not even started if it is expected to take this many times the limit. It would only
/// fill the memory.
const HOPELESS: u32 = 4;

pub fn count(query: &Query, work: &Work) -> Result<Value> {
    let problem = Game::new(query)?.problem()?.up_to_symmetry(query.has("classes"));
    if problem.time_to_count(work).is_some_and(|time| time > HOPELESS * TIME_LIMIT) {
        return Err(Error::TimedOut);
    }
    Ok(json!({"count": problem.count(work)?.to_string()}))
}

/// Pages count from 0. One that reaches the end of the list says which is the last.
pub fn classes(query: &Query, work: &Work) -> Result<Value> {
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
            classes.push(json!({"number": index + 1, "members": members}));
        }
    }
    let has_more = page > wanted;
    Ok(json!({
        "classes": classes,
        "more": has_more,
        "lastPage": (!has_more).then_some(page),
        "perPage": CLASSES_PER_PAGE,
    }))
}
