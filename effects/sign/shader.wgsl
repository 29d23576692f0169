#import easing
#import noise
#import palette
#import space

// The image, blurred over a radius in pixels. Each pixel turns its spiral of taps, so that no ghost copies show.
fn blurred(uv: vec2<f32>, radius: f32) -> vec3<f32> {
    const taps = 64.0;
    const golden_angle = 2.3999632;
    let st = image_st(uv);
    let pixel = 1.0 / state.resolution.xy;
    let across = image_st(uv + vec2<f32>(pixel.x, 0.0)) - st;
    let down = image_st(uv + vec2<f32>(0.0, pixel.y)) - st;
    if any(abs(st - 0.5) > 0.5 + radius * (abs(across) + abs(down))) {
        return vec3<f32>();
    }
    let dice = hash(vec2<i32>(uv * state.resolution.xy), 0u);
    var sum = vec4<f32>();
    for (var tap = 0.0; tap < taps; tap += 1.0) {
        // Far taps weigh little, so that the halo's faint rim is not grainy.
        let reach = pow((tap + dice.x) / taps, 0.6);
        let weight = (1.0 - reach) * (1.0 - reach);
        let angle = golden_angle * tap + TAU * dice.y;
        let offset = radius * reach * (cos(angle) * across + sin(angle) * down);
        sum += weight * vec4<f32>(image_at(st + offset).rgb, 1.0);
    }
    return sum.rgb / sum.a;
}

// From 1 behind the wipe's soft front to 0 ahead of it. st is 0 to 1 across the image.
fn wiped(st: vec2<f32>, reveal: f32, angle: f32) -> f32 {
    const softness = 0.08;
    let heading = vec2<f32>(cos(radians(angle)), sin(radians(angle)));
    let along = saturate(0.5 + dot(st - 0.5, heading) / (abs(heading.x) + abs(heading.y)));
    return smoothstep(0.0, softness, saturate(reveal) * (1.0 + softness) - along);
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    var light = sample_image(uv);
    let glow = f_param(0u);
    if glow > 0.0 {
        let halo = blurred(uv, max(f_param(1u), 0.0) * short_side()) * ink(1u);
        light += vec4<f32>(0.5 * glow * (1.0 - light.a) * halo, 0.0);
    }
    let shown = wiped(image_st(uv), f_param(2u), f_param(3u));
    return light * vec4<f32>(ink(0u), 1.0) * shown * max(f_param(4u), 0.0) * mask;
}
