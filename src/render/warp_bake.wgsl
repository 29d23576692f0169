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
    handle_count: vec4<u32>,
    handles: array<Handle, 64>,
}

@group(0) @binding(0) var<uniform> bake: Bake;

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
    for (var k = 0u; k < bake.handle_count.x; k++) {
        let r = min(distance(at, bake.handles[k].dest) / bake.handles[k].radius.x, 1.0);
        let fall = (1.0 - r) * (1.0 - r);
        source += bake.handles[k].weight * (fall * fall * (4.0 * r + 1.0));
    }
    return source - output;
}
