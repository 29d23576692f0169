#import easing
#import palette
#import space

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let amount = f_param(2u);
    let waves = f_param(3u);
    let gain = f_param(4u);

    // All the regions bend as one thing, rooted at the foot of their box. A bend climbs it, and crosses it.
    let box = selection_bbox();
    let place = to_square(uv - box.xw) / box_size(box);
    let height = saturate(-place.y);
    let angle = TAU * (t - waves * (height + 0.5 * place.x));
    let lean = 0.8 * sin(angle) + 0.2 * sin(2.0 * angle + 1.3);
    let shift = amount * lean * height * (0.4 + 0.6 * height);

    // It catches more light on one side of its swing.
    let light = vivid_mix(ink(0u), ink(1u), smoothstep(0.0, 1.0, height)) * (0.75 + 0.25 * cos(angle));
    return vec4<f32>(light * gain, 1.0) * sample_mask(uv - to_uv(vec2<f32>(shift, 0.0)));
}
