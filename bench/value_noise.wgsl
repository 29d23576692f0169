fn corner_value(cell: vec2<f32>) -> f32 {
    return fract(sin(dot(cell, vec2<f32>(127.1, 311.7))) * 43758.5453);
}

fn value_noise(p: vec2<f32>) -> f32 {
    let cell = floor(p);
    let t = smoothstep(vec2<f32>(0.0), vec2<f32>(1.0), fract(p));
    let above = mix(corner_value(cell), corner_value(cell + vec2<f32>(1.0, 0.0)), t.x);
    let below = mix(corner_value(cell + vec2<f32>(0.0, 1.0)), corner_value(cell + 1.0), t.x);
    return mix(above, below, t.y);
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    var p = uv * 8.0 + state.time * 0.1 + layer_seed() * 10.0;
    var weight = 0.5;
    var sum = 0.0;
    for (var octave = 0; octave < 5; octave++) {
        sum += weight * value_noise(p);
        p *= 2.0;
        weight *= 0.5;
    }
    return vec4<f32>(0.2, 0.8, 0.4, 1.0) * sum * mask;
}
