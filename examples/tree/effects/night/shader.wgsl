const TAU = 6.2831853;

// Three numbers in 0..1 for a grid cell, the same on every GPU.
fn dice(cell: vec2<f32>) -> vec3<f32> {
    let at = bitcast<vec2<u32>>(vec2<i32>(cell));
    var bits = (at.x * 0x9e3779b1u) ^ (at.y * 0x85ebca6bu + 0x1234567u);
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    return vec3<f32>(vec3<u32>(bits >> 2u, bits >> 12u, bits >> 22u) & vec3<u32>(1023u)) / 1023.0;
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let aspect = state.resolution.x / state.resolution.y;
    let p = uv * vec2<f32>(aspect, 1.0);

    // One star in each cell, most of them too faint to see.
    let grid = p * 34.0;
    let star = dice(floor(grid));
    let offset = fract(grid) - (0.2 + 0.6 * star.xy);
    let magnitude = star.z * star.z * star.z * star.z;
    let twinkle = 0.7 + 0.3 * sin(TAU * (cycle(5.0) + 9.0 * star.x)) + f_param(0u);
    let spot = exp(-dot(offset, offset) * (2600.0 - 1700.0 * magnitude));
    let stars = mix(vec3<f32>(0.6, 0.75, 1.0), vec3<f32>(1.0, 0.85, 0.7), star.y) * spot * magnitude * magnitude;

    // A glow behind the hill sets the tree off, and leaves the top of the sky black.
    let from_glow = (p - vec2<f32>(0.46 * aspect, 0.9)) * vec2<f32>(0.95, 2.5);
    let glow = exp(-2.4 * length(from_glow));
    let air = c_param(0u).rgb * glow * smoothstep(0.0, 0.7, uv.y) + c_param(1u).rgb * glow * glow * glow;
    return vec4<f32>((air + stars * twinkle * (1.0 - smoothstep(0.55, 0.88, uv.y))) * mask, mask);
}
