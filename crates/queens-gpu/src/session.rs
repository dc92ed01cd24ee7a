//! One feeding thread's buffers on the card, and its dispatches.

use std::sync::Arc;
use std::time::{Duration, Instant};

use queens::offload::{self, Colour, Placements, Term};
use queens::{Result, Work};
use wgpu::{BindGroupEntry, Buffer, BufferUsages, CommandEncoder, ComputePipeline};

use crate::card::{OpenCard, failure};
use crate::members::{MAX_LANES, Members};

/// In a workgroup of each shader, where the adapter allows so many.
const THREADS_TO_JOIN: usize = 256;
const THREADS_TO_COMBINE: usize = 64;
/// Together these bound a thread's loops well below the 65,535 iterations that software Vulkan
/// allows.
const PROBES_PER_RUN: usize = 1024;
const RUNS_PER_THREAD: usize = 16;
/// The most that a tally's cell may hold.
const LARGEST_CELL: u32 = u16::MAX as u32;
/// Submissions are sized to take about this long, far inside a desktop's watchdog of two seconds.
const STINT: Duration = Duration::from_millis(40);
/// The size of the first, in tests of a quad against a probe, and of the largest.
const TESTS: [u64; 2] = [1 << 22, 1 << 34];

enum Pool {
    Growing(Members),
    /// The buffer, and how many quads it has.
    Resident(Buffer, usize),
}

/// The buffers for one pool and one window of column sets.
struct Buffers {
    n: usize,
    cells: [usize; 3],
    pools: [Pool; 2],
    tallies: [Buffer; 2],
}

pub struct GpuSession {
    shape: Option<Buffers>,
    totals: Option<Buffer>,
    queue: Queue,
    largest_cell: u32,
}

/// Dispatches that are not yet submitted.
struct Queue {
    card: Arc<OpenCard>,
    encoder: Option<CommandEncoder>,
    tests: u64,
    most_tests: u64,
}

impl Queue {
    fn encoder(&mut self) -> &mut CommandEncoder {
        self.encoder
            .get_or_insert_with(|| self.card.device.create_command_encoder(&Default::default()))
    }

    fn dispatch(
        &mut self,
        pipeline: &ComputePipeline,
        buffers: &[&Buffer],
        [x, y]: [usize; 2],
        tests: u64,
    ) -> Result<()> {
        let most = self.card.limits.max_compute_workgroups_per_dimension as usize;
        if x.max(y) > most {
            return Err(failure(format!("it allows {most} workgroups in a row, not {}", x.max(y))));
        }
        let entry = |(buffer, binding)| BindGroupEntry {
            binding,
            resource: Buffer::as_entire_binding(buffer),
        };
        let entries = &Vec::from_iter(buffers.iter().copied().zip(0..).map(entry));
        let layout = &pipeline.get_bind_group_layout(0);
        let wanted = wgpu::BindGroupDescriptor { label: None, layout, entries };
        let bindings = self.card.device.create_bind_group(&wanted);
        let mut pass = self.encoder().begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.dispatch_workgroups(x as u32, y as u32, 1);
        drop(pass);
        self.tests += tests;
        if self.tests >= self.most_tests { self.submit() } else { Ok(()) }
    }

    /// Waits for the work, and sizes the next submission by how long this one took.
    fn submit(&mut self) -> Result<()> {
        let commands = self.encoder.take().map(CommandEncoder::finish);
        let start = Instant::now();
        self.card.check()?;
        let Some(submission) = self.card.queue.submit(commands) else {
            return self.card.check().and(Err(failure("it did not take the work")));
        };
        self.card.wait(submission)?;
        if start.elapsed() > 2 * STINT {
            self.most_tests = TESTS[0].max(self.most_tests / 2);
        } else if start.elapsed() < STINT / 2 && self.tests >= self.most_tests {
            self.most_tests = TESTS[1].min(self.most_tests * 2);
        }
        self.tests = 0;
        Ok(())
    }
}

impl GpuSession {
    pub fn new(card: Arc<OpenCard>) -> Self {
        let queue = Queue { card, encoder: None, tests: 0, most_tests: TESTS[0] };
        Self { shape: None, totals: None, queue, largest_cell: LARGEST_CELL }
    }
}

/// The `probes` buffer of `join.wgsl`, and how many runs it has.
fn pack(probes: &Placements, squares: &[&[u64]]) -> (Vec<u32>, usize) {
    let two_diagonals = |both: &u64| [both.trailing_zeros(), both.ilog2()];
    let mut pairs: Vec<_> = squares.iter().copied().flatten().map(two_diagonals).collect();
    let runs_of = |(ends, set): (&[usize], u32)| {
        (ends[0]..ends[1]).step_by(PROBES_PER_RUN).map(move |start| (set, start))
    };
    let runs: Vec<_> = probes.starts.windows(2).zip(0..).flat_map(runs_of).collect();
    let first = pairs.len() + runs.len() + 1;
    let len = probes.starts[probes.starts.len() - 1];
    pairs.extend(runs.iter().chain([&(0, len)]).map(|&(set, start)| [set, (first + start) as u32]));
    let probe = |(&code, &diagonals): (&u64, &u64)| {
        [code as u32, (code >> 32) as u32 | (diagonals as u32) << 16]
    };
    pairs.extend(probes.codes[..len].iter().zip(&probes.diagonals).map(probe));
    (pairs.into_flattened(), runs.len())
}

const SHAPED: &str = "the counter starts and reshapes before anything else";

impl offload::CardSession for GpuSession {
    fn largest_buffer(&self) -> u64 {
        self.queue.card.largest_buffer()
    }

    fn start(&mut self, totals: usize) -> Result<()> {
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        self.totals = Some(self.queue.card.buffer(1 + 4 * totals, usage)?);
        Ok(())
    }

    fn reshape(&mut self, n: usize, cells: [usize; 3]) -> Result<()> {
        let card = &self.queue.card;
        let tally = || card.buffer(cells.iter().product(), BufferUsages::STORAGE);
        let pools = [(); 2].map(|()| Pool::Growing(Members::default()));
        self.shape = None;
        self.shape = Some(Buffers { n, cells, pools, tallies: [tally()?, tally()?] });
        card.check()
    }

    fn enlist(&mut self, colour: Colour, members: &Placements, first: usize, stride: usize) {
        let Pool::Growing(pool) = &mut self.shape.as_mut().expect(SHAPED).pools[colour] else {
            unreachable!("{SHAPED}")
        };
        pool.enlist(members, first, stride);
    }

    fn join(
        &mut self,
        colour: Colour,
        probes: &Placements,
        squares: &[&[u64]],
        stride: usize,
        work: &Work,
    ) -> Result<()> {
        let Buffers { n, pools, tallies, .. } = self.shape.as_mut().expect(SHAPED);
        let totals = self.totals.as_ref().expect(SHAPED);
        let card = self.queue.card.clone();
        if let Pool::Growing(pool) = &mut pools[colour] {
            let words = std::mem::take(pool).slice(*n);
            let quads = words.len() / 4 / Members::vectors_per_quad(*n);
            pools[colour] = Pool::Resident(card.upload(&words)?, quads);
        }
        let Pool::Resident(members, quads) = &pools[colour] else {
            unreachable!("it has just been uploaded")
        };

        let rows = squares.len();
        let width = squares.first().map_or(0, |row| row.len());
        let table_bytes = 16 * (rows / 2 * width * width + rows % 2 * width).max(1);
        let tables = card.limits.max_compute_workgroup_storage_size as usize / table_bytes;
        let Some(lanes) = tables.checked_ilog2() else {
            return Err(failure(format!(
                "it lacks the {table_bytes} bytes that a workgroup needs"
            )));
        };
        let threads = card.threads(THREADS_TO_JOIN);
        let lanes = MAX_LANES.min(1 << lanes).min(threads);
        let constants = [
            ("THREADS", threads),
            ("LANES", lanes),
            ("RUNS_PER_THREAD", RUNS_PER_THREAD),
            ("LARGEST_CELL", self.largest_cell as usize),
            ("DIAGONALS", 2 * *n),
            ("ROWS", rows),
            ("WIDTH", width),
        ];
        let constants = constants.map(|(name, value)| format!("const {name} = {value}u;")).concat();
        let pipeline = card.pipeline(constants, include_str!("join.wgsl"));

        let (words, runs) = pack(probes, squares);
        let list = card.upload(&words)?;
        let per_block = (lanes * words.len() / 2) as u64;
        let blocks = if runs == 0 { 0 } else { quads / lanes };
        let mut first_block = 0;
        self.queue.encoder().clear_buffer(&tallies[colour], 0, None);
        while first_block < blocks {
            work.check()?;
            let most = card.limits.max_compute_workgroups_per_dimension as usize;
            let affordable = (self.queue.most_tests / per_block) as usize;
            let taken = affordable.clamp(1, most).min(blocks - first_block);
            let job = card.upload(&[first_block, runs, stride].map(|number| number as u32))?;
            let groups = [taken, runs.div_ceil(threads / lanes * RUNS_PER_THREAD)];
            let buffers = [&job, members, &list, &tallies[colour], totals];
            self.queue.dispatch(&pipeline, &buffers, groups, per_block * taken as u64)?;
            first_block += taken;
        }
        Ok(())
    }

    fn combine(&mut self, terms: &[Term]) -> Result<()> {
        let Buffers { cells: [_, even, odd], tallies, .. } = self.shape.as_ref().expect(SHAPED);
        let totals = self.totals.as_ref().expect(SHAPED);
        let mut job = vec![*odd];
        let mut most_rows = 0;
        let mut cells = 0;
        for Term { place, cols: [rows, columns], sum } in terms {
            let first_cell = (place * even + rows.start) * odd + columns.start;
            job.extend([first_cell, rows.len(), columns.len(), *sum]);
            most_rows = most_rows.max(rows.len());
            cells += (rows.len() * columns.len()) as u64;
        }
        let card = &self.queue.card;
        let job = card.upload(&Vec::from_iter(job.into_iter().map(|number| number as u32)))?;
        let constants = format!("const THREADS = {}u;", card.threads(THREADS_TO_COMBINE));
        let pipeline = card.pipeline(constants, include_str!("combine.wgsl"));
        let buffers = [&job, &tallies[Colour::Even], &tallies[Colour::Odd], totals];
        self.queue.dispatch(&pipeline, &buffers, [most_rows, terms.len()], cells)
    }

    fn totals(&mut self) -> Result<Option<Vec<u128>>> {
        let totals = &self.totals.take().expect(SHAPED);
        let copy = self.queue.card.buffer(totals.size() as usize / 4, BufferUsages::MAP_READ)?;
        let (sender, mapped) = std::sync::mpsc::channel();
        let encoder = self.queue.encoder();
        encoder.copy_buffer_to_buffer(totals, 0, &copy, 0, None);
        encoder.map_buffer_on_submit(&copy, wgpu::MapMode::Read, .., move |outcome| {
            drop(sender.send(outcome))
        });
        self.queue.submit()?;
        // Another thread's poll may be the one that runs the callback.
        mapped.recv_timeout(Duration::from_secs(60)).map_err(failure)?.map_err(failure)?;
        let words: Vec<u32> =
            bytemuck::pod_collect_to_vec(&copy.get_mapped_range(..).map_err(failure)?);
        self.queue.card.check()?;
        let total = |words: &[u32]| {
            words.iter().zip([0, 32, 16, 48]).map(|(&word, shift)| u128::from(word) << shift).sum()
        };
        Ok((words[0] == 0).then(|| words[1..].chunks(4).map(total).collect()))
    }
}

#[cfg(test)]
fn best_card() -> Arc<OpenCard> {
    let adapter = crate::adapters::choose(None).unwrap();
    Arc::new(OpenCard::open(&adapter, adapter.limits()).unwrap())
}

#[test]
fn a_cell_that_is_too_large_sends_its_work_to_the_cpu() {
    #[derive(Debug)]
    struct Narrow(Arc<OpenCard>);
    impl offload::Card for Narrow {
        fn session(&self) -> Box<dyn offload::CardSession> {
            Box::new(GpuSession { largest_cell: 2, ..GpuSession::new(self.0.clone()) })
        }
        fn name(&self) -> String {
            "a card with narrow cells".to_owned()
        }
    }
    let narrow = Narrow(best_card());
    // One member meets three probes in the same cell.
    let mut session = offload::Card::session(&narrow);
    let list =
        |len| Placements { diagonals: vec![0; len], codes: vec![0; len], starts: vec![0, len] };
    session.start(1).unwrap();
    session.reshape(1, [1; 3]).unwrap();
    session.enlist(Colour::Even, &list(1), 0, 1);
    session.join(Colour::Even, &list(3), &[], 1, &Work::new()).unwrap();
    assert_eq!(session.totals().unwrap(), None);
    let work = offload::attach(Work::new(), Arc::new(narrow));
    assert_eq!(queens::Problem::queens(13).unwrap().count(&work).unwrap(), 73_712);
}

#[test]
fn sums_carry_past_32_bits() {
    use offload::CardSession as _;
    let mut session = GpuSession::new(best_card());
    let list = |sets: usize, each: usize| Placements {
        diagonals: vec![0; sets * each],
        codes: vec![0; sets * each],
        starts: (0..=sets).map(|set| set * each).collect(),
    };
    session.start(1).unwrap();
    session.reshape(1, [1, 64, 64]).unwrap();
    for (colour, strides) in Colour::BOTH.into_iter().zip([[64, 1], [1, 64]]) {
        session.enlist(colour, &list(64, 31), 0, strides[0]);
        session.join(colour, &list(64, 2100), &[], strides[1], &Work::new()).unwrap();
    }
    let term = Term { place: 0, cols: [0..64, 0..64], sum: 0 };
    for _ in 0..3 {
        session.combine(&vec![term.clone(); 24]).unwrap();
    }
    assert_eq!(session.totals().unwrap(), Some(vec![3 * 64 * 64 * 24 * (31 * 2100u128).pow(2)]));
}
