//! A request: its arguments, and its time limit. Squares come in as `row:column` or `b4`, with
//! commas between.

use std::collections::HashMap;
use std::time::Duration;

use queens::{Naming, Result, invalid};
use serde::Deserialize;

/// How long a transport lets one request take.
pub const TIME_LIMIT: Duration = Duration::from_secs(4);

#[derive(Deserialize)]
#[serde(transparent)]
pub struct Query(HashMap<String, String>);

impl Query {
    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// A text that is left out is empty.
    pub(crate) fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    /// A number that is left out is 0.
    pub(crate) fn number(&self, name: &str) -> Result<u64> {
        let number = self.0.get(name).map_or(Ok(0), |text| text.parse());
        number.or_else(|_| invalid!("the {name} must be a whole number, 0 or more"))
    }

    /// Sentences name squares as the board on the screen labels them.
    pub(crate) fn naming(&self) -> Result<Naming> {
        match self.text("names") {
            "" | "chess" => Ok(Naming::Chess),
            "code" => Ok(Naming::Code),
            _ => invalid!("the names of squares must be `chess` or `code`"),
        }
    }
}
