// The steps of the bloom. bloom.cpp adds an entry point that calls one.

// StepBlock in bloom.cpp. `texel` is the target's, and `stride` a blur's step, both in uv.
struct Step {
    texel: vec2<f32>,
    stride: vec2<f32>,
    taps: u32,
    threshold: f32,
    radius: f32,
}

@group(0) @binding(0) var<uniform> this_step: Step;
@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var bilinear: sampler;
@group(2) @binding(0) var second: texture_2d<f32>;

fn tap(picture: texture_2d<f32>, uv: vec2<f32>) -> vec3<f32> {
    return textureSampleLevel(picture, bilinear, uv, 0.0).rgb;
}

// The mean of the bright light under a texel. Every pixel is read, or thin lines would twinkle.
fn gather(uv: vec2<f32>, is_selected: bool) -> vec3<f32> {
    let taps = f32(this_step.taps);
    let apart = this_step.texel / taps;
    let first = uv - 0.5 * (this_step.texel - apart);
    let knee = 1.0 / max(this_step.threshold, 1e-6);
    var sum = vec3<f32>();
    for (var y = 0.0; y < taps; y += 1.0) {
        for (var x = 0.0; x < taps; x += 1.0) {
            let at = first + vec2<f32>(x, y) * apart;
            let light = clamp(tap(source, at), vec3<f32>(), vec3<f32>(4096.0));
            var share = saturate((dot(light, vec3<f32>(0.2126, 0.7152, 0.0722)) - this_step.threshold) * knee);
            if is_selected {
                share *= saturate(tap(second, at).r);
            }
            sum += light * share;
        }
    }
    return sum / (taps * taps);
}

// A round blur with a long tail, which comes smoothly to 0.
fn spread(uv: vec2<f32>) -> vec3<f32> {
    var sum = vec4<f32>();
    for (var y = -6.0; y <= 6.0; y += 1.0) {
        for (var x = -6.0; x <= 6.0; x += 1.0) {
            let squared = x * x + y * y;
            let window = saturate(1.0 - squared / 49.0);
            sum += vec4<f32>(tap(source, uv + vec2<f32>(x, y) * this_step.stride), 1.0) * window * window / (2.0 + squared);
        }
    }
    return sum.rgb / sum.a;
}

// Seven texels of a binomial blur, as four bilinear taps.
fn tight_row(uv: vec2<f32>) -> vec3<f32> {
    let across = vec2<f32>(this_step.stride.x, 0.0);
    return (tap(source, uv - 0.6 * across) + tap(source, uv + 0.6 * across)) * (25.0 / 64.0)
        + (tap(source, uv - 2.143 * across) + tap(source, uv + 2.143 * across)) * (7.0 / 64.0);
}

fn combine(uv: vec2<f32>) -> vec3<f32> {
    let down = vec2<f32>(0.0, this_step.stride.y);
    let tight = (tight_row(uv - 0.6 * down) + tight_row(uv + 0.6 * down)) * (25.0 / 64.0)
        + (tight_row(uv - 2.143 * down) + tight_row(uv + 2.143 * down)) * (7.0 / 64.0);
    // One tap would show the coarse texels as creases.
    let corner = 0.3 / vec2<f32>(textureDimensions(second));
    let other = vec2<f32>(corner.x, -corner.y);
    let wide = tap(second, uv + corner) + tap(second, uv - corner) + tap(second, uv + other) + tap(second, uv - other);
    return mix(tight, 0.25 * wide, this_step.radius);
}
