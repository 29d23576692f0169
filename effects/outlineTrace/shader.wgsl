#import easing
#import noise
#import palette
#import space

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let width = max(f_param(2u) * short_side(), 1.0);
    let tail = clamp(f_param(3u), 0.01, 1.0);
    let count = max(round(f_param(4u)), 1.0);
    let offset = f_param(5u);
    let gain = f_param(6u);

    // The angle is taken as if the box were nearer square, which evens the pace round a long region.
    let box = layer_bbox();
    let from_middle = to_square(uv - 0.5 * (box.xy + box.zw)) / box_size(box);
    let around = atan2(from_middle.x, 1e-7 - from_middle.y) / TAU;
    let behind = fract(count * (t + offset * layer_dice().x - around));
    let trail = comet(behind, 0.03 * tail, 0.97 * tail);

    let inward = edge_distance(uv);
    let line = saturate(width + 1.0 - inward);
    // The halo stays off the middle, where every angle meets and a comet would be a wedge.
    let size = box_size(box) * short_side();
    let spill = comet(inward, 0.0, min(7.0 * width, 0.25 * min(size.x, size.y)));
    let halo = 0.5 * spill * comet(behind, 0.16 * tail, 0.6 * tail);
    let light = (vivid_mix(ink(1u), ink(0u), trail * trail) * trail + ink(2u)) * line + ink(1u) * halo;
    return vec4<f32>(light * gain, line) * mask;
}
