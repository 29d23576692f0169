// What the flash limit's two shaders share.

// The picture is judged by one sample in each cell of this grid. `cell_count` in flash_limit.cpp must agree.
const cells_across = 96u;
const cells_down = 54u;
const cell_count = cells_across * cells_down;

// FlashFrame in flash_limit.cpp.
struct Frame {
    // The history's size. A preview that is drawn smaller has its own in `settings`.
    size: vec2<u32>,
    seconds_since_last: f32,
}

fn light_at_uv(uv: vec2<f32>) -> vec3<f32> {
    return light_at(floor(uv * settings.size) + 0.5);
}

// The light of a flattened pixel. It never passes the dimmer, so a blackout is immediate.
fn flattened(before: vec3<f32>, light: vec3<f32>, step: f32) -> vec3<f32> {
    return min(mix(before, light, step), vec3<f32>(settings.dimmer));
}
