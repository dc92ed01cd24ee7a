//! The fewest channels, or time slots, such that no two conflicting items clash.
//!
//!     cargo run --release --example frequencies -- graph.col
//!
//! It reads DIMACS graphs (`p edge V E`, then `e U V`) and GEOM files (`p band V E`, then `e U V
//! D`: the channels of U and V differ by at least D). It tries one channel, then two, and so on, so
//! the first success is proven the best.

mod common;

use std::cell::RefCell;
use std::io::Write;

use queens::backtrack::{Backtrack, Search};

/// A set of channels is one word.
const MOST_CHANNELS: u32 = 127;
const MOST_ITEMS: usize = 2000;

/// For each item, its neighbours and how far their channels must be from its own.
type Conflicts = Vec<Vec<(usize, u32)>>;

struct Plan<'a> {
    conflicts: &'a Conflicts,
    /// After each choice, the channels that each item can still take. None once an item has none.
    options: Vec<Option<Vec<u128>>>,
    chosen: Vec<(usize, u32)>,
    /// Whether every distance is 1, so that unused channels are all alike.
    is_colouring: bool,
    /// How often each item has been in a dead end. It outlasts a restart.
    blame: &'a RefCell<Vec<u64>>,
}

impl Plan<'_> {
    /// Strikes out each channel that is too near to everything a neighbour could take, until
    /// nothing changes.
    fn narrow(&self, mut options: Vec<u128>, item: usize) -> Option<Vec<u128>> {
        let mut changed = vec![item];
        while let Some(item) = changed.pop() {
            let lowest = options[item].trailing_zeros();
            let highest = options[item].ilog2();
            for &(other, distance) in &self.conflicts[item] {
                let from = |channel: u32| u128::MAX.checked_shl(channel).unwrap_or(0);
                let too_near =
                    from((highest + 1).saturating_sub(distance)) & !from(lowest + distance);
                if options[other] & too_near != 0 {
                    options[other] &= !too_near;
                    changed.push(other);
                }
                if options[other] == 0 {
                    self.blame.borrow_mut()[item] += 1;
                    self.blame.borrow_mut()[other] += 1;
                    return None;
                }
            }
        }
        Some(options)
    }

    fn now(&self) -> Option<&Vec<u128>> {
        self.options.last()?.as_ref()
    }
}

impl Backtrack for Plan<'_> {
    type Choice = (usize, u32);
    type Choices = std::vec::IntoIter<(usize, u32)>;

    /// The item with the fewest channels left for the trouble that it has caused.
    fn choices(&self) -> Self::Choices {
        let options = self.now().map_or(&[][..], Vec::as_slice);
        let left = |item: usize| u64::from(options[item].count_ones());
        let urgency = |&item: &usize| (self.blame.borrow()[item] << 8) / left(item);
        let open = (0..options.len()).filter(|&item| left(item) > 1);
        let Some(item) = open.max_by_key(urgency) else { return Vec::new().into_iter() };
        let channels = (0..MOST_CHANNELS).filter(|channel| options[item] >> channel & 1 != 0);
        Vec::from_iter(channels.map(|channel| (item, channel))).into_iter()
    }

    fn allowed(&self, (_, channel): (usize, u32)) -> bool {
        !self.is_colouring
            || channel <= self.chosen.iter().map(|&(_, used)| used + 1).max().unwrap_or(0)
    }

    fn apply(&mut self, (item, channel): (usize, u32)) {
        let mut options = self.now().expect("a dead end offers no choices").clone();
        options[item] = 1 << channel;
        self.options.push(self.narrow(options, item));
        self.chosen.push((item, channel));
    }

    fn undo(&mut self, _: (usize, u32)) {
        self.options.pop();
        self.chosen.pop();
    }

    fn solved(&self) -> bool {
        self.now().is_some_and(|options| options.iter().all(|channels| channels.count_ones() == 1))
    }
}

/// Each item's channel, from 1. A search that runs long starts again, knowing better where the
/// trouble is.
fn assign(conflicts: &Conflicts, channels: u32) -> Option<Vec<u32>> {
    let blame = &RefCell::new(conflicts.iter().map(|others| 1 + others.len() as u64).collect());
    let is_colouring = conflicts.iter().flatten().all(|&(_, distance)| distance == 1);
    let mut patience = 1000;
    loop {
        let mut plan = Plan { conflicts, options: vec![], chosen: vec![], is_colouring, blame };
        let all = vec![(1 << channels) - 1; conflicts.len()];
        let start = (0..conflicts.len()).try_fold(all, |options, item| plan.narrow(options, item));
        plan.options.push(start);
        let mut search = Search::new(plan).most_tests(patience);
        if search.next()?.is_ok() {
            return Some(search.puzzle().now()?.iter().map(|only| only.ilog2() + 1).collect());
        }
        patience *= 2;
    }
}

fn parse(text: &str) -> common::Outcome<Conflicts> {
    let mut conflicts = None::<Conflicts>;
    let mut stated = 0;
    let mut edges = 0;
    for (line, number) in text.lines().zip(1..) {
        let fail = |cure: String| format!("line {number}: {cure}");
        let within = |word: &str, least, most| {
            let fits = word.parse::<usize>().ok().filter(|value| (least..=most).contains(value));
            fits.ok_or_else(|| fail(format!("{word:?} should be a number from {least} to {most}")))
        };
        match (&line.split_whitespace().collect::<Vec<_>>()[..], &mut conflicts) {
            ([] | ["c" | "n", ..], _) => {}
            (["p", _, items, count], None) => {
                conflicts = Some(vec![Vec::new(); within(items, 1, MOST_ITEMS)?]);
                stated = within(count, 0, 1 << 30)?;
            }
            (["e", u, v, rest @ ..], Some(conflicts)) if rest.len() <= 1 => {
                let u = within(u, 1, conflicts.len())? - 1;
                let v = within(v, 1, conflicts.len())? - 1;
                let distance = rest.first().unwrap_or(&"1");
                let distance = within(distance, 1, MOST_CHANNELS as usize)? as u32;
                edges += 1;
                if u != v && !conflicts[u].contains(&(v, distance)) {
                    conflicts[u].push((v, distance));
                    conflicts[v].push((u, distance));
                }
            }
            _ => {
                Err(fail("give one `p edge V E` line, then lines `e U V` or `e U V D`".to_owned()))?
            }
        }
    }
    // Some published files count each edge twice but list it once.
    if edges < stated && 2 * edges != stated {
        Err(format!(
            "the `p` line promises {stated} edges, but {edges} follow; the file may have been cut \
             short"
        ))?;
    }
    Ok(conflicts.ok_or("there is no `p edge V E` line; give a DIMACS graph or a GEOM file")?)
}

fn solve(text: &str, out: &mut dyn Write) -> common::Outcome {
    let conflicts = parse(text)?;
    let best =
        (1..=MOST_CHANNELS).find_map(|channels| Some((channels, assign(&conflicts, channels)?)));
    let (fewest, plan) =
        best.ok_or(format!("it needs more than the limit of {MOST_CHANNELS} channels"))?;
    writeln!(out, "{fewest} channels")?;
    for (channel, item) in plan.iter().zip(1..) {
        writeln!(out, "item {item}: channel {channel}")?;
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    common::main(|arguments, out| match arguments {
        [path] => solve(&common::read(path)?, out),
        _ => Err("give one DIMACS or GEOM file; - is standard input")?,
    })
}

#[test]
fn the_fewest_channels_are_found() {
    let answer = |text: &str| common::printed(|out| solve(text, out));
    assert!(answer("p edge 6 5\ne 1 2\ne 2 3\ne 3 4\ne 4 5\ne 5 1").starts_with("3 channels/"));
    let spaced = "p band 3 4\ne 1 1 10\ne 1 2 3\ne 2 3 4\ne 1 3 9";
    let plan = assign(&parse(spaced).unwrap(), 10).unwrap();
    for (one, other, distance) in [(0, 1, 3), (1, 2, 4), (0, 2, 9)] {
        assert!(plan[one].abs_diff(plan[other]) >= distance);
    }
    assert!(answer(spaced).starts_with("10 channels/"));
    assert!(answer("p edge 2 1\ne 1 3").starts_with("error: line 2"));
    assert!(answer("p edge 4 3\ne 1 3").contains("cut short"));
}
