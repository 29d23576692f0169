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

// How much of a pixel a line covers, with both lengths in pixels. One under a pixel wide is dimmed and not thinned.
fn stroke(distance_px: f32, width_px: f32) -> f32 {
    return saturate(0.5 * max(width_px, 1.4) + 0.5 - distance_px) * min(width_px / 1.4, 1.0);
}

// 0 to 1, unlike its neighbours and the same in each frame. It turns the steps between a few samples into a fine grain.
// This is Jimenez's interleaved gradient noise.
fn pixel_jitter(uv: vec2<f32>) -> f32 {
    return fract(52.982918 * fract(dot(floor(uv * state.resolution.xy), vec2<f32>(0.06711056, 0.00583715))));
}

// The height towards the projector, from one fetch. Only differences between heights mean anything.
// In a photo, what is dark is taken to be deep. With no photo, each outline is a raised moulding.
fn relief_height(uv: vec2<f32>) -> f32 {
    if surface_has_depth() {
        return 0.25 * surface_depth(uv);
    }
    if surface_has_photo() {
        return relief_photo_height(uv);
    }
    return relief_moulding_height(uv);
}

// The unit normal, as surface_normal's. The photo adds its grain to a depth map, and `grain` scales that.
fn relief_normal(uv: vec2<f32>, grain: f32) -> vec3<f32> {
    let step = max(0.0016, 0.8 / short_side());
    let across = vec2<f32>(to_uv(vec2<f32>(step)).x, 0.0);
    let down = vec2<f32>(0.0, to_uv(vec2<f32>(step)).y);
    let corner = uv - 0.5 * (across + down);
    var heights: vec3<f32>;
    if surface_has_photo() {
        heights = 0.004 * sqrt(vec3<f32>(surface_detail(corner), surface_detail(corner + across), surface_detail(corner + down)));
        heights *= 3.0;
    } else {
        heights = vec3<f32>(
            relief_moulding_height(corner), relief_moulding_height(corner + across), relief_moulding_height(corner + down));
    }
    let form = surface_normal(uv);
    return normalize(form + vec3<f32>(grain * form.z * (heights.x - heights.yz) / step, 0.0));
}

// 1 where a lamp reaches this place, and 0 in shadow. `to_lamp` leads from here to the lamp.
fn relief_shadow(uv: vec2<f32>, height: f32, to_lamp: vec3<f32>) -> f32 {
    // The ray is followed until it has risen above anything that is likely to stand in its way.
    let rise = select(0.016, 0.06, surface_has_depth());
    let ray = to_lamp * min(rise / max(to_lamp.z, 1e-3), 1.0);
    let ray_uv = to_uv(ray.xy);
    let jitter = pixel_jitter(uv);
    var blocked = 0.0;
    for (var i = 0; i < 8; i++) {
        let share = (f32(i) + 0.25 + 0.75 * jitter) / 8.0;
        let along = share * (0.3 + 0.7 * share);
        let above = relief_height(uv + along * ray_uv) - height - along * ray.z;
        blocked = max(blocked, above / (0.0015 + 0.35 * along * rise));
    }
    return 1.0 - smoothstep(0.0, 1.0, blocked);
}

// What follows is not for effects to call.

// The logarithm makes it the same for a dark photo as for a bright one.
fn relief_photo_height(uv: vec2<f32>) -> f32 {
    return 0.006 * log2(photo_luminance(uv) + 0.03);
}

fn relief_moulding_height(uv: vec2<f32>) -> f32 {
    let out = line_distance(uv);
    let bead = saturate(1.0 - out * out / (0.009 * 0.009));
    return 0.007 * bead * bead + 0.012 / (1.0 + 45.0 * out);
}
