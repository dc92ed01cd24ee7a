//! Picks the instruction set at run time. The kernels themselves are written once, for any vector width.

use std::fmt;
use std::str::FromStr;

use fearless_simd::{Fallback, Level};

use super::offload::Feeder;
use super::reference::Reference;
use super::worker::{Counter, Worker};
use crate::error::{by_name, invalid};
use crate::{Error, Result, Work};

/// The back end that counts. All of them give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
    /// A graphics card, which the crate `queens-gpu` must first attach to the [`Work`].
    Gpu,
    /// The scalar search that the others are tested against. It is many times slower.
    Reference,
}

const NAMES: [(Kernel, &str); 7] = [
    (Kernel::Auto, "auto"),
    (Kernel::Avx512, "avx512"),
    (Kernel::Avx2, "avx2"),
    (Kernel::Neon, "neon"),
    (Kernel::Portable, "portable"),
    (Kernel::Gpu, "gpu"),
    (Kernel::Reference, "reference"),
];

impl Kernel {
    /// The vector back ends that this CPU can run, best first.
    pub fn available() -> Vec<Self> {
        NAMES[1..5].iter().map(|&(kernel, _)| kernel).filter(|kernel| kernel.worker(1.0).is_some()).collect()
    }

    pub(crate) fn counter(self, placements_in_hand: f64) -> Result<Box<dyn Counter>> {
        if self == Self::Gpu {
            invalid!("the gpu kernel needs a build with the cargo feature `gpu`; rebuild with it, or use auto");
        }
        let Some(worker) = self.worker(placements_in_hand) else {
            let names: Vec<_> = Self::available().iter().map(Self::to_string).collect();
            invalid!("this CPU cannot run the {self} kernel; use auto or {}", names.join(" or "));
        };
        Ok(worker)
    }

    fn worker(self, in_hand: f64) -> Option<Box<dyn Counter>> {
        Some(match self {
            Self::Auto => return NAMES[1..].iter().find_map(|(kernel, _)| kernel.worker(in_hand)),
            Self::Reference => Box::new(Reference),
            Self::Portable => Box::new(Worker::new(Fallback::new(), in_hand)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Box::new(Worker::new(Level::new().as_avx2()?, in_hand)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Box::new(Worker::new(Level::new().as_avx512()?, in_hand)),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => Box::new(Worker::new(Level::new().as_neon()?, in_hand)),
            _ => return None,
        })
    }
}

impl Work {
    pub(crate) fn counter(&self) -> Result<Box<dyn Counter>> {
        match self.card.as_ref().filter(|_| self.kernel == Kernel::Gpu) {
            Some(card) => Ok(Box::new(Feeder::new(card.session()))),
            None => self.kernel.counter(super::cost::PLACEMENTS_IN_HAND),
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES.iter().find(|(kernel, _)| kernel == self).map_or("", |(_, name)| name))
    }
}

impl FromStr for Kernel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name(text, "a kernel", NAMES)
    }
}
