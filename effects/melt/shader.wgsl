#import easing
#import masonry
#import palette

// The lower edge of a layer of wax that has run down to `level`, with a drip up to `reach` long in each unit of x.
// It gives the way out of the wax, and then the distance to its edge, which is negative inside.
fn drips(p: vec2<f32>, level: f32, reach: f32, salt: f32) -> vec3<f32> {
    // Exponential weights blend the drips into the layer with round fillets.
    let sharpness = 9.0;
    var weight = exp2(-sharpness * clamp(p.y - level, -6.0, 6.0));
    var way = vec2<f32>(0.0, weight);
    for (var k = -1; k <= 1; k++) {
        let column = floor(p.x) + f32(k);
        let dice = wall_dice(vec2<f32>(column, salt));
        let tip = level + reach * (0.05 + dice.x * dice.x);
        let offset = vec2<f32>(p.x - column - 0.3 - 0.4 * dice.y, max(p.y - tip, 0.0));
        let away = length(offset) + 1e-5;
        let radius = (0.1 + 0.14 * dice.z) * (1.0 + 0.45 * bump((p.y - tip) / 1.1));
        let share = exp2(-sharpness * min(away - radius, 6.0));
        weight += share;
        way += offset * (share / away);
    }
    return vec3<f32>(way / weight, -log2(weight) / sharpness);
}

// How steeply wax slopes at a distance from its edge.
fn shoulder(edge: f32) -> f32 {
    let near = saturate(1.0 + edge / 0.42);
    return 1.7 * near * near;
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let spacing = max(f_param(2u), 0.005);
    let sag = f_param(3u);
    let ripple = f_param(4u);
    let gloss = f_param(5u);
    let gain = f_param(6u);

    let here = wall_point(uv);
    let height = wall_size().y;
    let down = here.at.y / height;
    let pixel = here.pixel / spacing;

    // The wax runs down for most of the time. Then the picture rises back and sets, from the top down.
    let run = saturate(t / 0.85);
    let molten = smoothstep(0.0, 0.05, t) * (1.0 - smoothstep(0.0, 0.22, t - 0.68 - 0.1 * saturate(down)));
    let lump = wall_noise(vec2<f32>(0.3, 0.14) * here.at / spacing - vec2<f32>(0.0, 2.0 * t), 64u);
    let fold = wall_noise(vec2<f32>(1.0, 0.2) * here.at / spacing + vec2<f32>(0.5 * lump.x, -3.0 * t), 64u);
    let p = here.at / spacing + vec2<f32>(0.1 * lump.x, 0.0);
    let rows = height / spacing;
    let level = rows * (run * (0.6 + 0.5 * run) + 0.14 * lump.x * saturate(4.0 * run)) - 0.8;
    let reach = 0.5 * rows * ease_out(1.6 * run);

    // A second layer runs over the first.
    let lower = drips(p, level, reach, 3.0);
    let upper = drips(p * 0.75 + 0.4, 0.42 * level - 0.3, 0.65 * reach, 8.0);
    let on_upper = saturate(0.5 - upper.z / (0.75 * pixel)) * molten;
    let on_wax = max(saturate(0.5 - lower.z / pixel) * molten, on_upper);
    let edge_slope = mix(lower.xy * shoulder(lower.z), upper.xy * shoulder(upper.z), on_upper);

    let wave = TAU * (length(here.at - 0.5 * wall_size()) / (1.7 * spacing) - 9.0 * t) + 2.0 * lump.x;
    let rings = ripple * sin(wave) * normalize(here.at - 0.5 * wall_size() + 1e-5) * bump(2.0 * t - 1.0);
    let slope = (edge_slope - vec2<f32>(0.3, 0.3) * fold.yz - vec2<f32>(0.2, 0.35) * lump.yz) * on_wax + 0.6 * rings;

    // The wax carries the picture down with it, unevenly.
    let dropped = sag * height * run * (0.3 + 0.13 * lump.x + 0.07 * fold.x + 0.06 * on_upper) * saturate(0.15 + 1.5 * down);
    let place = here.at - vec2<f32>(0.0, dropped * on_wax) - 0.14 * spacing * slope;
    let wall = wall_face(here, vec2<f32>(place.x, abs(place.y)));

    let normal = normalize(vec3<f32>(slope, 1.0));
    let diffuse = saturate(dot(normal, vec3<f32>(-0.45, -0.4, 0.8)) / 0.8 * 0.8 + 0.05);
    let glint = bump(distance(normal.xy, vec2<f32>(-0.5, -0.12)) / 0.26) + 0.35 * bump(distance(normal.xy, vec2<f32>(0.45, 0.55)) / 0.3);
    let shadow = max(bump(max(lower.z, 0.0) / 0.4) * (1.0 - on_wax), bump(max(upper.z, 0.0) / 0.35) * (1.0 - on_upper));
    let dimmed = 1.0 - 0.6 * molten * saturate(4.0 * run);
    let tone = mix(ink(0u) * dimmed, mix(ink(1u), ink(2u), diffuse * diffuse * (0.7 + 0.3 * on_upper)), on_wax);
    let light = wall * tone * (0.15 + diffuse) * (1.0 - 0.85 * shadow * molten) + gloss * glint * wall_hidden(uv) * 1.2;
    return vec4<f32>(light * gain, 1.0) * mask;
}
