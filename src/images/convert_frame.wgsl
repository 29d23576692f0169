// Turns a video frame into upright, linear, premultiplied light. frame_converter.cpp puts constants in front of this.
// media/frame_image.cpp does the same to a still's colours, on the CPU.

// ConversionBlock in frame_converter.cpp. The matrices hold rows, so a colour is multiplied from the left.
struct Conversion {
    to_rgb: mat3x3<f32>,
    gamut: mat3x3<f32>,
    black: vec3<f32>,
    opaque: f32,
    size: vec2<f32>,
    shown_size: vec2<f32>,
    subsampling: vec2<f32>,
    chroma_origin: vec2<f32>,
    mirrors: vec2<f32>,
    swaps_axes: f32,
    peak: f32,
}

// Clip::Texels
const texels_rgba = 0u;
const texels_bc1 = 1u;
const texels_ycocg = 3u;
const texels_planes = 5u;
// PlaneFormat::Sample
const sample_u8 = 0u;
const sample_u16 = 1u;
const sample_f16 = 2u;
// PlaneFormat::Fields
const progressive = 0u;
const top_first = 1u;
// ColorSpace::Transfer
const transfer_srgb = 0u;
const transfer_linear = 1u;
const transfer_pq = 2u;

@group(0) @binding(0) var<uniform> frame: Conversion;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var plane0: texture_2d<f32>;
@group(0) @binding(3) var plane1: texture_2d<f32>;
@group(0) @binding(4) var plane2: texture_2d<f32>;
@group(0) @binding(5) var alpha_plane: texture_2d<f32>;

fn stored_sample(plane: texture_2d<f32>, at: vec2<i32>) -> f32 {
    let texel = textureLoad(plane, clamp(at, vec2<i32>(), vec2<i32>(textureDimensions(plane)) - 1), 0);
    if sample_type == sample_u8 { return texel.r * 255.0; }
    if sample_type == sample_u16 { return dot(round(texel.rg * 255.0), vec2<f32>(1.0, 256.0)); }
    if sample_type == sample_f16 { return texel.r; }
    return bitcast<f32>(pack4x8unorm(texel));
}

// Where an interlaced picture moves, the rows of its second field make a comb. Those are filled in from the first
// field. Elsewhere both fields are kept, and with them all the detail.
fn deinterlaced_sample(plane: texture_2d<f32>, at: vec2<i32>) -> f32 {
    let own = stored_sample(plane, at);
    if fields == progressive { return own; }
    if ((at.y & 1) == 0) == (fields == top_first) { return own; }
    // At the top and the bottom, the rows on the other side stand in.
    let up = vec2<i32>(0, select(-1, 1, at.y < 1));
    let down = vec2<i32>(0, select(1, -1, at.y + 1 >= i32(textureDimensions(plane).y)));
    let near = vec2<f32>(stored_sample(plane, at + up), stored_sample(plane, at + down));
    let far = vec2<f32>(stored_sample(plane, at + 2 * up), stored_sample(plane, at + 2 * down));
    let way = sign(own - near.x);
    let noise = vec2<f32>(frame.opaque / 64.0);
    // A thin line stands out from both its neighbours too, but it does not repeat.
    let is_comb = all(way * (own - near) > noise) && any(way * (far - near) > noise);
    return select(own, 0.5 * (near.x + near.y), is_comb);
}

// `position` is in samples from the plane's top left corner.
fn filtered_sample(plane: texture_2d<f32>, position: vec2<f32>) -> f32 {
    if sample_type == sample_u8 && fields == progressive {
        return textureSampleLevel(plane, bilinear, position / vec2<f32>(textureDimensions(plane)), 0.0).r * 255.0;
    }
    let centred = clamp(position - 0.5, vec2<f32>(), vec2<f32>(textureDimensions(plane)) - 1.0);
    let at = vec2<i32>(centred);
    let share = fract(centred);
    let top = mix(deinterlaced_sample(plane, at), deinterlaced_sample(plane, at + vec2<i32>(1, 0)), share.x);
    let bottom = mix(deinterlaced_sample(plane, at + vec2<i32>(0, 1)), deinterlaced_sample(plane, at + 1), share.x);
    return mix(top, bottom, share.y);
}

// For a plane that has a sample for every pixel.
fn pixel_sample(plane: texture_2d<f32>, position: vec2<f32>) -> f32 {
    if is_stretched { return filtered_sample(plane, position); }
    return deinterlaced_sample(plane, vec2<i32>(position));
}

fn from_srgb(encoded: vec3<f32>) -> vec3<f32> {
    return select(pow((encoded + 0.055) / 1.055, vec3<f32>(2.4)), encoded / 12.92, encoded <= vec3<f32>(0.04045));
}

// ITU-R BT.2100 defines these two. They give light in reference whites.
fn from_pq(encoded: vec3<f32>) -> vec3<f32> {
    let root = pow(max(encoded, vec3<f32>(1e-7)), vec3<f32>(1.0 / 78.84375));
    let ratio = max(root - 0.8359375, vec3<f32>(1e-7)) / (18.8515625 - 18.6875 * root);
    return pow(ratio, vec3<f32>(1.0 / 0.1593017578125)) * (10000.0 / white_nits);
}

fn from_hlg(encoded: vec3<f32>) -> vec3<f32> {
    let bright = (exp((encoded - 0.55991073) / 0.17883277) + 0.28466892) / 12.0;
    let scene = select(bright, encoded * encoded / 3.0, encoded <= vec3<f32>(0.5));
    return scene * frame.peak * pow(max(dot(scene, vec3<f32>(0.2627, 0.678, 0.0593)), 1e-9), 0.2);
}

// Reinhard's curve above the knee, on the brightest channel, so that the hue is kept.
fn tone_mapped(light: vec3<f32>) -> vec3<f32> {
    let brightest = max(max(light.r, light.g), max(light.b, knee));
    let over = (brightest - knee) / (1.0 - knee);
    let peak = (frame.peak - knee) / (1.0 - knee);
    let mapped = knee + (1.0 - knee) * min(over * (1.0 + over / (peak * peak)) / (1.0 + over), 1.0);
    return light * (mapped / brightest);
}

fn in_gamut(light: vec3<f32>) -> vec3<f32> {
    return max(light * frame.gamut, vec3<f32>());
}

fn light_of(encoded: vec3<f32>) -> vec3<f32> {
    // The limit keeps infinity, which renderers do write, out of the composite.
    if transfer == transfer_linear { return in_gamut(clamp(encoded, vec3<f32>(), vec3<f32>(1000.0))); }
    if transfer == transfer_srgb { return in_gamut(from_srgb(saturate(encoded))); }
    if transfer == transfer_pq { return tone_mapped(in_gamut(from_pq(saturate(encoded)))); }
    return tone_mapped(in_gamut(from_hlg(saturate(encoded))));
}

fn from_planes(position: vec2<f32>) -> vec4<f32> {
    var samples = vec3<f32>(pixel_sample(plane0, position));
    if has_color {
        let chroma = (position - frame.chroma_origin) / frame.subsampling + 0.5;
        samples = vec3<f32>(samples.x, filtered_sample(plane1, chroma), filtered_sample(plane2, chroma));
    }
    let encoded = (samples - frame.black) * frame.to_rgb;
    var alpha = 1.0;
    if has_alpha { alpha = saturate(pixel_sample(alpha_plane, position) / frame.opaque); }
    if !is_premultiplied { return vec4<f32>(light_of(encoded) * alpha, alpha); }
    if transfer == transfer_linear { return vec4<f32>(light_of(encoded), alpha); }
    return vec4<f32>(light_of(encoded / max(alpha, 1e-4)) * alpha, alpha);
}

// As limn_image_light in render/image.wgsl.
fn from_texels(position: vec2<f32>) -> vec4<f32> {
    let inside = clamp(position, vec2<f32>(0.5), frame.size - 0.5);
    let texel = textureSampleLevel(plane0, bilinear, inside / vec2<f32>(textureDimensions(plane0)), 0.0);
    if texels == texels_rgba { return texel; }
    if texels == texels_bc1 { return vec4<f32>(texel.rgb, 1.0); }
    if texels != texels_ycocg { return vec4<f32>(texel.rgb * texel.a, texel.a); }
    let chroma = (texel.xy - 128.0 / 255.0) / (texel.z * (255.0 / 8.0) + 1.0);
    let encoded = texel.w + vec3<f32>(chroma.x - chroma.y, chroma.y, -chroma.x - chroma.y);
    return vec4<f32>(from_srgb(saturate(encoded)), 1.0);
}

@fragment
fn fs_main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let shown = pixel.xy / frame.shown_size;
    let mirrored = select(shown, shown.yx, frame.swaps_axes > 0.0);
    let position = mix(mirrored, 1.0 - mirrored, frame.mirrors) * frame.size;
    if texels == texels_planes { return from_planes(position); }
    return from_texels(position);
}
