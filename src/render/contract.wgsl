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
    params_f: array<vec4<f32>, 2>,
    params_c: array<vec4<f32>, 4>,
    opacity: f32,
    image_box: vec4<f32>,
    image_meta: vec4<f32>,
}

// BindingBlock in uniforms.hpp.
struct limn_Binding {
    scalars: array<vec4<f32>, 2>,
    colors: array<vec4<f32>, 4>,
    opacity: f32,
    layer_count: u32,
    only_on_mask: u32,
    whole_seconds: u32,
    second_fraction: u32,
    image_on_canvas: u32,
    image_size: vec2<f32>,
    extent: vec4<f32>,
    image_covers: u32,
    image_texels: u32,
}

// Clip::Texels
const limn_bc1 = 1u;
const limn_bc3 = 2u;
const limn_bc3_ycocg = 3u;
const limn_bc7 = 4u;

@group(0) @binding(0) var<uniform> state: FrameState;
@group(0) @binding(1) var<uniform> limn_binding: limn_Binding;
@group(0) @binding(2) var mask_sampler: sampler;

var<private> layer: LayerParams;

// The image is centred on its box, and just fits in it or just covers it.
fn limn_place_image(region_box: vec4<f32>) -> vec4<f32> {
    let box = select(region_box, vec4<f32>(0.0, 0.0, 1.0, 1.0), limn_binding.image_on_canvas != 0u);
    let size = limn_binding.image_size / state.resolution.xy;
    let scales = (box.zw - box.xy) / size;
    let half = 0.5 * size * select(scales.x, scales.y, (scales.y > scales.x) == (limn_binding.image_covers != 0u));
    return 0.5 * (box.xyxy + box.zwzw) + vec4<f32>(-half, half);
}

fn limn_set_layer(slice: u32, index: u32, seed: f32, centroid: vec2<f32>, bbox: vec4<f32>, image_target: vec4<f32>) {
    let has_image = limn_binding.image_size.x > 0.0;
    let is_ycocg = f32(limn_binding.image_texels == limn_bc3_ycocg);
    layer = LayerParams(slice, 0u, index, limn_binding.layer_count, seed, 0.0, centroid, bbox,
        limn_binding.scalars, limn_binding.colors, limn_binding.opacity,
        select(vec4<f32>(), limn_place_image(image_target), has_image),
        select(vec4<f32>(), vec4<f32>(1.0, is_ycocg, 1.0 / limn_binding.image_size), has_image));
}

fn f_param(i: u32) -> f32 {
    return select(0.0, limn_binding.scalars[(i / 4u) % 2u][i % 4u], i < 8u);
}

fn c_param(i: u32) -> vec4<f32> {
    return select(vec4<f32>(), limn_binding.colors[i % 4u], i < 4u);
}

fn layer_seed() -> f32 { return layer.layer_seed; }
fn layer_index() -> u32 { return layer.layer_index; }
fn layer_count() -> u32 { return layer.layer_count; }
fn layer_centroid() -> vec2<f32> { return layer.centroid_uv; }
fn layer_bbox() -> vec4<f32> { return layer.bbox_uv; }

// Where uv falls among the mask's texels. It is rounded to 1/256, as in a GPU's sampler, so that a pixel's own
// uv gives its own texel and no trace of the next.
fn limn_texel_position(uv: vec2<f32>) -> vec2<f32> {
    let size = state.resolution.xy;
    return clamp(round((uv * size - 0.5) * 256.0) / 256.0, vec2<f32>(), size - 1.0);
}

// What the effect adds to the picture. NaN and infinity add nothing; they are found by their bits, since a
// compiler may assume that there are none. The clamp keeps sums within a half float.
fn limn_light(pixel: vec2<f32>, mask: f32) -> vec4<f32> {
    let light = effect(pixel / state.resolution.xy, mask);
    let exponent = vec4<u32>(0x7f800000u);
    let finite = select(light, vec4<f32>(), (bitcast<vec4<u32>>(light) & exponent) == exponent);
    return clamp(finite, vec4<f32>(-4096.0), vec4<f32>(4096.0)) * limn_binding.opacity;
}
