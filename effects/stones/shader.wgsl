#import easing
#import masonry
#import palette

// Lengths here are in courses: a block is 1 high and this wide. Heights run from -1, pushed in, to 1, pushed out.
const BLOCK_WIDTH = 1.6;
const HALF_BLOCK = vec2<f32>(0.5 * BLOCK_WIDTH, 0.5);

struct Waves {
    source: vec2<f32>,
    // Waves to a course, and how many have left the source.
    frequency: f32,
    sent: f32,
    scatter: f32,
}

// From -1 to 1 through a wave, and beyond that in the rest between two waves.
fn wave_place(waves: Waves, p: vec2<f32>, delay: f32) -> f32 {
    return 2.7 * fract(waves.sent - distance(p, waves.source) * waves.frequency + delay) - 1.35;
}

// The centre and height of a block. Of the two rows and two columns nearest to `near`, `which` picks one, by 0 or 1.
fn block_near(waves: Waves, near: vec2<f32>, which: vec2<f32>) -> vec3<f32> {
    let row = floor(near.y - 0.5) + which.y;
    let bond = fract(0.43 * row);
    let column = floor(near.x / BLOCK_WIDTH - bond + 0.5) - 1.0 + which.x;
    let centre = vec2<f32>((column + bond + 0.5) * BLOCK_WIDTH, row + 0.5);
    let luck = fract(column * (0.618 + 0.37 * bond) + 7.3 * bond) - 0.5;
    let x = wave_place(waves, centre, 0.2 * waves.scatter * luck);
    return vec3<f32>(centre, bump(x) * (x * (1.1 * waves.scatter - 3.4) + 1.1 * waves.scatter * (fract(9.7 * luck) - 0.5)));
}

// How deeply a stretch of ray cuts a block, seen from the front; negative if it misses. The ray is at `offset` from the
// block's centre, and moves by `stretch`, to which `normal` is square.
fn overlap(offset: vec2<f32>, stretch: vec2<f32>, normal: vec2<f32>) -> f32 {
    let margins = HALF_BLOCK + 0.5 * abs(stretch) - abs(offset + 0.5 * stretch);
    return min(min(margins.x, margins.y), dot(HALF_BLOCK, abs(normal)) - abs(dot(offset, normal)));
}

// 0 to 1: how much of the lamp a block hides from a point. `to_lamp` is the way to it for each unit of height.
fn shadow_of(block: vec3<f32>, point: vec3<f32>, to_lamp: vec2<f32>) -> f32 {
    let above = 1.3 * saturate((block.z - point.z) / 1.3);
    let cut = overlap(point.xy - block.xy, to_lamp * above, normalize(vec2<f32>(to_lamp.y, -to_lamp.x)));
    return saturate(0.5 + 11.0 * cut) * saturate(12.0 * above);
}

fn shadow_at(waves: Waves, point: vec3<f32>, to_lamp: vec2<f32>) -> f32 {
    let near = point.xy + 0.45 * sign(to_lamp);
    return saturate(shadow_of(block_near(waves, near, vec2<f32>(0.0, 0.0)), point, to_lamp)
        + shadow_of(block_near(waves, near, vec2<f32>(1.0, 0.0)), point, to_lamp)
        + shadow_of(block_near(waves, near, vec2<f32>(0.0, 1.0)), point, to_lamp)
        + shadow_of(block_near(waves, near, vec2<f32>(1.0, 1.0)), point, to_lamp));
}

// Puts a block in front of what is seen so far. Both are a block, and then the distance to the nearest edge that shows.
fn in_front(seen: vec4<f32>, block: vec3<f32>, p: vec2<f32>, slant: vec2<f32>) -> vec4<f32> {
    let cut = overlap(p - slant * block.z - block.xy, slant * (block.z + 1.3), normalize(vec2<f32>(slant.y, -slant.x)));
    return select(vec4<f32>(seen.xyz, min(seen.w, -cut)), vec4<f32>(block, cut), cut >= 0.0);
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let course = max(f_param(2u), 0.005);
    let depth = saturate(f_param(3u));
    let wavelength = max(f_param(4u), 0.01);
    let scatter = saturate(f_param(5u));
    let source = vec2<f32>(f_param(6u), f_param(7u));
    let gain = f_param(8u);

    let here = wall_point(uv);
    let size = wall_size() / course;
    let p = here.at / course;
    let pixel = here.pixel / course;
    let waves = Waves(source * size, course / wavelength, t + 0.62, scatter);

    // The eye is in the crowd, low and in the middle. The ray from it drifts by `slant` for each unit that it goes in.
    // That stays under half a block, so only four blocks can be in its way.
    let from_eye = (p / size - vec2<f32>(0.5, 1.3)) * vec2<f32>(1.5, 0.42);
    let slant = depth * clamp(from_eye, -HALF_BLOCK, vec2<f32>(HALF_BLOCK.x, 0.0)) - 1e-5;
    let far = step(0.0, slant.x);
    var seen = vec4<f32>(p, -1.0, 1.0);
    seen = in_front(seen, block_near(waves, p, vec2<f32>(far, 0.0)), p, slant);
    seen = in_front(seen, block_near(waves, p, vec2<f32>(1.0 - far, 0.0)), p, slant);
    seen = in_front(seen, block_near(waves, p, vec2<f32>(far, 1.0)), p, slant);
    seen = in_front(seen, block_near(waves, p, vec2<f32>(1.0 - far, 1.0)), p, slant);
    var outline = seen.w;

    // If the ray misses the block's face, it goes on `below` the face to one of the sides.
    let on_face = p - slant * seen.z - seen.xy;
    let margins = HALF_BLOCK - abs(on_face);
    let margin = min(margins.x, margins.y);
    let to_sides = (-on_face * sign(slant) - HALF_BLOCK) / abs(slant);
    let below = max(max(to_sides.x, to_sides.y), 0.0);
    let point = vec3<f32>(seen.xy + on_face + slant * below, seen.z - below);

    let stirred = saturate(3.0 * (1.3 - abs(wave_place(waves, p, 0.0))));
    let to_lamp = depth * vec2<f32>(-0.62 * cos(TAU * t) - 0.01, -0.66);
    var light: vec3<f32>;
    var place = point.xy;
    if below > 0.0 {
        let is_upright = to_sides.x > to_sides.y;
        let facing = -sign(slant) * select(vec2<f32>(0.0, 1.0), vec2<f32>(1.0, 0.0), is_upright);
        let fade = 1.0 / (1.0 + 1.5 * below * below);
        light = (ink(1u) * select(0.5, 0.95, is_upright) + ink(0u) * saturate(dot(facing, to_lamp))) * fade;
        place += 0.4 * facing * below;
        outline = min(outline, abs(to_sides.x - to_sides.y) * abs(slant.x * slant.y) / length(slant));
    } else {
        let lit = 1.0 - shadow_at(waves, point, to_lamp) * saturate(8.0 * depth);
        let bevels = saturate(1.0 - margins / (0.05 + pixel)) * sign(on_face);
        let height = seen.z * depth;
        let level = 0.5 + height * (0.58 + 0.2 * height) + stirred * dot(1.2 * bevels + 0.16 * on_face, to_lamp);
        light = ink(0u) * max(level, 0.08) * mix(0.04, 1.0, lit) + ink(2u) * (1.0 - lit) * (1.0 + 0.5 * height);
    }

    // A dark joint along every edge also hides its steps.
    let joint = 1.0 - smoothstep(0.0, 1.3 * pixel + 0.006, min(outline, abs(margin)));
    light *= wall_face(here, place * course) * (1.0 - 0.9 * joint * stirred);
    return vec4<f32>(light * gain, 1.0) * mask;
}
