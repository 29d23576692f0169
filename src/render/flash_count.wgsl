// Counts flashes as WCAG 2.3.1 defines them, and decides whether this frame may pass. A transition is a change of
// direction that is large enough, and a flash is two of them, so a seventh transition in a second is one too many.
//
// Each frame runs `measure`, `decide` and `commit`, in that order.

// A quarter, less the error of sampling.
const large_share = 0.235;
// Once the picture strobes, the limit lets go later and judges more strictly, so that it does not hover at the edge.
const large_share_while_strobing = 0.21;
const allowed_share_while_strobing = 0.125;
const window_s = 0.99;
const window_while_strobing_s = 1.1;
// How long a sample still counts as strobing after a transition that was one too many.
const strobe_memory_s = 0.35;
// A flash begins when the rising share of the strobing samples is over the first of these, and ends when it is under the second.
const flash_begins_above = 2.0 / 3.0;
const flash_ends_below = 1.0 / 3.0;
// The samples are in step when this share of those that strobe has last turned the same way.
const in_step_share = 0.9;
// The time constant with which flattened light follows the picture, for each level of blur. Level 0 flattens a strobe.
// The others are for fast motion, such as a pan, whose samples flash out of step. The last level passes the picture.
const flatten_s = array(1.0, 0.25, 0.1, 0.04, 1e-4);
const full_blur = 0u;
const no_blur = 4u;
// A level is kept while under the first share would be past the limit. A lighter one is taken under the second.
const keeps_blur_below = 0.2;
const lightens_blur_below = 0.16;

const luminance_threshold = 0.1;
const red_threshold = 20.0 / 320.0;
// On the square root of light, where this is about five levels of 255.
const flicker_threshold = 0.02;

// One quantity of one sample, at one moment.
struct Level {
    value: f32,
    // A transition counts only if this holds at one of its ends.
    qualifies: bool,
}

// The recent transitions of one quantity. All zeros is black, with none.
struct Counter {
    // For each of the last eight, newest first, the seconds until it is `window_while_strobing_s` old.
    newer: vec4<f32>,
    older: vec4<f32>,
    // Where the last transition began, and how far it has gone.
    start: f32,
    extreme: f32,
    extreme_is_exempt: u32,
    is_rising: u32,
}

struct Counters {
    general: Counter,
    red: Counter,
}

struct Sample {
    // Of the picture as it was drawn, and as it was shown.
    drawn: Counters,
    shown: Counters,
    // Of any visible change. It finds the dim parts of a strobe, which would otherwise flicker on beside the rest.
    flicker: Counter,
    drawn_light: vec3<f32>,
    strobes_for_s: f32,
    shown_light: vec3<f32>,
    flickers_for_s: f32,
}

// A sample as it would be if one level of blur were always on.
struct Blurred {
    counters: Counters,
    light: vec3<f32>,
}

// How many samples would be past the limit after this frame, and how many of those would make a transition in it.
struct Excess {
    past_limit: atomic<u32>,
    turning: atomic<u32>,
}

// The ways to show a frame that `measure` tries.
const if_passed = 0u;
const if_flattened = 1u;

// `state_bytes` in flash_limit.cpp must hold it.
struct State {
    samples: array<Sample, cell_count>,
    // For the levels from 1 on.
    blurred: array<array<Blurred, no_blur>, cell_count>,
    needs_flattening: array<u32, cell_count>,
    // Counts of samples in this frame.
    excess: array<Excess, 2>,
    past_limit_if_blurred: array<atomic<u32>, no_blur>,
    near_limit: atomic<u32>,
    strobing: atomic<u32>,
    strobing_and_rising: atomic<u32>,
    // A light blur covers the whole picture, since the edges of cells would show in moving detail.
    flattens_all: u32,
    // Kept from frame to frame.
    is_strobing: u32,
    is_in_flash: u32,
    next_flash_in_s: f32,
    in_step_for_s: f32,
    blur: u32,
}

@group(1) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(1) var<storage, read_write> verdict: Verdict;
@group(1) @binding(2) var<storage, read_write> flattened_cells: array<u32, cell_count>;
@group(1) @binding(3) var<storage, read_write> state: State;

fn aged(before: Counter) -> Counter {
    var counter = before;
    counter.newer = max(counter.newer - frame.seconds_since_last, vec4<f32>());
    counter.older = max(counter.older - frame.seconds_since_last, vec4<f32>());
    return counter;
}

// A transition is counted at 90% of the threshold, and dated again at 110%. So no count of the projector's rounded
// pixels can find more of them, or find them closer together.
fn stepped(before: Counter, level: Level, threshold: f32) -> Counter {
    var counter = before;
    let onwards = select(counter.extreme - level.value, level.value - counter.extreme, counter.is_rising != 0u);
    let turns = -onwards >= 0.9 * threshold && (level.qualifies || counter.extreme_is_exempt == 0u);
    if turns {
        counter.older = vec4<f32>(counter.newer.w, counter.older.xyz);
        counter.newer = vec4<f32>(window_while_strobing_s, counter.newer.xyz);
        counter.start = counter.extreme;
        counter.is_rising ^= 1u;
    } else if abs(counter.extreme - counter.start) < 1.1 * threshold && onwards > 0.0
        && abs(level.value - counter.start) >= 1.1 * threshold {
        counter.newer.x = window_while_strobing_s;
    }
    if turns || onwards >= 0.0 {
        counter.extreme = level.value;
        counter.extreme_is_exempt = u32(!level.qualifies);
    }
    return counter;
}

fn both_stepped(counters: Counters, light: vec3<f32>) -> Counters {
    let general = Level(luminance(light), luminance(light) < 0.81);
    let red = Level(max(light.r - light.g - light.b, 0.0), light.r > 0.79 * (light.r + light.g + light.b));
    return Counters(stepped(counters.general, general, luminance_threshold), stepped(counters.red, red, red_threshold));
}

fn both_aged(counters: Counters) -> Counters {
    return Counters(aged(counters.general), aged(counters.red));
}

fn has_seven(counter: Counter, within_s: f32) -> bool {
    return counter.older.z > window_while_strobing_s - within_s;
}

// Whether it has just made a transition that is one too many.
fn exceeds(counter: Counter, within_s: f32) -> bool {
    return has_seven(counter, within_s) && counter.newer.x == window_while_strobing_s;
}

fn has_six(counters: Counters) -> bool {
    return counters.general.older.y > 0.0 || counters.red.older.y > 0.0;
}

fn is_strict() -> bool {
    return state.is_strobing != 0u && state.blur == full_blur;
}

// Counts a sample in one of the ways to show this frame, and says whether it makes a transition too many.
fn count_excess(way: u32, counters: Counters) -> bool {
    let within_s = select(window_s, window_while_strobing_s, is_strict());
    let turns = exceeds(counters.general, within_s) || exceeds(counters.red, within_s);
    if has_seven(counters.general, within_s) || has_seven(counters.red, within_s) {
        atomicAdd(&state.excess[way].past_limit, 1u);
    }
    if turns {
        atomicAdd(&state.excess[way].turning, 1u);
    }
    return turns;
}

fn flatten_step(blur: u32) -> f32 {
    return 1.0 - exp(-frame.seconds_since_last / flatten_s[blur]);
}

fn try_each_blur(index: u32, light: vec3<f32>) {
    for (var blur = 1u; blur <= no_blur; blur++) {
        let before = state.blurred[index][blur - 1u];
        let blurred = mix(before.light, light, flatten_step(blur));
        let counters = both_stepped(both_aged(before.counters), blurred);
        state.blurred[index][blur - 1u] = Blurred(counters, blurred);
        if has_seven(counters.general, window_s) || has_seven(counters.red, window_s) {
            atomicAdd(&state.past_limit_if_blurred[blur - 1u], 1u);
        }
    }
}

// Each sample has a place of its own in its cell, so that rows of windows cannot fall between them all.
fn sample_uv(index: u32) -> vec2<f32> {
    let in_cell = vec2<f32>((index * vec2<u32>(3242174889u, 2447445414u)) >> vec2<u32>(24u)) / 256.0;
    let cell = vec2<f32>(f32(index % cells_across), f32(index / cells_across));
    return (cell + in_cell) / vec2<f32>(f32(cells_across), f32(cells_down));
}

@compute @workgroup_size(64)
fn measure(@builtin(global_invocation_id) id: vec3<u32>) {
    var point = state.samples[id.x];
    let light = light_at_uv(sample_uv(id.x));
    point.drawn_light = light;
    point.drawn = both_stepped(both_aged(point.drawn), light);
    point.shown = both_aged(point.shown);
    point.flicker = stepped(aged(point.flicker), Level(sqrt(luminance(light)), true), flicker_threshold);

    let strobes = exceeds(point.drawn.general, window_s) || exceeds(point.drawn.red, window_s);
    point.strobes_for_s = select(max(point.strobes_for_s - frame.seconds_since_last, 0.0), strobe_memory_s, strobes);
    let flickers = strobes || exceeds(point.flicker, window_while_strobing_s);
    point.flickers_for_s = select(max(point.flickers_for_s - frame.seconds_since_last, 0.0), strobe_memory_s, flickers);
    state.samples[id.x] = point;
    // A sample that has been steady for a second has nothing to count.
    if point.flicker.newer.x > 0.0 || point.drawn.red.newer.x > 0.0 {
        try_each_blur(id.x, light);
    }

    let passed = both_stepped(point.shown, light);
    let needs_flattening = count_excess(if_passed, passed) || point.flickers_for_s > 0.0;
    count_excess(if_flattened, both_stepped(point.shown, flattened(point.shown_light, light, flatten_step(state.blur))));
    state.needs_flattening[id.x] = u32(needs_flattening);
    if has_six(passed) || has_six(point.drawn) || point.strobes_for_s > 0.0 {
        atomicAdd(&state.near_limit, 1u);
    }
    if point.strobes_for_s > 0.0 {
        atomicAdd(&state.strobing, 1u);
        let is_general = point.drawn.general.older.z >= point.drawn.red.older.z;
        atomicAdd(&state.strobing_and_rising, select(point.drawn.red.is_rising, point.drawn.general.is_rising, is_general));
    }
}

// Clears the counts, so that the next frame's start from 0.
fn breaks_limit(way: u32) -> bool {
    let share = f32(atomicExchange(&state.excess[way].past_limit, 0u)) / f32(cell_count);
    let is_turning = atomicExchange(&state.excess[way].turning, 0u) > 0u;
    return is_turning && share >= select(large_share, allowed_share_while_strobing, is_strict());
}

// The lightest blur that keeps the picture within the limit. Clears the counts.
fn lightest_blur() -> u32 {
    var lightest = full_blur;
    for (var blur = 1u; blur <= no_blur; blur++) {
        let share = f32(atomicExchange(&state.past_limit_if_blurred[blur - 1u], 0u)) / f32(cell_count);
        let is_passing = blur == no_blur && verdict.is_flattening == 0u;
        if share < select(select(keeps_blur_below, lightens_blur_below, blur > state.blur), large_share, is_passing) {
            lightest = blur;
        }
    }
    return lightest;
}

// A frame is flattened for any of three reasons:
// 1. To pass it would break the limit. This alone makes the output safe.
// 2. The picture as drawn is strobing, and this flash began too soon after the last one that passed. It is then
//    flattened whole, so that the flashes which pass stay on the beat, and are evenly spaced.
// 3. It is strobing out of step, so it has no whole flashes to pass. It is then blurred in time, as little as will do.
// Flattened light still follows the picture slowly, and stands still if even that would break the limit.
@compute @workgroup_size(1)
fn decide() {
    let strobing = f32(atomicExchange(&state.strobing, 0u));
    let rising = f32(atomicExchange(&state.strobing_and_rising, 0u));
    let is_strobing = strobing >= f32(cell_count) * select(large_share, large_share_while_strobing, state.is_strobing != 0u);
    let flash_begins = is_strobing && state.is_in_flash == 0u && rising > strobing * flash_begins_above;
    state.is_in_flash = u32(flash_begins || (state.is_in_flash != 0u && rising > strobing * flash_ends_below));
    state.next_flash_in_s = max(state.next_flash_in_s - frame.seconds_since_last, 0.0);

    let is_due_to_flatten = is_strobing && select(verdict.is_flattening != 0u, state.next_flash_in_s > 0.0, flash_begins);
    let is_flattening = breaks_limit(if_passed) || select(state.blur != no_blur, is_due_to_flatten, state.blur == full_blur);
    if flash_begins && !is_flattening {
        state.next_flash_in_s = window_while_strobing_s / 3.0;
    }
    verdict.step = select(flatten_step(state.blur), 0.0, breaks_limit(if_flattened));
    verdict.is_flattening = u32(is_flattening);
    verdict.flattened_frames += u32(is_flattening);
    state.is_strobing = u32(is_strobing);
    state.flattens_all = u32(state.blur != full_blur);

    let is_in_step = is_strobing && max(rising, strobing - rising) > strobing * in_step_share;
    state.in_step_for_s = select(max(state.in_step_for_s - frame.seconds_since_last, 0.0), strobe_memory_s, is_in_step);
    state.blur = select(full_blur, lightest_blur(), is_strobing && state.in_step_for_s == 0.0);

    let is_near_limit = f32(atomicExchange(&state.near_limit, 0u)) >= f32(cell_count) * large_share;
    let keeps_history = is_near_limit || is_strobing || is_flattening;
    verdict.hold_workgroups = select(vec3<u32>(), vec3<u32>((frame.size + 15u) / 16u, 1u), keeps_history);
}

// A sample says little of the pixels around it, so its neighbours' cells are flattened too.
fn is_near_flicker(index: u32) -> bool {
    let cell = vec2<i32>(i32(index % cells_across), i32(index / cells_across));
    var found = 0u;
    for (var i = 0; i < 9; i++) {
        let near = clamp(cell + vec2<i32>(i % 3, i / 3) - 1, vec2<i32>(), vec2<i32>(i32(cells_across), i32(cells_down)) - 1);
        found |= state.needs_flattening[near.y * i32(cells_across) + near.x];
    }
    return found != 0u;
}

@compute @workgroup_size(64)
fn commit(@builtin(global_invocation_id) id: vec3<u32>) {
    let point = &state.samples[id.x];
    let is_flattened = verdict.is_flattening != 0u && (state.flattens_all != 0u || is_near_flicker(id.x));
    flattened_cells[id.x] = u32(is_flattened);
    let light = select((*point).drawn_light, flattened((*point).shown_light, (*point).drawn_light, verdict.step), is_flattened);
    (*point).shown_light = light;
    (*point).shown = both_stepped((*point).shown, light);
}
