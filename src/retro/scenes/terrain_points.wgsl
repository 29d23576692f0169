// One texel for each point of the two chunks: its pixel, its strength and its distance.

// Points behind this plane are moved up to it, where they are off the screen.
const nearest_z = -0.6;

// landscape::height, at a place in the world.
fn height(chunk: Chunk, place: vec2<f32>) -> f32 {
    let x = place.x;
    let phases = chunk.phases + (place.y - chunk.z) * vec3<f32>(0.2, 0.26, 0.13);
    return sin(x * 0.33) * cos(phases.x) * 2.8 + sin(x * 0.77 + phases.y) * 0.95 + cos(x * 0.16 - phases.z) * 1.8;
}

// From 1 in the open to 0 behind a hill. The steps are measured from the point, so they travel with the ground and
// the answer does not flicker.
fn in_view(chunk: Chunk, world: vec3<f32>, range: f32) -> f32 {
    let towards_eye = (ground.view.eye - world) / range;
    var buried = 0.0;
    var along = 0.0;
    for (var step = 1.0; step <= 10.0; step += 1.0) {
        along += 1.0 + 0.55 * step;
        let ray = world + towards_eye * min(along, range);
        buried = max(buried, height(chunk, ray.xz) - ray.y);
    }
    return 1.0 - smoothstep(0.0, 0.3 + 0.006 * range, buried);
}

@fragment
fn fs_main(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<u32>(position.xy);
    let chunk = ground.chunks[texel.y / points.y];
    var place = vec2<f32>(texel % points) * cell_size - 0.5 * chunk_size + vec2<f32>(0.0, chunk.z);
    place.y = min(place.y, nearest_z);
    let world = vec3<f32>(place.x, height(chunk, place), place.y);
    let range = distance(world, ground.view.eye);

    // Fog alone would let the ground's edges show.
    let inside = (1.0 - smoothstep(0.6 * sight, sight - 2.0, range))
        * (1.0 - smoothstep(0.4 * chunk_size.x, 0.5 * chunk_size.x, abs(place.x)))
        * smoothstep(0.0, 0.6, nearest_z - place.y);
    var strength = 0.8 * through_fog(range) * inside;
    if strength > 0.0 {
        strength *= mix(0.08, 1.0, in_view(chunk, world, range));
    }
    return vec4<f32>(to_pixels(ground.view, world), strength, range);
}
