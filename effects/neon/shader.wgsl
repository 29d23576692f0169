#import easing
#import palette
#import relief
#import space

// For the tube that is nearest to uv: how brightly it burns, and how much of the running light is on it there.
fn tube_at(uv: vec2<f32>, t: f32, shortest: f32, spacing: f32) -> vec2<f32> {
    let line = surface_line(uv);
    let length = line.length / short_side();
    let burn = smoothstep(0.3 * shortest, 1.5 * shortest + 1e-4, length);
    let behind = fract(4.0 * t + 7.0 * line.seed - line.along * length / spacing);
    return vec2<f32>(burn, burn * comet(behind, 0.04, 0.6));
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let envelope = max(f_param(2u), 0.0);
    let width = f_param(3u) * short_side() * (1.0 + 0.5 * envelope);
    let reach = max(f_param(4u), 1e-4) * (1.0 + 0.8 * envelope);
    let shortest = f_param(5u) * (1.0 - 0.7 * saturate(envelope));
    let spacing = max(f_param(6u), 1e-3);
    let run = f_param(7u);
    let gain = f_param(8u) * (1.0 + 1.2 * envelope);

    let out = line_distance(uv);
    if out > 6.0 * reach + width / short_side() {
        return vec4<f32>();
    }
    let tube = tube_at(uv, t, shortest, spacing);

    // The map knows only the nearest tube. Three samples round this pixel blend the glows of neighbouring ones.
    let turn = TAU * pixel_jitter(uv);
    var arm = vec2<f32>(cos(turn), sin(turn)) * (0.7 * out + 0.3 * reach);
    var around = tube;
    for (var i = 0; i < 3; i++) {
        around += tube_at(uv + to_uv(arm), t, shortest, spacing);
        arm = mat2x2<f32>(-0.5, 0.866, -0.866, -0.5) * arm;
    }
    around *= 0.25;

    let p = to_square(uv);
    let color = palette_cycle(t + 0.3 * p.y + 0.16 * p.x + 0.05 * sin(3.0 * p.x + TAU * t));
    let levels = vec2<f32>(1.0 - 0.55 * run, 2.4 * run);
    let heat = dot(tube, levels);
    let far = out / reach;
    let glow = 0.5 * exp2(-5.0 * far) * dot(around, levels)
        + 0.16 * bump(far / 6.0) / (1.0 + 1.5 * far * far) * dot(around, levels) * surface_detail(uv);
    let glass = stroke(out * short_side(), width) * (0.03 + 1.6 * heat);
    let core = stroke(out * short_side(), 0.45 * width) * 0.6 * heat * heat;
    return vec4<f32>((color * (glass + glow) + core) * gain, saturate(glass + glow)) * mask;
}
