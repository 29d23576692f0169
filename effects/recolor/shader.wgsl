#import easing
#import palette
#import relief
#import space

// From the first colour to the fourth and back. The palette's two ends never meet, so they may clash.
fn there_and_back(t: f32) -> vec3<f32> {
    let position = 3.0 - abs(6.0 * fract(t) - 3.0);
    let stop = min(u32(position), 2u);
    let share = position - f32(stop);
    return vivid_mix(ink(stop), ink(stop + 1u), mix(share, smoothstep(0.0, 1.0, share), 0.5));
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let spread = f_param(2u);
    let drift = f_param(3u);
    let contrast = max(f_param(4u), 0.0);
    let gain = f_param(5u);

    // The tone picks the colour, and the shade says how much of it.
    var tone: f32;
    var shade: f32;
    if surface_has_photo() {
        let luminance = photo_luminance(uv);
        let detail = max(surface_detail(uv), 1e-3);
        let photo = surface_color(uv) + 0.02;
        // Warm and cool paint of the same luminance get different colours.
        tone = 0.15 * log2((luminance + 0.02) * detail) + 0.25 * (photo.r - photo.b) / (photo.r + photo.b);
        // Faint mouldings get a larger share of the palette than their contrast would give them.
        tone += 0.12 * (detail - 1.0) / (abs(detail - 1.0) + 0.3);
        shade = 0.95 * pow(detail, 2.4 * contrast) * mix(1.0, luminance / (luminance + 0.03), saturate(contrast));
    } else {
        let out = line_distance(uv);
        tone = -0.5 * out / (out + 0.04);
        shade = pow(0.1 + 0.6 * exp2(-45.0 * out) + 0.9 * exp2(-400.0 * out), 1.4 * contrast);
    }
    tone += 1.5 * (surface_depth(uv) - 0.5);

    let p = to_square(uv);
    let wave = 0.5 * p.y + 0.2 * p.x + 0.1 * sin(3.0 * p.x + 2.0 * p.y - TAU * t);
    let color = there_and_back(t + 0.2 + spread * tone + drift * wave);
    // Green fades first, so that a dim yellow turns red and not olive.
    let shaded = color * min(shade, 1.6) * vec3<f32>(1.0, sqrt(saturate(0.1 + shade)), 1.0);
    let highlight = 0.22 * smoothstep(1.1, 2.6, shade);
    return vec4<f32>((shaded + highlight) * gain, saturate(shade)) * mask;
}
