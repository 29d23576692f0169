fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let aspect = vec2<f32>(state.resolution.x / state.resolution.y, 1.0);
    let from_root = (uv - vec2<f32>(f_param(1u), f_param(2u))) * aspect;
    let height = length(from_root);

    // Waves climb from the root, with a bright front and a long tail. The mask's grain tears their edge.
    let wave = fract(2.6 * height + 0.16 * mask + 0.04 * sin(31.0 * from_root.x) - f_param(0u));
    let surge = wave * wave * wave * (1.0 - smoothstep(0.9, 1.0, wave));

    let bark = c_param(0u).rgb * mask * (0.25 + mask) * (0.35 + 0.9 * exp(-3.0 * height));
    let sap = c_param(1u).rgb * mask * mask * surge * 2.4;
    return vec4<f32>(bark + sap, mask);
}
