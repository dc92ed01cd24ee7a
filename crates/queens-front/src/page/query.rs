//! A request: its arguments, and its time limit. Squares come in as `row:column` or `b4`, with
//! commas between.

use std::collections::HashMap;
use std::time::Duration;

use queens::{Error, Result};
use serde::Deserialize;

/// How long a transport lets one request take.
pub const TIME_LIMIT: Duration = Duration::from_secs(4);

#[derive(Deserialize)]
#[serde(transparent)]
pub struct Query(HashMap<String, String>);

impl Query {
    pub(super) fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// A text that is left out is empty.
    pub(super) fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    /// A number that is left out is 0.
    pub(super) fn number(&self, name: &str) -> Result<u64> {
        let number = self.0.get(name).map_or(Ok(0), |text| text.parse());
        number.map_err(|_| Error::Invalid(format!("the {name} must be a whole number, 0 or more")))
    }
}
