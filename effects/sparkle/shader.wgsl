#import easing
#import noise
#import palette
#import space

const LIVES = 6.0;

// A cell holds one glint at a time. Each of its lives in a loop is in another place.
fn glints(p: vec2<f32>, t: f32, density: f32, pixel: f32, salt: u32) -> vec3<f32> {
    // The grid is turned, so that the eye finds no rows in it.
    let turn = mat2x2<f32>(0.88, 0.475, -0.475, 0.88);
    let grid = turn * p;
    let cell = vec2<i32>(floor(grid));
    let own = hash(cell, salt);
    let age = fract(t + own.x) * LIVES;
    let dice = hash(cell, salt + 1u + u32(age));
    let flare = comet(fract(age), 0.18, 0.82) * step(dice.z, density - 1e-4);

    let offset = abs((fract(grid) - 0.25 - 0.5 * dice.xy) * turn);
    let span = 0.25 * (0.45 + 0.55 * own.y) * (0.4 + 0.6 * sqrt(flare));
    let reach = saturate(1.0 - length(offset) / span);
    let rays = bump(min(offset.x, offset.y) / max(0.09 * span, pixel)) * reach * reach;
    let core = bump(length(offset) / max(0.24 * span, pixel));
    return mix(ink(0u), ink(1u), own.z) * flare * (2.0 * core + rays + 0.2 * reach * reach * reach);
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let density = f_param(2u);
    let size = max(f_param(3u), 1e-3);
    let gain = f_param(4u);

    let grid = to_square(uv) * 0.5 / size;
    let pixel = 0.5 / (size * short_side());
    let light = glints(grid, t, density, pixel, 0u) + 0.6 * glints(2.3 * grid + 0.37, t, density, 2.3 * pixel, 8u);
    return vec4<f32>(light * gain, 1.0) * mask;
}
