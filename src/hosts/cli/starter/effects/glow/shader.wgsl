#import noise

// Runs for each pixel of each region, and returns the light to add there. Save this file while the show plays
// to see the change.
fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let aspect = vec2<f32>(state.resolution.x / state.resolution.y, 1.0);
    let from_centre = length((uv - layer_centroid()) * aspect);
    let ripple = 0.5 + 0.5 * sin(6.2831853 * (3.0 * from_centre - cycle(6.0) + layer_dice().x));
    let rim = exp(-edge_distance(uv) / 2.5);
    let color = mix(c_param(0u).rgb, c_param(1u).rgb, 0.3 * ripple * ripple + rim);
    let level = 0.5 + 0.5 * f_param(0u);
    return vec4<f32>(color * level * mask, mask);
}
