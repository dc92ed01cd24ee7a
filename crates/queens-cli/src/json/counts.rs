//! A count, an estimate, and the state of a long count.

use queens::run::{Shard, Status};
use queens::{Count, Estimate, Problem};
use serde::Serialize;

#[derive(Serialize)]
pub struct CountJson {
    /// None while other shards of a long count are missing.
    count: Option<String>,
    size: String,
}

impl CountJson {
    pub fn new(problem: &Problem, count: Option<Count>) -> Self {
        Self { count: count.map(|count| count.to_string()), size: problem.size().to_string() }
    }
}

/// The numbers are strings, because for the largest boards they pass the range of a double.
#[derive(Serialize)]
pub struct EstimateJson {
    error: String,
    estimate: String,
    n: usize,
    relative_error: f64,
}

impl EstimateJson {
    pub fn new(n: usize, Estimate { mantissa, error, exponent, .. }: Estimate) -> Self {
        Self {
            error: format!("{error}e{exponent}"),
            estimate: format!("{mantissa}e{exponent}"),
            n,
            relative_error: if mantissa > 0.0 { error / mantissa } else { 0.0 },
        }
    }
}

#[derive(Serialize)]
pub struct StatusJson {
    missing: usize,
    n: usize,
    plan: u32,
    recorded: usize,
    seconds_left: f64,
    share_done: f64,
    total: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unfinished_shards: Option<Vec<usize>>,
    units: usize,
}

impl StatusJson {
    pub fn new(status: &Status, total: Option<Count>, unfinished: Option<&[Shard]>) -> Self {
        Self {
            missing: status.units - status.recorded,
            n: status.n,
            plan: status.plan,
            recorded: status.recorded,
            seconds_left: status.time_left.as_secs_f64(),
            share_done: status.share_done,
            total: total.map(|total| total.to_string()),
            unfinished_shards: unfinished.map(|it| it.iter().map(|shard| shard.index()).collect()),
            units: status.units,
        }
    }
}
