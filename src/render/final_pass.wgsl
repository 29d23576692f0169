// From an output's light to its pixels: the flash limit, the blend, the colour match and the dither; or a scan pattern
// in their place. The keep-out comes after all else, so that nothing can get round it.

// warp::ScanPattern::Kind
const no_scan = 0u;
const scan_white = 2u;
const scan_columns = 3u;

@group(1) @binding(0) var<uniform> verdict: Verdict;
// See `hold` in flash_hold.wgsl.
@group(1) @binding(1) var history: texture_2d_array<u32>;

fn scan_is_lit(pixel: vec2<u32>) -> bool {
    if settings.scan_kind < scan_columns {
        return settings.scan_kind == scan_white;
    }
    let number = (pixel + settings.code_offset)[settings.scan_kind - scan_columns];
    return (((number ^ (number >> 1u)) >> settings.scan_bit) & 1u) != settings.scan_is_inverted;
}

fn limited_light_at(pixel: vec2<f32>) -> vec3<f32> {
    if verdict.is_flattening != 0u {
        let texel = vec2<u32>(pixel * (vec2<f32>(textureDimensions(history)) / settings.size));
        let blue_and_flag = unpack2x16unorm(textureLoad(history, texel, 1, 0).x);
        if blue_and_flag.y > 0.0 {
            return vec3<f32>(unpack2x16unorm(textureLoad(history, texel, 0, 0).x), blue_and_flag.x);
        }
    }
    return light_at(pixel);
}

// Picks the level above or the one below, by a 4 by 4 Bayer matrix. A colour that was meant to be an exact level is up
// to an eighth of one away from it after the half floats, and is left alone.
//
// In an overlap two dithers would beat against each other, so there it is kept for the dark levels, where bands show.
fn dithered(srgb: vec3<f32>, pixel: vec2<u32>, is_in_overlap: bool) -> vec3<f32> {
    let across = pixel.x ^ pixel.y;
    let rank = ((across & 1u) << 3u) | ((pixel.y & 1u) << 2u) | (across & 2u) | ((pixel.y & 2u) >> 1u);
    let level = 255.0 * srgb;
    let threshold = vec3<f32>(clamp((f32(rank) + 0.5) / 16.0, 0.125, 0.875));
    return floor(level + select(threshold, vec3<f32>(0.5), level > vec3<f32>(select(255.0, 64.0, is_in_overlap)))) / 255.0;
}

// The levels that make this projector give that light.
fn encoded(light: vec3<f32>) -> vec3<f32> {
    let curve = settings.curve;
    return select((1.0 + curve.offset) * pow(light, vec3<f32>(curve.exponent)) - curve.offset, 12.92 * light,
        light <= vec3<f32>(curve.knee));
}

// `share` is what the keep-out lets through. Its greys scale the levels, so that they look even.
fn picture_levels(pixel: vec2<f32>, share: f32) -> vec3<f32> {
    let shares = select(vec2<f32>(1.0, 0.0), textureLoad(blend, vec2<u32>(pixel), 0).xy, settings.is_blended != 0u);
    let weight = shares.x;
    let lift = shares.y * settings.black * share;
    var light = limited_light_at(pixel);
    if share < 1.0 {
        light = light_of(share * srgb_of(light));
    }
    return dithered(encoded(saturate(light * settings.gain * weight + lift)), vec2<u32>(pixel), weight < 1.0);
}

@fragment
fn fs_main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    var share = 1.0;
    if !is_steady && settings.has_keep_out != 0u {
        share = share_let_through(pixel.xy);
    }
    var srgb: vec3<f32>;
    if is_steady || settings.scan_kind == no_scan {
        srgb = picture_levels(pixel.xy, share);
    } else {
        let is_lit = settings.dimmer > 0.0 && scan_is_lit(vec2<u32>(pixel.xy));
        srgb = dithered(vec3<f32>(share * settings.scan_level * f32(is_lit)), vec2<u32>(pixel.xy), false);
    }
    if target_encodes_srgb {
        return vec4<f32>(light_of(srgb), 1.0);
    }
    return vec4<f32>(srgb, 1.0);
}
