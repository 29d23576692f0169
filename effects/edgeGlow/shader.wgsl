#import easing
#import noise
#import palette
#import space

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let width = max(f_param(2u) * short_side(), 1.0);
    let shimmer = f_param(3u);
    let gain = f_param(4u);

    // The noise stretches the glow inwards here and starves it there.
    let flow = exp2(1.4 * shimmer * perlin_scroll(6.0 * to_square(uv), t, 8u));
    let inward = max(edge_distance(uv) - 1.0, 0.0) / (width * flow);
    let rim = comet(inward + 1e-5, 0.0, 0.3);
    let glow = comet(inward + 1e-5, 0.0, 2.5);
    return vec4<f32>((ink(0u) * rim + ink(1u) * glow) * flow * gain, glow) * mask;
}
