// For every pixel of an output: its weight among the outputs that light the same place, and its share of the black lift.
// See warp::Blend. Places are in that blend's scale.

struct Edge {
    start: vec2<f32>,
    end: vec2<f32>,
    is_faded: u32,
}

struct Outline {
    low: vec2<f32>,
    high: vec2<f32>,
    first_edge: u32,
    edge_count: u32,
    unused: vec2<u32>,
}

// BlendBlock in blend_map.cpp.
struct Bake {
    size: vec2<f32>,
    canvas: vec2<f32>,
    // These two take a point of the warp's picture to the canvas.
    scale: vec2<f32>,
    offset: vec2<f32>,
    picture_count: u32,
    frame_count: u32,
    max_overlap: f32,
    unused: u32,
    // The pictures, and then the frames.
    outlines: array<Outline, 16>,
}

@group(0) @binding(0) var<uniform> bake: Bake;
@group(0) @binding(1) var<storage, read> edges: array<Edge>;
@group(0) @binding(2) var lookup: texture_2d<f32>;

fn is_near(outline: Outline, place: vec2<f32>) -> bool {
    return all(place >= outline.low) && all(place <= outline.high);
}

// warp::contains
fn covers(outline: Outline, place: vec2<f32>) -> bool {
    if !is_near(outline, place) {
        return false;
    }
    var winding = 0;
    for (var k = outline.first_edge; k < outline.first_edge + outline.edge_count; k++) {
        let a = edges[k].start - place;
        let b = edges[k].end - place;
        if (a.y <= 0.0) != (b.y <= 0.0) && (a.x * b.y > a.y * b.x) == (b.y > a.y) {
            winding += select(-1, 1, b.y > a.y);
        }
    }
    return winding != 0;
}

// One over the integral of 1 / distance^3 along the faded edges. Beside one long edge, that is half the square of the
// distance to it. Unlike the distance to the nearest edge, it has no creases, which would show wherever the projectors
// are not quite matched.
fn strength(outline: Outline, place: vec2<f32>) -> f32 {
    // With no faded edge, an output is as strong as if it had one a canvas away.
    var nearness = 1.0 / dot(bake.canvas, bake.canvas);
    for (var k = outline.first_edge; k < outline.first_edge + outline.edge_count; k++) {
        if edges[k].is_faded == 0u {
            continue;
        }
        let a = edges[k].start - place;
        let b = edges[k].end - place;
        let product = length(a) * length(b);
        // These two are equal. Each is used where the other would lose its digits in a subtraction.
        let area = a.x * b.y - a.y * b.x;
        let spread = select(product + dot(a, b), area * area / (product - dot(a, b)), dot(a, b) < 0.0);
        nearness += distance(a, b) * (length(a) + length(b)) / max(product * spread, 1e-9);
    }
    return 1.0 / nearness;
}

fn weight_at(place: vec2<f32>) -> f32 {
    // The background is not blended.
    if !is_near(bake.outlines[0], place) {
        return 1.0;
    }
    var others = 0.0;
    for (var k = 1u; k < bake.picture_count; k++) {
        if covers(bake.outlines[k], place) {
            others += strength(bake.outlines[k], place);
        }
    }
    if others == 0.0 {
        return 1.0;
    }
    let own = strength(bake.outlines[0], place);
    return own / (own + others);
}

// The projectors that reach a place make up, in equal parts, for the black of those that do not.
fn lift_at(place: vec2<f32>) -> f32 {
    if any(place < vec2<f32>()) || any(place > bake.canvas) {
        return 0.0;
    }
    var reaching = 1.0;
    for (var k = 0u; k < bake.frame_count; k++) {
        reaching += f32(covers(bake.outlines[bake.picture_count + k], place));
    }
    return max(bake.max_overlap - reaching, 0.0) / reaching;
}

@fragment
fn fs_main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec2<f32> {
    let warped = pixel.xy / bake.size + textureLoad(lookup, vec2<u32>(pixel.xy), 0).xy;
    let place = warped * bake.scale + bake.offset;
    return vec2<f32>(weight_at(place), lift_at(place));
}
