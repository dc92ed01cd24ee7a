//! The names of the back ends that count. `count/backend.rs` knows which of them this CPU can run.

use strum::{Display, VariantArray, VariantNames};

use crate::error::parsed_by_name;

/// The back end that counts. All of them give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Kernel {
    /// The widest vectors that this CPU has.
    #[default]
    Auto,
    /// Plain Rust, for any CPU.
    Portable,
    /// 256-bit vectors on x86-64.
    Avx2,
    /// 512-bit vectors on x86-64, from Ice Lake and Zen 4 on.
    Avx512,
    /// 128-bit vectors on 64-bit Arm.
    Neon,
    /// A graphics card, which the crate `queens-gpu` must first attach to the
    /// [`Work`](crate::Work).
    Gpu,
    /// The scalar search that the others are tested against. It is many times slower.
    Reference,
}

parsed_by_name!(Kernel, "a kernel");
