#import easing
#import noise
#import palette
#import space

// How much nearer p is to one of some scattered points than to the next: 0 on a net of cracks between them.
fn from_crack(p: vec2<f32>) -> f32 {
    var nearest = vec2<f32>(8.0);
    for (var i = 0; i < 9; i++) {
        let cell = floor(p) + vec2<f32>(f32(i % 3 - 1), f32(i / 3 - 1));
        let away = distance(p, cell + hash(vec2<i32>(cell), 0u).xy);
        nearest = vec2<f32>(min(nearest.x, away), min(nearest.y, max(nearest.x, away)));
    }
    return nearest.y - nearest.x;
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let width = max(f_param(2u), 1e-3);
    let tail = max(f_param(3u), width);
    let veins = f_param(4u);
    let gain = f_param(5u);

    // The front runs ahead along the veins, and they are the last to cool.
    let p = to_square(uv);
    let kink = perlin(38.0 * p, 0.0);
    let crack = from_crack(p * vec2<f32>(15.0, 9.0) + 0.12 * kink);
    let vein = veins * (bump(crack / (0.055 + 0.03 * kink)) + 0.2 * comet(crack + 1e-5, 0.0, 0.5));
    let ragged = veins * width * min(crack, 0.5);

    // By the end the whole tail has left the region.
    let behind = t * (1.0 + tail + 2.0 * width) - path_distance(uv) - ragged;
    let front = comet(behind, 0.4 * width, 1.6 * width);
    let wake = comet(behind, 0.5 * width, tail);
    let light = ink(0u) * (front + vein * wake * wake) + ink(1u) * ((1.0 - 0.7 * veins) * wake + 2.0 * vein * sqrt(wake));
    return vec4<f32>(light * gain * smoothstep(0.0, 0.03, 1.0 - t), wake) * mask;
}
