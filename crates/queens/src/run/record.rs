//! The lines of a ledger. `docs/ledger.md` defines them, and they must never change.

use super::provenance::Remark;
use super::seal::{sealed, unsealed};
use crate::count::field::MAX_N;
use crate::count::plan::{Plan, Ranking, Unit};
use crate::count::sets::Set;
use crate::{Message, message};

const MAGIC: &str = "queens-ledger";
const NEWEST_VERSION: u32 = 2;
/// No unit comes near this, and no number of smaller ones can wrap a sum.
const MAX_THIRDS: u128 = 1 << 96;
const DAMAGED: &str = "its checksum does not match, so it is damaged; restore it from a copy, \
    or delete the line and that work will be done again";

/// Which count some records belong to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Header {
    pub n: usize,
    pub ranking: Ranking,
}

/// What a line after the header says.
pub enum LedgerLine {
    Record(Record),
    Remark(Remark),
}

#[derive(Clone, Copy)]
pub struct Record {
    pub header: Header,
    pub unit: Unit,
    pub thirds: u128,
}

pub fn is_header(line: &str) -> bool {
    line.starts_with(MAGIC)
}

impl Header {
    pub fn plan(self) -> Plan {
        Plan::of_empty_board(self.n, self.ranking)
    }

    pub fn line(self) -> String {
        self.in_version(NEWEST_VERSION)
    }

    fn in_version(self, version: u32) -> String {
        sealed(&format!(
            "{MAGIC} {version} n={} plan=colour-split-{}",
            self.n,
            self.ranking.number()
        ))
    }

    pub fn parse(line: &str) -> Result<Self, String> {
        let version = line.strip_prefix(MAGIC).and_then(|rest| rest.split_whitespace().next());
        let version = version.and_then(|version| version.parse::<u32>().ok()).unwrap_or(0);
        if version > NEWEST_VERSION {
            return Err(format!(
                "this ledger is version {version}, and this program reads only up to \
                 {NEWEST_VERSION}; use a newer one"
            ));
        }
        let rankings = Ranking::ALL.into_iter().filter(|ranking| ranking.number() <= version);
        let mut headers =
            rankings.flat_map(|ranking| (0..=MAX_N).map(move |n| Self { n, ranking }));
        headers.find(|header| header.in_version(version).trim_end() == line).ok_or_else(|| {
            let cure =
                "restore the file from a copy, or move it away and its work will be done again";
            format!("this is not the header of a ledger for n queens, or it is damaged; {cure}")
        })
    }

    /// A unit as its record names it.
    pub fn name(self, Unit { leader, part, section }: Unit) -> String {
        match self.ranking {
            Ranking::Masks => format!("{leader:x} {part}"),
            Ranking::Bracelets => format!("{leader:x} {part} {section}"),
        }
    }

    pub fn record(self, unit: Unit, thirds: u128) -> String {
        sealed(&format!("{} {} {thirds}", self.n, self.name(unit)))
    }

    pub fn records(self, units: &[Unit], totals: &[u128]) -> String {
        units.iter().zip(totals).map(|(&unit, &thirds)| self.record(unit, thirds)).collect()
    }

    /// A task is never stored, but a worker may run another release, so it names the plan.
    pub fn task(self, units: &[Unit]) -> String {
        self.line() + &self.records(units, &vec![0; units.len()])
    }

    /// Says why records of another count cannot join this one.
    pub fn expect(self, found: Self, what: &str) -> Result<(), Message> {
        if found.n != self.n {
            let cure = "give each count its own folder";
            return Err(message!("this {what} is for n = {}, not {}; {cure}", found.n, self.n));
        }
        if found.ranking != self.ranking {
            return Err(message!(
                "this {what} is on plan {}, not {}, and two plans never add up; to add to a run on \
                 plan 1, start a new folder with",
                found.ranking.number(),
                self.ranking.number();
                Plan = 1
            ));
        }
        Ok(())
    }
}

pub fn parse(line: &str) -> Result<LedgerLine, String> {
    let text = unsealed(line).ok_or(DAMAGED)?;
    if let Some(remark) = text.strip_prefix("# ") {
        return Ok(LedgerLine::Remark(Remark::parse(remark)));
    }
    let record = parse_record(text).map(LedgerLine::Record);
    record.ok_or_else(|| "this is not a record of work; delete the line".to_owned())
}

/// The number of its fields tells its plan.
fn parse_record(text: &str) -> Option<Record> {
    let (ranking, [n, leader, part, section, thirds]) = match Vec::from_iter(text.split(' '))[..] {
        [n, leader, part, thirds] => (Ranking::Masks, [n, leader, part, "0", thirds]),
        [n, leader, part, section, thirds] => {
            (Ranking::Bracelets, [n, leader, part, section, thirds])
        }
        _ => return None,
    };
    let leader = Set::from_str_radix(leader, 16).ok()?;
    Some(Record {
        header: Header { n: n.parse().ok().filter(|&n| n <= MAX_N)?, ranking },
        unit: Unit { leader, part: part.parse().ok()?, section: section.parse().ok()? },
        thirds: thirds.parse().ok().filter(|&thirds| thirds < MAX_THIRDS)?,
    })
}

pub fn parse_task(task: &str) -> Option<(Header, Vec<Unit>)> {
    let mut lines = task.lines();
    let header = Header::parse(lines.next()?).ok()?;
    let unit = |line| match parse(line) {
        Ok(LedgerLine::Record(record)) => Some(record.unit),
        _ => None,
    };
    Some((header, lines.map(unit).collect::<Option<_>>()?))
}
