fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let angle = uv.yx * f_param(1u) + 2.0 * f_param(2u);
    let offset = f_param(0u) * vec2<f32>(sin(angle.x), cos(angle.y));
    let color = c_param(0u);
    let alpha = saturate(color.a * sample_mask(uv + offset));
    return vec4<f32>(color.rgb * alpha, alpha);
}
