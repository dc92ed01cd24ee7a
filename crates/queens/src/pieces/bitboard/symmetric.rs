//! Counts the solutions that a symmetry leaves as they are. Burnside's lemma needs these.
//!
//! Such a solution is made of whole orbits of one, two or four squares. So this is the same search,
//! with an orbit for a piece, and the orbit's first square standing for it.

use super::counting;
use super::square_set::SquareSet;
use super::tables::{Kind, MoveTables, Stage};
use crate::board::Symmetry;
use crate::{Result, Work};

const ORBIT_LENGTHS: [u32; 3] = [1, 2, 4];

pub fn fixed_by<const W: usize>(
    tables: &MoveTables<W>,
    symmetry: Symmetry,
    work: &Work,
) -> Result<u128> {
    let size = tables.size;
    let orbits: Vec<_> = size.squares().map(|at| tables.set(symmetry.orbit(at, size))).collect();
    let mut of_orbits = MoveTables { size, kinds: Vec::new(), start: Vec::new() };
    // A root for every way to make up the kinds so far from orbits.
    let mut roots = vec![Vec::new()];
    for (stage, Kind { piece, reach, .. }) in tables.start.iter().zip(&tables.kinds) {
        let is_usable = |&square: &usize| {
            let is_first = orbits[square].iter().next() == Some(square);
            let attacks_own_orbit = orbits[square].intersection(&reach[square]).len() > 1;
            is_first && !attacks_own_orbit
        };
        let usable: SquareSet<W> = stage.free.iter().filter(is_usable).collect();
        let reach_of = |orbit: &SquareSet<W>| {
            orbit.iter().fold(SquareSet::NONE, |all, square| all.union(&reach[square]))
        };
        of_orbits.kinds.push(Kind::new(*piece, orbits.iter().map(reach_of).collect(), usable));

        let of_length = |len| usable.iter().filter(|&at| orbits[at].len() == len).collect();
        let ways = ways_to_make_up(stage, ORBIT_LENGTHS.map(of_length));
        let mut longer_roots = Vec::new();
        for root in &roots {
            longer_roots.extend(ways.iter().map(|stages| [&root[..], stages].concat()));
        }
        roots = longer_roots;
    }
    roots.iter().map(|root| counting::count(&of_orbits, root, &[Symmetry::IDENTITY], work)).sum()
}

/// Every way to make up a stage's pieces from the free orbits of each length, as stages.
fn ways_to_make_up<const W: usize>(
    stage: &Stage<W>,
    free: [SquareSet<W>; 3],
) -> Vec<Vec<Stage<W>>> {
    let mut ways = Vec::new();
    for fours in 0..=stage.left / 4 {
        for twos in 0..=stage.left / 2 - 2 * fours {
            let ones = stage.left - 2 * twos - 4 * fours;
            let stages = [ones, twos, fours].into_iter().zip(free);
            let stages = stages.map(|(left, free)| Stage { kind: stage.kind, left, free });
            if stages.clone().all(|stage| stage.left <= stage.free.len() as usize) {
                ways.push(stages.filter(|stage| stage.left > 0).collect());
            }
        }
    }
    ways
}
