//! The languages that learners write in.

use std::path::Path;

use strum::{EnumString, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, EnumString, VariantArray)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[strum(serialize_all = "lowercase")]
pub enum Language {
    #[cfg_attr(feature = "clap", value(alias = "py"))]
    Python,
    #[cfg_attr(feature = "clap", value(alias = "js"))]
    Javascript,
    Java,
    #[cfg_attr(feature = "clap", value(alias = "c++"))]
    Cpp,
}

impl Language {
    pub fn of_file(path: &Path) -> Option<Self> {
        match &path.extension()?.to_str()?.to_ascii_lowercase()[..] {
            "py" => Some(Self::Python),
            "js" | "cjs" | "mjs" => Some(Self::Javascript),
            "java" => Some(Self::Java),
            "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            _ => None,
        }
    }
}
