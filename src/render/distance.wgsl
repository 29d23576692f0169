// Laid out by distances.cpp.
@group(3) @binding(0) var<storage, read> limn_fields: array<u32>;

// This texel's share of the field's farthest distance, and then 1. Outside the region, both are 0.
fn limn_field_texel(field: u32, texel: vec2<u32>) -> vec2<f32> {
    let tiles = vec2<u32>(limn_fields[field + 2u], limn_fields[field + 3u]);
    let tile = texel / 16u - vec2<u32>(limn_fields[field], limn_fields[field + 1u]);
    if field == 0u || !all(tile < tiles) {
        return vec2<f32>();
    }
    let cell = limn_fields[field + 5u + tile.y * tiles.x + tile.x];
    let at = texel.y % 16u * 16u + texel.x % 16u;
    let stored = (limn_fields[cell + at / 2u] >> (16u * (at % 2u))) & 0xffffu;
    return select(vec2<f32>(f32(stored - 1u) / 65534.0, 1.0), vec2<f32>(), cell == 0u || stored == 0u);
}

fn limn_field_sample(field: u32, uv: vec2<f32>) -> vec2<f32> {
    let position = limn_texel_position(uv);
    let texel = vec2<u32>(position);
    let between = position - floor(position);
    let first = limn_field_texel(field, texel);
    if all(between == vec2<f32>()) {
        return first;
    }
    let above = first * (1.0 - between.x) + limn_field_texel(field, texel + vec2<u32>(1u, 0u)) * between.x;
    let below = limn_field_texel(field, texel + vec2<u32>(0u, 1u)) * (1.0 - between.x)
        + limn_field_texel(field, texel + 1u) * between.x;
    return above * (1.0 - between.y) + below * between.y;
}

fn limn_farthest(field: u32) -> f32 {
    return select(bitcast<f32>(limn_fields[field + 4u]), 0.0, field == 0u);
}

fn edge_distance(uv: vec2<f32>) -> f32 {
    let field = limn_fields[2u * layer.slice];
    return limn_field_sample(field, uv).x * limn_farthest(field);
}

fn path_distance(uv: vec2<f32>) -> f32 {
    let sum = limn_field_sample(limn_fields[2u * layer.slice + 1u], uv);
    return select(1.0, sum.x / sum.y, sum.y > 0.0);
}

fn path_length() -> f32 {
    return limn_farthest(limn_fields[2u * layer.slice + 1u]);
}
