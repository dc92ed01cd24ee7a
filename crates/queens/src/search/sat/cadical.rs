//! The SAT solver of the default build: Armin Biere's CaDiCaL, which is written in C++.

use crate::Work;

pub struct Cadical(cadical::Solver<Deadline>);

struct Deadline(Work);

impl cadical::Callbacks for Deadline {
    fn terminate(&mut self) -> bool {
        self.0.check().is_err()
    }
}

impl Cadical {
    pub fn new(work: &Work) -> Self {
        // CaDiCaL takes options from `CADICAL_*` variables. Naming a configuration resets them all.
        let mut solver = cadical::Solver::with_config("default").expect("it has this one");
        solver.set_callbacks(Some(Deadline(work.clone())));
        Self(solver)
    }

    pub fn add_clause(&mut self, literals: &[i32]) {
        self.0.add_clause(literals.iter().copied());
    }

    /// None if the conflicts or the time ran out.
    pub fn solve(&mut self, conflicts: u64) -> Option<bool> {
        let conflicts = conflicts.try_into().unwrap_or(i32::MAX);
        self.0.set_limit("conflicts", conflicts).expect("CaDiCaL has this limit");
        self.0.solve()
    }

    pub fn is_true(&self, variable: i32) -> bool {
        self.0.value(variable) == Some(true)
    }
}
