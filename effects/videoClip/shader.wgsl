fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    return sample_image(uv) * mask * max(f_param(0u), 0.0);
}
