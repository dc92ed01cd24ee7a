//! What a finished run shows to a stranger.

use std::fmt::{self, Write};

use sha2::{Digest, Sha256};

use super::Run;
use super::provenance::SourceShare;
use crate::Result;
use crate::count::parity::Colour;
use crate::count::parity::Parity::Even;
use crate::count::plan::{Division, WEIGHT_OF_ONE};
use crate::words::counted;

impl Run {
    /// A report for people, if every unit is recorded: the total, its parts, the
    /// [digest](Self::digest), who counted how much, and the checks made.
    pub fn certificate(&self) -> Result<Option<String>> {
        let Some(total) = self.sum()? else { return Ok(None) };
        let mut text = String::new();
        self.write_certificate(&mut text, total).expect("a string takes any text");
        Ok(Some(text))
    }

    /// The SHA-256, in hexadecimal, of the records' lines: each once, and sorted as bytes. It does
    /// not depend on who counted what, or on how the records are spread over files.
    pub fn digest(&self) -> String {
        let divisions = self.ledger.plan.divisions.iter();
        let mut leaders = Vec::new();
        for division in divisions {
            leaders.extend(division.leaders().iter().map(|&leader| (leader, division)));
        }
        // A line starts with its leader, so the lines can be sorted one leader at a time.
        leaders.sort_by_cached_key(|(leader, _)| format!("{leader:x}"));
        let mut hasher = Sha256::new();
        for (leader, division) in leaders {
            let units = division.all_units(leader).into_iter();
            let mut lines: Vec<_> = units.filter_map(|unit| self.ledger.line(unit)).collect();
            lines.sort_unstable();
            hasher.update(lines.concat());
        }
        hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }

    fn write_certificate(&self, out: &mut String, total: u128) -> fmt::Result {
        let header = self.ledger.header;
        writeln!(out, "Q({}) = {total}", header.n)?;
        writeln!(out, "plan {}, {}", header.ranking.number(), counted(self.ledger.len(), "unit"))?;
        writeln!(out, "digest {}", self.digest())?;

        writeln!(out, "\nParts, by split: a queens stand on even squares of even rows")?;
        for division in &self.ledger.plan.divisions {
            let queens = division.split().queens(Colour::Even)[Even];
            writeln!(out, "  a = {queens}: {}", in_solutions(self.thirds_of(division.as_ref())))?;
        }

        writeln!(out, "\nCounted by, as the files say")?;
        for (source, SourceShare { units, time }) in &self.provenance.shares {
            let units = counted(units, "unit");
            let seconds = time.as_secs_f64();
            match source {
                Some(source) => {
                    writeln!(out, "  {source}: {units} in {seconds:.1} thread-seconds")?
                }
                None => writeln!(out, "  not stated: {units}")?,
            }
        }
        self.write_checks(out)
    }

    fn write_checks(&self, out: &mut String) -> fmt::Result {
        let repeats = counted(self.provenance.repeats, "repeated record");
        writeln!(out, "\nChecks made for this certificate")?;
        writeln!(out, "  every record that is counted has the right checksum")?;
        writeln!(out, "  every unit of the plan has a record, and nothing else has")?;
        writeln!(out, "  no two records of a unit differ ({repeats})")?;
        writeln!(out, "  the thirds add up to a whole number")?;

        write!(out, "\nChecks made earlier, as the files say")?;
        if self.provenance.checks.is_empty() {
            write!(out, "\n  none: no audit is recorded")?;
        }
        self.provenance.checks.iter().try_for_each(|check| write!(out, "\n  {check}"))
    }

    fn thirds_of(&self, division: &dyn Division) -> u128 {
        let units = division.leaders().iter().flat_map(|&leader| division.all_units(leader));
        units.filter_map(|unit| self.ledger.get(unit)).sum()
    }
}

fn in_solutions(thirds: u128) -> String {
    let one = u128::from(WEIGHT_OF_ONE);
    match thirds % one {
        0 => (thirds / one).to_string(),
        rest => format!("{} + {rest}/{one}", thirds / one),
    }
}
