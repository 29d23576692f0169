// Keeps the light that each pixel gets, so that the next frame can be flattened towards it. It runs only while the
// picture is at the limit or one transition short of it.

@group(1) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(1) var<uniform> verdict: Verdict;
@group(1) @binding(2) var<storage> flattened_cells: array<u32, cell_count>;
// Red and green are in layer 0, as 16 bits each. Layer 1 has blue, and a flag for a pixel that is not given its own light.
@group(1) @binding(3) var history: texture_storage_2d_array<r32uint, read_write>;

fn packed_light(light: vec3<f32>) -> vec2<u32> {
    return vec2<u32>(pack2x16unorm(light.rg), pack2x16unorm(vec2<f32>(light.b, 0.0)));
}

@compute @workgroup_size(16, 16)
fn hold(@builtin(global_invocation_id) id: vec3<u32>) {
    if any(id.xy >= frame.size) {
        return;
    }
    let uv = (vec2<f32>(id.xy) + 0.5) / vec2<f32>(frame.size);
    let light = light_at_uv(uv);
    let cell = vec2<u32>(uv * vec2<f32>(f32(cells_across), f32(cells_down)));
    var kept = packed_light(light);
    if flattened_cells[cell.y * cells_across + cell.x] != 0u {
        let before = vec3<f32>(unpack2x16unorm(textureLoad(history, id.xy, 0).x), unpack2x16unorm(textureLoad(history, id.xy, 1).x).x);
        let held = packed_light(flattened(before, light, verdict.step));
        // A steady pixel beside flashing ones gets no flag, and so keeps its exact value.
        if any(held != kept) {
            kept = held | vec2<u32>(0u, 0xffff0000u);
        }
    }
    textureStore(history, id.xy, 0, vec4<u32>(kept.x));
    textureStore(history, id.xy, 1, vec4<u32>(kept.y));
}
