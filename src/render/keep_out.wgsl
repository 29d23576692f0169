// The share of its light that an output's pixel may keep.

// See summed_area_table in keep_out.cpp.
@group(2) @binding(0) var keep_out_table: texture_2d_array<u32>;

// Of the texels that are left of x and above y.
fn keep_out_entry(x: u32, y: u32) -> u32 {
    let entry = textureLoad(keep_out_table, max(vec2<u32>(x, y), vec2<u32>(1u)) - 1u, 0, 0).x;
    return select(entry, 0u, x == 0u || y == 0u);
}

// A pixel that touches any white is dark, however the warp has stretched it. Off the canvas, the mask's border goes on.
fn share_let_through(pixel: vec2<f32>) -> f32 {
    let size = vec2<f32>(textureDimensions(keep_out_table));
    // A neighbour that is run only for its derivative may be off the output.
    let offset = textureLoad(lookup, min(vec2<u32>(pixel), textureDimensions(lookup) - 1u), 0).xy;
    let position = canvas_uv(view_uv(pixel / settings.size + offset)) * size;
    // It is a little under half a pixel, so that rounding does not reach into the next texel.
    let reach = 0.49 * fwidth(position);
    let first = vec2<u32>(clamp(position - reach, vec2<f32>(), size - 1.0));
    let end = vec2<u32>(clamp(position + reach, vec2<f32>(), size - 1.0)) + 1u;
    let whites = keep_out_entry(end.x, end.y) - keep_out_entry(first.x, end.y) - keep_out_entry(end.x, first.y)
        + keep_out_entry(first.x, first.y);
    let centre = vec2<u32>(clamp(position, vec2<f32>(), size - 1.0)) + 1u;
    let grey = keep_out_entry(centre.x, centre.y) >> 24u;
    if (whites & 0xffffffu) != 0u || grey == 255u {
        return 0.0;
    }
    return 1.0 - f32(grey) / 255.0;
}
