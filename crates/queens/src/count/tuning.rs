//! The constants that trade memory for speed, or one cost for another. None changes a result.

/// What one thread may hold at once.
#[derive(Clone, Copy)]
pub struct MemoryBudget {
    /// About the most placements in one list. Making it takes some 100 bytes for each.
    pub placements: f64,
    /// About the most members in a colour's pools, when shapes are shared.
    pub members: f64,
    /// About the most cells in the two tables of shapes, at two bytes each.
    pub table_cells: f64,
}

impl MemoryBudget {
    pub fn times(self, share: f64) -> Self {
        Self {
            placements: share * self.placements,
            members: share * self.members,
            table_cells: share * self.table_cells,
        }
    }
}

/// These keep a thread below 2 GB at n = 29, and two below 400 MB at n = 22.
pub const USUAL_BUDGET: MemoryBudget =
    MemoryBudget { placements: 6e6, members: 1.6e7, table_cells: 4e8 };

/// The most sets of even rows in a direct pool. With more, the tallies fall out of the cache.
pub const POOL_ROWS: usize = 8;
/// The most column sets of one parity in a direct window, which bounds the tallies.
pub const SETS_IN_HAND: usize = 2048;

/// About the most probes that go past a pool at once. So many stay in the cache while they are
/// filtered. With fewer, each block's tables would be filled too often.
pub const PROBES_IN_PASS: usize = 120_000;

/// The most parts that a pool is cut into at once. One flat cut finds the longest rules, but each
/// part costs a pass over the pool.
pub const FAN_OUT: usize = 512;
/// How many members vote on the next diagonal of a rule. More change few choices.
pub const VOTERS: usize = 128;
/// How many of the best diagonals are tried before a rule is taken as finished.
pub const TRIES: usize = 5;

/// The most probes, of each column set, that may get to a deep block of the dense kernel.
pub const PROBES_FOR_DEEP: f64 = 20.0;
/// And to a usual one. With more, a shallow one is made.
pub const PROBES_FOR_USUAL: f64 = 50.0;
/// The most probes of a whole list that may get to a sparse block of 1,024 members. For twice the
/// members it is a quarter as many.
pub const PROBES_FOR_SPARSE: f64 = 6000.0;

/// Where more than one set in so many wraps a counter, it is cheaper to watch for that than to
/// count those sets again.
pub const SETS_PER_WRAP: usize = 8;
/// The fewest blocks that repay filtering the probes once for all of them.
pub const SMALLEST_BRANCH: usize = 6;

/// On smaller boards the pools of shapes are too small to repay sharing.
pub const SMALLEST_SHARED: usize = 18;

/// Below this many cycles for each, starting threads costs more than it saves.
pub const CYCLES_PER_THREAD: f64 = 3e6;
