// What an effect can name, whichever way it is drawn. Names that begin with limn_ are limn's own, and are
// changed if the effect uses one.

struct FrameState {
    time: f32,
    bar_phase: f32,
    beat_phase: f32,
    bpm: f32,
    audio_low: f32,
    audio_mid: f32,
    audio_high: f32,
    onset_low: f32,
    onset_mid: f32,
    onset_high: f32,
    _pad0: f32,
    _pad1: f32,
    resolution: vec4<f32>,
}

struct LayerParams {
    slice: u32,
    effect_id: u32,
    layer_index: u32,
    layer_count: u32,
    layer_seed: f32,
    _pad0: f32,
    centroid_uv: vec2<f32>,
    bbox_uv: vec4<f32>,
    params_f: array<vec4<f32>, 4>,
    params_c: array<vec4<f32>, 8>,
    opacity: f32,
    image_box: vec4<f32>,
    image_meta: vec4<f32>,
}

// ImageBlock in uniforms.hpp.
struct limn_Image {
    size: vec2<f32>,
    placement: u32,
    fit: u32,
    @align(16) texels: u32,
    is_coverage: u32,
    alignment: f32,
}

// BindingBlock in uniforms.hpp.
struct limn_Binding {
    scalars: array<vec4<f32>, 4>,
    colors: array<vec4<f32>, 8>,
    opacity: f32,
    layer_count: u32,
    only_on_mask: u32,
    whole_seconds: u32,
    second_fraction: u32,
    detail: f32,
    extent: vec4<f32>,
}

// PlacementBlock in uniforms.hpp.
struct limn_Placements {
    to_plane: mat3x3<f32>,
    plane_px: vec2<f32>,
    @align(16) images: array<limn_Image, 4>,
}

// ImageInput::Placement and ImageInput::Fit
const limn_in_region = 0u;
const limn_on_plane = 2u;
const limn_cover = 1u;
const limn_fill = 2u;

// Clip::Texels
const limn_bc1 = 1u;
const limn_bc3 = 2u;
const limn_bc3_ycocg = 3u;
const limn_bc7 = 4u;

@group(0) @binding(0) var<uniform> state: FrameState;
@group(0) @binding(1) var<uniform> limn_binding: limn_Binding;
@group(0) @binding(2) var mask_sampler: sampler;

@group(1) @binding(0) var limn_detail_map: texture_2d<f32>;
@group(2) @binding(5) var<uniform> limn_placements: limn_Placements;

var<private> layer: LayerParams;
// The box that an image is placed in when its placement is the region.
var<private> limn_image_target: vec4<f32>;

// The image just fits in its box, just covers it, or fills it. The result is in the canvas's uv, or for an image on the
// plane in the plane's.
fn limn_place_image(image: limn_Image) -> vec4<f32> {
    let box = select(vec4<f32>(0.0, 0.0, 1.0, 1.0), limn_image_target, image.placement == limn_in_region);
    let pixels = select(state.resolution.xy, limn_placements.plane_px, image.placement == limn_on_plane);
    let size = image.size / pixels;
    let scales = (box.zw - box.xy) / size;
    let extent = size * select(scales.x, scales.y, (scales.y > scales.x) == (image.fit == limn_cover));
    let offset = (box.zw - box.xy - extent) * vec2<f32>(image.alignment, 0.5);
    // Text is made at its size on the canvas, so it is moved by whole pixels only, which keeps it sharp.
    let corner = box.xy + select(offset, floor(offset * pixels + 0.01) / pixels, image.is_coverage != 0u);
    let placed = select(vec4<f32>(corner, corner + extent), box, image.fit == limn_fill);
    return select(vec4<f32>(), placed, image.size.x > 0.0);
}

fn limn_set_layer(slice: u32, index: u32, seed: f32, centroid: vec2<f32>, bbox: vec4<f32>, image_target: vec4<f32>) {
    limn_image_target = image_target;
    let image = limn_placements.images[0];
    let is_ycocg = f32(image.texels == limn_bc3_ycocg);
    layer = LayerParams(slice, 0u, index, limn_binding.layer_count, seed, 0.0, centroid, bbox,
        limn_binding.scalars, limn_binding.colors, limn_binding.opacity, limn_place_image(image),
        select(vec4<f32>(), vec4<f32>(1.0, is_ycocg, 1.0 / image.size), image.size.x > 0.0));
}

fn f_param(i: u32) -> f32 {
    return select(0.0, limn_binding.scalars[(i / 4u) % 4u][i % 4u], i < 16u);
}

fn c_param(i: u32) -> vec4<f32> {
    return select(vec4<f32>(), limn_binding.colors[i % 8u], i < 8u);
}

// Past the plane's horizon, the result is far outside 0..1.
fn limn_to_plane(uv: vec2<f32>) -> vec2<f32> {
    let projected = limn_placements.to_plane * vec3<f32>(uv, 1.0);
    return select(vec2<f32>(-1e4), projected.xy / projected.z, projected.z > 1e-6);
}

// See detail_step in detail_map.hpp.
fn limn_detail_at(uv: vec2<f32>) -> f32 {
    return 3.0 * textureSampleLevel(limn_detail_map, mask_sampler, uv, 0.0).r;
}

fn layer_seed() -> f32 { return layer.layer_seed; }
fn layer_index() -> u32 { return layer.layer_index; }
fn layer_count() -> u32 { return layer.layer_count; }
fn layer_centroid() -> vec2<f32> { return layer.centroid_uv; }
fn layer_bbox() -> vec4<f32> { return layer.bbox_uv; }

// Where uv falls among the mask's texels. It is rounded to 1/256, as in a GPU's sampler, so that a pixel's own
// uv gives its own texel and no trace of the next. Along a side over 8192 px, a float's error needs twice that step.
fn limn_texel_position(uv: vec2<f32>) -> vec2<f32> {
    let size = state.resolution.xy;
    let step_px = select(vec2<f32>(1.0 / 256.0), vec2<f32>(1.0 / 128.0), size > vec2<f32>(8192.0));
    let steps = select(vec2<f32>(256.0), vec2<f32>(128.0), size > vec2<f32>(8192.0));
    return clamp(round((uv * size - 0.5) * steps) * step_px, vec2<f32>(), size - 1.0);
}

// What the effect adds to the picture. NaN and infinity add nothing; they are found by their bits, since a
// compiler may assume that there are none. The clamp keeps sums within a half float.
fn limn_light(pixel: vec2<f32>, mask: f32) -> vec4<f32> {
    let light = effect(pixel / state.resolution.xy, mask);
    let exponent = vec4<u32>(0x7f800000u);
    let finite = select(light, vec4<f32>(), (bitcast<vec4<u32>>(light) & exponent) == exponent);
    var gain = 1.0;
    if limn_binding.detail > 0.0 {
        gain += limn_binding.detail * (limn_detail_at(pixel / state.resolution.xy) - 1.0);
    }
    return clamp(finite * vec4<f32>(gain, gain, gain, 1.0), vec4<f32>(-4096.0), vec4<f32>(4096.0)) * limn_binding.opacity;
}
