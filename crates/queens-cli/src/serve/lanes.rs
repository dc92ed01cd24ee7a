//! Bounds the engine's work, however many requests come at once.
//!
//! A request first gets a moment in the quick lane, which is enough for nearly all. One that needs
//! more starts again in the slow lane. So heavy requests wait for each other, and hold up no light
//! one for long.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use queens::Work;
use queens_web::{BOARD_ROUTES, PASTE_ROUTES, Query, Reply, TIME_LIMIT};
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::timeout;

const MOMENT: Duration = Duration::from_millis(10);
const QUICK_JOBS: usize = 4;
/// Browse asks for a page and two counts at once.
const SLOW_JOBS: usize = 3;

pub struct Lanes {
    quick: Lane,
    slow: Lane,
    /// Pasted text may take the most memory, so it is judged one request at a time.
    pastes: Lane,
}

/// A thread keeps much of the memory that it has once used, so each lane has threads of its own.
struct Lane {
    turns: Arc<Semaphore>,
    threads: ThreadPool,
}

#[derive(Clone)]
struct Question {
    route: String,
    query: Arc<Query>,
}

impl Lanes {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            quick: Lane::new(QUICK_JOBS)?,
            slow: Lane::new(SLOW_JOBS)?,
            pastes: Lane::new(1)?,
        })
    }

    pub async fn answer(&self, route: String, query: Query) -> Reply {
        let deadline = Instant::now() + TIME_LIMIT;
        let question = Question { route, query: Arc::new(query) };
        if !queens_web::is_heavy(&question.route, &question.query) {
            let Some(turn) = self.quick.turn(deadline).await else { return busy() };
            let (reply, took) = self.quick.run(turn, question.clone(), MOMENT).await;
            // A reply that ran into its limit may have settled for less.
            if took < MOMENT {
                return reply;
            }
        }
        let Some(turn) = self.slow.turn(deadline).await else { return busy() };
        self.slow.run(turn, question, time_until(deadline)).await.0
    }

    /// The request is read only when its turn has come, so a queue of them takes no memory.
    pub async fn answer_paste(
        &self,
        route: String,
        read: impl Future<Output = Result<Query, Reply>>,
    ) -> Reply {
        let deadline = Instant::now() + TIME_LIMIT;
        let Some(turn) = self.pastes.turn(deadline).await else { return busy() };
        let query = match timeout(time_until(deadline), read).await {
            Ok(Ok(query)) => Arc::new(query),
            Ok(Err(refusal)) => return refusal,
            Err(_) => return Reply::refusal(408, "the request did not arrive whole in time"),
        };
        self.pastes.run(turn, Question { route, query }, time_until(deadline)).await.0
    }
}

impl Lane {
    fn new(jobs: usize) -> io::Result<Self> {
        // Without a handler, a panic in one job would end the server.
        let threads = ThreadPoolBuilder::new().num_threads(jobs).panic_handler(drop).build();
        Ok(Self {
            turns: Arc::new(Semaphore::new(jobs)),
            threads: threads.map_err(io::Error::other)?,
        })
    }

    /// None if the lane stays full for half of the time that is left. A job that started later than
    /// that might be blamed for the wait.
    async fn turn(&self, deadline: Instant) -> Option<OwnedSemaphorePermit> {
        timeout(time_until(deadline) / 2, self.turns.clone().acquire_owned()).await.ok()?.ok()
    }

    /// The reply, and how long it took. Its clock starts on its thread, since a busy machine may be
    /// slow to get there.
    async fn run(
        &self,
        turn: OwnedSemaphorePermit,
        Question { route, query }: Question,
        limit: Duration,
    ) -> (Reply, Duration) {
        let work = Work::new().threads(1);
        let _guard = CancelOnDrop(work.clone());
        let (sender, reply) = oneshot::channel();
        self.threads.spawn(move || {
            let routes = [BOARD_ROUTES, PASTE_ROUTES].concat();
            let start = Instant::now();
            let reply = queens_web::answer(&routes, &route, &query, &work.time_limit(limit));
            let _ = sender.send((reply, start.elapsed()));
            drop(turn);
        });
        let failure = Reply::refusal(500, "the engine failed; this is a bug");
        reply.await.unwrap_or((failure, Duration::ZERO))
    }
}

fn time_until(deadline: Instant) -> Duration {
    deadline.saturating_duration_since(Instant::now())
}

fn busy() -> Reply {
    Reply::refusal(503, "the server is busy; try again in a moment")
}

/// A request is dropped when its client hangs up, and this then stops its work.
struct CancelOnDrop(Work);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
