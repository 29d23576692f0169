fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let aspect = vec2<f32>(state.resolution.x / state.resolution.y, 1.0);
    let from_centre = length((uv - layer_centroid()) * aspect);

    // It opens quickly from the middle, then fades for the rest of the phase.
    let phase = saturate(f_param(0u));
    let radius = 0.02 + 0.13 * sqrt(phase);
    let life = smoothstep(0.0, 0.06, phase) * (1.0 - smoothstep(0.3, 1.0, phase));
    let petals = 1.0 - smoothstep(0.0, radius, from_centre);
    return vec4<f32>(c_param(0u).rgb * 3.0 * petals * life * mask * (0.3 + mask), mask);
}
