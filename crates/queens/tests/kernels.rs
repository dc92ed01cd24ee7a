//! Every vector back end that this CPU has. CI also runs this file for Arm, under emulation.

mod common;

use common::{TOTALS, seeded};
use proptest::prelude::*;
use queens::{Kernel, Problem, Work};

#[cfg(target_arch = "aarch64")]
#[test]
fn arm_counts_with_neon() {
    assert_eq!(Kernel::available()[0], Kernel::Neon);
}

/// 88 solutions of n = 17 have 13 queens on one colour, so a bound that is not a proof would show
/// here.
#[test]
fn every_kernel_gives_the_totals() {
    for kernel in Kernel::available() {
        for (n, &total) in TOTALS[..=17].iter().enumerate() {
            assert_eq!(
                Problem::queens(n).unwrap().count(&Work::new().kernel(kernel)).unwrap(),
                total,
                "{kernel} {n}"
            );
        }
    }
}

#[test]
fn a_kernel_that_the_cpu_lacks_is_refused() {
    for kernel in [Kernel::Avx2, Kernel::Avx512, Kernel::Neon]
        .into_iter()
        .filter(|it| !Kernel::available().contains(it))
    {
        // Written directly, because the test harness hides `eprintln!`.
        std::io::Write::write_all(
            &mut std::io::stderr(),
            format!("skipped: this CPU cannot run {kernel}\n").as_bytes(),
        )
        .unwrap();
        let error = Problem::queens(8).unwrap().count(&Work::new().kernel(kernel)).unwrap_err();
        assert!(error.to_string().contains("portable"), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn kernels_match_the_reference_slice_by_slice(n in 14usize..=20, bits: u64) {
        // Only masks with as many even rows as odd ones, or one more for odd n, hold any solution.
        let even_lines = |mask: u64| (mask & 0x55555).count_ones();
        let balanced = |&mask: &u64| even_lines(mask) == even_lines(mask >> 1) + n as u32 % 2;
        let mut masks = (0..).map(|step| bits.wrapping_add(step * 0x9e37) % (1 << n));
        let mask = masks.find(balanced).unwrap();
        let problem = Problem::queens(n).unwrap();
        let slice = |kernel| problem.count_slice(mask, &Work::new().kernel(kernel)).unwrap();
        let expected = slice(Kernel::Reference);
        for kernel in Kernel::available() {
            prop_assert_eq!(&slice(kernel), &expected, "{}", kernel);
        }
    }
}
