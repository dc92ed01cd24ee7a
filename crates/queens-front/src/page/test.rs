//! For the Check view: the verdict on a pasted program, as `queens test` gives it.

use std::cell::Cell;
use std::ops::RangeInclusive;

use queens::exam::Marking;
use queens::{Checklist, Problem, Result, Work};
use serde_json::{Value, json};

use super::check::explanation;
use super::gallery::{Galleries, Gallery, MOST_BOARDS_SHOWN};
use super::query::Query;
use super::transcript::{MEGABYTES_RETURNED, SECONDS_ALLOWED, Transcript};
use crate::json::DiagnosisJson;
use crate::judge::{Judgement, SourceFile, judge_source, megabytes_allowed};

const SIZES: RangeInclusive<usize> = 1..=9;
const MEGABYTE: u64 = 1_000_000;

/// Either the verdict, or `run`: the function whose transcript is still too short.
pub fn test(query: &Query, work: &Work) -> Result<Value> {
    let source = SourceFile::new("your code", query.text("source"))?;
    let awaited = Cell::new(None);
    let judgement = judge_source(&source, &SIZES, work, |entry| {
        Transcript::start(query.text(entry.name()), entry, &source, &awaited)
    });
    if let Some(entry) = awaited.get() {
        return Ok(json!({"run": {
            "source": source.text,
            "entry": entry.name(),
            "first": SIZES.start(),
            "last": SIZES.end(),
            "seconds": SECONDS_ALLOWED,
            "mostReturned": MEGABYTES_RETURNED * MEGABYTE,
            "mostPrinted": Vec::from_iter(SIZES.map(|n| megabytes_allowed(n) * MEGABYTE)),
        }}));
    }

    let Judgement { subject, diagnosis } = judgement?;
    let smallest_wrong = diagnosis.sizes().iter().find(|size| !size.is_right());
    let galleries = smallest_wrong.map(|size| galleries(size, query, work)).transpose()?;
    Ok(json!({
        "ok": diagnosis.is_right(),
        "subject": subject,
        "verdict": diagnosis.verdict(),
        "notes": diagnosis.notes(),
        "explanation": (!diagnosis.is_right()).then(|| explanation(&diagnosis)),
        "sizes": DiagnosisJson::new(&diagnosis).sizes,
        "shownSize": smallest_wrong.map(Marking::n),
        "galleries": galleries.unwrap_or_default(),
    }))
}

fn galleries(size: &Marking, query: &Query, work: &Work) -> Result<Vec<Gallery>> {
    let Some(boards) = size.boards() else { return Ok(Vec::new()) };
    let mut list = Checklist::new(Problem::queens(size.n())?);
    let mut galleries = Galleries::new(query);
    for board in boards {
        galleries.add(board, &list.add(board))?;
    }
    let omissions = list.finish(MOST_BOARDS_SHOWN, work)?;
    Ok(galleries.finish(boards, Some(&omissions)))
}
