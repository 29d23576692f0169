#import easing
#import masonry
#import palette

// Lengths here are in pieces. The wall gives way from its foot upwards, along a front. A piece that is d below the front
// has dropped by GRAVITY * d * d. That can be solved for d, so a pixel need try only four pieces, however far they fall.
const GRAVITY = 0.3;

struct Piece {
    // The place on the wall that shows at this pixel.
    rest: vec2<f32>,
    // How far inside its face and its back the pixel is; negative outside.
    face: f32,
    back: f32,
    // How far below the front it came from, and how much it has turned to the light.
    fallen: f32,
    shade: f32,
}

fn zigzag(x: vec4<f32>) -> vec4<f32> {
    return abs(fract(x) - 0.5) - 0.25;
}

// Pieces are the squares of a grid that this bends into shards.
fn shatter(p: vec2<f32>) -> vec2<f32> {
    let kinks = zigzag(p.x * vec4<f32>(0.19, 0.47, -0.53, 1.31) + p.y * vec4<f32>(0.43, -0.17, 1.17, 0.61));
    return p + 0.95 * kinks.xy + 0.3 * kinks.zw;
}

fn inside_square(offset: vec2<f32>) -> f32 {
    return 0.5 - max(abs(offset.x), abs(offset.y));
}

fn piece_at(p: vec2<f32>, cell: vec2<f32>, centre: vec2<f32>, front: f32) -> Piece {
    let dice = wall_dice(cell) - 0.5;
    let fallen = centre.y - front + 0.8 * dice.x;
    let d = max(fallen, 0.0);
    let loose = d / (d + 3.0);
    let offset = (p - centre - vec2<f32>(0.3 * dice.y * loose, GRAVITY * d * d)) * (1.0 + 0.55 * loose);

    // It spins in the wall's plane, and tips over.
    let angle = 1.5 * dice.y * d * loose;
    let spin = vec2<f32>(cos(angle), sin(angle));
    let tip = 2.8 * dice.z * loose;
    let local = vec2<f32>(dot(offset, spin), (offset.y * spin.x - offset.x * spin.y) * (1.0 + tip * tip));
    let on_grid = shatter(centre + local) - centre;
    let thickness = vec2<f32>(0.3 * dice.y, 0.2 + 0.3 * tip);
    let face = inside_square(on_grid);
    let back = inside_square(on_grid - thickness) - 0.03;
    return Piece(centre + local, face, back, fallen, 1.0 - 0.9 * tip * spin.x - 0.55 * loose);
}

// The light behind the wall: shafts through dust, from a lamp far inside, and falling grit.
fn hollow(here: WallPoint, t: f32, fall: f32) -> vec3<f32> {
    let size = wall_size();
    let offset = (here.at - size * vec2<f32>(0.5, 0.62)) / max(size.x, size.y);
    let out = length(offset) + 1e-5;
    let shafts = wall_noise(offset / out * 5.0 + vec2<f32>(0.0, 3.0 * t), 64u).x;
    let dust = wall_noise(here.at * 6.0 + vec2<f32>(0.4 * shafts, -4.0 * fall), 64u).x;
    let haze = (1.0 + 0.6 * shafts * saturate(7.0 * out) + 0.3 * dust) / (1.0 + 26.0 * out * out);

    let lane = floor(here.at.x * 60.0);
    let pace = wall_dice(vec2<f32>(lane, 77.0));
    let grid = vec2<f32>(here.at.x * 60.0, (here.at.y - fall * (1.5 + 2.0 * pace.x)) * 4.0 + pace.y);
    let away = length((fract(grid) - vec2<f32>(0.3 + 0.4 * pace.z, 0.5)) / vec2<f32>(60.0, 7.0));
    let grit = saturate((0.003 * pace.w - away) / here.pixel + 0.5) * pace.w;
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

    // It falls, slows to a halt, and is drawn back up. The front is an arch, so the middle goes first.
    let going = saturate(t / 0.68);
    let fall = mix(ease_out(going), smoothstep(0.0, 1.0, going), 0.5) * (1.0 - smoothstep(0.68, 1.0, t));
    let arch = 0.55 * size.y;
    let crown = mix(size.y + 2.5, -arch - 2.0 - sqrt(size.y / GRAVITY), fall * amount);

    // The piece on top, how much of the pixel faces cover, and how much broken edges do.
    var top = Piece(p, -9.0, -9.0, -9.0, 1.0);
    var rank = -99.0;
    var faces = 0.0;
    var edges = 0.0;
    let awake = smoothstep(0.0, 0.08, fall * amount);
    for (var i = 0u; i < 2u; i++) {
        let column = floor(p.x - 0.5) + f32(i);
        let dice = wall_dice(vec2<f32>(column, -5.0));
        let across = 2.0 * (column + 0.5) / size.x - 1.0;
        let front = crown + arch * min(across * across, 1.0) + 1.6 * (dice.x - 0.5);
        let under = p.y - front;
        let came_from = front + min(under, (sqrt(1.0 + 4.0 * GRAVITY * max(under, 0.0)) - 1.0) / (2.0 * GRAVITY));
        let first_row = floor(came_from - dice.y);
        for (var j = 0u; j < 2u; j++) {
            let cell = vec2<f32>(column, first_row + f32(j));
            let piece = piece_at(p, cell, cell + vec2<f32>(0.5, dice.y), front);
            // Joints open ahead of the front.
            let strain = saturate(1.0 + piece.fallen / 3.5) * awake;
            let face = piece.face + 1.5 * pixel * saturate(1.0 - 3.0 * strain) - 0.025 * strain * strain;
            let cover = saturate(face / (1.3 * pixel) + 0.5);
            faces += cover;
            edges = max(edges, saturate(piece.back / (1.3 * pixel) + 0.5) * saturate(piece.fallen + 2.0));
            let order = select(max(piece.face, piece.back - 0.3), 99.0 - piece.fallen, piece.face > 0.0);
            if order > rank {
                rank = order;
                top = piece;
            }
        }
    }

    faces = saturate(faces);
    let wall = wall_face(here, top.rest * piece_size);
    let strain = saturate(1.0 + top.fallen / 3.5) * awake;
    let rim = bump(top.face / 0.09) * strain * strain;
    var light = wall * (ink(0u) * max(top.shade, 0.12) * (1.0 - 0.5 * rim) + 0.25 * ink(1u) * rim);
    if faces < 1.0 {
        let joint = (ink(1u) + 0.6 * ink(2u)) * saturate(0.3 - top.fallen) * bump(top.face / 0.07);
        let broken = (0.1 * ink(0u) + 0.3 * ink(1u) * saturate(1.0 - 4.0 * top.back)) * wall;
        let behind = mix(hollow(here, t, fall) * wall_hidden(uv), broken, edges) + joint;
        light = mix(behind, light, faces);
    }
    return vec4<f32>(light * gain, 1.0) * mask;
}
