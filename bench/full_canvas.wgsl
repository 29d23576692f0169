// The plain method: every pass shades the whole canvas, and reads a full-size mask.

struct limn_Pass {
    bbox: vec4<f32>,
    centroid: vec2<f32>,
    seed: f32,
    slice: u32,
    index: u32,
}

@group(1) @binding(6) var<uniform> limn_pass: limn_Pass;
@group(1) @binding(7) var mask_atlas: texture_2d_array<f32>;

fn limn_texel(at: vec2<f32>) -> f32 {
    return textureLoad(mask_atlas, vec2<u32>(min(at, state.resolution.xy - 1.0)), limn_pass.slice, 0).r;
}

fn sample_mask(uv: vec2<f32>) -> f32 {
    let at = limn_texel_position(uv);
    let above = mix(limn_texel(at), limn_texel(at + vec2<f32>(1.0, 0.0)), fract(at.x));
    let below = mix(limn_texel(at + vec2<f32>(0.0, 1.0)), limn_texel(at + 1.0), fract(at.x));
    return mix(above, below, fract(at.y));
}

@vertex
fn vs_main(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4<f32> {
    return vec4<f32>(select(-1.0, 3.0, corner == 1u), select(-1.0, 3.0, corner == 2u), 0.0, 1.0);
}

@fragment
fn fs_main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    limn_set_layer(limn_pass.slice, limn_pass.index, limn_pass.seed, limn_pass.centroid, limn_pass.bbox, limn_pass.bbox);
    return limn_light(pixel.xy, limn_texel(pixel.xy));
}
