//! The lines of a ledger, version 1. `docs/ledger.md` defines them, and they must never change.

use crate::count::field::{MAX_N, Set};
use crate::count::plan::Unit;

const MAGIC: &str = "queens-ledger";
const VERSION: u32 = 1;
/// No unit comes near this, and no number of smaller ones can wrap a sum.
const MAX_THIRDS: u128 = 1 << 96;
const DAMAGED: &str = "its checksum does not match, so it is damaged; restore it from a copy, \
    or delete the line and that work will be done again";

fn sealed(text: &str) -> String {
    format!("{text} {:08x}\n", crc32fast::hash(text.as_bytes()))
}

fn unsealed(line: &str) -> Option<&str> {
    let (text, checksum) = line.rsplit_once(' ')?;
    let matches = u32::from_str_radix(checksum, 16) == Ok(crc32fast::hash(text.as_bytes()));
    (checksum.len() == 8 && matches).then_some(text)
}

pub fn header(n: usize) -> String {
    sealed(&format!("{MAGIC} {VERSION} n={n} plan=colour-split-1"))
}

pub fn is_header(line: &str) -> bool {
    line.starts_with(MAGIC)
}

/// The side of the board.
pub fn parse_header(line: &str) -> Result<usize, String> {
    let version = line.strip_prefix(MAGIC).and_then(|rest| rest.split_whitespace().next());
    let version = version.and_then(|version| version.parse::<u32>().ok());
    if let Some(version) = version.filter(|&version| version > VERSION) {
        return Err(format!(
            "this ledger is version {version}, and this program reads only {VERSION}; use a \
             newer one"
        ));
    }
    (0..=MAX_N).find(|&n| header(n).trim_end() == line).ok_or_else(|| {
        let cure = "restore the file from a copy, or move it away and its work will be done again";
        format!("this is not the header of a ledger for n queens, or it is damaged; {cure}")
    })
}

pub fn lines(n: usize, units: &[Unit], totals: &[u128]) -> String {
    let line = |(unit, thirds)| sealed(&format!("{n} {unit} {thirds}"));
    units.iter().zip(totals).map(line).collect()
}

pub fn parse(line: &str) -> Result<(usize, Unit, u128), String> {
    let mut fields = unsealed(line).ok_or(DAMAGED)?.split(' ');
    let mut record = || {
        let n = fields.next()?.parse().ok()?;
        let even_rows = Set::from_str_radix(fields.next()?, 16).ok()?;
        let part = fields.next()?.parse().ok()?;
        let thirds = fields.next()?.parse().ok()?;
        (thirds < MAX_THIRDS && fields.next().is_none()).then_some((
            n,
            Unit { even_rows, part },
            thirds,
        ))
    };
    record().ok_or_else(|| "this is not a record of work; delete the line".to_owned())
}

/// A task is never stored, but a worker may run another release, so it names the plan as a header
/// does.
pub fn task(n: usize, units: &[Unit]) -> String {
    header(n) + &lines(n, units, &vec![0; units.len()])
}

pub fn parse_task(task: &str) -> Option<(usize, Vec<Unit>)> {
    let mut lines = task.lines();
    let n = parse_header(lines.next()?).ok()?;
    let units = lines.map(|line| parse(line).ok().map(|(_, unit, _)| unit));
    Some((n, units.collect::<Option<_>>()?))
}
