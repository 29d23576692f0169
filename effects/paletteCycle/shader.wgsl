#import easing
#import noise
#import palette
#import space

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let offset = f_param(2u);
    let spread = f_param(3u);
    let shimmer = f_param(4u);
    let gain = f_param(5u);
    let dice = layer_dice();

    // Part of the way to the centroid, so that a region holds together as one colour.
    let box = selection_bbox();
    let size = box_size(box);
    let place = to_square(mix(layer_centroid(), uv, 0.65) - box.xy) / max(size.x, size.y);
    let color = palette_cycle(spread * (place.x - 0.3 * place.y) + offset * dice.x - t);

    let p = to_square(uv);
    let gust = sin(7.0 * p.x + 1.6 * sin(9.0 * p.y + TAU * cycle(11.0)) + TAU * (0.3 * dice.y - cycle(7.0)));
    return vec4<f32>(color * gain * (1.0 + shimmer * gust), 1.0) * mask;
}
