fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let color = c_param(0u);
    let level = saturate(saturate(f_param(0u)) + saturate(f_param(1u)));
    let alpha = saturate(color.a * mask * level);
    return vec4<f32>(color.rgb * alpha, alpha);
}
