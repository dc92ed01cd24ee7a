//! `queens run audit`.

use std::sync::Mutex;

use clap::Args;
use queens::run::{Audited, Run};
use queens::{Kernel, Result, Work};

use crate::answer::Answer;
use crate::ledgers::{Folders, why_no_total};
use crate::names::one_of;
use crate::options::{WorkOptions, with_kernel};
use crate::output;
use crate::session::Session;

#[derive(Args)]
pub struct AuditCommand {
    #[command(flatten)]
    folders: Folders,

    /// How many units to count again [default: some seconds' worth, and at least 2]
    #[arg(long, value_name = "K")]
    samples: Option<usize>,

    /// Which random sample to take
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Also check that the total and the symmetric solutions make a whole number of classes
    #[arg(long)]
    divisibility: bool,

    /// The back end that counts again
    #[arg(long, default_value = "reference", value_parser = one_of::<Kernel>())]
    kernel: Kernel,

    #[command(flatten)]
    work: WorkOptions,
}

impl AuditCommand {
    pub fn run(self, session: &Session) -> Result<Answer> {
        let run = self.folders.open()?;
        let status = run.status();
        if status.recorded == 0 {
            return Ok(session.not_yet("nothing is recorded yet, so there is nothing to audit"));
        }
        let work = with_kernel(self.work.work(session), self.kernel, status.n, session)?;
        let audited = Mutex::new(Vec::new());
        let keep = |unit| {
            audited.lock().expect("keeping does not panic").push(unit);
            Ok(())
        };
        let outcome = session.with_progress(|| run.audit(self.samples, self.seed, &work, keep));

        // A mismatch is worth reporting even if the time then ran out.
        let audited = audited.into_inner().expect("keeping does not panic");
        let mut wrong: Vec<_> = audited.iter().filter(|it| it.recorded != it.recounted).collect();
        wrong.sort_by_key(|audited| &audited.unit);
        for Audited { unit, recorded, recounted, .. } in &wrong {
            output::line(format!(
                "mismatch in unit {unit}: recorded {recorded}, recounted {recounted}"
            ))?;
        }
        output::line(format!(
            "recounted {} of {} recorded units with the {} kernel: {} wrong",
            audited.len(),
            status.recorded,
            self.kernel,
            wrong.len()
        ))?;
        if !wrong.is_empty() {
            return Ok(Answer::No);
        }
        outcome?;
        if self.divisibility { check_divisibility(&run, &work, session) } else { Ok(Answer::Yes) }
    }
}

fn check_divisibility(run: &Run, work: &Work, session: &Session) -> Result<Answer> {
    let (verdict, answer) = match session.with_progress(|| run.is_divisible(work))? {
        None => return Ok(session.not_yet(why_no_total(run))),
        Some(true) => ("holds", Answer::Yes),
        Some(false) => ("fails: the total is wrong", Answer::No),
    };
    output::line(format!("the divisibility check {verdict}"))?;
    Ok(answer)
}
