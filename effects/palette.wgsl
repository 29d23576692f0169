// Colour, from an effect's own colour inputs.

// The k-th colour input as light, dimmed by its alpha.
fn ink(k: u32) -> vec3<f32> {
    return c_param(k).rgb * c_param(k).a;
}

// A plain mix of two hues passes through grey. This one stays as saturated as its ends.
fn vivid_mix(a: vec3<f32>, b: vec3<f32>, t: f32) -> vec3<f32> {
    let blend = mix(a, b, t);
    let grey = mix(min(a.r, min(a.g, a.b)), min(b.r, min(b.g, b.b)), t);
    return blend - 0.85 * (min(blend.r, min(blend.g, blend.b)) - grey);
}

// Round the four colour inputs, and back to the first as t reaches 1.
fn palette_cycle(t: f32) -> vec3<f32> {
    let position = 4.0 * fract(t);
    let stop = u32(position);
    return vivid_mix(ink(stop % 4u), ink((stop + 1u) % 4u), smoothstep(0.0, 1.0, fract(position)));
}

// From black at 0, through the first `count` colour inputs, to the last of them at 1.
fn palette_ramp(t: f32, count: u32) -> vec3<f32> {
    let position = saturate(t) * f32(count);
    let stop = min(u32(position), count - 1u);
    let below = select(ink(stop - 1u), vec3<f32>(), stop == 0u);
    let share = position - f32(stop);
    return mix(below, ink(stop), share * share * (2.0 - share));
}
