#import easing
#import masonry
#import palette

// Lengths here are in pieces. The wall gives way from its foot upwards, along a front. A piece that is d below the front
// has dropped by GRAVITY * d * d. That can be solved for d, so a pixel need try only four pieces, however far they fall.
const GRAVITY = 0.22;
const STRAINED = 2.5;
const ARCH = 0.55;

// What the pieces tried so far put at a pixel.
struct Rubble {
    // Of the piece on top: the place on the wall that shows, how far inside its face that is, how far below the front
    // it came from, and how much light it gets.
    rest: vec2<f32>,
    inside: f32,
    fallen: f32,
    shade: f32,
    // How much of the pixel is covered by faces, and by broken sides.
    faces: f32,
    sides: f32,
    // The light that leaks through the joints.
    leak: f32,
}

fn zigzag(x: vec3<f32>) -> vec3<f32> {
    return abs(fract(x) - 0.5) - 0.25;
}

// Pieces are the squares of a grid that this bends into shards.
fn shatter(p: vec2<f32>) -> vec2<f32> {
    let kinks = zigzag(p.x * vec3<f32>(0.13, 0.29, 0.83) + p.y * vec3<f32>(0.27, -0.11, 0.97));
    return p + 1.15 * kinks.xy + vec2<f32>(0.13, -0.13) * kinks.z;
}

fn inside_square(offset: vec2<f32>) -> f32 {
    return 0.5 - max(abs(offset.x), abs(offset.y));
}

// 0 to 1: joints open ahead of the front.
fn strain_at(fallen: f32) -> f32 {
    return saturate(1.0 + fallen / STRAINED);
}

fn add_piece(rubble: ptr<function, Rubble>, p: vec2<f32>, centre: vec2<f32>, front: f32, pixel: f32) {
    let fallen = centre.y - front + 0.8 * fract(0.618 * centre.y + 0.755 * centre.x) - 0.4;
    let d = max(fallen, 0.0);
    let loose = d / (d + 3.0);
    let from_path = p - centre - vec2<f32>(0.0, GRAVITY * d * d);
    if max(abs(from_path.x), abs(from_path.y)) > 0.85 + 0.2 * loose || centre.y < -0.9 {
        return;
    }
    let dice = wall_dice(floor(centre)) - 0.5;
    let offset = (from_path - vec2<f32>(0.3 * dice.y * loose, 0.0)) * (1.0 + (0.35 + 0.6 * dice.w) * loose);

    // It spins in the wall's plane, and tips over.
    let angle = 1.5 * dice.y * d * loose;
    let spin = vec2<f32>(cos(angle), sin(angle));
    let tip = 3.0 * dice.z * loose;
    let local = vec2<f32>(dot(offset, spin), (offset.y * spin.x - offset.x * spin.y) * (1.0 + tip * tip));
    let on_grid = shatter(centre + local) - centre;
    let strain = strain_at(fallen);
    let inside = inside_square(on_grid) + 1.5 * pixel * saturate(1.0 - 3.0 * strain) - 0.025 * strain * strain;

    // Its broken side is its outline, drawn out along its thickness.
    let thickness = vec2<f32>(0.35 * dice.y, 0.16 + 0.5 * tip);
    let swept = on_grid - thickness * saturate(dot(on_grid, thickness) / dot(thickness, thickness) - 0.5);
    let side = saturate((inside_square(swept) - 0.03) / (1.3 * pixel) + 0.5) * saturate(fallen + 1.0);
    rubble.sides = max(rubble.sides, side);
    rubble.faces += saturate(inside / (1.3 * pixel) + 0.5);
    rubble.leak = max(rubble.leak, saturate(0.4 - fallen) * saturate(1.0 + inside / 0.07));
    if rubble.inside < min(inside, 0.0) {
        // The pieces before it lie on top, and shade it.
        let overlaid = saturate(1.0 + rubble.inside / 0.12) * saturate(d);
        rubble.rest = centre + local;
        rubble.inside = inside;
        rubble.fallen = fallen;
        let turned = tip * (0.9 * spin.x + local.y) + loose * (0.15 + 0.9 * offset.y);
        rubble.shade = (1.0 - turned) * (1.0 - 0.7 * overlaid);
    }
}

// Adds the two pieces of a column that have fallen nearest to the pixel.
fn add_column(rubble: ptr<function, Rubble>, p: vec2<f32>, column: f32, front: f32, pixel: f32) {
    let bond = fract(0.382 * column);
    let ragged = front + 1.4 * (fract(0.43 * column * column) - 0.5);
    let under = p.y - ragged;
    let came_from = ragged + min(under, (sqrt(1.0 + 4.0 * GRAVITY * max(under, 0.0)) - 1.0) / (2.0 * GRAVITY));
    let row = floor(came_from - bond);
    add_piece(rubble, p, vec2<f32>(column + 0.5, row + bond), ragged, pixel);
    add_piece(rubble, p, vec2<f32>(column + 0.5, row + 1.0 + bond), ragged, pixel);
}

// The front is an arch, so that the middle goes first. This is how far below its crown it is at x.
fn arch_at(x: f32, size: vec2<f32>) -> f32 {
    let across = 2.0 * x / size.x - 1.0;
    return ARCH * size.y * saturate(across * across);
}

// The light behind the wall: shafts from a lamp far inside, and falling grit.
fn hollow(here: WallPoint, t: f32, fall: f32) -> vec3<f32> {
    let size = wall_size();
    let offset = (here.at - size * vec2<f32>(0.5, 0.62)) / max(size.x, size.y);
    let out = length(offset) + 1e-5;
    let shafts = wall_noise(offset / out * 7.0 + vec2<f32>(0.0, 3.0 * t), 64u).x;
    let haze = (1.0 + 0.45 * shafts * saturate(7.0 * out)) / (1.0 + 20.0 * out * out);

    let lane = floor(here.at.x * 60.0);
    let pace = fract(lane * vec3<f32>(0.618, 0.414, 0.287));
    let grid = vec2<f32>(here.at.x * 60.0, (here.at.y - fall * (1.5 + 2.0 * pace.x)) * 4.0 + pace.y);
    let away = length((fract(grid) - 0.5) / vec2<f32>(60.0, 7.0));
    let grit = saturate((0.003 * pace.z - away) / here.pixel + 0.5) * pace.z;
    return ink(1u) * haze * haze + ink(2u) * (haze * haze * haze * haze * 0.6) + ink(0u) * grit * 0.5;
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let piece_size = max(f_param(2u), 0.005);
    let amount = f_param(3u);
    let gain = f_param(4u);

    let here = wall_point(uv);
    let size = wall_size() / piece_size;
    let p = here.at / piece_size;
    let pixel = here.pixel / piece_size;

    // It falls, slows to a halt, and is drawn back up.
    let going = saturate(t / 0.68);
    let fall = ease_out(going) * (1.0 - smoothstep(0.68, 1.0, t));
    let crown = mix(size.y + STRAINED + 2.0, -ARCH * size.y - 2.0 - sqrt(size.y / GRAVITY), fall * amount);
    let column = floor(p.x - 0.5);
    let fronts = crown + vec2<f32>(arch_at(column + 0.5, size), arch_at(column + 1.5, size));

    // Regions above and below the plane, such as the ground, stay.
    var rubble = Rubble(p, 1.0, -9.0, 1.0, 1.0, 0.0, 0.0);
    if p.y > max(min(fronts.x, fronts.y) - STRAINED - 2.0, -pixel) && p.y < size.y + pixel {
        rubble = Rubble(p, -9.0, 9.0, 1.0, 0.0, 0.0, 0.0);
        add_column(&rubble, p, column, fronts.x, pixel);
        add_column(&rubble, p, column + 1.0, fronts.y, pixel);
    }

    var light = vec3<f32>();
    if rubble.faces > 0.0 {
        let strain = strain_at(rubble.fallen);
        let rim = bump(rubble.inside / 0.07) * strain * strain;
        light = wall_face(here, rubble.rest * piece_size) * ink(0u) * max(rubble.shade, 0.15) * (1.0 - 0.7 * rim);
    }
    if rubble.faces < 1.0 {
        let joint = (ink(1u) + ink(2u)) * rubble.leak;
        let broken = 0.04 * ink(0u) + 0.2 * ink(1u) * saturate(-3.0 * rubble.inside);
        var behind = broken;
        if rubble.sides < 1.0 {
            behind = mix(hollow(here, t, fall), broken, rubble.sides);
        }
        light = mix(behind * wall_hidden(uv) + joint, light, rubble.faces);
    }
    return vec4<f32>(light * gain, 1.0) * mask;
}
