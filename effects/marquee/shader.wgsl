#import easing
#import palette

// Lengths are in heights of the plane, from its top left.

// The image is `width` wide, and comes round again every `pitch`.
fn strip_at(p: vec2<f32>, width: f32, pitch: f32) -> vec4<f32> {
    let x = p.x - pitch * floor(p.x / pitch);
    return image_at(vec2<f32>(x / width, saturate(p.y)));
}

// An image that is shrunk takes more taps, so that its thin lines do not sparkle.
fn filtered(p: vec2<f32>, across: vec2<f32>, down: vec2<f32>, width: f32, pitch: f32) -> vec4<f32> {
    let texels = vec2<f32>(length(across), length(down)) * image_size_n(0u).y;
    let taps = clamp(round(texels), vec2<f32>(1.0), vec2<f32>(4.0));
    var sum = vec4<f32>();
    for (var y = 0.5; y < taps.y; y += 1.0) {
        for (var x = 0.5; x < taps.x; x += 1.0) {
            sum += strip_at(p + (x / taps.x - 0.5) * across + (y / taps.y - 0.5) * down, width, pitch);
        }
    }
    return sum / (taps.x * taps.y);
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let plane = vec2<f32>(plane_size().x / max(plane_size().y, 1e-3), 1.0);
    let pixel = 1.0 / state.resolution.xy;
    let place = plane_uv(uv) * plane;
    let across = plane_uv(uv + vec2<f32>(pixel.x, 0.0)) * plane - place;
    let down = plane_uv(uv + vec2<f32>(0.0, pixel.y)) * plane - place;
    // The plane's sides may be slanted, so they are smoothed.
    let inside = saturate(0.5 + min(place, plane - place) / max(abs(across) + abs(down), vec2<f32>(1e-9)));
    if image_size_n(0u).y == 0.0 || inside.x * inside.y == 0.0 || any(abs(place / plane) > vec2<f32>(2.0)) {
        return vec4<f32>();
    }

    let width = image_size_n(0u).x / image_size_n(0u).y;
    let pitch = width + max(f_param(2u), 0.0);
    let t = progress(f_param(0u), f_param(1u) * pitch / plane.x);
    // At the start of a loop, the first letter is at the side that the text is read from.
    let is_flipped = f_param(3u) > 0.5;
    let p = place + vec2<f32>(select(t * pitch, width - plane.x - t * pitch, is_flipped), 0.0);
    let light = filtered(p, across, down, width, pitch);
    return light * vec4<f32>(ink(0u), 1.0) * inside.x * inside.y * max(f_param(4u), 0.0) * mask;
}
