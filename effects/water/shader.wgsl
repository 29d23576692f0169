#import easing
#import masonry
#import palette

// 0 to 1: whether a place is within `width` of a ledge, which is an edge with clear wall above it.
fn ledge_at(here: WallPoint, drop: f32, width: f32) -> f32 {
    let down = here.step_to_uv[1];
    let away = surface_line(here.uv - down * drop).distance * here.pixel;
    let clear = surface_line(here.uv - down * (drop + 0.02)).distance * here.pixel;
    return saturate(1.2 - away / (width + here.pixel)) * saturate((clear - away) / 0.008 - 0.8);
}

// Threads of water, one to each unit of x, down which beads run. It gives their body and their highlight.
fn rivulets(x: f32, y: f32, t: f32, pixel: f32) -> vec2<f32> {
    let dice = wall_dice(vec2<f32>(floor(x), 31.0));
    let behind = fract((2.0 + floor(2.9 * dice.x)) * t - y * (1.1 + dice.y) + dice.z);
    let left = 1.0 - behind;
    let bead = sqrt(saturate(behind / 0.012)) * (0.45 * left + 0.55 * bump(behind / 0.07));
    let half = (0.02 + 0.085 * bead) * (0.5 + 0.7 * dice.w);
    let across = fract(x) - 0.5 - 0.22 * sin(y * (12.0 + 16.0 * dice.z) + 9.0 * dice.w) * sin(7.0 * y + 9.0 * dice.y);
    let cover = saturate((half - abs(across)) / pixel + 0.5) * saturate(2.0 * half / pixel);
    let body = cover * (0.35 * left * left + 1.2 * bead);
    return vec2<f32>(body, body * bead * bump((across + 0.3 * half) / (0.6 * half + pixel)));
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let flow = f_param(2u);
    let scale = max(f_param(3u), 0.05);
    let bend = f_param(4u);
    let foam = f_param(5u);
    let gain = f_param(6u);

    let here = wall_point(uv);
    let pixel = here.pixel / scale;

    // The water swerves at the wall's edges, and is carried aside and held back by what stands out.
    let near_edge = bump(surface_line(uv).distance * here.pixel / 0.028);
    let relief = surface_depth(uv) - 0.5;
    let meander = wall_noise(here.at / scale * vec2<f32>(9.0, 11.0), 64u);
    let p = here.at / scale + vec2<f32>(0.013 * meander.x, 0.0)
        + bend * (near_edge * vec2<f32>(0.003 * meander.y, -0.008) + relief * vec2<f32>(0.12, -0.5));

    // Each noise scrolls by its whole length in a loop. The finer ones fall faster.
    let swell = wall_noise(vec2<f32>(6.0 * p.x, 1.1 * p.y - 4.0 * t), 4u);
    let fold = wall_noise(vec2<f32>(24.0 * p.x + 0.9 * swell.x, 4.0 * p.y - 16.0 * t), 16u);
    let streak = wall_noise(vec2<f32>(85.0 * p.x + 1.6 * fold.x, 10.0 * p.y - 64.0 * t), 64u);

    // Sheets bend the picture of the wall, and gather light into bright threads.
    let bands = sin(17.0 * p.x + 1.5 * swell.x + TAU * t);
    let thickness = 0.6 * swell.x + 0.5 * bands + 0.35 * fold.x + 0.12 * streak.x + 2.6 * flow - 1.2;
    let sheet = smoothstep(-0.2, 0.6, thickness);
    let thread = saturate(1.0 - 2.2 * abs(fold.x + 0.45 * streak.x));
    let caustic = thread * thread * thread * thread * (0.6 + 0.4 * streak.x);
    let wall = wall_face(here, here.at + scale * sheet * (0.004 * fold.yz + 0.0015 * streak.yz));
    let sheen = 0.33 + 0.2 * streak.x + 0.1 * fold.y + 1.2 * caustic;
    var light = wall * (ink(1u) * (0.45 + 0.55 * sheet) + ink(0u) * sheet * sheen);

    let run = rivulets(26.0 * p.x, p.y, t, 26.0 * pixel) * (1.0 - 0.75 * sheet) * saturate(6.0 * flow);
    light += ink(0u) * run.x;
    var white = 1.2 * run.y;

    if sheet > 0.0 {
        let fizz = wall_noise(vec2<f32>(260.0 * p.x, 170.0 * p.y - 512.0 * t), 512u).x;
        white += sheet * caustic * caustic * (0.7 + 0.4 * fizz);
        white += 0.3 * saturate(thickness - 0.55) * saturate(streak.x + 0.3 * fizz);

        // Foam gathers on ledges, and spills in strands: each looks for a ledge as far above as it has dropped.
        let faces_up = saturate(-2.0 * surface_normal(uv).y - 0.4);
        let ledge = max(ledge_at(here, 0.002 + 0.005 * fizz + 0.003 * streak.x, 0.008), faces_up);
        let lane = here.at.x / scale * 170.0;
        let dice = wall_dice(vec2<f32>(floor(lane), 57.0));
        let age = fract((7.0 + floor(4.9 * dice.x)) * t + dice.y);
        let strand = ledge_at(here, 0.11 * scale * age * (0.3 + age), 0.006 + 0.024 * age);
        let spill = strand * (1.0 - age) * bump(2.6 * (fract(lane) - 0.5));
        white += 1.3 * foam * sheet * (ledge * ledge * (0.75 + 0.7 * fizz) + spill);
    }
    // Light far above 1 would roll off to white, and bring the wall's own hue back.
    light = (light + ink(2u) * white) * wall_hue_gain(uv);
    return vec4<f32>(light * gain * 1.4 / max(max(light.r, light.g), max(light.b, 1.4)), 1.0) * mask;
}
