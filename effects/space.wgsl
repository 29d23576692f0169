// Lengths that are the same along both axes and at any resolution: the canvas's shorter side is 1.

// In pixels.
fn short_side() -> f32 {
    return min(state.resolution.x, state.resolution.y);
}

fn to_square(uv: vec2<f32>) -> vec2<f32> {
    return uv * state.resolution.xy / short_side();
}

fn to_uv(square: vec2<f32>) -> vec2<f32> {
    return square * short_side() / state.resolution.xy;
}

// The width and height of a box in uv. Neither is under a pixel, so both are safe to divide by.
fn box_size(box: vec4<f32>) -> vec2<f32> {
    return max(to_square(box.zw - box.xy), vec2<f32>(1.0 / short_side()));
}
