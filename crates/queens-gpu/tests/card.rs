//! The card against published values and the CPU. Any adapter will do, a software one too.
#![cfg(feature = "gpu")]

use queens::run::{Run, Shard};
use queens::{Problem, Work};
use queens_gpu::Gpu;

/// OEIS A000170.
#[test]
fn totals_are_the_published_ones() {
    let work = Gpu::open().unwrap().attach(Work::new());
    let totals =
        [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512];
    for (n, total) in totals.into_iter().enumerate() {
        assert_eq!(Problem::queens(n).unwrap().count(&work).unwrap(), total, "n = {n}");
    }
}

#[test]
fn even_and_lopsided_slices_match_the_cpu() {
    let gpu = Gpu::open().unwrap();
    for n in 14..=23 {
        assert_ne!(gpu.verify(n, &Work::new()).unwrap(), 0);
    }
}

#[test]
fn one_run_can_mix_the_card_and_the_cpu() {
    let on_card = Gpu::open().unwrap().attach(Work::new());
    let agrees = |unit: queens::run::Audited| {
        assert_eq!(unit.recorded, unit.recounted);
        Ok(())
    };
    // An odd board, and even ones whose units are classes, with and without a balanced split.
    for (n, total) in [(14, 365_596), (15, 2_279_184), (16, 14_772_512)] {
        let folder = tempfile::tempdir().unwrap();
        let mut run = Run::start(&folder, &Problem::queens(n).unwrap()).unwrap();
        run.count(Shard::new(0, 2).unwrap(), &on_card).unwrap();
        run.count(Shard::WHOLE, &Work::new()).unwrap();
        assert_eq!(run.total().unwrap().unwrap(), total);
        run.audit(Some(usize::MAX), 0, &Work::new(), agrees).unwrap();
    }
    assert!(Problem::queens(8).unwrap().place("b4").unwrap().count(&on_card).is_err());
}
