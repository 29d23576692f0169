// The maps of the surface, as SurfaceMaps makes them. One that the pack lacks is a single texel.
@group(1) @binding(1) var limn_color_map: texture_2d<f32>;
@group(1) @binding(2) var limn_edge_map: texture_2d<f32>;
@group(1) @binding(3) var limn_line_map: texture_2d<f32>;
@group(1) @binding(4) var limn_depth_map: texture_2d<f32>;
@group(1) @binding(5) var limn_normal_map: texture_2d<f32>;

// NearestLine in edge_maps.hpp.
struct limn_Line {
    distance: f32,
    along: f32,
    length: f32,
    seed: f32,
}

fn surface_has_photo() -> bool {
    return !all(textureDimensions(limn_detail_map) == vec2<u32>(1u));
}

fn surface_has_depth() -> bool {
    return !all(textureDimensions(limn_depth_map) == vec2<u32>(1u));
}

fn surface_color(uv: vec2<f32>) -> vec3<f32> {
    return textureSampleLevel(limn_color_map, mask_sampler, uv, 0.0).rgb;
}

fn surface_detail(uv: vec2<f32>) -> f32 {
    return limn_detail_at(uv);
}

fn surface_edge(uv: vec2<f32>) -> f32 {
    return textureSampleLevel(limn_edge_map, mask_sampler, uv, 0.0).r;
}

// Only the distance may be blended between texels, since two texels may belong to different lines.
fn surface_line(uv: vec2<f32>) -> limn_Line {
    let size = vec2<f32>(textureDimensions(limn_line_map));
    let nearest = textureLoad(limn_line_map, vec2<u32>(clamp(uv * size, vec2<f32>(), size - 1.0)), 0);
    return limn_Line(textureSampleLevel(limn_line_map, mask_sampler, uv, 0.0).x, nearest.y, nearest.z, nearest.w);
}

fn surface_depth(uv: vec2<f32>) -> f32 {
    return textureSampleLevel(limn_depth_map, mask_sampler, uv, 0.0).r;
}

fn surface_normal(uv: vec2<f32>) -> vec3<f32> {
    let xy = (255.0 * textureSampleLevel(limn_normal_map, mask_sampler, uv, 0.0).xy - 128.0) / 127.0;
    return vec3<f32>(xy, sqrt(clamp(1.0 - xy.x * xy.x - xy.y * xy.y, 0.0, 1.0)));
}
