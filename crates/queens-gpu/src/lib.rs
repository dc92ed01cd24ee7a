//! Runs the bit-sliced join of the `queens` counter on a graphics card. It needs the cargo feature
//! `gpu`.
//!
//! ```no_run
//! # #[cfg(feature = "gpu")] {
//! let work = queens_gpu::Gpu::open()?.attach(queens::Work::new());
//! println!("{}", queens::Problem::queens(20)?.count(&work)?);
//! # }
//! # Ok::<(), queens::Error>(())
//! ```
//!
//! `docs/gpu.md` has the design. The `queens` crate keeps the plan and makes the lists; `members`
//! bit-slices them, `session` sends them to the card, and the two shaders join them and add up.
#![cfg(feature = "gpu")]

mod adapters;
mod card;
mod members;
mod session;

use std::sync::Arc;

use queens::{Count, Problem, Result, Work};

/// A graphics card that is ready to count.
#[derive(Clone, Debug)]
pub struct Gpu(Arc<card::OpenCard>);

impl Gpu {
    /// The best adapter that is present: a discrete card, else an integrated one, else a software
    /// one.
    pub fn open() -> Result<Self> {
        Self::on(&adapters::choose(None)?)
    }

    /// One of [`Gpu::adapters`], by its number from 0 or by a part of its name.
    pub fn open_adapter(number_or_name: &str) -> Result<Self> {
        Self::on(&adapters::choose(Some(number_or_name))?)
    }

    fn on(adapter: &wgpu::Adapter) -> Result<Self> {
        card::OpenCard::open(adapter, adapter.limits()).map(|card| Self(Arc::new(card)))
    }

    /// The names of the adapters that are present, the best first.
    pub fn adapters() -> Vec<String> {
        adapters::all().iter().map(|adapter| adapters::name(&adapter.get_info())).collect()
    }

    /// The adapter, its interface and its driver.
    pub fn name(&self) -> String {
        adapters::name(&self.0.info)
    }

    /// Whether the adapter only imitates a card on the CPU. It gives right answers, slowly.
    pub fn is_software(&self) -> bool {
        self.0.info.device_type == wgpu::DeviceType::Cpu
    }

    /// The same work, with [`queens::Kernel::Gpu`] on this card.
    pub fn attach(&self, work: Work) -> Work {
        queens::offload::attach(work, Arc::new(self.clone()))
    }

    /// Counts an even slice and a lopsided one of an n × n board here and on the CPU, and fails if
    /// they differ. Returns their sum.
    pub fn verify(&self, n: usize, work: &Work) -> Result<Count> {
        let problem = Problem::queens(n)?;
        let mut sum = 0;
        for extra in [0, 1] {
            // Spreading a colour's rows evenly over the board leaves it many placements.
            let rows = |parity: usize, lines: usize, queens: usize| -> u64 {
                let queens = queens.min(lines);
                let line_of = |queen| (2 * queen + parity) * lines / (2 * queens);
                (0..queens).map(|queen| 1 << (2 * line_of(queen) + parity)).sum()
            };
            let on_odd_rows = (n / 2).div_ceil(2) + extra;
            let mask = rows(0, n.div_ceil(2), on_odd_rows + n % 2) | rows(1, n / 2, on_odd_rows);
            let here = problem.count_slice(mask, &self.attach(work.clone()))?;
            let there = problem.count_slice(mask, &work.clone().kernel(queens::Kernel::Auto))?;
            if here != there {
                return Err(card::failure(format!(
                    "it counts {here} for slice {mask:#x} of n = {n}, and the CPU {there}"
                )));
            }
            sum += here.to_u128().unwrap_or(0);
        }
        Ok(sum.into())
    }
}

impl queens::offload::Card for Gpu {
    fn session(&self) -> Box<dyn queens::offload::CardSession> {
        Box::new(session::GpuSession::new(self.0.clone()))
    }

    fn name(&self) -> String {
        Gpu::name(self)
    }
}

#[test]
fn a_lost_device_is_an_error() {
    let gpu = Gpu::open().unwrap();
    let count = || Problem::queens(10).unwrap().count(&gpu.attach(Work::new()));
    assert_eq!(count().unwrap(), 724);
    gpu.0.device.destroy();
    assert!(count().unwrap_err().to_string().contains("the graphics card failed"));
}

/// wgpu refuses whatever passes the limits that a device was opened with.
#[test]
fn a_modest_adapter_is_asked_for_no_more_than_it_allows() {
    let modest = wgpu::Limits {
        max_compute_invocations_per_workgroup: 48,
        max_compute_workgroup_storage_size: 8192,
        max_compute_workgroups_per_dimension: 1024,
        max_storage_buffer_binding_size: 1 << 19,
        ..wgpu::Limits::default()
    };
    let card = card::OpenCard::open(&adapters::choose(None).unwrap(), modest).unwrap();
    let gpu = Gpu(Arc::new(card));
    assert_eq!(Problem::queens(13).unwrap().count(&gpu.attach(Work::new())).unwrap(), 73_712);
    assert_ne!(gpu.verify(21, &Work::new()).unwrap(), 0);
}
