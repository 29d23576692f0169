#import easing
#import noise
#import palette
#import relief
#import space

// How far the pen has gone past the nearest place on the nearest line. It is negative until the pen comes.
// `clock` runs later further up the wall, so the drawing rises.
fn past_pen(uv: vec2<f32>, clock: f32) -> f32 {
    let line = surface_line(uv);
    let span = max(line.length / short_side(), 1e-3);
    // Long lines are begun first, and short ones fill in. All are done when the clock is at 0.21.
    let duration = 0.03 + 0.17 * span / (span + 0.2);
    let start = (0.21 - duration) * line.seed;
    // The pen is slower than its line's own pace, by about as much as the clock lags on the way up.
    return ((clock - start) / duration - line.along) * span / (1.0 + 0.2 * span / duration);
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let width = f_param(2u) * short_side();
    let wash = f_param(3u);
    let gain = f_param(4u);

    let box = selection_bbox();
    let place = (uv - box.xy) / to_uv(box_size(box));
    let rise = saturate(0.85 * (1.0 - place.y) + 0.3 * abs(place.x - 0.5));
    let p = to_square(uv);
    let out = line_distance(uv);
    let clock = t - 0.27 * max(rise - 0.1, 0.0);

    // First the pens draw. A line cools from the tip's colour to its own.
    var light = vec3<f32>();
    var drawn = 1.0;
    if clock < 0.3 && out < 0.03 {
        let past = past_pen(uv, clock);
        drawn = saturate(past * short_side());
        let tip = length(vec2<f32>(past, out));
        let working = smoothstep(0.0, 0.01, clock) * (1.0 - smoothstep(0.2, 0.24, clock));
        let flare = 0.00003 / (0.000008 + tip * tip) * bump(tip / 0.022);
        let fresh = drawn * exp2(-18.0 * max(past, 0.0)) * (1.0 - smoothstep(0.15, 0.3, clock));
        let spark = 3.0 * bump(tip / max(0.005, 2.0 / short_side()));
        let hot = stroke(out * short_side(), 1.3 * width) + 0.2 * bump(out / 0.006);
        light += working * (ink(0u) * spark + ink(1u) * flare) + ink(1u) * fresh * hot;
    }
    var inked = 0.0;
    if out * short_side() < width + 1.0 {
        // The pen presses harder on a bolder edge.
        let pressure = line_strength(uv);
        inked = stroke(out * short_side(), width * (0.5 + 0.8 * pressure)) * (0.4 + 0.9 * pressure);
    }
    light += ink(0u) * drawn * inked;

    if t > 0.28 {
        // The colour runs out from the lines, and gathers at its wet edge as watercolour does.
        let blot = perlin(3.0 * p, t);
        let fringe = perlin(23.0 * p + blot, 0.0);
        let wet = t - 0.39 - 0.2 * rise - 0.06 * blot - 0.014 * fringe - 0.6 * min(out, 0.06);
        let soaked = smoothstep(0.0, 0.012, wet) * (0.75 + 0.8 * exp2(-45.0 * max(wet, 0.0)));
        let detail = surface_detail(uv);
        let photo = surface_color(uv) + 0.01;
        let coolness = (photo.b - photo.r) / max(photo.r, max(photo.g, photo.b));
        let share = 0.5 + 0.35 * blot + 1.2 * (rise - 0.5) + 0.04 * fringe - 0.4 * (detail - 1.0) + 0.8 * coolness;
        let paint = vivid_mix(vivid_mix(ink(2u), ink(3u), smoothstep(-0.2, 0.4, share)), ink(4u), smoothstep(0.4, 1.0, share));
        light += paint * wash * soaked * min(detail * detail, 1.6) * (0.5 + 0.12 * fringe + 0.5 * exp2(-50.0 * out));

        // Then it all burns away from the top.
        let left = 0.97 - 0.14 * rise + 0.022 * blot + 0.007 * fringe + 0.004 * detail - t;
        let embers = comet(0.002 - left, 0.002, 0.05) * inked;
        light = light * smoothstep(0.0, 0.02, left) + ink(1u) * (bump(left / 0.0016) * detail + 1.5 * embers);
    }
    light *= smoothstep(0.0, 0.01, 1.0 - t);
    return vec4<f32>(light * gain, saturate(light.g)) * mask;
}
