#import easing
#import palette
#import space

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let source = vec2<f32>(f_param(2u), f_param(3u));
    let squash = vec2<f32>(1.0, max(f_param(4u), 0.01));
    let wavelength = max(f_param(5u), 1e-3);
    let flood = f_param(6u);
    let bend = f_param(7u);

    let box = selection_bbox();
    let offset = to_square(uv - mix(box.xy, box.zw, source));
    let farthest = length(box_size(box) * max(source, 1.0 - source) * squash);
    let out = length(offset * squash);
    let behind = (farthest + wavelength) * mix(t, ease_out(t), 0.5) - out;

    // The front is the highest wave, and those that follow it die away.
    let life = smoothstep(0.0, 0.02, t) * bump(max(t - 0.45, 0.0) / 0.55);
    let swell = comet(behind, 0.3 * wavelength, 6.0 * wavelength) * life;
    let angle = TAU * (behind / wavelength - 0.3);
    let crest = 0.5 + 0.5 * cos(angle);
    let wash = flood * smoothstep(0.0, 1.0, behind / wavelength) * life * (1.0 - t);

    let shift = bend * swell * sin(angle) * offset / max(length(offset), 0.2 * wavelength);
    let light = ink(0u) * (swell * crest * crest * crest + wash) + ink(1u);
    return vec4<f32>(light, 1.0) * sample_mask(uv + to_uv(shift));
}
