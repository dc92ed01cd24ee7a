//! Job arrays, and the script that each of their tasks runs.

use std::path::Path;

use queens::run::Shard;
use queens::{Kernel, Result, invalid};

use crate::ledgers::ranges;

/// Slurm limits an array's indices, so shards past the limit go in further arrays.
pub struct JobArray {
    /// How many shards the count is cut into.
    tasks: usize,
    /// A task's shard is its index plus this.
    offset: usize,
    indices: Vec<usize>,
    throttle: Option<u32>,
}

impl JobArray {
    /// The array for as many of the first shards as one can hold. There must be a shard.
    pub fn first_of(shards: &[Shard], limit: usize, throttle: Option<u32>) -> Self {
        let offset = shards[0].index() / limit * limit;
        let indices = shards.iter().map(|shard| shard.index() - offset);
        let indices = indices.take_while(|&index| index < limit).collect();
        Self { tasks: shards[0].count(), offset, indices, throttle }
    }

    pub fn len(&self) -> usize {
        self.indices.len()
    }

    pub fn option(&self) -> String {
        let throttle = self.throttle.map_or(String::new(), |most| format!("%{most}"));
        format!("--array={}{throttle}", ranges(self.indices.iter().copied()))
    }

    /// The queue shows it, which tells a later submission what the tasks are counting.
    pub fn script_name(&self) -> String {
        format!("slurm-{}-{}.sh", self.tasks, self.offset)
    }

    /// The number of shards and the offset in such a name.
    pub fn of_script(name: &str) -> Option<(usize, usize)> {
        let (numbers, _) = name.strip_prefix("slurm-")?.split_once(".sh")?;
        let (tasks, offset) = numbers.split_once('-')?;
        Some((tasks.parse().ok()?, offset.parse().ok()?))
    }
}

/// What every task of a run does.
pub struct TaskScript<'a> {
    /// Absolute, so that a task may start in any folder.
    pub folder: &'a Path,
    pub n: usize,
    pub kernel: Kernel,
}

impl TaskScript<'_> {
    /// For the first array. Comments say how to submit any others.
    pub fn text(&self, arrays: &[JobArray], options: &[String]) -> Result<String> {
        let JobArray { tasks, offset, .. } = arrays[0];
        let folder = plain_text(self.folder)?;
        let mut lines = vec![
            "#!/bin/sh".to_owned(),
            format!("#SBATCH --job-name=queens-{}", self.n),
            format!("#SBATCH {}", arrays[0].option()),
            format!("#SBATCH {}", directive_word(&format!("--chdir={folder}"))),
            "#SBATCH --requeue".to_owned(),
            "#SBATCH --open-mode=append".to_owned(),
        ];
        if !options.is_empty() {
            let words: Vec<_> = options.iter().map(|option| directive_word(option)).collect();
            lines.push(format!("#SBATCH {}", words.join(" ")));
        }
        for array in &arrays[1..] {
            let option = array.option();
            lines.push(format!("# Also needed: sbatch {option} THIS_SCRIPT {}", array.offset));
        }
        let program = shell_word(plain_text(&std::env::current_exe()?)?);
        let folder = shell_word(folder);
        lines.extend([
            String::new(),
            "# Finished work is recorded as it comes, so SIGTERM or a requeue loses only the work \
             in hand."
                .to_owned(),
            format!(r"exec {program} count {} --run {folder} --kernel {} \", self.n, self.kernel),
            format!(r#"  --shard "$((SLURM_ARRAY_TASK_ID + ${{1:-{offset}}}))/{tasks}" \"#),
            r#"  --threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}""#.to_owned(),
        ]);
        Ok(lines.join("\n"))
    }
}

fn plain_text(path: &Path) -> Result<&str> {
    match path.to_str().filter(|text| !text.contains(char::is_control)) {
        Some(text) => Ok(text),
        None => invalid!("the path {path:?} is not plain text; rename it"),
    }
}

fn shell_word(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// sbatch reads directives itself, with a backslash before anything special.
fn directive_word(option: &str) -> String {
    let escaped = option.replace('\\', r"\\").replace('"', "\\\"");
    if option.contains([' ', '"', '\'', '#', '\\']) { format!("\"{escaped}\"") } else { escaped }
}
