// Draws an effect over its regions' coverage, one instance for each rectangle, and reads the sparse masks.

// LayerBlock in mask_store.cpp.
struct limn_Layer {
    bbox: vec4<f32>,
    image_target: vec4<f32>,
    tile_box: vec4<u32>,
    centroid: vec2<f32>,
    seed: f32,
    first_tile: u32,
}

// The surface's maps come first in this group.
@group(1) @binding(6) var<storage, read> limn_layers: array<limn_Layer>;
@group(1) @binding(7) var<storage, read> limn_tiles: array<u32>;
@group(1) @binding(8) var limn_cells: texture_2d_array<f32>;
@group(1) @binding(9) var mask_atlas: texture_2d_array<f32>;

const limn_tile_px = 16u;

// The first tile and the count of tiles, across and down.
var<private> limn_tile_box: vec4<u32>;
var<private> limn_first_tile: u32;

// Where a texel of this layer's mask is in limn_cells: x, y and page.
fn limn_find(texel: vec2<u32>) -> vec3<u32> {
    // Left of the box or above it, this wraps round to past its far side.
    let tile = texel / limn_tile_px - limn_tile_box.xy;
    // The table's first entry is the dark cell.
    let index = select(0u, limn_first_tile + tile.y * limn_tile_box.z + tile.x, all(tile < limn_tile_box.zw));
    let cell = limn_tiles[index];
    return vec3<u32>(vec2<u32>(cell & 0x7ffu, (cell >> 11u) & 0x7ffu) + texel % limn_tile_px, cell >> 22u);
}

fn sample_mask(uv: vec2<f32>) -> f32 {
    let position = limn_texel_position(uv);
    let found = limn_find(vec2<u32>(position));
    let corner = (vec2<f32>(found.xy) + 1.0) / vec2<f32>(textureDimensions(limn_cells));
    let texels = textureGather(0, limn_cells, mask_sampler, corner, found.z);
    let between = position - floor(position);
    let columns = texels.wz + (texels.xy - texels.wz) * between.y;
    return columns.x + (columns.y - columns.x) * between.x;
}

struct VsOut {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) tile_box: vec4<u32>,
    @location(1) @interpolate(flat) first_tile_slice_index: vec3<u32>,
    @location(2) @interpolate(flat) bbox: vec4<f32>,
    @location(3) @interpolate(flat) centroid_seed: vec3<f32>,
}

@vertex
fn vs_main(
    @builtin(vertex_index) corner: u32,
    @location(0) rect: vec4<u32>,
    @location(1) slice_index: vec2<u32>,
    @location(2) insets: vec4<u32>,
) -> VsOut {
    let inset = vec2<u32>(insets[corner], 0u);
    let pixel = select(rect.xy + inset, rect.zw - inset, vec2<bool>((corner & 1u) != 0u, corner > 1u));
    let uv = vec2<f32>(pixel) / state.resolution.xy;
    let region = limn_layers[slice_index.x];
    return VsOut(vec4<f32>(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), region.tile_box,
        vec3<u32>(region.first_tile, slice_index), region.bbox, vec3<f32>(region.centroid, region.seed));
}

@fragment
fn fs_main(in: VsOut) -> @location(0) vec4<f32> {
    limn_tile_box = in.tile_box;
    limn_first_tile = in.first_tile_slice_index.x;
    let found = limn_find(vec2<u32>(in.position.xy));
    let mask = textureLoad(limn_cells, found.xy, found.z, 0).r;
    let is_drawn = mask > 0.0 || limn_binding.only_on_mask == 0u;

    var light = vec4<f32>();
    // A derivative needs the neighbouring pixels to run the effect too.
    if is_drawn || limn_uses_derivatives {
        let slice = in.first_tile_slice_index.y;
        limn_set_layer(slice, in.first_tile_slice_index.z, in.centroid_seed.z, in.centroid_seed.xy, in.bbox,
            limn_layers[slice].image_target);
        light = limn_light(in.position.xy, mask);
    }
    return select(vec4<f32>(), light, is_drawn);
}
