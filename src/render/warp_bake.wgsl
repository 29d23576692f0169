// Warp::source_of for every output pixel, stored as an offset so that the identity is exactly 0.

struct Handle {
    dest: vec2<f32>,
    weight: vec2<f32>,
    radius: vec4<f32>,
}

// BakeBlock in warp_lookup.cpp.
struct Bake {
    output_to_source: array<vec4<f32>, 3>,
    size: vec2<f32>,
    flip: vec2<u32>,
    handle_count: u32,
    has_field: u32,
    field_grid: vec2<u32>,
    handles: array<Handle, 64>,
}

@group(0) @binding(0) var<uniform> bake: Bake;
@group(0) @binding(1) var<storage, read> field: array<vec2<f32>>;

fn field_at(at: vec2<f32>) -> vec2<f32> {
    let place = at * vec2<f32>(bake.field_grid - 1u);
    let cell = min(vec2<u32>(place), bake.field_grid - 2u);
    let share = place - vec2<f32>(cell);
    let top = cell.y * bake.field_grid.x + cell.x;
    let bottom = top + bake.field_grid.x;
    return mix(mix(field[top], field[top + 1u], share.x), mix(field[bottom], field[bottom + 1u], share.x), share.y);
}

@fragment
fn fs_main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec2<f32> {
    let output = pixel.xy / bake.size;
    let at = select(output, 1.0 - output, bake.flip != vec2<u32>());
    let point = vec4<f32>(at, 1.0, 0.0);
    let depth = dot(bake.output_to_source[2], point);
    // On the horizon no part of the picture lands.
    if abs(depth) < 1e-20 {
        return vec2<f32>(1e6);
    }
    var source = vec2<f32>(dot(bake.output_to_source[0], point), dot(bake.output_to_source[1], point)) / depth;
    if bake.has_field != 0u {
        source += field_at(at);
    }
    for (var k = 0u; k < bake.handle_count; k++) {
        let r = min(distance(at, bake.handles[k].dest) / bake.handles[k].radius.x, 1.0);
        let fall = (1.0 - r) * (1.0 - r);
        source += bake.handles[k].weight * (fall * fall * (4.0 * r + 1.0));
    }
    return source - output;
}
