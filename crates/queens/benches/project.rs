//! Projects the time of a whole count on one thread, by timing a fixed sample of its work.
//!
//!     cargo bench --bench project -- [N...]

mod common;

fn main() -> queens::Result<()> {
    for n in common::arguments(&[22, 23, 24, 25, 26]).0 {
        let [projected, modelled] = queens::project(n)?;
        println!(
            "n = {n}: {projected:.2e} s projected; the cost model alone says {modelled:.2e} s"
        );
    }
    Ok(())
}
