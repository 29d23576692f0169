fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let position = 4.0 * fract(f_param(0u));
    let stop = u32(position);
    let color = mix(c_param(stop % 4u), c_param((stop + 1u) % 4u), fract(position));
    let alpha = saturate(color.a * mask);
    return vec4<f32>(color.rgb * alpha, alpha);
}
