// What the terrain's two passes share. Its figures must agree with landscape.hpp.

// ChunkBlock and GroundBlock in terrain.cpp.
struct Chunk {
    phases: vec3<f32>,
    z: f32,
    first_row: u32,
}

struct Ground {
    view: View,
    chunks: array<Chunk, 2>,
}

@group(0) @binding(0) var<uniform> ground: Ground;

const chunk_size = vec2<f32>(280.0, 180.0);
const cells = vec2<u32>(140u, 130u);
const cell_size = chunk_size / vec2<f32>(cells);
const points = cells + vec2<u32>(1u);
const sight = 168.0;
