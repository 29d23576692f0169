#import easing
#import palette
#import relief
#import space

// A height that is smooth enough to have contours. It is about 0 on an ordinary wall.
fn form(uv: vec2<f32>, has_photo: bool, has_depth: bool) -> f32 {
    var height = 0.0;
    if has_photo {
        // The photo over its detail is the photo blurred.
        let detail = max(surface_detail(uv), 0.02);
        let blurred = (photo_luminance(uv) + 0.01) / detail;
        height = 0.09 + 0.06 * log2(blurred + 0.04) + 0.03 * smoothstep(0.3, 0.8, detail);
    }
    if has_depth {
        // The photo keeps a share, since a depth that is made of relief is flat between its steps.
        return surface_depth(uv) - 0.5 + 0.5 * height;
    }
    if has_photo {
        return height;
    }
    let out = line_distance(uv);
    return 0.14 * out / (out + 0.04) - 0.06;
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let slant = f_param(2u);
    let angle = radians(f_param(3u));
    let relief = f_param(4u);
    let contours = max(round(f_param(5u)), 1.0);
    let tail = clamp(f_param(6u), 0.01, 0.98);
    let gain = f_param(7u);

    // The sheet leans against the wall, so that it travels across a flat one and does not light it all at once.
    let box = selection_bbox();
    let heading = vec2<f32>(sin(angle), -cos(angle));
    let lean = heading * slant / dot(abs(heading), box_size(box));
    // Each sample falls between four texels and blends them, which smooths the steps of the photo's 8 bits.
    let half_px = floor(0.0015 * short_side()) + 0.5;
    let half = half_px / state.resolution.xy;
    let other = vec2<f32>(half.x, -half.y);
    let has_photo = surface_has_photo();
    let has_depth = surface_has_depth();
    let corners = vec4<f32>(
        form(uv - half, has_photo, has_depth), form(uv + other, has_photo, has_depth),
        form(uv - other, has_photo, has_depth), form(uv + half, has_photo, has_depth));
    let here = dot(corners, vec4<f32>(0.25));
    let slope = relief * (corners.x + corners.zy - corners.yz - corners.w) * short_side() / (4.0 * half_px);
    let level = 0.2 + dot(lean, to_square(uv - 0.5 * (box.xy + box.zw))) - relief * here;
    let per_pixel = max(length(lean + slope), 0.05) / short_side();

    let behind = fract(t - level);
    let from_sheet = min(behind, 1.0 - behind);
    let wake = saturate(1.0 - behind / tail);
    let width = 0.0028 * short_side();

    // Contours that are too close to tell apart become an even glow.
    let gap_px = 1.0 / (contours * per_pixel);
    let contour = mix(0.15, stroke(abs(fract(level * contours) - 0.5) * gap_px, width), smoothstep(1.5, 4.0, gap_px));
    let detail = surface_detail(uv);
    let edge = surface_edge(uv);
    let trail = vivid_mix(ink(2u), ink(1u), smoothstep(0.35, 0.95, wake));
    // The photo's deepest shadows get no contours, which would be ragged there.
    let left = 2.0 * contour * wake * smoothstep(0.1, 0.4, detail) + 0.6 * edge * edge * wake * wake + 0.16 * detail * detail * pow(wake, 9.0);
    let sheet = 2.5 * stroke(from_sheet / per_pixel, 2.0 * width) * bump(from_sheet / 0.03) + 1.1 * detail * exp2(-from_sheet / 0.005);
    let ahead = (0.012 + 0.6 * exp2(-30.0 * (1.0 - behind))) * (0.3 * detail + 3.0 * edge);
    return vec4<f32>((ink(0u) * sheet + trail * left + ink(2u) * ahead) * gain, saturate(sheet + left)) * mask;
}
