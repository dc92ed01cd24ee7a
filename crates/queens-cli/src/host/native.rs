//! Compiles C and C++.
//!
//! A program may have been written for LeetCode, for today's compiler or for one of 2011. Each is
//! tried in turn. And the sanitizer, which gives a bad index its line, does not start everywhere.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use queens::Result;
use queens_judge::{Build, Ending, Language, Limits, Outcome};
use tempfile::TempDir;

use super::confinement::Role;
use super::launcher::{Launcher, STARTING};
use super::scratch::write_file;
use super::toolchain::Toolchain;

/// The library's assertions need no sanitizer. Without `ONLINE_JUDGE`, contestants read a file.
const ALWAYS: &str = "-O0 -g1 -w -D_GLIBCXX_ASSERTIONS -DONLINE_JUDGE \
    -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST";
/// C as it was when most courses were written.
const IN_C: &str = "-Wno-implicit-int -Wno-implicit-function-declaration -Wno-int-conversion \
    -Wno-incompatible-pointer-types -Wno-return-mismatch -fcommon -fgnu89-inline";
const SANITIZER: &str = "-fsanitize=address,bounds,return,shift-exponent,integer-divide-by-zero \
    -fno-sanitize-recover=all";
/// These checks need no library, which would take longer to start than an edited copy takes to run.
const TRAPS: &str = "-fsanitize=bounds,return -fsanitize-undefined-trap-on-error";
/// The parts of the harness. Only edited copies need the second.
const HARNESS: [&str; 2] = ["harness", "trials"];
/// New memory is left as it comes, which is zero, as it was where the program was written.
pub const SANITIZER_OPTIONS: &str = "handle_abort=1:abort_on_error=1:print_stacktrace=1:\
    detect_leaks=0:max_malloc_fill_size=0:alloc_dealloc_mismatch=0:hard_rss_limit_mb=3072";
/// A program that has not started by now never will.
const PROBING: Limits = Limits { seconds: 5.0, ..STARTING };
/// The first clang that has most of C++23.
const LEAST_NEW_CLANG: u32 = 18;

/// One way to compile.
#[derive(Clone, Copy, Hash)]
pub struct Dialect {
    standard: &'static str,
    /// Whether the whole library is included, as on LeetCode. Its names may clash.
    has_prelude: bool,
    /// What catches a bad index.
    checks: &'static str,
}

impl Dialect {
    pub fn role(self) -> Role {
        if self.checks == SANITIZER { Role::SanitizedProgram } else { Role::Program }
    }
}

pub fn program_in(folder: &Path) -> PathBuf {
    folder.join(format!("queens-program{EXE_SUFFIX}"))
}

/// The dialect that it compiles in, or else the compiler's complaints.
pub fn compile(launcher: &Launcher, build: &Build) -> Result<Result<Dialect, Outcome>> {
    let mut failures = Vec::new();
    for dialect in dialects(launcher.toolchain, build) {
        match compile_to_start(launcher, build, dialect)? {
            Ok(dialect) => return Ok(Ok(dialect)),
            Err(outcome) if outcome.ending != Ending::Exited(1) => return Ok(Err(outcome)),
            Err(outcome) => failures.push(outcome),
        }
    }
    let is_old_gcc = launcher.toolchain.name == "gcc" && build.language == Language::Cpp;
    let clang = is_old_gcc.then(|| Toolchain::named("clang++", build.language, launcher.folder));
    if let Some(toolchain) = &clang.flatten().filter(|it| it.major_version() >= LEAST_NEW_CLANG) {
        let launcher = Launcher { toolchain, ..*launcher };
        if let Ok(dialect) = compile_to_start(&launcher, build, dialects(toolchain, build)[0])? {
            return Ok(Ok(dialect));
        }
    }
    // The dialect with the fewest complaints is likeliest to be the program's own.
    let fewest = failures.into_iter().min_by_key(|it| it.stderr.matches(" error: ").count());
    Ok(Err(fewest.expect("there is always a dialect")))
}

fn dialects(toolchain: &Toolchain, build: &Build) -> Vec<Dialect> {
    let dialect = |standard, has_prelude| Dialect { standard, has_prelude, checks: SANITIZER };
    if build.language == Language::C {
        let preludes = if build.is_for_a_site { [true, false] } else { [false, true] };
        return preludes.map(|has_prelude| dialect("-std=gnu11", has_prelude)).into();
    }
    let newest = match (toolchain.name, toolchain.major_version()) {
        ("gcc", 11..) | ("clang", 13..) => "-std=gnu++2b",
        (_, 8..) => "-std=gnu++2a",
        _ => "-std=gnu++14",
    };
    vec![dialect(newest, true), dialect(newest, false), dialect("-std=gnu++11", false)]
}

/// With the sanitizer if that links and starts, and else without.
fn compile_to_start(
    launcher: &Launcher,
    build: &Build,
    dialect: Dialect,
) -> Result<Result<Dialect, Outcome>> {
    let outcome = compile_in(launcher, build, dialect, &HARNESS[..1])?;
    let has_compiled = outcome.ending == Ending::Exited(0);
    let lacks_sanitizer = ["asan", "-fsanitize"].iter().any(|word| outcome.stderr.contains(word));
    if has_compiled && starts(launcher)? {
        return Ok(Ok(dialect));
    }
    if !has_compiled && !lacks_sanitizer {
        return Ok(Err(outcome));
    }
    let dialect = Dialect { checks: "", ..dialect };
    let outcome = compile_in(launcher, build, dialect, &HARNESS[..1])?;
    Ok(if outcome.ending == Ending::Exited(0) { Ok(dialect) } else { Err(outcome) })
}

/// Edited copies are in the dialect of the program that they were made from.
pub fn compile_trials(
    launcher: &Launcher,
    build: &Build,
    original: Dialect,
    is_sanitized: bool,
) -> Result<Result<Dialect, Outcome>> {
    let dialect = if is_sanitized { original } else { Dialect { checks: TRAPS, ..original } };
    let outcome = compile_in(launcher, build, dialect, &HARNESS)?;
    Ok(if outcome.ending == Ending::Exited(0) { Ok(dialect) } else { Err(outcome) })
}

/// Whether it gets as far as the harness, which then exits.
fn starts(compiler: &Launcher) -> Result<bool> {
    let launcher = Launcher { role: Role::SanitizedProgram, ..*compiler };
    let mut command = launcher.command(&program_in(launcher.folder), None)?;
    command.env("QUEENS_PROBE", "1").env("ASAN_OPTIONS", SANITIZER_OPTIONS);
    Ok(!launcher.start(command, "")?.finish(PROBING)?.messages.is_empty())
}

fn flags(language: Language, dialect: Dialect) -> impl Iterator<Item = &'static str> {
    let of_language = if language == Language::C { IN_C } else { "-fpermissive" };
    // On Windows, a compiler that has the library links it unasked.
    let threads = if cfg!(windows) { "" } else { "-pthread" };
    [ALWAYS, threads, of_language, dialect.checks].into_iter().flat_map(str::split_whitespace)
}

fn compile_in(
    launcher: &Launcher,
    build: &Build,
    dialect: Dialect,
    parts: &[&str],
) -> Result<Outcome> {
    let Build { language, units, .. } = build;
    let harness = launcher.scratch.path("harness");
    let is_cpp = *language == Language::Cpp;
    let cached = if is_cpp && dialect.has_prelude { precompiled(launcher, dialect)? } else { None };
    let headers = cached.as_ref().unwrap_or(&harness);
    let first_header = match (dialect.has_prelude, is_cpp) {
        (true, _) => "prelude.h",
        (false, true) => "calling.hpp",
        (false, false) => "harness.h",
    };

    let mut command = launcher.command(&launcher.toolchain.program, cached.as_deref())?;
    command.args(flags(*language, dialect)).arg(dialect.standard);
    command.arg("-include").arg(headers.join(first_header)).arg("-I").arg(headers);
    command.args(["-iquote", ".", "-iquote", "include"]);
    let part = |ending| parts.iter().map(move |name| headers.join(name).with_extension(ending));
    command.args(part("o").filter(|_| cached.is_some()));
    command.args(["-x", if is_cpp { "c++" } else { "c" }]);
    command.args(part("c").filter(|_| cached.is_none()));
    // The main file comes last, so that its calls are made after the others' globals are set up.
    command.args(units.iter().rev().map(|name| format!("./{name}")));
    command.args(["-lm", "-o"]).arg(program_in(launcher.folder));
    // Edited copies may draw hundreds of complaints, and the judge needs them all.
    let is_gcc = launcher.toolchain.name == "gcc";
    command.arg(if is_gcc { "-fno-diagnostics-show-caret" } else { "-ferror-limit=0" });
    // An older sanitizer's heap can collide with a program at a random address.
    command.args(cfg!(target_os = "linux").then_some("-no-pie"));
    launcher.start(command, "")?.finish(STARTING)
}

/// A folder of the user's cache that has the harness and its prelude, compiled. That saves most
/// of the time. None if it cannot be made.
fn precompiled(launcher: &Launcher, dialect: Dialect) -> Result<Option<PathBuf>> {
    let Toolchain { program, version, .. } = launcher.toolchain;
    let harness = Language::Cpp.harness();
    let mut hasher = DefaultHasher::new();
    let installed = fs::metadata(program).and_then(|file| file.modified()).ok();
    let flags: Vec<_> = flags(Language::Cpp, dialect).collect();
    (program, version, installed, dialect, &flags, harness, HARNESS).hash(&mut hasher);
    let Ok(cache) = queens::cache_folder() else { return Ok(None) };
    let folder = cache.join(format!("prelude-{:016x}", hasher.finish()));
    if folder.join("prelude.h.gch").exists() {
        return Ok(Some(folder));
    }

    // Another test may be making it too, so each part appears whole or not at all.
    let Some(parent) = folder.parent().filter(|it| fs::create_dir_all(it).is_ok()) else {
        return Ok(None);
    };
    let Ok(draft) = TempDir::new_in(parent) else { return Ok(None) };
    let headers = draft.path().join("headers");
    if harness.iter().any(|(name, text)| write_file(&headers, name, text).is_err()) {
        return Ok(None);
    }
    let _ = fs::rename(headers, &folder);
    let launcher = Launcher { folder: draft.path(), ..*launcher };
    let objects = HARNESS.map(|name| ("c++", format!("{name}.c"), format!("{name}.o")));
    // The prelude is last, since it says that all are there.
    let prelude = ("c++-header", "prelude.h".to_owned(), "prelude.h.gch".to_owned());
    for (kind, source, result) in objects.into_iter().chain([prelude]) {
        let mut command = launcher.command(program, Some(&folder))?;
        command.args(&flags).arg(dialect.standard).arg("-I").arg(&folder);
        command.args(["-x", kind, "-c", "-o", &result]).arg(folder.join(source));
        let has_compiled =
            launcher.start(command, "")?.finish(STARTING)?.ending == Ending::Exited(0);
        if !has_compiled || fs::rename(draft.path().join(&result), folder.join(result)).is_err() {
            return Ok(None);
        }
    }
    Ok(Some(folder))
}
