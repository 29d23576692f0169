#import easing
#import masonry
#import noise
#import palette

// A room's own space has its window at z = 0, with x from the middle and y from -1 at the ceiling to 1 at the floor.
struct Room {
    // Where the pixel is in the window, the window's half width, and the size of a pixel.
    at: vec2<f32>,
    half_width: f32,
    pixel: f32,
    dice: vec4<f32>,
    decor: vec4<f32>,
}

// 0 to 1: how much of a pixel a box with round corners covers.
fn box_cover(offset: vec2<f32>, half: vec2<f32>, corner: f32, pixel: f32) -> f32 {
    let out = abs(offset) - half + corner;
    let away = length(max(out, vec2<f32>())) + min(max(out.x, out.y), 0.0) - corner;
    return saturate(0.5 - away / pixel);
}

fn square_cover(offset: vec2<f32>, half: vec2<f32>, pixel: f32) -> f32 {
    let out = abs(offset) - half;
    return saturate(0.5 - max(out.x, out.y) / pixel);
}

// Whether a region is small and evenly shaped. Regions that span the whole canvas between them are patches of one wall.
fn is_window() -> bool {
    let size = box_size(layer_bbox());
    let spread = selection_bbox().zw - selection_bbox().xy;
    let off_centre = abs(to_square(layer_centroid() - 0.5 * (layer_bbox().xy + layer_bbox().zw))) / size;
    return max(size.x, size.y) < 0.45 && size.x < 3.0 * size.y && size.y < 4.5 * size.x
        && max(off_centre.x, off_centre.y) < 0.12 && min(spread.x, spread.y) < 0.97;
}

// The back wall's colour: a picture or a bookcase, and a door that stands open on a lit hall.
fn back_wall(room: Room, at: vec2<f32>, half_width: f32, paint: vec3<f32>, pixel: f32) -> vec3<f32> {
    let side = select(-1.0, 1.0, room.decor.x > 0.5);
    let door = at - vec2<f32>(side * 0.62 * half_width, 0.3);
    var color = mix(paint, 0.25 * paint, square_cover(door, vec2<f32>(0.3, 0.72), pixel));
    color = mix(color, paint * (0.12 + 1.7 * step(0.6, room.decor.w)), square_cover(door, vec2<f32>(0.24, 0.66), pixel));
    let hung = at + vec2<f32>(side * 0.3 * half_width, 0.12);
    if room.decor.y > 0.6 {
        let shelves = hung * vec2<f32>(13.0, 3.4);
        let book = wall_dice(floor(shelves));
        let spine = saturate((0.4 - 0.1 * book.w - abs(fract(shelves.y) - 0.55 - 0.1 * book.w)) / (3.4 * pixel) + 0.5);
        let in_case = square_cover(hung - vec2<f32>(0.0, 0.28), vec2<f32>(0.42, 0.86), pixel);
        return mix(color, 0.04 + spine * book.x * (0.5 * book.xyz + vec3<f32>(0.3, 0.15, 0.1)), in_case);
    }
    let half = vec2<f32>(0.26 + 0.3 * room.decor.y, 0.27);
    let hill = saturate((hung.y - 0.07 * sin(9.0 * hung.x + 20.0 * room.decor.z)) / pixel + 0.5);
    color = mix(color, vec3<f32>(0.04), square_cover(hung, half, pixel));
    return mix(color, mix(vec3<f32>(0.5, 0.9, 1.3), 0.4 * room.decor.zwy, hill), square_cover(hung, half - 0.045, pixel));
}

// 0 to 1: the outline of a sofa or a table, and in some rooms of someone who paces about.
fn furniture(room: Room, at: vec2<f32>, t: f32, pixel: f32) -> f32 {
    let seat = vec2<f32>(abs(at.x - (room.decor.z - 0.5) * room.half_width), at.y);
    var cover: f32;
    if room.dice.w > 0.45 {
        cover = max(box_cover(seat - vec2<f32>(0.22, 0.68), vec2<f32>(0.25, 0.26), 0.1, pixel),
            box_cover(seat - vec2<f32>(0.5, 0.8), vec2<f32>(0.09, 0.2), 0.07, pixel));
    } else {
        cover = max(square_cover(seat - vec2<f32>(0.0, 0.5), vec2<f32>(0.42, 0.03), pixel),
            square_cover(seat - vec2<f32>(0.33, 0.75), vec2<f32>(0.025, 0.25), pixel));
        cover = max(cover, box_cover(seat - vec2<f32>(0.0, 0.37), vec2<f32>(0.06, 0.11), 0.06, pixel));
    }
    if room.decor.x * room.dice.y > 0.3 {
        let walker = at - vec2<f32>(0.6 * sin(TAU * (2.0 * t + room.decor.y)), 0.012 * sin(40.0 * TAU * t));
        let taper = 0.17 - 0.09 * walker.y;
        cover = max(cover, box_cover(walker - vec2<f32>(0.0, 0.49), vec2<f32>(taper, 0.55), 0.1, pixel));
        cover = max(cover, saturate((0.085 - length(walker * vec2<f32>(1.15, 1.0) + vec2<f32>(0.0, 0.14))) / pixel + 0.5));
    }
    return cover;
}

// The light that leaves a room along a ray which moves by `ray` for each unit that it goes in.
fn interior(room: Room, ray: vec2<f32>, depth: f32, t: f32) -> vec3<f32> {
    let half = vec2<f32>(max(room.half_width, 0.85), 1.0);
    let to_walls = max((half - room.at * sign(ray)) / abs(ray), vec2<f32>());
    let z = min(min(to_walls.x, to_walls.y), depth);
    let hit = room.at + ray * z;
    let pixel = room.pixel * (1.0 + 0.4 * z);

    // Each surface fades into the next over a pixel, and is darker in the corners.
    let past = abs(room.at + ray * depth) - half;
    let off_back = saturate(max(past.x, past.y) / pixel + 0.5);
    let on_level = saturate((to_walls.x - to_walls.y) * min(abs(ray.x), abs(ray.y)) / pixel + 0.5) * off_back;
    let paint = mix(vec3<f32>(0.85), 0.25 + 0.75 * room.decor.wzx, 0.45);
    var color = paint * 0.7;
    if off_back < 1.0 {
        color = mix(back_wall(room, hit, half.x, paint, pixel), color, off_back);
    }
    let boards = 0.85 + 0.15 * sin(22.0 * hit.x) * saturate(1.5 - 18.0 * pixel);
    color = mix(color, select(vec3<f32>(0.55), vec3<f32>(0.5, 0.28, 0.15) * boards, ray.y > 0.0), on_level);
    let gaps = vec3<f32>(half - abs(hit), depth - z);
    let corner = gaps.x + gaps.y + gaps.z - max(gaps.x, max(gaps.y, gaps.z));
    color *= 0.5 + 0.5 * ease_out(corner / 0.4);

    let lamp = vec3<f32>((room.dice.z - 0.5) * half.x * 0.7, -0.5, 0.5 * depth);
    let to_lamp = lamp - vec3<f32>(hit, z);
    let under_shade = 0.55 + 0.45 * smoothstep(0.0, 0.35, -to_lamp.y);
    var light = color * under_shade * 2.3 / (0.7 + dot(to_lamp, to_lamp));

    let middle = room.at + ray * 0.66 * depth;
    if middle.y > -0.3 && z > 0.66 * depth {
        light = mix(light, paint.zxy * 0.1 * saturate(1.15 - middle.y), furniture(room, middle, t, pixel));
    }

    // The pendant lamp, its flex and its halo.
    let bulb = room.at + ray * lamp.z - lamp.xy;
    let is_in_sight = saturate((z - lamp.z) * 20.0);
    let flex = square_cover(bulb + vec2<f32>(0.0, 0.3), vec2<f32>(0.008, 0.2), pixel);
    let shade = square_cover(bulb, vec2<f32>(0.13 + 0.55 * bulb.y, 0.095), pixel);
    light = mix(light * (1.0 - 0.8 * flex * is_in_sight), vec3<f32>(2.6 + 12.0 * bulb.y), shade * is_in_sight);
    return light + 0.012 / (0.03 + dot(bulb, bulb));
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let layout_choice = f_param(2u);
    let storey = max(f_param(3u), 0.01);
    let depth = 2.0 * max(f_param(4u), 0.05);
    let drift = f_param(5u);
    let lit_share = f_param(6u);
    let bars = f_param(7u);
    let gain = f_param(8u);

    let here = wall_point(uv);
    let size = wall_size();
    let has_own_room = select(layout_choice < 1.5, is_window(), layout_choice < 0.5);
    var centre: vec2<f32>;
    var half: vec2<f32>;
    var name: vec2<f32>;
    if has_own_room {
        let box = layer_bbox();
        let middle = 0.5 * (box.xy + box.zw);
        centre = to_wall(middle);
        half = 0.5 * (box.zw - box.xy) / vec2<f32>(length(here.step_to_uv[0]), length(here.step_to_uv[1]));
        name = floor(900.0 * layer_dice().xy);
    } else {
        let cell = size / max(round(size / (storey * vec2<f32>(1.3, 1.0))), vec2<f32>(1.0));
        name = floor(here.at / cell);
        centre = (name + 0.5) * cell;
        half = 0.5 * cell - 0.045 * cell.y;
    }
    let room = Room((here.at - centre) / half.y, half.x / half.y, here.pixel / half.y,
        wall_dice(name), wall_dice(name + 47.0));

    // The viewer walks to and fro. Each room also has some perspective of its own, so that even a small one shows depth.
    let eye = size * vec2<f32>(0.5, 0.6) + drift * vec2<f32>(0.55 * sin(TAU * t), 0.12 * sin(2.0 * TAU * t));
    let ray = 0.42 * (centre - eye) / max(max(size.x, size.y), 1.0) + room.at * 0.36 + 1e-5;
    var light = interior(room, ray, depth, t);

    // Curtains hang just inside, and glow with the room's light.
    let across = abs(room.at.x + 0.1 * ray.x) / room.half_width;
    let hem = 1.02 - 0.5 * room.dice.y * (0.55 + 0.45 * bump((room.at.y + 1.0) / 1.5));
    let pleats = 0.7 + 0.3 * sin(34.0 * (across - hem) * room.half_width) * saturate(2.0 - 25.0 * room.pixel);
    let cloth = mix(vec3<f32>(0.5, 0.42, 0.35), vec3<f32>(0.5, 0.1, 0.08), step(0.6, room.decor.z)) * pleats;
    light = mix(light, cloth + 0.1 * light, saturate((across - hem) * room.half_width / room.pixel + 0.5));

    // Each room has a lamp of its own colour, which is off for part of the loop. Moonlight is left.
    let hue = room.dice.x;
    let lamp = select(select(mix(ink(0u), ink(1u), hue / 0.7), ink(2u), hue > 0.7), ink(3u), hue > 0.88);
    let hour = abs(2.0 * fract(t + room.decor.w + room.dice.z) - 1.0);
    light *= mix(vec3<f32>(0.02, 0.035, 0.1), lamp, smoothstep(0.0, 0.04, 1.04 * lit_share - hour));

    let in_window = square_cover(room.at, vec2<f32>(room.half_width, 1.0), room.pixel);
    if !has_own_room {
        light = mix(ink(4u), light * wall_hidden(uv), in_window);
    } else if surface_has_photo() {
        // Bars are paler than the glass by day, and stand dark against the light by night.
        let bar = max(0.45 * surface_edge(uv), smoothstep(1.05, 1.35, surface_detail(uv)));
        light *= 1.15 * wall_hidden(uv) * (1.0 - 0.92 * bars * bar);
    } else {
        let to_bar = min(abs(room.at.x), abs(room.at.y + 0.4));
        light *= 1.0 - bars * saturate((0.025 - to_bar) / room.pixel + 0.5);
    }
    return vec4<f32>(light * gain, 1.0) * mask;
}
