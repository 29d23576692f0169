#import easing
#import noise
#import palette
#import space

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let height = f_param(2u);
    let scale = f_param(3u);
    let gain = f_param(4u);

    let box = layer_bbox();
    let above = to_square(box.zw - uv).y / box_size(box).y;
    let up = above / max(height, 1e-3);

    // Big slow eddies push the tongues about, more so the higher they get. Finer ones rise faster.
    let p = to_square(uv) * scale * vec2<f32>(1.0, 0.42) + vec2<f32>(53.0 * layer_dice().x, 0.0);
    let eddy = perlin_scroll(vec2<f32>(0.45, 0.8) * p, t, 9u);
    let curled = p + vec2<f32>(0.7 * eddy * min(up + 0.2, 1.0), 0.0);
    let tongue = perlin_scroll(curled, t, 14u);
    let lick = perlin_scroll(2.4 * curled + vec2<f32>(0.6 * tongue, 0.0), t, 44u);

    let fuel = 0.92 - up + (0.3 * eddy + 0.55 * tongue + 0.26 * lick) * (0.35 + min(up, 1.0));
    let heat = 0.3 * smoothstep(0.0, 0.14, fuel) + 0.66 * saturate(fuel);
    let glow = 0.12 * ink(0u) * bump(up / 1.7);
    let light = (palette_ramp(heat, 3u) + glow) * smoothstep(0.0, 0.05, height);
    return vec4<f32>(light * gain, heat) * mask;
}
