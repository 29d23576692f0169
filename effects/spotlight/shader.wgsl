#import easing
#import palette
#import space

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let aim = vec2<f32>(f_param(2u), f_param(3u));
    let squash = vec2<f32>(1.0, f_param(4u));
    let size = max(f_param(5u), 1e-3);
    let wander = f_param(6u);
    let gain = f_param(7u);

    let box = selection_bbox();
    let figure_of_eight = vec2<f32>(sin(TAU * t), 0.5 * sin(2.0 * TAU * t));
    let centre = mix(box.xy, box.zw, aim + wander * figure_of_eight);
    let out = length(to_square(uv - centre) * squash) / (0.5 * length(box_size(box)) * size);

    let spill = bump(out) * exp(-2.5 * out);
    return vec4<f32>((ink(0u) * bump(out) * exp(-14.0 * out * out) + ink(1u) * spill) * gain, spill) * mask;
}
