const TAU = 6.2831853;

// Round the four colours as t goes from 0 to 1.
fn palette(t: f32) -> vec3<f32> {
    let position = 4.0 * fract(t);
    let stop = u32(position);
    let blend = mix(c_param(stop % 4u).rgb, c_param((stop + 1u) % 4u).rgb, smoothstep(0.0, 1.0, fract(position)));
    // A blend of two hues tends to grey, so the grey is taken out again.
    return blend - 0.85 * min(blend.r, min(blend.g, blend.b));
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let p = uv * vec2<f32>(state.resolution.x / state.resolution.y, 1.0);

    // The palette drifts across the whole crown, and each cluster stands a little apart from it.
    let across = mix(layer_centroid(), uv, 0.65);
    let color = palette(0.62 * across.x - 0.3 * across.y + 0.1 * layer_seed() - f_param(0u));

    // Wind: slow, crossing waves of brightness.
    let sway = sin(9.0 * p.y + TAU * cycle(11.0));
    let wind = 0.5 + 0.5 * sin(7.0 * p.x + 1.6 * sway + TAU * (layer_seed() * 0.3 - cycle(7.0)));

    // Squaring the mask deepens the shade, and the leaves that face the light burn towards white.
    let body = color * mask * (0.3 + 1.5 * mask) * (0.5 + 1.0 * wind);
    let tips = (color + 0.25) * smoothstep(0.55, 1.0, mask) * (0.15 + 0.55 * wind * wind + f_param(1u));
    return vec4<f32>(body + tips, mask);
}
