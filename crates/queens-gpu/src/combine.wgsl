// Σ weight × even tally × odd tally. A workgroup takes one even column set of one place in the
// pool.
//
// Cells are below 2¹⁶, so a product fits a word. Its two halves are summed apart: with weights up
// to 24 and at most 1024 cells in a row, neither sum passes 2³¹.

struct Cells {
    sets: vec2<u32>,
    ordinary: vec2<u32>,
    weights: vec4<u32>,
}

struct Job {
    sets: vec4<u32>,
    places: array<Cells>,
}

@group(0) @binding(0) var<storage, read> job: Job;
@group(0) @binding(1) var<storage, read> even_tally: array<u32>;
@group(0) @binding(2) var<storage, read> odd_tally: array<u32>;
// After one word for overflow, four for each place: each half's sum, and how often that has
// wrapped.
@group(0) @binding(3) var<storage, read_write> totals: array<atomic<u32>>;

var<workgroup> halves: array<atomic<u32>, 2>;

@compute @workgroup_size(64)
fn combine(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    if thread < 2u {
        atomicStore(&halves[thread], 0u);
    }
    workgroupBarrier();

    let cells = job.places[group.y];
    let weights = select(cells.weights.zw, cells.weights.xy, group.x < cells.ordinary.x);
    let row = (group.y * job.sets.x + group.x) * job.sets.y;
    var sums = vec2(0u);
    for (var odd = thread; odd < select(0u, cells.sets.y, group.x < cells.sets.x); odd += 64u) {
        let product = even_tally[row + odd] * odd_tally[row + odd];
        let weight = select(weights.y, weights.x, odd < cells.ordinary.y);
        sums += vec2(product & 0xffffu, product >> 16u) * weight;
    }
    atomicAdd(&halves[0], sums.x);
    atomicAdd(&halves[1], sums.y);
    workgroupBarrier();

    if thread < 2u {
        let sum = atomicLoad(&halves[thread]);
        let at = 1u + 4u * group.y + 2u * thread;
        if atomicAdd(&totals[at], sum) > ~sum {
            atomicAdd(&totals[at + 1u], 1u);
        }
    }
}
