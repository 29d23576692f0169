// The light that an output's pixel is meant to get: warp, fit, masters, highlights, fade, test pattern and dimmer.
// The final pass and the flash limit both begin with this file.

// FinalBlock in final_pass.cpp.
struct Settings {
    background: vec4<f32>,
    size: vec2<f32>,
    fit_scale: vec2<f32>,
    brightness: f32,
    saturation: f32,
    pattern: u32,
    encode_srgb: u32,
    dimmer: f32,
    incoming_share: f32,
    code_offset: vec2<u32>,
    scan_kind: u32,
    scan_bit: u32,
    scan_is_inverted: u32,
    incoming_brightness: f32,
    incoming_saturation: f32,
    rolls_off: u32,
    incoming_rolls_off: u32,
    has_keep_out: u32,
}

// Verdict in flash_limit.cpp: what the flash limit does to this frame.
struct Verdict {
    hold_workgroups: vec3<u32>,
    is_flattening: u32,
    // How far a flattened pixel moves towards its light.
    step: f32,
    flattened_frames: u32,
}

// warp::Pattern
const no_pattern = 0u;
const grid = 1u;
const corners = 3u;
const white = 4u;

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var lookup: texture_2d<f32>;
@group(0) @binding(2) var composite: texture_2d<f32>;
@group(0) @binding(3) var incoming: texture_2d<f32>;
@group(0) @binding(4) var bilinear: sampler;

fn pattern_is_lit(source: vec2<f32>) -> bool {
    let line = 1.5 / max(settings.size.y, 240.0);
    let to_edge = min(source, 1.0 - source);
    let to_eighth = abs(source - round(source * 8.0) / 8.0);
    let to_centre = abs(source - 0.5);
    let border = any(to_edge < vec2<f32>(1.5 * line));
    let grid_line = any(to_eighth < vec2<f32>(line));
    let bracket = all(to_edge < vec2<f32>(0.12)) && any(to_edge < vec2<f32>(3.0 * line));
    let centre_cross = all(to_centre < vec2<f32>(0.06)) && any(to_centre < vec2<f32>(line));
    return border || (settings.pattern == grid && grid_line) || (settings.pattern == corners && (bracket || centre_cross));
}

fn sample_picture(picture: texture_2d<f32>, source: vec2<f32>) -> vec3<f32> {
    // On a texel's centre, rounding in the sampler must not let a bright neighbour into the dark.
    let position = source * vec2<f32>(textureDimensions(picture));
    if all(abs(fract(position) - 0.5) < vec2<f32>(1.0 / 512.0)) {
        return textureLoad(picture, vec2<u32>(position), 0).rgb;
    }
    return textureSampleLevel(picture, bilinear, source, 0.0).rgb;
}

fn srgb_of(light: vec3<f32>) -> vec3<f32> {
    return select(1.055 * pow(light, vec3<f32>(1.0 / 2.4)) - 0.055, 12.92 * light, light <= vec3<f32>(0.0031308));
}

fn light_of(srgb: vec3<f32>) -> vec3<f32> {
    return select(pow((srgb + 0.055) / 1.055, vec3<f32>(2.4)), srgb / 12.92, srgb <= vec3<f32>(0.04045));
}

fn luminance(light: vec3<f32>) -> f32 {
    return dot(light, vec3<f32>(0.2126, 0.7152, 0.0722));
}

// White is mixed in as sRGB. In linear light the hue would seem to shift, and orange would turn pink.
fn rolled_off(light: vec3<f32>) -> vec3<f32> {
    let peak = max(light.r, max(light.g, light.b));
    if peak <= 1.0 {
        return light;
    }
    return light_of(1.0 - (1.0 - srgb_of(saturate(light / peak))) * inverseSqrt(peak));
}

fn graded(light: vec3<f32>, brightness: f32, saturation: f32, rolls_off: u32) -> vec3<f32> {
    let color = clamp(light, vec3<f32>(-65504.0), vec3<f32>(65504.0));
    let mastered = (color * saturation + luminance(color) * (1.0 - saturation)) * brightness;
    if rolls_off == 0u {
        return mastered;
    }
    return rolled_off(mastered);
}

fn picture_at(source: vec2<f32>) -> vec3<f32> {
    if settings.pattern != no_pattern {
        let brightness = mix(settings.brightness, settings.incoming_brightness, settings.incoming_share);
        return vec3<f32>(f32(pattern_is_lit(source)) * brightness);
    }
    let current = graded(sample_picture(composite, source), settings.brightness, settings.saturation, settings.rolls_off);
    if settings.incoming_share == 0.0 {
        return current;
    }
    let next = graded(sample_picture(incoming, source), settings.incoming_brightness, settings.incoming_saturation,
        settings.incoming_rolls_off);
    return mix(current, next, settings.incoming_share);
}

fn is_inside(uv: vec2<f32>) -> bool {
    return all(uv >= vec2<f32>(0.0)) && all(uv <= vec2<f32>(1.0));
}

fn canvas_uv(warped: vec2<f32>) -> vec2<f32> {
    return (warped - 0.5) * settings.fit_scale + 0.5;
}

fn undimmed_light_at(pixel: vec2<f32>) -> vec3<f32> {
    if settings.pattern == white {
        return vec3<f32>(1.0);
    }
    let warped = pixel / settings.size + textureLoad(lookup, vec2<u32>(pixel), 0).xy;
    let source = canvas_uv(warped);
    if !is_inside(warped) || !is_inside(source) {
        return settings.background.rgb;
    }
    return picture_at(source);
}

// `pixel` is a pixel's centre. Each channel is from 0 to 1.
fn light_at(pixel: vec2<f32>) -> vec3<f32> {
    return saturate(undimmed_light_at(pixel)) * settings.dimmer;
}
