// Noise from integer hashes, so that it is the same on every GPU. All of it loops as its phase goes from 0 to 1.

// Three numbers from 0 to 1 for a cell of a grid. Each salt gives another three.
fn hash(cell: vec2<i32>, salt: u32) -> vec3<f32> {
    let bits = noise_scramble(cell, salt);
    return vec3<f32>(vec3<u32>(bits >> 2u, bits >> 12u, bits >> 22u) & vec3<u32>(1023u)) / 1024.0;
}

// Three numbers from 0 to 1 for this region. layer_seed() itself is nearly the same for rock_1 and rock_2.
fn layer_dice() -> vec3<f32> {
    return hash(vec2<i32>(i32(layer_seed() * 16777216.0), 0), 0u);
}

// Gradient noise from about -1 to 1, with one hill or hollow to a unit. It churns in place.
fn perlin(p: vec2<f32>, phase: f32) -> f32 {
    let cell = vec2<i32>(floor(p));
    return noise_blend_slopes(cell.x, cell.y, cell.y + 1, fract(p), phase);
}

// The same, but it also travels `rows` units up the canvas in a loop, and so repeats after that many.
fn perlin_scroll(p: vec2<f32>, phase: f32, rows: u32) -> f32 {
    let repeat = f32(max(rows, 1u));
    let y = fract(p.y / repeat + phase) * repeat;
    let row = select(i32(y), 0, y >= repeat);
    let next = select(row + 1, 0, f32(row + 1) >= repeat);
    return noise_blend_slopes(i32(floor(p.x)), row, next, fract(vec2<f32>(p.x, y)), phase);
}

// Three octaves of perlin, from about -1 to 1.
fn fbm(p: vec2<f32>, phase: f32) -> f32 {
    // Each octave is turned, so that their grids do not line up.
    let finer = mat2x2<f32>(1.7, 1.1, -1.1, 1.7);
    return 0.72 * perlin(p, phase) + 0.36 * perlin(finer * p + 5.3, phase) + 0.18 * perlin(finer * (finer * p), 2.0 * phase);
}

// What follows is not for effects to call.

fn noise_scramble(cell: vec2<i32>, salt: u32) -> u32 {
    let at = bitcast<vec2<u32>>(cell);
    var bits = (at.x * 0x9e3779b1u + salt * 0x632be5abu) ^ (at.y * 0x85ebca6bu + 0x1234567u);
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    return bits ^ (bits >> 16u);
}

// A corner's slope turns once in a loop, one way or the other. `spin` is that turn's cosine and sine.
fn noise_slope(corner: vec2<i32>, offset: vec2<f32>, spin: vec2<f32>) -> f32 {
    let bits = noise_scramble(corner, 0u);
    let slope = vec2<f32>(vec2<i32>(vec2<u32>(bits >> 24u, (bits >> 16u) & 255u))) / 127.5 - 1.0;
    let sine = select(spin.y, -spin.y, (bits & 1u) == 0u);
    return spin.x * dot(slope, offset) + sine * (slope.x * offset.y - slope.y * offset.x);
}

fn noise_blend_slopes(column: i32, row: i32, next_row: i32, inside: vec2<f32>, phase: f32) -> f32 {
    let angle = 6.2831853 * fract(phase);
    let spin = vec2<f32>(cos(angle), sin(angle));
    let weight = inside * inside * inside * (inside * (6.0 * inside - 15.0) + 10.0);
    let left = vec2<f32>(
        noise_slope(vec2<i32>(column, row), inside, spin),
        noise_slope(vec2<i32>(column, next_row), inside - vec2<f32>(0.0, 1.0), spin));
    let right = vec2<f32>(
        noise_slope(vec2<i32>(column + 1, row), inside - vec2<f32>(1.0, 0.0), spin),
        noise_slope(vec2<i32>(column + 1, next_row), inside - 1.0, spin));
    let across = mix(left, right, weight.x);
    return 1.7 * mix(across.x, across.y, weight.y);
}
