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
    let is_exact = (abs(level - round(level)) < vec3<f32>(0.125)) | (vec3<bool>(is_in_overlap) & (level > vec3<f32>(64.0)));
    return select(floor(level + (f32(rank) + 0.5) / 16.0), round(level), is_exact) / 255.0;
}

// The levels that make this projector give its part of the light. `shares` is a texel of the blend.
fn matched(srgb: vec3<f32>, shares: vec2<f32>) -> vec3<f32> {
    // The lift goes out with the last of the dimmer, so that a blackout is as dark as it can be.
    let lift = settings.black * shares.y * saturate(20.0 * settings.dimmer);
    let light = saturate(light_of(srgb) * settings.gain * shares.x + lift);
    if settings.gamma == 0.0 {
        return srgb_of(light);
    }
    return select(pow(light, vec3<f32>(1.0 / settings.gamma)), vec3<f32>(), light == vec3<f32>());
}

@fragment
fn fs_main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    var share = 1.0;
    if settings.has_keep_out != 0u {
        share = share_let_through(pixel.xy);
    }
    var level: vec3<f32>;
    var shares = vec2<f32>(1.0, 0.0);
    if settings.scan_kind == no_scan {
        level = share * srgb_of(limited_light_at(pixel.xy));
    } else {
        level = vec3<f32>(share * settings.scan_level * f32(settings.dimmer > 0.0 && scan_is_lit(vec2<u32>(pixel.xy))));
    }
    if settings.is_blended != 0u {
        shares = textureLoad(blend, vec2<u32>(pixel.xy), 0).xy * vec2<f32>(1.0, share);
    }
    if settings.is_matched != 0u || shares.x < 1.0 {
        level = matched(level, shares);
    }
    let srgb = dithered(level, vec2<u32>(pixel.xy), shares.x < 1.0);
    if settings.encode_srgb == 0u {
        return vec4<f32>(light_of(srgb), 1.0);
    }
    return vec4<f32>(srgb, 1.0);
}
