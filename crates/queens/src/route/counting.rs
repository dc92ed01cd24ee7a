//! Which method counts a problem, and why.
//!
//! | Problem | Method | Chosen in |
//! |---|---|---|
//! | n queens on an empty board | The colour split | [`counting`] |
//! | Given queens or blocks, to n = 32 | Fewest-first, or the split | [`small_completions`] |
//! | The same on a larger board | Fewest-first, or listing | [`large_completions`] |
//! | Other pieces and boards | A polynomial, a table or a search | [`pieces`] |

use super::cost::Cost;
use super::obstacle::obstacle;
use crate::board::{OPEN, Symmetry};
use crate::count::field::{Field, MAX_N};
use crate::count::plan::Plan;
use crate::count::worker::Sharing;
use crate::count::{self, backend};
use crate::pieces::by_rows::ByRows;
use crate::pieces::general::{self, GeneralSearch};
use crate::pieces::profile::Profiles;
use crate::pieces::rook_polynomial::RookPolynomials;
use crate::search::fewest_first::{FewestFirst, MAX_LINES};
use crate::search::position::Position;
use crate::{Error, Kernel, Message, Problem, Result, Setting, Work, too_large};

/// A search of this many nodes ends in a few milliseconds, so the colour split is not even planned
/// and priced. A 12 × 12 board with two given queens has some thousands.
const NODES_TOO_FEW_TO_SPLIT: f64 = 1e5;
/// Past this many nodes, some seconds, it is worth asking first whether the solutions are few. A
/// tight board may have a huge tree, which the SAT solver cuts down.
const NODES_WORTH_LISTING_FIRST: f64 = 1e8;
/// Each listed solution may cost a call of the solver, so only this many count as few.
pub const MOST_LISTED: usize = 100;
/// With more spare columns the last rows have many choices, which the bitboard search counts at a
/// stroke and the fewest-first search one by one.
const MOST_SPARE_COLUMNS: usize = 2;
/// A search this long takes over a month. If a table would serve but for its size, that size is the
/// more useful thing to be told.
const NODES_WORSE_THAN_NO_ANSWER: f64 = 1e14;
/// Nobody minds so short a wait. The classic count fits in it up to n = 18.
const SECONDS_UNNOTICED: f64 = 1.0;

pub enum CountMethod {
    /// There is plainly no solution.
    Impossible,
    /// Counts each colour's queens apart, and builds no board: `docs/counting.md`.
    ColourSplit(Plan),
    /// Visits every solution, branching on the line with the fewest free squares.
    FewestFirst(Vec<WeightedSearch>),
    /// For rooks or bishops alone.
    RookPolynomials(RookPolynomials),
    /// For kings or knights alone.
    Profiles(Profiles),
    /// For any mix.
    General { search: Box<dyn GeneralSearch>, nodes: f64 },
    /// Lists every class, at one search's cost.
    ListAll { nodes: f64 },
    /// Lists up to [`MOST_LISTED`] solutions. If there are more, the other method must serve.
    ListFew { otherwise: Box<Result<CountMethod>> },
    /// Burnside's lemma: the classes follow from the total, and the solutions that each symmetry
    /// leaves as they are.
    Classes { total: Box<CountMethod>, fixed: FixedSolutions },
}

pub struct WeightedSearch {
    pub search: FewestFirst,
    pub nodes: f64,
    /// How many solutions each of its own stands for.
    pub weight: u128,
}

/// How the solutions that a symmetry leaves as they are get counted.
pub enum FixedSolutions {
    /// The only symmetries are mirrors, and no solution of n queens is its own mirror image.
    None,
    OfQueens(Field),
    OfPieces {
        search: Box<dyn GeneralSearch>,
        nodes: f64,
    },
}

/// The method for a count, or an error if it would be hopeless.
pub fn counting(problem: &Problem, work: &Work) -> Result<CountMethod> {
    if work.kernel == Kernel::Gpu {
        classic_side(problem, Some(Setting::Kernel))?;
    }
    // A kernel that this CPU lacks is refused, whether or not the method turns out to use one.
    backend::counter(work, Sharing::Never)?;
    if problem.is_classic() {
        let plan = count::fastest_plan(classic_side(problem, None)?);
        let fixed = FixedSolutions::OfQueens(plan.field.clone());
        return Ok(by_classes_if_asked(problem, CountMethod::ColourSplit(plan), fixed));
    }
    if obstacle(problem, work)?.is_some() {
        Ok(CountMethod::Impossible)
    } else if !problem.is_n_queens() {
        pieces(problem)
    } else if problem.size().rows() <= MAX_N {
        Ok(small_completions(problem, work.kernel))
    } else {
        large_completions(problem)
    }
}

/// n queens with some given or some squares blocked, on a board that the colour split can take.
///
/// The search's cost falls steeply with each given queen, and the split's only gently. So the
/// search wins on small or well-filled boards, and the split where much is free.
fn small_completions(problem: &Problem, kernel: Kernel) -> CountMethod {
    let field = field_of(&Position::new(&problem.board));
    let search = search_of(problem).expect("a small board has few open rows");
    let colour_split = || {
        let is_symmetric = Symmetry::keeping(&problem.board).len() == Symmetry::OF_A_SQUARE;
        let plan = if is_symmetric { Plan::symmetric } else { Plan::plain };
        CountMethod::ColourSplit(plan(field.clone()))
    };
    let total = if kernel != Kernel::Auto {
        // Only the split has kernels, so to name one is to ask for it.
        colour_split()
    } else if search.cost().steps <= NODES_TOO_FEW_TO_SPLIT {
        search
    } else {
        cheaper(search, colour_split())
    };
    by_classes_if_asked(problem, total, FixedSolutions::OfQueens(field))
}

/// The same on a board too large for the colour split.
fn large_completions(problem: &Problem) -> Result<CountMethod> {
    let search = search_of(problem);
    let nodes = search.as_ref().map_or(f64::INFINITY, |search| search.cost().steps);
    let turns = problem.identified_symmetries().iter().filter(|it| !it.is_mirror()).count();
    let exhaustive = || match search {
        None => too_large!(
            "there are over {MOST_LISTED} solutions, and counting is limited to {MAX_LINES} open \
             rows"
        ),
        // The identity is one turn. What any other fixes can be counted only on a small board.
        Some(_) if turns > 1 => feasible(CountMethod::ListAll { nodes }),
        Some(search) => feasible(by_classes_if_asked(problem, search, FixedSolutions::None)),
    };
    if nodes > NODES_WORTH_LISTING_FIRST {
        Ok(CountMethod::ListFew { otherwise: Box::new(exhaustive()) })
    } else {
        exhaustive()
    }
}

/// Other pieces, mixes, rectangles and the torus.
fn pieces(problem: &Problem) -> Result<CountMethod> {
    if problem.identified_symmetries().len() == 1 {
        return feasible(total_of_pieces(problem)?);
    }
    let search = general::new(problem)?;
    let nodes = search.estimate_symmetric_nodes();
    let total = Box::new(total_of_pieces(problem)?);
    feasible(CountMethod::Classes { total, fixed: FixedSolutions::OfPieces { search, nodes } })
}

/// The first of these that fits the problem, from the most special to the most general.
fn total_of_pieces(problem: &Problem) -> Result<CountMethod> {
    if let Some(polynomials) = RookPolynomials::new(problem)? {
        return Ok(CountMethod::RookPolynomials(polynomials));
    }
    if let Some(by_rows) = ByRows::new(problem)
        && by_rows.spare_columns() <= MOST_SPARE_COLUMNS
    {
        return Ok(fewest_first(by_rows.weighted_searches()));
    }
    let search = general::for_counting(problem)
        .map(|search| CountMethod::General { nodes: search.estimate_nodes(), search });
    let Some(table) = Profiles::new(problem).map(CountMethod::Profiles) else { return search };
    match search {
        Ok(search) if table.cost().fits_memory() => Ok(cheaper(search, table)),
        Ok(search) if search.cost().steps <= NODES_WORSE_THAN_NO_ANSWER => Ok(search),
        _ => Ok(table),
    }
}

impl CountMethod {
    /// About how long it takes with the cores and the kernel of `work`.
    pub fn seconds(&self, work: &Work) -> f64 {
        let seconds = self.cost().seconds();
        match self {
            Self::ColourSplit(plan) => count::cost::seconds_with(plan, work),
            Self::FewestFirst(_) | Self::General { .. } => seconds / work.cores() as f64,
            Self::Classes { total, .. } => total.seconds(work) + seconds - total.cost().seconds(),
            _ => seconds,
        }
    }

    /// About the most memory that it takes with the threads of `work`.
    pub fn bytes(&self, work: &Work) -> Result<f64> {
        match self {
            Self::ColourSplit(plan) => count::memory::peak(plan, work.thread_count()),
            Self::Classes { total, .. } => total.bytes(work),
            _ => Ok(self.cost().bytes),
        }
    }

    pub fn cost(&self) -> Cost {
        match self {
            Self::Impossible => Cost::default(),
            Self::ColourSplit(plan) => Cost::of_seconds(count::cost::seconds(plan)),
            Self::FewestFirst(searches) => Cost::of_steps(searches.iter().map(|it| it.nodes).sum()),
            Self::RookPolynomials(polynomials) => Cost::of_steps(polynomials.steps()),
            Self::Profiles(table) => Cost { steps: table.steps(), bytes: table.bytes() },
            Self::General { nodes, .. } | Self::ListAll { nodes } => Cost::of_steps(*nodes),
            // Whether the listing will settle it cannot be foreseen, so this is the worse case.
            Self::ListFew { otherwise } => {
                (**otherwise).as_ref().map_or(Cost::default(), Self::cost)
            }
            Self::Classes { total, fixed: FixedSolutions::OfPieces { nodes, .. } } => {
                total.cost().then(Cost::of_steps(*nodes))
            }
            Self::Classes { total, .. } => total.cost(),
        }
    }
}

/// The colour split does not come through here. Its limit is the board's side, since any amount of
/// its work can be shared among machines.
fn feasible(method: CountMethod) -> Result<CountMethod> {
    method.cost().refuse_if_hopeless()?;
    Ok(method)
}

/// A tie goes to the first.
fn cheaper(first: CountMethod, second: CountMethod) -> CountMethod {
    if second.cost().steps < first.cost().steps { second } else { first }
}

fn by_classes_if_asked(
    problem: &Problem,
    total: CountMethod,
    fixed: FixedSolutions,
) -> CountMethod {
    match problem.identified_symmetries().len() {
        1 => total,
        _ => CountMethod::Classes { total: Box::new(total), fixed },
    }
}

/// For n queens. None if too many rows are open.
pub(super) fn search_of(problem: &Problem) -> Option<CountMethod> {
    if problem.missing().total() > MAX_LINES {
        return None;
    }
    let position = &Position::new(&problem.board);
    let lines = position.open_lines().centre_first(position.size());
    let search = FewestFirst::for_queens(position, &lines)?;
    Some(fewest_first(vec![(search, 1)]))
}

fn fewest_first(searches: Vec<(FewestFirst, u128)>) -> CountMethod {
    let priced = |(search, weight): (FewestFirst, u128)| WeightedSearch {
        nodes: search.estimate_nodes(),
        search,
        weight,
    };
    CountMethod::FewestFirst(searches.into_iter().map(priced).collect())
}

/// The position as the colour split sees it. A given queen's row keeps only her square.
fn field_of(position: &Position) -> Field {
    let open_cols = position.open_lines().cols;
    let free_in = |row: u32| match position.columns[row as usize] {
        OPEN => {
            open_cols.iter().filter(|&&col| position.is_free(row, col)).map(|col| 1 << col).sum()
        }
        given => 1 << given,
    };
    Field { free: (0..position.n()).map(free_in).collect() }
}

/// The side of the board, for the colour split. `setting` is what asked for the classic problem.
pub fn classic_side(problem: &Problem, setting: Option<Setting>) -> Result<usize> {
    let n = problem.size().rows();
    if let Some(setting) = setting.filter(|_| !problem.is_classic()) {
        let message =
            Message::from("that serves only n queens on an empty square board; leave out");
        return Err(Error::Invalid(message.offering(setting, None)));
    }
    if n > MAX_N {
        too_large!("exact counting is limited to n = {MAX_N}, and n is {n}");
    }
    Ok(n)
}

/// The method for a count that is only nice to have, if it will take no time to speak of.
pub fn counting_if_quick(problem: &Problem, work: &Work) -> Option<CountMethod> {
    let method = counting(problem, work).ok()?;
    let is_foreseeable = !matches!(method, CountMethod::ListFew { .. });
    (is_foreseeable && method.cost().seconds() <= SECONDS_UNNOTICED).then_some(method)
}
