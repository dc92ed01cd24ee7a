//! `run slurm`: a job array in which each task counts one shard. The ledger makes any task safe to
//! kill and repeat.

use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Args;
use queens::run::{Run, Shard};
use queens::{Kernel, Problem, Result};
use queens_front::refuse;

use crate::answer::Answer;
use crate::ledgers::{ranges, start};
use crate::names::one_of;
use crate::output;
use crate::session::Session;
use crate::wording::as_option;

/// Slurm's own default for `MaxArraySize`.
const USUAL_ARRAY_LIMIT: usize = 1001;
/// Even a short count is cut up enough to use a few nodes.
const FEWEST_TASKS: usize = 8;
/// These would replace the array or the script.
const RESERVED_OPTIONS: [&str; 3] = ["--array", "-a", "--wrap"];

#[derive(Args)]
#[command(after_help = "\
DIR and this program must be on a disk that the nodes share. A task that is requeued resumes. \
After a time limit or a
failure, run the same command again: it submits only what is missing.

Examples:
  queens run slurm q26 --size 26 --tasks 200 -- \
--partition=long --time=12:00:00 --cpus-per-task=16
  queens run slurm q26 --print > q26.sh")]
pub struct SlurmCommand {
    /// The run's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Set up a run of this many queens if there is none. Nothing is counted here
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<String>,

    /// Set it up on plan 1, to add to folders that are on it [default: the folder's, or 2]
    #[arg(long, value_name = "1|2", requires = "size")]
    plan: Option<u32>,

    /// How many shards to cut the count into [default: one for each hour of a core, from 8 up to
    /// one full array]
    #[arg(long, value_name = "K")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=Shard::MAX_COUNT as i64))]
    tasks: Option<u32>,

    /// The back end that the tasks count with
    #[arg(long, default_value = "auto", value_parser = one_of::<Kernel>())]
    kernel: Kernel,

    /// Print the script rather than submitting it
    #[arg(long)]
    print: bool,

    /// Options for sbatch
    #[arg(last = true, value_name = "SBATCH_OPTION")]
    options: Vec<String>,
}

/// Slurm limits an array's indices, so shards past the limit go in further arrays.
struct JobArray {
    /// A task's shard is its index plus this.
    offset: usize,
    indices: String,
}

impl SlurmCommand {
    pub fn run(self, session: &Session) -> Result<Answer> {
        self.check_options()?;
        let run = self.open_run()?;
        let status = run.status();
        let limit = array_limit();
        let hours = (status.time_left.as_secs() / 3600) as usize;
        let usual_tasks = hours.max(FEWEST_TASKS).min(limit);
        let tasks = self.tasks.map_or(usual_tasks, |tasks| tasks as usize);
        let arrays = job_arrays(&run.unfinished(tasks)?, limit);
        if arrays.is_empty() {
            session.note(
                "nothing is missing, so there is nothing to submit; `queens run total` prints the \
                 count",
            );
            return Ok(Answer::Yes);
        }

        let folder = self.folder.canonicalize()?;
        let script = self.script(&folder, status.n, tasks, &arrays)?;
        if !self.print {
            self.submit(&folder, &script, &arrays)?;
            return Ok(Answer::Yes);
        }
        if arrays.len() > 1 {
            session.note(format!(
                "this takes {} arrays; the script's comments say how to submit the others",
                arrays.len()
            ));
        }
        output::line(script)?;
        Ok(Answer::Yes)
    }

    fn check_options(&self) -> Result<()> {
        for option in &self.options {
            let is_reserved = RESERVED_OPTIONS.iter().any(|reserved| option.starts_with(reserved));
            if is_reserved || option.contains(char::is_control) {
                refuse!("{option:?} cannot be passed to sbatch; --tasks sizes the array");
            }
        }
        Ok(())
    }

    fn open_run(&self) -> Result<Run> {
        if let Some(size) = &self.size {
            return start(&self.folder, &Problem::new(size.parse()?), self.plan);
        }
        match Run::open(&[&self.folder]) {
            Ok(run) => Ok(run),
            Err(error) => refuse!("{} (--size N sets up a new run)", error.worded(as_option)),
        }
    }

    fn script(&self, folder: &Path, n: usize, tasks: usize, arrays: &[JobArray]) -> Result<String> {
        let JobArray { offset, indices } = &arrays[0];
        let mut lines = vec![
            "#!/bin/sh".to_owned(),
            format!("#SBATCH --job-name=queens-{n}"),
            format!("#SBATCH --array={indices}"),
            "#SBATCH --requeue".to_owned(),
            "#SBATCH --open-mode=append".to_owned(),
        ];
        if self.print && !self.options.is_empty() {
            let words: Vec<_> = self.options.iter().map(|option| directive_word(option)).collect();
            lines.push(format!("#SBATCH {}", words.join(" ")));
        }
        for JobArray { offset, indices } in &arrays[1..] {
            lines.push(format!("# Also needed: sbatch --array={indices} THIS_SCRIPT {offset}"));
        }
        let program = shell_word(&std::env::current_exe()?)?;
        let folder = shell_word(folder)?;
        lines.extend([
            String::new(),
            "# Finished work is recorded as it comes, so SIGTERM or a requeue loses only the work \
             in hand."
                .to_owned(),
            format!(r"exec {program} count {n} --run {folder} --kernel {} \", self.kernel),
            format!(r#"  --shard "$((SLURM_ARRAY_TASK_ID + ${{1:-{offset}}}))/{tasks}" \"#),
            r#"  --threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}""#.to_owned(),
        ]);
        Ok(lines.join("\n"))
    }

    fn submit(&self, folder: &Path, script: &str, arrays: &[JobArray]) -> Result<()> {
        let path = folder.join("slurm.sh");
        std::fs::write(&path, format!("{script}\n"))?;
        for JobArray { offset, indices } in arrays {
            let mut sbatch = Command::new("sbatch");
            sbatch.arg("--chdir").arg(folder).args(&self.options).arg(format!("--array={indices}"));
            sbatch.arg(&path).arg(offset.to_string());
            match sbatch.status() {
                Ok(status) if status.success() => {}
                Ok(_) => refuse!(
                    "sbatch refused the array of shards from {offset}; mend what it reports, and \
                     run this again"
                ),
                Err(error) => refuse!(
                    "cannot run sbatch: {error}; run this where Slurm is installed, or use --print"
                ),
            }
        }
        Ok(())
    }
}

fn job_arrays(shards: &[Shard], limit: usize) -> Vec<JobArray> {
    let array = |shards: &[Shard]| JobArray {
        offset: shards[0].index() / limit * limit,
        indices: ranges(shards.iter().map(|shard| shard.index() % limit)),
    };
    shards.chunk_by(|a, b| a.index() / limit == b.index() / limit).map(array).collect()
}

fn shell_word(path: &Path) -> Result<String> {
    let Some(text) = path.to_str().filter(|text| !text.contains(char::is_control)) else {
        refuse!("the path {path:?} is not plain text; rename it");
    };
    Ok(format!("'{}'", text.replace('\'', r"'\''")))
}

/// sbatch reads directives itself, with a backslash before anything special.
fn directive_word(option: &str) -> String {
    let escaped = option.replace('\\', r"\\").replace('"', "\\\"");
    if option.contains([' ', '"', '\'', '#', '\\']) { format!("\"{escaped}\"") } else { escaped }
}

/// The most tasks in one array of this cluster.
fn array_limit() -> usize {
    let shown = Command::new("scontrol").args(["show", "config"]).output();
    let config = shown.map(|shown| shown.stdout).unwrap_or_default();
    let config = String::from_utf8_lossy(&config);
    let value = |key: &str| {
        let (_, rest) = config.split_once(key)?;
        let rest = rest.trim_start_matches([' ', '=']);
        rest.split(|mark: char| !mark.is_ascii_digit()).next()?.parse::<usize>().ok()
    };
    let most_indices = value("MaxArraySize").unwrap_or(USUAL_ARRAY_LIMIT);
    let most_tasks = value("max_array_tasks").unwrap_or(usize::MAX);
    most_indices.min(most_tasks).max(1)
}
