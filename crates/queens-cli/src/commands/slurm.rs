//! `run slurm`: a job array in which each task counts one shard. The ledger makes any task safe to kill and repeat.

use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Args;
use queens::run::{Run, Shard};
use queens::{Error, Kernel, Problem, Result};

use super::Answer;
use crate::options::kernel;
use crate::output;
use crate::session::Session;

/// Slurm's own default for `MaxArraySize`.
const USUAL_ARRAY_LIMIT: usize = 1001;
const FEWEST_TASKS: usize = 8;

#[derive(Args)]
#[command(after_help = "\
DIR and this program must be on a disk that the nodes share. A task that is requeued resumes. After a time limit or a
failure, run the same command again: it submits only what is missing.

Examples:
  queens run slurm q26 --size 26 --tasks 200 -- --partition=long --time=12:00:00 --cpus-per-task=16
  queens run slurm q26 --print > q26.sh")]
pub struct Slurm {
    /// The run's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Set up a run of this many queens if there is none. Nothing is counted here
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<String>,

    /// How many shards to cut the count into [default: one for each hour of a core, from 8 up to one full array]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..=Shard::MAX_COUNT as i64))]
    tasks: Option<u32>,

    /// The back end that the tasks count with
    #[arg(long, default_value = "auto", value_parser = kernel())]
    kernel: Kernel,

    /// Print the script rather than submitting it
    #[arg(long)]
    print: bool,

    /// Options for sbatch
    #[arg(last = true, value_name = "SBATCH_OPTION")]
    options: Vec<String>,
}

impl Slurm {
    pub fn run(self, session: &Session) -> Result<Answer> {
        let is_ours = |option: &&String| ["--array", "-a", "--wrap"].iter().any(|ours| option.starts_with(ours));
        if let Some(option) = self.options.iter().find(|it| is_ours(it) || it.contains(char::is_control)) {
            return Err(Error::Invalid(format!("{option:?} cannot be passed to sbatch; --tasks sizes the array")));
        }
        let run = match &self.size {
            Some(size) => Run::start(&self.folder, &Problem::new(size.parse()?))?,
            None => Run::open(&[&self.folder])
                .map_err(|error| Error::Invalid(format!("{error} (--size N sets up a new run)")))?,
        };
        let (status, limit) = (run.status(), array_limit());
        let hours = (status.time_left.as_secs() / 3600) as usize;
        let tasks = self.tasks.map_or(hours.max(FEWEST_TASKS).min(limit), |tasks| tasks as usize);
        let shards = run.unfinished(tasks)?;
        if shards.is_empty() {
            session.note("nothing is missing, so there is nothing to submit; `queens run total` prints the count");
            return Ok(Answer::Yes);
        }
        // Slurm limits an array's indices, so shards past the limit go in further arrays, each with an offset.
        let array =
            |shards: &[Shard]| (shards[0].index() / limit * limit, ranges(shards.iter().map(|it| it.index() % limit)));
        let arrays: Vec<_> = shards.chunk_by(|a, b| a.index() / limit == b.index() / limit).map(array).collect();
        let folder = self.folder.canonicalize()?;
        let script = self.script(&folder, status.n, tasks, &arrays)?;
        if self.print {
            if arrays.len() > 1 {
                session.note(format!(
                    "this takes {} arrays; the script's comments say how to submit the others",
                    arrays.len()
                ));
            }
            return output::line(script).map(|()| Answer::Yes);
        }
        let path = folder.join("slurm.sh");
        std::fs::write(&path, script + "\n")?;
        for (offset, indices) in arrays {
            let mut sbatch = Command::new("sbatch");
            sbatch.arg("--chdir").arg(&folder).args(&self.options).arg(format!("--array={indices}"));
            let failure = match sbatch.arg(&path).arg(offset.to_string()).status() {
                Ok(status) if status.success() => continue,
                Ok(_) => format!(
                    "sbatch refused the array of shards from {offset}; mend what it reports, and run this again"
                ),
                Err(error) => format!("cannot run sbatch: {error}; run this where Slurm is installed, or use --print"),
            };
            return Err(Error::Invalid(failure));
        }
        Ok(Answer::Yes)
    }

    fn script(&self, folder: &Path, n: usize, tasks: usize, arrays: &[(usize, String)]) -> Result<String> {
        let (program, folder, kernel) = (shell_word(&std::env::current_exe()?)?, shell_word(folder)?, self.kernel);
        let (offset, indices) = &arrays[0];
        let mut script = format!(
            "#!/bin/sh\n#SBATCH --job-name=queens-{n}\n#SBATCH --array={indices}\n#SBATCH --requeue\n#SBATCH --open-mode=append\n"
        );
        if self.print && !self.options.is_empty() {
            script += &format!(
                "#SBATCH {}\n",
                self.options.iter().map(|it| directive_word(it)).collect::<Vec<_>>().join(" ")
            );
        }
        for (offset, indices) in &arrays[1..] {
            script += &format!("# Also needed: sbatch --array={indices} THIS_SCRIPT {offset}\n");
        }
        Ok(format!(
            "{script}\n# Finished work is recorded as it comes, so SIGTERM or a requeue loses only the work in hand.\n\
             exec {program} count {n} --run {folder} --kernel {kernel} \\\n  \
             --shard \"$((SLURM_ARRAY_TASK_ID + ${{1:-{offset}}}))/{tasks}\" \\\n  \
             --threads \"${{SLURM_CPUS_PER_TASK:-${{SLURM_CPUS_ON_NODE:-1}}}}\""
        ))
    }
}

fn shell_word(path: &Path) -> Result<String> {
    let text = path.to_str().filter(|text| !text.contains(char::is_control));
    let text = text.ok_or_else(|| Error::Invalid(format!("the path {path:?} is not plain text; rename it")))?;
    Ok(format!("'{}'", text.replace('\'', r"'\''")))
}

/// sbatch reads directives itself, with a backslash before anything special.
fn directive_word(option: &str) -> String {
    let escaped = option.replace('\\', r"\\").replace('"', "\\\"");
    if option.contains([' ', '"', '\'', '#', '\\']) { format!("\"{escaped}\"") } else { escaped }
}

fn array_limit() -> usize {
    let config = Command::new("scontrol").args(["show", "config"]).output().map(|it| it.stdout).unwrap_or_default();
    let config = String::from_utf8_lossy(&config);
    let value = |key: &str| {
        let rest = config.split_once(key)?.1.trim_start_matches([' ', '=']);
        rest.split(|mark: char| !mark.is_ascii_digit()).next()?.parse::<usize>().ok()
    };
    value("MaxArraySize").unwrap_or(USUAL_ARRAY_LIMIT).min(value("max_array_tasks").unwrap_or(usize::MAX)).max(1)
}

/// Rising numbers as `0-3,7`.
pub fn ranges(numbers: impl Iterator<Item = usize>) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.collect::<Vec<_>>().chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(",")
}
