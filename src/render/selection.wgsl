fn selection_bbox() -> vec4<f32> {
    return limn_binding.extent;
}
