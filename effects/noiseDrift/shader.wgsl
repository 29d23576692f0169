#import easing
#import noise
#import palette
#import space

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let scale = f_param(2u);
    let spread = f_param(3u);
    let offset = f_param(4u);
    let contrast = f_param(5u);
    let gain = f_param(6u);

    // Each region looks at its own part of the noise. One noise stirs another, which marbles it.
    let seed = offset * layer_dice().x;
    let p = to_square(uv) * scale + seed * vec2<f32>(97.0, 61.0);
    let stir = perlin(p, 2.0 * t + seed);
    let marble = perlin(1.6 * p + vec2<f32>(1.1, -0.8) * stir + 19.0, 3.0 * t + seed);

    let color = palette_cycle(seed + t + spread * (0.7 * stir + 0.4 * marble));
    return vec4<f32>(color * gain * exp2(2.0 * contrast * marble - 0.5 * contrast), 1.0) * mask;
}
