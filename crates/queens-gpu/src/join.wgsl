// The bit-sliced join. Constants come before this text: THREADS, LANES, RUNS_PER_THREAD,
// LARGEST_CELL, DIAGONALS, ROWS and WIDTH.
//
// A workgroup takes LANES quads of members. It tabulates, for each pair of the probes' rows and
// each choice of two columns, the members that survive. Then each team of LANES threads takes a run
// of probes. A team reads one table entry from consecutive addresses, so with eight lanes it meets
// no bank conflict.

struct Job {
    first_block: u32,
    runs: u32,
    stride: u32,
}

@group(0) @binding(0) var<storage, read> job: Job;
@group(0) @binding(1) var<storage, read> members: array<vec4<u32>>;
// Three lists, end to end. For each square of the probes' rows: its two diagonals. For each run and
// one more: its column set and its first probe. For each probe: six bytes of table entries, then
// its 16 most central diagonals.
@group(0) @binding(2) var<storage, read> probes: array<vec2<u32>>;
@group(0) @binding(3) var<storage, read_write> tally: array<atomic<u32>>;
// The first word is set if any count does not fit.
@group(0) @binding(4) var<storage, read_write> totals: array<atomic<u32>>;

const TEAMS = THREADS / LANES;
const PAIRS = (ROWS + 1u) / 2u;
const PER_PAIR = max(WIDTH * WIDTH, 1u);
const ENTRIES = max(ROWS / 2u * PER_PAIR + ROWS % 2u * WIDTH, 1u);

var<workgroup> table: array<vec4<u32>, ENTRIES * LANES>;

fn attacked(quad: u32, row: u32, column: u32) -> vec4<u32> {
    if row >= ROWS {
        return vec4(0u);
    }
    let diagonals = probes[row * WIDTH + column];
    return members[quad + diagonals.x] | members[quad + diagonals.y];
}

@compute @workgroup_size(THREADS)
fn join(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let lane = thread % LANES;
    let team = thread / LANES;
    let quad = ((job.first_block + group.x) * LANES + lane) * (DIAGONALS + 3u);
    let present = members[quad + DIAGONALS];
    for (var entry = team; entry < ENTRIES; entry += TEAMS) {
        let row = entry / PER_PAIR * 2u;
        let columns = entry % PER_PAIR;
        let lost = attacked(quad, row, columns % max(WIDTH, 1u))
            | attacked(quad, row + 1u, columns / max(WIDTH, 1u));
        table[entry * LANES + lane] = present & ~lost;
    }
    workgroupBarrier();

    let cells = members[quad + DIAGONALS + 1u];
    let common_diagonals = members[quad + DIAGONALS + 2u].x << 16u;
    let first_run = group.y * TEAMS * RUNS_PER_THREAD;
    let end_run = min(job.runs, first_run + TEAMS * RUNS_PER_THREAD);
    for (var run = first_run + team; run < end_run; run += TEAMS) {
        let start = probes[ROWS * WIDTH + run];
        let end = probes[ROWS * WIDTH + run + 1u].y;
        var counts = vec4(0u);
        for (var at = start.y; at < end; at++) {
            let probe = probes[at];
            // On a lopsided split most probes use a diagonal that every member here uses too.
            if (probe.y & common_diagonals) == 0u {
                var alive = table[(probe.x & 255u) * LANES + lane];
                if PAIRS > 1u { alive &= survivors(1u, probe.x >> 8u, lane); }
                if PAIRS > 2u { alive &= survivors(2u, probe.x >> 16u, lane); }
                if PAIRS > 3u { alive &= survivors(3u, probe.x >> 24u, lane); }
                if PAIRS > 4u { alive &= survivors(4u, probe.y, lane); }
                if PAIRS > 5u { alive &= survivors(5u, probe.y >> 8u, lane); }
                counts += countOneBits(alive);
            }
        }
        let offset = start.x * job.stride;
        add(cells.x + offset, counts.x);
        add(cells.y + offset, counts.y);
        add(cells.z + offset, counts.z);
        add(cells.w + offset, counts.w);
    }
}

fn survivors(pair: u32, code: u32, lane: u32) -> vec4<u32> {
    return table[(pair * PER_PAIR + (code & 255u)) * LANES + lane];
}

// A run adds at most 2¹⁵, so a cell cannot wrap without first being seen past the 16 bits that
// `combine` allows.
fn add(cell: u32, count: u32) {
    if count != 0u && atomicAdd(&tally[cell], count) + count > LARGEST_CELL {
        atomicStore(&totals[0], 1u);
    }
}
