#import palette

// From 1 behind the wipe's soft front to 0 ahead of it. st is 0 to 1 across the image.
fn wiped(st: vec2<f32>, reveal: f32, angle: f32) -> f32 {
    const softness = 0.08;
    let heading = vec2<f32>(cos(radians(angle)), sin(radians(angle)));
    let along = saturate(0.5 + dot(st - 0.5, heading) / (abs(heading.x) + abs(heading.y)));
    return smoothstep(0.0, softness, saturate(reveal) * (1.0 + softness) - along);
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let shown = wiped(image_st(uv), f_param(0u), f_param(1u));
    let image = sample_image(uv);
    return mix(image, image.aaaa, saturate(f_param(3u))) * vec4<f32>(ink(0u), 1.0) * shown * max(f_param(2u), 0.0) * mask;
}
