#import easing
#import palette
#import relief
#import space

// How brightly the nearest tube burns at uv.
fn tube_at(uv: vec2<f32>, t: f32, shortest: f32, spacing: f32, run: f32) -> f32 {
    let line = surface_line(uv);
    let span = line.length / short_side();
    let behind = fract(5.0 * t + 7.0 * line.seed - line.along * span / spacing);
    let level = 1.0 - 0.7 * run + 3.2 * run * comet(behind, 0.04, 0.7);
    return level * smoothstep(0.0, 1.6 * shortest + 1e-4, span);
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let envelope = max(f_param(2u), 0.0);
    let width = f_param(3u) * short_side() * (1.0 + 0.3 * envelope);
    let reach = max(f_param(4u), 1e-4) * (1.0 + 0.25 * envelope);
    let shortest = f_param(5u) * (1.0 - 0.7 * saturate(envelope));
    let spacing = max(f_param(6u), 1e-3);
    let run = f_param(7u) * (1.0 - 0.6 * saturate(envelope));
    let gain = f_param(8u) * (1.0 + 1.5 * envelope);

    let out = line_distance(uv);
    if out > 6.0 * reach + width / short_side() {
        return vec4<f32>();
    }
    let tube = tube_at(uv, t, shortest, spacing, run);

    // The map knows only the nearest tube. Two more samples blend the glows of neighbouring ones.
    let turn = 0.5 * TAU * pixel_jitter(uv);
    let arm = to_uv(vec2<f32>(cos(turn), sin(turn))) * (0.8 * out + 0.2 * reach);
    let around = (tube + tube_at(uv + arm, t, shortest, spacing, run) + tube_at(uv - arm, t, shortest, spacing, run)) / 3.0;

    let p = to_square(uv);
    let color = palette_cycle(t + 0.42 * p.y + 0.2 * p.x);
    // A broad wave of brightness crosses the wall too.
    let swell = 1.0 + 0.45 * run * sin(TAU * (2.0 * t + 0.7 * p.y - 0.35 * p.x));

    let far = out / reach;
    let halo = 0.55 * exp2(-5.0 * far) * around;
    let spill = 0.12 * bump(far / 6.0) / (1.0 + far * far) * mix(around, 0.6, saturate(0.7 * far)) * surface_detail(uv);
    var light = color * (halo + spill) * swell;
    let glass = stroke(out * short_side(), width);
    if glass > 0.0 {
        let heat = tube * swell;
        let strength = line_strength(uv);
        let core = stroke(out * short_side(), 0.45 * width) * strength * (0.1 + 0.45 * heat);
        light += heat * (color * glass * (0.25 + 1.9 * strength) + core);
    }
    return vec4<f32>(light * gain, saturate(glass + halo)) * mask;
}
