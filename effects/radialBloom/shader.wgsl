#import easing
#import noise
#import palette
#import space

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let size = f_param(2u);
    let petals = round(f_param(3u));
    let gain = f_param(4u);

    let offset = to_square(uv - layer_centroid());
    let radius = 0.5 * length(box_size(layer_bbox())) * size * (0.08 + ease_out(1.7 * t));
    let out = length(offset) / max(radius, 1e-5);

    // Two whorls of petals turn against each other as they open.
    let angle = 0.5 * petals * (atan2(offset.y, offset.x + 1e-7) + TAU * layer_dice().x);
    let notch = select(0.0, 0.34, petals > 0.0);
    let outer = out / (1.0 - notch * (1.0 - abs(sin(angle + 1.2 * t))));
    let inner = out / (0.62 - notch * 0.8 * (1.0 - abs(cos(angle - 0.8 * t))));
    let whorls = smoothstep(0.0, 0.2, 1.0 - outer) * (0.2 + 0.5 * outer * outer)
        + smoothstep(0.0, 0.25, 1.0 - inner) * (0.2 + 0.5 * inner * inner);

    let life = smoothstep(0.0, 0.05, t) * bump(max(t - 0.3, 0.0) / 0.7);
    let light = ink(0u) * (whorls + 0.4 * bump(0.8 * out)) + ink(1u) * bump(2.2 * out) * (1.0 - t);
    return vec4<f32>(light * life * gain, life) * mask;
}
