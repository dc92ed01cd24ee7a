//! Bounds the engine's work, however many requests come at once.
//!
//! A request first gets a moment in the quick lane, which is enough for nearly all. One that needs
//! more starts again in the slow lane. So heavy requests wait for each other, and hold up no light
//! one for long.

use std::sync::Arc;
use std::time::{Duration, Instant};

use queens::Work;
use queens_front::page::{self, BOARD_ROUTES, PASTE_ROUTES, PageReply, Query, TIME_LIMIT};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

const MOMENT: Duration = Duration::from_millis(15);
const QUICK_JOBS: usize = 4;
/// The page asks for two counts at once, and the heaviest job takes some 100 MB.
const SLOW_JOBS: usize = 3;

pub struct Lanes {
    quick: Arc<Semaphore>,
    slow: Arc<Semaphore>,
}

impl Lanes {
    pub fn new() -> Self {
        let lane = |jobs| Arc::new(Semaphore::new(jobs));
        Self { quick: lane(QUICK_JOBS), slow: lane(SLOW_JOBS) }
    }

    pub async fn answer(&self, route: String, query: Query) -> PageReply {
        let deadline = Instant::now() + TIME_LIMIT;
        let Some(turn) = turn_in(&self.quick, deadline).await else { return busy() };
        let query = Arc::new(query);
        let moment_ends = Instant::now() + MOMENT;
        let reply = run(turn, route.clone(), query.clone(), moment_ends).await;
        // A reply that ran into its limit may have settled for less.
        if Instant::now() < moment_ends {
            return reply;
        }
        let Some(turn) = turn_in(&self.slow, deadline).await else { return busy() };
        run(turn, route, query, deadline).await
    }

    /// For a long request. It is read only when its turn has come, so a queue takes no memory.
    pub async fn answer_slowly(
        &self,
        route: String,
        read: impl Future<Output = Result<Query, PageReply>>,
    ) -> PageReply {
        let deadline = Instant::now() + TIME_LIMIT;
        let Some(turn) = turn_in(&self.slow, deadline).await else { return busy() };
        match timeout(time_until(deadline), read).await {
            Ok(Ok(query)) => run(turn, route, Arc::new(query), deadline).await,
            Ok(Err(refusal)) => refusal,
            Err(_) => PageReply::refusal(408, "the request did not arrive whole in time"),
        }
    }
}

fn time_until(deadline: Instant) -> Duration {
    deadline.saturating_duration_since(Instant::now())
}

/// None if the lane stays full for half of the time that is left. A job that started later than
/// that might be blamed for the wait.
async fn turn_in(lane: &Arc<Semaphore>, deadline: Instant) -> Option<OwnedSemaphorePermit> {
    timeout(time_until(deadline) / 2, lane.clone().acquire_owned()).await.ok()?.ok()
}

fn busy() -> PageReply {
    PageReply::refusal(503, "the server is busy; try again in a moment")
}

async fn run(
    turn: OwnedSemaphorePermit,
    route: String,
    query: Arc<Query>,
    deadline: Instant,
) -> PageReply {
    let work = Work::new().threads(1).time_limit(time_until(deadline));
    let _wanted = Wanted(work.clone());
    let job = tokio::task::spawn_blocking(move || {
        let reply = page::answer(&[BOARD_ROUTES, PASTE_ROUTES].concat(), &route, &query, &work);
        drop(turn);
        reply
    });
    job.await.unwrap_or_else(|_| PageReply::refusal(500, "the engine failed; this is a bug"))
}

/// A request is dropped when its client hangs up, and this then stops its work.
struct Wanted(Work);

impl Drop for Wanted {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
