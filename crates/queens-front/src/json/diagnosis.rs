//! The report of `test`.

use queens::exam::{Diagnosis, Finding, Marking};
use serde::Serialize;

#[derive(Serialize)]
pub struct DiagnosisJson {
    causes: Vec<FindingJson>,
    notes: Vec<String>,
    ok: bool,
    patterns: Vec<FindingJson>,
    pub(crate) sizes: Vec<MarkingJson>,
}

#[derive(Serialize)]
pub struct FindingJson {
    id: &'static str,
    message: String,
}

#[derive(Serialize)]
pub(crate) struct MarkingJson {
    error: Option<String>,
    expected: String,
    failure: Option<&'static str>,
    got: Option<String>,
    n: usize,
    ok: bool,
}

impl DiagnosisJson {
    pub fn new(diagnosis: &Diagnosis) -> Self {
        Self {
            causes: findings(&diagnosis.causes()),
            notes: diagnosis.notes().to_vec(),
            ok: diagnosis.is_right(),
            patterns: findings(diagnosis.patterns()),
            sizes: diagnosis.sizes().iter().map(MarkingJson::new).collect(),
        }
    }
}

pub fn findings(findings: &[Finding]) -> Vec<FindingJson> {
    findings.iter().map(|it| FindingJson { id: it.id(), message: it.to_string() }).collect()
}

impl MarkingJson {
    fn new(size: &Marking) -> Self {
        Self {
            error: size.failure().map(|(_, account)| account.to_owned()),
            expected: size.expected().to_string(),
            failure: size.failure().map(|(how, _)| how.name()),
            got: size.given().map(|given| given.to_string()),
            n: size.n(),
            ok: size.is_right(),
        }
    }
}
