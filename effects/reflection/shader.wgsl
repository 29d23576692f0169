#import easing
#import noise
#import palette
#import space

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let waves = f_param(2u);
    let scale = f_param(3u);
    let squash = f_param(4u);
    let gain = f_param(5u);

    // The water lies flat, so its waves crowd together towards the far shore at the top of the box.
    let box = selection_bbox();
    let from_shore = to_square(uv - vec2<f32>(0.5 * (box.x + box.z), box.y));
    let near = saturate(from_shore.y / box_size(box).y);
    let water = scale * vec2<f32>(0.4 * from_shore.x, 3.0 * box_size(box).y) / (near + 0.45);
    let swell = perlin_scroll(water, t, 7u);
    let chop = perlin_scroll(vec2<f32>(2.1, 3.1) * water + 0.5 * swell, -t, 11u);

    let tilt = waves * (0.12 + near) * vec2<f32>(swell + 0.6 * chop, 1.4 * chop);
    // A wave that looks past the side of the canvas would otherwise show black.
    let mirrored = vec2<f32>(uv.x, box.y - squash * (uv.y - box.y)) + to_uv(tilt);
    let image = sample_image(clamp(mirrored, vec2<f32>(0.002), vec2<f32>(0.998))).rgb * (1.0 + 0.6 * chop);

    let crest = saturate(0.35 + 0.5 * swell + 0.6 * chop);
    let light = ink(0u) * image + ink(1u) * (0.04 + crest * crest * crest * crest);
    return vec4<f32>(light * gain, 1.0) * mask;
}
