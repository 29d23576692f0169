#import easing
#import noise
#import palette

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let tail = clamp(f_param(2u), 0.01, 1.0);
    let count = max(round(f_param(3u)), 1.0);
    let mirror = f_param(4u) > 0.5;
    let scatter = f_param(5u);
    let gain = f_param(6u);

    let regions = f32(layer_count());
    let index = f32(layer_index());
    let steps = select(regions, ceil(0.5 * regions), mirror);
    let turn = select(index, floor(abs(index - 0.5 * (regions - 1.0))), mirror) / steps;

    // The light leaves a region from the top down, as if it drained.
    let box = layer_bbox();
    let down = saturate((uv.y - box.y) / max(box.w - box.y, 1e-4));
    let behind = fract(count * (t - turn) - scatter * layer_dice().x);
    let level = comet(behind, 0.06 * tail, (0.6 + 0.34 * down) * tail);
    let light = vivid_mix(ink(1u), ink(0u), level * level) * sqrt(level) + ink(2u);
    return vec4<f32>(light * gain, 1.0) * mask;
}
