fn plane_uv(uv: vec2<f32>) -> vec2<f32> {
    return limn_to_plane(uv);
}

fn plane_size() -> vec2<f32> {
    return limn_placements.plane_px;
}
