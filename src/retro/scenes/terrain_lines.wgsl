// Sweeps the beam from each point to its neighbours, as one quad a line. A line fades in and out over the spot's own
// width, so that lines that meet add up to an even stroke, however short they are.

@group(1) @binding(0) var found_points: texture_2d<f32>;

struct Stroke {
    @builtin(position) position: vec4<f32>,
    // In radii: past the start, short of the end, and to the side.
    @location(0) place: vec3<f32>,
    @location(1) light: vec3<f32>,
}

// Lines that crowd together would beat against the pixels. So every second one fades out first, then every second
// one of the rest.
fn kept(index: u32, spacing_in_radii: f32) -> f32 {
    let halvings = log2(2.2 / spacing_in_radii);
    return saturate(f32(countTrailingZeros(index | 16u)) + 1.0 - halvings);
}

fn wanted_radius_px(range: f32) -> f32 {
    return ground.view.line_px * (0.85 + 12.0 / (range + 8.0));
}

@vertex
fn vs_main(@builtin(vertex_index) vertex: u32) -> Stroke {
    let corner = (0x321210u >> (4u * (vertex % 6u))) & 3u;
    let runs_across = (vertex / 6u) % 2u == 0u;
    let texel = vec2<u32>((vertex / 12u) % points.x, vertex / (12u * points.x));
    let next = texel + select(vec2<u32>(0u, 1u), vec2<u32>(1u, 0u), runs_across);
    let start = textureLoad(found_points, texel, 0);
    let end = textureLoad(found_points, vec2<u32>(min(next.x, cells.x), next.y), 0);
    if start.z + end.z == 0.0 {
        return Stroke();
    }

    let is_end = corner > 1u;
    let point = select(start, end, is_end);
    let range = point.w;
    let wanted_px = wanted_radius_px(range);
    let radius = max(wanted_px, least_radius_px);
    // Rows are seen at a slant, which on these hills is seldom much under 0.3.
    let spacing = select(0.6 * cell_size.x, 0.3 * cell_size.y, runs_across) * ground.view.focal_px / range;
    let row = ground.chunks[texel.y / points.y].first_row + texel.y % points.y;
    let share = kept(select(texel.x - cells.x / 2u, row, runs_across), spacing / radius) * sqrt(wanted_px / radius);

    let run = end.xy - start.xy;
    let length_px = max(length(run), 1e-4);
    let forward = run / length_px;
    let side = f32(corner & 1u) * 2.0 - 1.0;
    let beyond = select(-1.0, 1.0, is_end);
    let pixel = point.xy + (forward * beyond + vec2<f32>(-forward.y, forward.x) * side) * radius;
    let ends = vec2<f32>(-1.0, length_px / radius + 1.0);
    return Stroke(from_pixels(ground.view, pixel), vec3<f32>(select(ends, ends.yx, is_end), side),
        phosphor(ground.view, point.z) * share);
}

@fragment
fn fs_main(stroke: Stroke) -> @location(0) vec4<f32> {
    let swept = smoothstep(vec2<f32>(-1.0), vec2<f32>(1.0), stroke.place.xy);
    return vec4<f32>(stroke.light * (saturate(swept.x + swept.y - 1.0) * spot(stroke.place.z * stroke.place.z)), 0.0);
}
