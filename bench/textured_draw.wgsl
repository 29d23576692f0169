@group(0) @binding(0) var<uniform> pixel_size: vec2<f32>;
@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var bilinear: sampler;

@fragment
fn fs_main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    return textureSampleLevel(source, bilinear, pixel.xy * pixel_size, 0.0);
}
