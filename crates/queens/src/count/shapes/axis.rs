//! The shapes on one axis: of a colour's rows, or of its columns.
//!
//! A colour's lines are its members' (M) and its probes' (P). Their **shape** is what stays the
//! same when they all slide, or are mirrored. One copy of each is joined: we turn it to face
//! forward, and slide it against the edge.
//!
//! ```text
//! line   0 1 2 3 4 5 6 7 8 9
//!        . . M . . P M P . .    three of the copies of one shape
//!        . P M P . . M . . .
//!        M . . P M P . . . .    the one that is joined
//! ```
//!
//! A join takes every set of members with every set of probes, so the joined copies must form
//! rectangles. They form two: one where a member leads, and one where a probe does. That is why
//! the facing is decided by one of the two sets alone.

use rustc_hash::FxHashMap;

use crate::count::halves::Half;
use crate::count::sets::{LineMask, faces_forward, flush, is_palindrome, reversed};

/// The half of a palindrome's placements that each rectangle takes.
pub const HALVES: [Half; 2] = [Half::First, Half::Second];

/// The side of the join that some lines are on.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Members,
    Probes,
}

impl Role {
    const BOTH: [Self; 2] = [Self::Members, Self::Probes];
}

/// Every one of these sets of members is joined with every one of these sets of probes.
#[derive(Default, PartialEq)]
pub struct Rectangle {
    pub members: Vec<LineMask>,
    pub probes: Vec<LineMask>,
}

impl Rectangle {
    pub fn shapes(&self) -> usize {
        self.members.len() * self.probes.len()
    }
}

/// Where a shape is, among an axis's rectangles.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    pub rectangle: usize,
    pub member: usize,
    pub probe: usize,
}

#[derive(Clone, Copy)]
pub struct AxisRule {
    pub n: usize,
    /// Whose lines decide which way a shape faces.
    pub judge: Role,
}

pub struct Axis {
    rule: AxisRule,
    /// In the order of the role that leads. Each list is sorted.
    pub rectangles: [Rectangle; 2],
    /// For each rectangle, where each set is in its list. Members and probes share no line.
    places: [FxHashMap<LineMask, usize>; 2],
}

impl Axis {
    /// The shapes of any of these `members` with any of these `probes`. No set may be empty.
    pub fn new(rule: AxisRule, members: &[LineMask], probes: &[LineMask]) -> Self {
        let rectangles = Role::BOTH.map(|lead| Rectangle {
            members: rule.copies(members, Role::Members, lead),
            probes: rule.copies(probes, Role::Probes, lead),
        });
        let places = rectangles.each_ref().map(|Rectangle { members, probes }| {
            [members, probes].into_iter().flat_map(|sets| sets.iter().copied().zip(0..)).collect()
        });
        Self { rule, rectangles, places }
    }

    pub fn shape(&self, members: LineMask, probes: LineMask) -> Shape {
        let (lead, [members, probes]) = self.rule.joined_copy([members, probes]);
        let places = &self.places[lead as usize];
        Shape { rectangle: lead as usize, member: places[&members], probe: places[&probes] }
    }

    /// Each shape whose judge is a palindrome, with its mirror image, which has the other half of
    /// its count. The two may be one.
    pub fn twins(&self) -> Vec<[Shape; 2]> {
        let mut twins = Vec::new();
        for (rectangle, lead) in self.rectangles.iter().zip(Role::BOTH) {
            let is_judged = |role, lines| role != self.rule.judge || is_palindrome(lines);
            for &members in rectangle.members.iter().filter(|&&it| is_judged(Role::Members, it)) {
                for &probes in rectangle.probes.iter().filter(|&&it| is_judged(Role::Probes, it)) {
                    // A second mirroring takes it off the board again.
                    let [members, probes] =
                        [members, probes].map(|lines| self.rule.put_on_board(lines, lead));
                    let shape = self.shape(members, probes);
                    let mirrored = self.shape(members.reverse_bits(), probes.reverse_bits());
                    // Each pair is met from both its ends.
                    if shape <= mirrored {
                        twins.push([shape, mirrored]);
                    }
                }
            }
        }
        twins
    }
}

impl AxisRule {
    /// Which role leads a shape, and the lines of its members and its probes as they are joined.
    fn joined_copy(self, mut lines: [LineMask; 2]) -> (Role, [LineMask; 2]) {
        if !faces_forward(lines[self.judge as usize]) {
            lines = lines.map(LineMask::reverse_bits);
        }
        let [members, probes] = lines;
        let margin = (members | probes).trailing_zeros();
        let lead = if members.trailing_zeros() == margin { Role::Members } else { Role::Probes };
        (lead, lines.map(|lines| self.put_on_board(lines >> margin, lead)))
    }

    /// Members stand on even lines. So a shape that a probe leads is mirrored to start at the far
    /// edge, which on an even board is an odd line.
    fn put_on_board(self, lines: LineMask, lead: Role) -> LineMask {
        if lead == Role::Members { lines } else { reversed(lines, self.n) }
    }

    /// Every slide and mirror image of some sets that a joined copy may have.
    fn copies(self, sets: &[LineMask], role: Role, lead: Role) -> Vec<LineMask> {
        let room = self.n as u32;
        let mut copies = Vec::new();
        for lines in sets.iter().flat_map(|set| [*set, set.reverse_bits()]).map(flush) {
            let gaps = if role == lead { 0..1 } else { 1..room };
            let fits = |gap: &u32| gap + lines.ilog2() < room;
            if role != self.judge || faces_forward(lines) {
                let slides = gaps.step_by(2).take_while(fits).map(|gap| lines << gap);
                copies.extend(slides.map(|lines| self.put_on_board(lines, lead)));
            }
        }
        copies.sort_unstable();
        copies.dedup();
        copies
    }
}
