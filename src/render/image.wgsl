@group(2) @binding(0) var image_tex: texture_2d<f32>;
@group(2) @binding(1) var image_sampler: sampler;

fn sample_image(uv: vec2<f32>) -> vec4<f32> {
    let extent = layer.image_box.zw - layer.image_box.xy;
    let inside = (uv - layer.image_box.xy) / extent;
    if extent.x <= 0.0 || !all(abs(inside - 0.5) <= vec2<f32>(0.5)) {
        return vec4<f32>();
    }
    // An image that is shrunk to fit takes more taps, so that its thin lines do not sparkle.
    let pixel = 1.0 / (extent * state.resolution.xy);
    let taps = clamp(round(pixel.x * limn_binding.image_size.x), 1.0, 4.0);
    var sum = vec4<f32>();
    for (var y = 0.5; y < taps; y += 1.0) {
        for (var x = 0.5; x < taps; x += 1.0) {
            sum += textureSampleLevel(image_tex, image_sampler, inside + (vec2<f32>(x, y) / taps - 0.5) * pixel, 0.0);
        }
    }
    return sum / (taps * taps);
}
