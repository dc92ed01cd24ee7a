//! The languages that learners write in, and the harness that calls a function in each.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Python,
    Javascript,
    Java,
    Cpp,
}

macro_rules! harness_files {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../harness/", $name)))),+] };
}

impl Language {
    pub const ALL: [Self; 4] = [Self::Python, Self::Javascript, Self::Java, Self::Cpp];

    /// Its own name, and then the endings of its files.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Python => &["python", "py"],
            Self::Javascript => &["javascript", "js", "cjs", "mjs"],
            Self::Java => &["java"],
            Self::Cpp => &["cpp", "cc", "cxx", "c++"],
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        Self::ALL.into_iter().find(|language| language.names().contains(&&name[..]))
    }

    pub fn of_file(path: &Path) -> Option<Self> {
        Self::named(path.extension()?.to_str()?)
    }

    /// What to install.
    pub fn needs(self) -> &'static str {
        match self {
            Self::Python => "Python 3",
            Self::Javascript => "Node.js 16 or later",
            Self::Java => "a JDK, 11 or later, which has both java and javac",
            Self::Cpp => "a compiler of C++20",
        }
    }

    /// The name under which its harness expects the learner's file.
    pub fn solution_file(self) -> &'static str {
        match self {
            Self::Python => "solution.py",
            Self::Javascript => "solution.js",
            Self::Java => "solution.java",
            Self::Cpp => "solution.cpp",
        }
    }

    /// The names and the texts of its harness's files. The first is the one to start.
    pub fn harness(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Python => harness_files!("harness.py"),
            Self::Javascript => harness_files!("harness.cjs", "calling.mjs"),
            Self::Java => harness_files!("Harness.java"),
            Self::Cpp => harness_files!("harness.cpp"),
        }
    }
}
