//! The SAT solver of a build without the feature `cadical`: Simon Cruanes's BatSat, a MiniSat in
//! Rust.

use batsat::{ClauseKind, Lit, SolverInterface, SolverOpts, lbool};

use crate::Work;

pub struct BatSat(batsat::Solver<Budget>);

struct Budget {
    work: Work,
    conflicts_left: u64,
}

impl batsat::Callbacks for Budget {
    /// Each conflict teaches one clause.
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.work.check().is_err()
    }
}

impl BatSat {
    pub fn new(work: &Work) -> Self {
        let limits = Budget { work: work.clone(), conflicts_left: 0 };
        Self(batsat::Solver::new(SolverOpts::default(), limits))
    }

    pub fn add_clause(&mut self, literals: &[i32]) {
        let convert = |&literal: &i32| {
            let variable = self.0.var_of_int(literal.unsigned_abs() - 1);
            Lit::new(variable, literal > 0)
        };
        let mut clause = literals.iter().map(convert).collect();
        self.0.add_clause_reuse(&mut clause);
    }

    /// None if the conflicts or the time ran out.
    pub fn solve(&mut self, conflicts: u64) -> Option<bool> {
        self.0.cb_mut().conflicts_left = conflicts;
        let verdict = self.0.solve_limited(&[]);
        (verdict != lbool::UNDEF).then_some(verdict == lbool::TRUE)
    }

    pub fn is_true(&self, variable: i32) -> bool {
        self.0.get_model()[variable as usize - 1] == lbool::TRUE
    }
}
