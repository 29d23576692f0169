#import easing
#import noise
#import palette
#import space

// One star to a cell, most of them faint.
fn stars(p: vec2<f32>, cells: f32, t: f32, density: f32, twinkle: f32) -> vec3<f32> {
    let cell = vec2<i32>(floor(p * cells));
    let place = hash(cell, u32(cells));
    let kind = fract(place * 31.0 + place.yzx * 17.0);
    let magnitude = 0.04 + kind.x * kind.x * kind.x * kind.x;

    // A star that is widened to fill a pixel is dimmed to match.
    let radius = 0.0013 + 0.0013 * magnitude;
    let drawn = max(radius, 1.2 / short_side());
    let spot = bump(length(fract(p * cells) - 0.2 - 0.6 * place.xy) / (cells * drawn)) * radius / drawn;
    let flicker = 1.0 + twinkle * sin(TAU * (t * floor(3.0 + 5.0 * kind.y) + kind.z));
    return mix(ink(0u), ink(1u), kind.y * kind.y) * spot * magnitude * max(flicker, 0.0) * f32(place.z < density);
}

fn meteor(p: vec2<f32>, t: f32, count: f32) -> f32 {
    let box = selection_bbox();
    let dice = hash(vec2<i32>(i32(t * count), 0), 5u);
    let start = to_square(mix(box.xy, box.zw, vec2<f32>(dice.x, 0.25 * dice.y)));
    let heading = normalize(vec2<f32>(select(1.0, -1.0, dice.x > 0.5), 0.3 + 0.4 * dice.z));

    // Each falls in a twentieth of the loop, midway through its share of it.
    let age = 20.0 * (fract(t * count) - 0.5) / max(count, 1.0);
    let aside = dot(p - start, vec2<f32>(-heading.y, heading.x));
    let behind = 0.25 + 0.5 * age - dot(p - start, heading);
    return bump(2.0 * age) * bump(aside / max(0.0016, 1.2 / short_side())) * comet(behind, 0.004, 0.22);
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let density = f_param(2u);
    let twinkle = f_param(3u);
    let meteors = clamp(round(f_param(4u)), 0.0, 16.0);
    let gain = f_param(5u);

    // They thin out towards the horizon.
    let p = to_square(uv);
    let box = selection_bbox();
    let clear = 0.1 + 0.9 * smoothstep(0.0, 0.6, to_square(box.zw - uv).y / box_size(box).y);
    let field = stars(p, 17.0, t, density, twinkle) + 0.2 * stars(p, 47.0, t, density, twinkle);
    return vec4<f32>((field * clear + 1.5 * ink(0u) * meteor(p, t, meteors)) * gain, 1.0) * mask;
}
