// The light that an output's pixel is meant to get: warp, fit, masters, highlights, fade, test pattern and dimmer.
// The final pass and the flash limit both begin with grade.wgsl and this file.

// Constants come before it all. With `is_steady`, there is no pattern, scan, fade or keep-out, and the shader is quicker.

// From light to levels: a straight line up to the knee, and a power above it.
struct Curve {
    exponent: f32,
    offset: f32,
    knee: f32,
    unused: f32,
}

// FinalBlock in final_pass.cpp.
struct Settings {
    background: vec4<f32>,
    size: vec2<f32>,
    fit_scale: vec2<f32>,
    brightness: f32,
    saturation: f32,
    pattern: u32,
    may_hit_texel_centres: u32,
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
    // The output's view of the canvas.
    view_origin: vec2<f32>,
    view_extent: vec2<f32>,
    // The gain up to 1. What it has over that is in `boost`, where the flash limit sees it.
    gain: vec3<f32>,
    black: f32,
    curve: Curve,
    boost: vec4<f32>,
    // One over `size`.
    pixel_size: vec2<f32>,
    is_blended: u32,
    scan_level: f32,
    grid_cells: vec2<f32>,
    // How far the picture goes from the middle of the warp's square. That is a half, or less where the fit adds bars.
    reach: vec2<f32>,
    shows_name: u32,
    // For the grid, where there are several outputs: the corners of all their views.
    view_count: u32,
    views: array<vec4<f32>, 8>,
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
const grey = 5u;

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var lookup: texture_2d<f32>;
@group(0) @binding(2) var composite: texture_2d<f32>;
// While the output shows its name, that is here.
@group(0) @binding(3) var incoming: texture_2d<f32>;
@group(0) @binding(4) var bilinear: sampler;
// See BlendMap.
@group(0) @binding(5) var blend: texture_2d<f32>;

fn view_uv(warped: vec2<f32>) -> vec2<f32> {
    return (warped - 0.5) * settings.fit_scale + 0.5;
}

fn canvas_uv(in_view: vec2<f32>) -> vec2<f32> {
    return settings.view_origin + in_view * settings.view_extent;
}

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

// Its lines lie on the canvas, so those of aligned neighbours coincide. They are smooth, so that less than a pixel shows.
fn shared_grid_light(on_canvas: vec2<f32>) -> f32 {
    let pixels = settings.size / (settings.view_extent * settings.fit_scale);
    let to_line = abs(on_canvas - round(on_canvas * settings.grid_cells) / settings.grid_cells) * pixels;
    var light = 0.3 * saturate(1.5 - min(to_line.x, to_line.y));
    for (var k = 0u; k < settings.view_count; k++) {
        let outside = max(settings.views[k].xy - on_canvas, on_canvas - settings.views[k].zw) * pixels;
        light = max(light, saturate(2.5 - abs(max(outside.x, outside.y))));
    }
    return light;
}

fn pattern_light(source: vec2<f32>) -> f32 {
    // Level 128 in sRGB.
    const middle_grey = 0.21586;
    if settings.pattern == grey {
        return middle_grey;
    }
    if settings.pattern == grid && settings.view_count > 1u {
        return shared_grid_light(canvas_uv(source));
    }
    if settings.shows_name != 0u {
        return max(textureSampleLevel(incoming, bilinear, source, 0.0).r, f32(pattern_is_lit(source)));
    }
    return f32(pattern_is_lit(source));
}

fn sample_picture(picture: texture_2d<f32>, source: vec2<f32>) -> vec3<f32> {
    // On a texel's centre, rounding in the sampler must not let a bright neighbour into the dark.
    if settings.may_hit_texel_centres != 0u {
        let position = source * vec2<f32>(textureDimensions(picture));
        if all(abs(fract(position) - 0.5) < vec2<f32>(1.0 / 512.0)) {
            return textureLoad(picture, vec2<u32>(position), 0).rgb;
        }
    }
    return textureSampleLevel(picture, bilinear, source, 0.0).rgb;
}

// `source` is in the view.
fn picture_at(source: vec2<f32>) -> vec3<f32> {
    if !is_steady && settings.pattern != no_pattern {
        let brightness = mix(settings.brightness, settings.incoming_brightness, settings.incoming_share);
        return vec3<f32>(pattern_light(source) * brightness);
    }
    let on_canvas = canvas_uv(source);
    let current = graded(sample_picture(composite, on_canvas), settings.brightness, settings.saturation, settings.rolls_off);
    if is_steady || settings.incoming_share == 0.0 {
        return current;
    }
    let next = graded(sample_picture(incoming, on_canvas), settings.incoming_brightness, settings.incoming_saturation,
        settings.incoming_rolls_off);
    return mix(current, next, settings.incoming_share);
}

fn undimmed_light_at(pixel: vec2<f32>) -> vec3<f32> {
    if !is_steady && settings.pattern == white {
        return vec3<f32>(1.0);
    }
    let warped = pixel * settings.pixel_size + textureLoad(lookup, vec2<u32>(pixel), 0).xy;
    let is_inside = all(abs(warped - 0.5) <= settings.reach);
    // A branch would cost more than the sample that it saves.
    return select(settings.background.rgb, picture_at(view_uv(warped)), is_inside);
}

// `pixel` is a pixel's centre. Each channel is from 0 to 1.
fn light_at(pixel: vec2<f32>) -> vec3<f32> {
    return saturate(undimmed_light_at(pixel) * settings.boost.rgb) * settings.dimmer;
}
