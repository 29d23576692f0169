// For effects that move or break the wall itself. They work in wall units: across and down the binding's plane, from
// its top left, where the canvas's shorter side is 1.

#import space

// A pixel's place on the wall.
struct WallPoint {
    uv: vec2<f32>,
    at: vec2<f32>,
    // The size of the pixel in wall units, for anti-aliasing.
    pixel: f32,
    // Turns a short step on the wall into one in uv.
    step_to_uv: mat2x2<f32>,
}

// The plane's width and height. One under half a unit is counted as that large, so that a door gets small stones.
fn wall_size() -> vec2<f32> {
    let pixels = max(plane_size(), vec2<f32>(1.0));
    return pixels / min(short_side(), 2.0 * max(pixels.x, pixels.y));
}

fn to_wall(uv: vec2<f32>) -> vec2<f32> {
    return plane_uv(uv) * wall_size();
}

fn wall_point(uv: vec2<f32>) -> WallPoint {
    let at = to_wall(uv);
    let nudge = 1.0 / 256.0;
    let right = to_wall(uv + vec2<f32>(nudge, 0.0)) - at;
    let down = to_wall(uv + vec2<f32>(0.0, nudge)) - at;
    let area = right.x * down.y - right.y * down.x;
    let inverse = mat2x2<f32>(down.y, -right.y, -down.x, right.x) * (nudge / area);
    let pixel = sqrt(abs(area) / (nudge * nudge * state.resolution.x * state.resolution.y));
    return WallPoint(uv, at, pixel, inverse);
}

// The uv of a place nearby on the wall. Under perspective it is the less exact, the further away the place is.
fn wall_uv(here: WallPoint, place: vec2<f32>) -> vec2<f32> {
    return here.uv + here.step_to_uv * (place - here.at);
}

// Four numbers from 0 to 1 for a pair of whole numbers. It is coarser than noise's `hash`, and cheaper.
fn wall_dice(cell: vec2<f32>) -> vec4<f32> {
    return unpack4x8unorm(masonry_scramble(masonry_bits(cell.x + 1021.0 * cell.y))).wzyx;
}

// Value noise from -1 to 1, and then its slope in x and y. It repeats after `rows` units of y, a power of two.
fn wall_noise(p: vec2<f32>, rows: u32) -> vec3<f32> {
    let cell = floor(p);
    let inside = p - cell;
    let column = masonry_bits(cell.x);
    let row = (vec2<u32>(0u, 1u) + masonry_bits(cell.y)) & vec2<u32>(rows - 1u);
    let keys = column + 1021u * row;
    let left = vec2<f32>(masonry_signed(keys.x), masonry_signed(keys.y));
    let rise = vec2<f32>(masonry_signed(keys.x + 1u), masonry_signed(keys.y + 1u)) - left;
    let weight = inside * inside * (3.0 - 2.0 * inside);
    let across = left + rise * weight.x;
    let slope = vec2<f32>(mix(rise.x, rise.y, weight.y), across.y - across.x) * 6.0 * inside * (1.0 - inside);
    return vec3<f32>(mix(across.x, across.y, weight.y), slope);
}

// Made-up courses of stone, about 1 in brightness.
fn masonry(place: vec2<f32>, pixel: f32) -> vec3<f32> {
    let block = vec2<f32>(0.075, 0.0333);
    let row = floor(place.y / block.y);
    let p = place / block + vec2<f32>(0.5 * row + 0.2 * fract(0.618 * row), 0.0);
    let dice = wall_dice(floor(p));
    let inside = fract(p) - 0.5;
    let margins = (0.5 - abs(inside)) * block;
    let joint = saturate((min(margins.x, margins.y) - 0.0009) / (pixel + 0.001) + 0.5);
    let tone = 0.7 + 0.4 * dice.x + dot(inside, vec2<f32>(0.5 * dice.z - 0.25, -0.25));
    return mix(vec3<f32>(1.0, 0.94, 0.86), vec3<f32>(1.08, 0.88, 0.7), dice.y) * tone * mix(0.35, 1.0, joint);
}

// The light, about 1, that makes this pixel look like another place on the wall. The real wall multiplies light by its
// own colour, so most of that colour is divided out. With no photo it is masonry, with the regions' outlines.
fn wall_face(here: WallPoint, place: vec2<f32>) -> vec3<f32> {
    let uv = wall_uv(here, place);
    if !surface_has_photo() {
        return masonry(place, here.pixel) * (1.0 - 0.85 * surface_edge(uv)) * 2.0 * surface_depth(uv);
    }
    let wanted = surface_color(uv) + 0.01;
    let real = surface_color(here.uv) + 0.01;
    return wanted / mix(real, wanted, 0.3) * (0.6 + 0.4 * min(surface_detail(uv), 1.6));
}

// A gain, about 1, that takes much of the wall's hue out of the light that it returns.
fn wall_hue_gain(uv: vec2<f32>) -> vec3<f32> {
    let real = surface_color(uv) + 0.02;
    let grey = dot(real, vec3<f32>(1.0 / 3.0));
    return grey / mix(vec3<f32>(grey), real, 0.65);
}

// The same for its pattern too, for light that should seem to lie behind the wall.
fn wall_hidden(uv: vec2<f32>) -> vec3<f32> {
    return wall_hue_gain(uv) / (0.25 + 0.75 * surface_detail(uv));
}

// What follows is not for effects to call.

// Adding 1.5 * 2^23 leaves a whole number in a float's low bits, which is faster than converting it.
fn masonry_bits(whole: f32) -> u32 {
    return bitcast<u32>(whole + 12582912.0);
}

fn masonry_scramble(key: u32) -> u32 {
    let bits = key * 0x9e3779b1u;
    return (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
}

fn masonry_signed(key: u32) -> f32 {
    return f32(bitcast<i32>(masonry_scramble(key))) / 2147483648.0;
}
