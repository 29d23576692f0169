// One triangle over the whole target. It passes no uv on: fragments work from their pixel position, which has
// its origin at the top left everywhere, so no two passes can disagree about which way is up.
@vertex
fn vs_main(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4<f32> {
    return vec4<f32>(select(-1.0, 3.0, corner == 1u), select(-1.0, 3.0, corner == 2u), 0.0, 1.0);
}
