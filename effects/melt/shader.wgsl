#import easing
#import masonry
#import palette

// Exponential weights blend drips into their layer with round fillets.
const SHARPNESS = 9.0;

// A drip's weight at p, times the way out of it and then alone.
fn drip(p: vec2<f32>, column: f32, level: f32, reach: f32, salt: f32) -> vec3<f32> {
    let dice = wall_dice(vec2<f32>(column, salt));
    let past_tip = p.y - level - reach * (0.05 + dice.x * dice.x);
    let offset = vec2<f32>(p.x - column - 0.3 - 0.4 * dice.y, max(past_tip, 0.0));
    let away = length(offset);
    let radius = (0.1 + 0.14 * dice.z) * (1.0 + 0.45 * bump(past_tip / 1.1));
    return vec3<f32>(offset / max(away, 1.15 * radius), 1.0) * exp2(SHARPNESS * (radius - away));
}

// The lower edge of a layer of wax that has run down to `level`, with a drip up to `reach` long in each unit of x.
// It gives the way out of the wax, and then the distance to its edge, which is negative inside.
fn layer_edge(p: vec2<f32>, level: f32, reach: f32, salt: f32) -> vec3<f32> {
    if p.y < level - 1.0 || p.y > level + 1.05 * reach + 1.0 {
        return vec3<f32>(0.0, 0.0, sign(p.y - level));
    }
    let column = floor(p.x);
    let sum = vec3<f32>(0.0, 1.0, 1.0) * exp2(SHARPNESS * max(level - p.y, -6.0)) + drip(p, column, level, reach, salt)
        + drip(p, column - 1.0, level, reach, salt) + drip(p, column + 1.0, level, reach, salt);
    return vec3<f32>(sum.xy / sum.z, -log2(sum.z) / SHARPNESS);
}

// How steeply wax slopes at a distance from its edge.
fn shoulder(edge: f32) -> f32 {
    let near = saturate(1.0 + edge / 0.42);
    return 1.7 * near * near;
}

fn shadow_at(edge: f32, pixel: f32) -> f32 {
    return bump(max(edge, 0.0) / 0.38) * saturate(1.0 + edge / (1.6 * pixel));
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let spacing = max(f_param(2u), 0.005);
    let amount = f_param(3u);
    let sag = f_param(4u);
    let ripple = f_param(5u);
    let gloss = f_param(6u);
    let gain = f_param(7u);

    let here = wall_point(uv);
    let height = wall_size().y;
    let down = here.at.y / height;
    let pixel = here.pixel / spacing;

    // The wax runs down for most of the time. Then the picture rises back and sets, from the top down.
    let run = amount * saturate(t / 0.85);
    let molten = saturate(20.0 * run) * (1.0 - smoothstep(0.0, 0.22, t - 0.68 - 0.1 * saturate(down)));
    let lump = wall_noise(vec2<f32>(0.3, 0.14) * here.at / spacing - vec2<f32>(0.0, 2.0 * t), 64u);
    let fold = wall_noise(vec2<f32>(1.0, 0.2) * here.at / spacing + vec2<f32>(0.5 * lump.x, -3.0 * t), 64u);
    let p = here.at / spacing + vec2<f32>(0.1 * lump.x, 0.0);
    let rows = height / spacing;
    let level = rows * (run * (0.6 + 0.5 * run) + 0.14 * lump.x * saturate(4.0 * run)) - 0.8;
    let reach = 0.5 * rows * ease_out(1.6 * run);

    // A second layer runs over the first.
    let lower = layer_edge(p, level, reach, 3.0);
    let upper = layer_edge(p * 0.75 + 0.4, 0.42 * level - 0.3, 0.65 * reach, 8.0);
    let on_upper = step(upper.z, 0.0) * molten;
    let edge = select(lower, upper, upper.z <= 0.0);
    let on_wax = step(edge.z, 0.0) * molten;

    var rings = vec2<f32>();
    if ripple != 0.0 {
        let offset = here.at - 0.5 * wall_size() + 1e-5;
        let wave = sin(TAU * (length(offset) / (1.7 * spacing) - 9.0 * t) + 2.0 * lump.x);
        rings = ripple * wave * normalize(offset) * bump(2.0 * t - 1.0);
    }
    var slope = (edge.xy * shoulder(edge.z) - vec2<f32>(0.17, 0.12) * fold.yz - 0.08 * lump.yz) * on_wax + 0.6 * rings;

    // The wax carries the picture down with it, unevenly.
    let unevenness = 0.3 + 0.13 * lump.x + 0.05 * fold.x + 0.05 * on_upper;
    let dropped = sag * height * run * unevenness * saturate(0.4 + down);
    let place = here.at - vec2<f32>(0.0, dropped * on_wax) - 0.14 * spacing * slope;
    let wall = wall_face(here, place);

    // The top of the wall slumps, and leaves the dark above it.
    let below_top = here.at.y - dropped * molten;
    let left = max(saturate(below_top / here.pixel), 1.0 - saturate(20.0 * dropped * molten / spacing));
    slope.y -= shoulder(-max(below_top, 0.0) / spacing) * on_wax;

    let normal = normalize(vec3<f32>(slope, 1.0));
    let diffuse = saturate(dot(normal, vec3<f32>(-0.45, -0.4, 0.8)) + 0.05);
    let to_glint = normal.xy - vec2<f32>(-0.5, -0.02);
    let to_bounce = normal.xy - vec2<f32>(0.1, 0.7);
    let glint = saturate(1.0 - 16.0 * dot(to_glint, to_glint)) + 0.5 * saturate(1.0 - 9.0 * dot(to_bounce, to_bounce));
    let solid = ink(0u) * (1.0 - 0.7 * molten * saturate(4.0 * run));
    let tone = mix(solid, mix(ink(1u), ink(2u), diffuse * diffuse * (0.7 + 0.3 * on_upper)), on_wax);

    // Each layer casts a shadow, which also reaches a pixel in from its edge and so smooths it.
    let shadow = max(shadow_at(upper.z, pixel), shadow_at(lower.z, pixel) * step(0.0, upper.z));
    let light = (wall * tone * (0.15 + diffuse) + 1.5 * gloss * glint * glint) * (1.0 - 0.9 * shadow * molten);
    return vec4<f32>(light * left * gain, 1.0) * mask;
}
