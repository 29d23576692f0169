// The wall's shape, from the best that the pack has: its depth, else its photo, else its regions' outlines.
// Heights and lengths are in units of the canvas's shorter side.

#import space

// The photo's luminance, in linear light.
fn photo_luminance(uv: vec2<f32>) -> f32 {
    return dot(surface_color(uv), vec3<f32>(0.2126, 0.7152, 0.0722));
}

// How far the nearest edge is.
fn line_distance(uv: vec2<f32>) -> f32 {
    return surface_line(uv).distance / short_side();
}

// 0 for a faint edge, such as a stain's, to 1 for a bold one. It is that of the nearest edge, for a stroke of any width.
fn line_strength(uv: vec2<f32>) -> f32 {
    let pixel = 1.0 / state.resolution.xy;
    let here = surface_line(uv).distance;
    let rise = vec2<f32>(
        surface_line(uv + vec2<f32>(pixel.x, 0.0)).distance, surface_line(uv + vec2<f32>(0.0, pixel.y)).distance) - here;
    return smoothstep(0.35, 0.95, surface_edge(uv - rise * pixel * max(here - 0.5, 0.0)));
}

// How much of a pixel a line covers, with both lengths in pixels. One under a pixel wide is dimmed and not thinned.
fn stroke(distance_px: f32, width_px: f32) -> f32 {
    return saturate(0.5 * max(width_px, 1.4) + 0.5 - distance_px) * min(width_px / 1.4, 1.0);
}

// 0 to 1, unlike its neighbours and the same in each frame. It turns the steps between a few samples into a fine grain.
// This is Jimenez's interleaved gradient noise.
fn pixel_jitter(uv: vec2<f32>) -> f32 {
    return fract(52.982918 * fract(dot(floor(uv * state.resolution.xy), vec2<f32>(0.06711056, 0.00583715))));
}

// The height towards the projector. Only differences between heights mean anything.
// In a photo, what is dark is taken to be deep. With no photo, each outline is a raised moulding.
fn relief_height(uv: vec2<f32>) -> f32 {
    return relief_heights(uv, uv).x;
}

// The same at two places, which costs less than two calls.
fn relief_heights(a: vec2<f32>, b: vec2<f32>) -> vec2<f32> {
    if surface_has_depth() {
        return 0.25 * vec2<f32>(surface_depth(a), surface_depth(b));
    }
    if surface_has_photo() {
        // The logarithm makes it the same for a dark photo as for a bright one.
        return 0.011 * log2(vec2<f32>(surface_color(a).g, surface_color(b).g) + 0.04);
    }
    return vec2<f32>(relief_moulding_height(a), relief_moulding_height(b));
}

// The unit normal, as surface_normal's. The photo adds its grain to a depth map, and `grain` scales that.
fn relief_normal(uv: vec2<f32>, grain: f32) -> vec3<f32> {
    let step = max(0.0016, 0.8 / short_side());
    let across = vec2<f32>(to_uv(vec2<f32>(step)).x, 0.0);
    let down = vec2<f32>(0.0, to_uv(vec2<f32>(step)).y);
    let corner = uv - 0.5 * (across + down);
    var heights: vec3<f32>;
    if surface_has_photo() {
        heights = 0.014 * sqrt(vec3<f32>(surface_detail(corner), surface_detail(corner + across), surface_detail(corner + down)));
    } else {
        heights = vec3<f32>(
            relief_moulding_height(corner), relief_moulding_height(corner + across), relief_moulding_height(corner + down));
    }
    let form = surface_normal(uv);
    return normalize(form + vec3<f32>(grain * form.z * (heights.x - heights.yz) / step, 0.0));
}

// 1 where a lamp reaches this place, and 0 in shadow. `height` is its relief_height, and `to_lamp` leads from here to the lamp.
fn relief_shadow(uv: vec2<f32>, height: f32, to_lamp: vec3<f32>) -> f32 {
    // The ray is followed until it has risen above anything that is likely to stand in its way.
    let rise = select(0.024, 0.05, surface_has_depth());
    let ray = to_lamp * min(rise / max(to_lamp.z, 1e-3), 1.0);
    let ray_uv = to_uv(ray.xy);
    let first = (vec2<f32>(0.3, 1.3) + 0.7 * pixel_jitter(uv)) / 10.0;
    var blocked = vec2<f32>();
    for (var i = 0; i < 5; i++) {
        let share = first + 0.2 * f32(i);
        let along = share * (0.35 + 0.65 * share);
        let heights = relief_heights(uv + along.x * ray_uv, uv + along.y * ray_uv);
        blocked += saturate((heights - height - along * ray.z) * 220.0);
    }
    // Each blocked sample darkens the shadow, so that it is softest at its far end.
    return exp2(-1.5 * (blocked.x + blocked.y));
}

// What follows is not for effects to call.

fn relief_moulding_height(uv: vec2<f32>) -> f32 {
    let out = line_distance(uv);
    return 0.02 / (1.0 + 9000.0 * out * out);
}
