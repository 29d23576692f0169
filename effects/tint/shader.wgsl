fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let color = c_param(0u);
    let alpha = saturate(color.a * mask);
    return vec4<f32>(color.rgb * alpha, alpha);
}
