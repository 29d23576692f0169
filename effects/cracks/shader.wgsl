#import easing
#import masonry
#import palette

// The sine and cosine of the angle at which a branch leaves its parent.
const FORK = vec2<f32>(0.62, 0.785);

// A pixel's place beside one crack.
struct Crack {
    along: f32,
    across: f32,
    // The way from the source to its root, and its full length.
    start: f32,
    span: f32,
    width: f32,
    name: f32,
}

// Two noises that are straight between their corners, so that a line which they bend has kinks and not curves.
fn kinks(p: vec2<f32>) -> vec2<f32> {
    let cell = floor(p);
    let inside = p - cell;
    let corner = select(vec2<f32>(0.0, 1.0), vec2<f32>(1.0, 0.0), inside.x > inside.y);
    let most = max(inside.x, inside.y);
    let least = min(inside.x, inside.y);
    return wall_dice(cell).xy * (1.0 - most) + wall_dice(cell + corner).xy * (most - least)
        + wall_dice(cell + 1.0).xy * least - 0.5;
}

// Much the same, and far cheaper, but it repeats.
fn zigzags(p: vec2<f32>) -> vec2<f32> {
    return abs(fract(p) - 0.5) - 0.25;
}

// The nearest of the branches that leave a crack every `spacing`, on the pixel's side of it.
fn branch_of(parent: Crack, spacing: f32, longest: f32) -> Crack {
    let side = 2.0 * parent.name + step(0.0, parent.across);
    let aside = abs(parent.across);
    let shift = fract(0.618 * side);
    let slot = round((parent.along - aside * FORK.y / FORK.x) / spacing - shift);
    let root = (slot + shift) * spacing;
    let dice = wall_dice(vec2<f32>(slot, side));
    let ahead = parent.along - root;
    let is_rooted = root > 0.15 * spacing && root < 0.85 * parent.span;
    let span = select(0.0, min(longest, 0.1 + 1.1 * root) * (0.25 + 0.75 * dice.x), is_rooted);
    return Crack(ahead * FORK.y + aside * FORK.x, ahead * FORK.x - aside * FORK.y, parent.start + root, span,
        0.62 * parent.width * (1.0 - 0.6 * saturate(root / max(parent.span, 1e-4))), floor(255.0 * dice.y));
}

// 0 to 1: how far a crack has opened here. It tapers to its tip, which has come `grown` from the source.
fn opening(crack: Crack, grown: f32) -> f32 {
    let tip = min(crack.span, grown - crack.start);
    return saturate((tip - crack.along) / (0.7 * crack.span + 0.02)) * saturate(crack.along * 200.0 + 1.0);
}

// The share of the pixel that a gap covers, and the glow round it.
fn gap_light(away: f32, width: f32, open: f32, pixel: f32) -> vec2<f32> {
    let half = width * open;
    let gap = saturate((half - away) / pixel + 0.5) * saturate(3.0 * half / pixel);
    let near = saturate(1.0 - away / (0.006 + 7.0 * half));
    return vec2<f32>(gap * (0.5 + 0.5 * saturate((half - away) / 0.0045)), near * near * near * sqrt(open));
}

fn crack_light(crack: Crack, grown: f32, swell: f32, pixel: f32) -> vec2<f32> {
    if abs(crack.across) > 0.006 + 7.0 * crack.width * swell {
        return vec2<f32>();
    }
    return gap_light(abs(crack.across), crack.width * swell, opening(crack, grown), pixel);
}

// The same for the nearest crack that leaves a trunk at a right angle, and may be `longest` long.
fn ring_light(trunk: Crack, out: f32, longest: f32, swell: f32, pixel: f32) -> vec2<f32> {
    let ring = floor(trunk.along / 0.13);
    let dice = wall_dice(vec2<f32>(ring, -1.0 - 2.0 * trunk.name - step(0.0, trunk.across)));
    let open = saturate((min((0.3 + 0.8 * dice.x) * (0.55 - out), longest) - abs(trunk.across)) / 0.04);
    return gap_light(abs(trunk.along - 0.13 * (ring + 0.3 + 0.4 * dice.y)), 0.3 * trunk.width * swell, open, pixel);
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let source = vec2<f32>(f_param(2u), f_param(3u));
    let count = max(round(f_param(4u)), 3.0);
    let width = f_param(5u);
    let follow = f_param(6u);
    let gain = f_param(7u);

    let here = wall_point(uv);
    let size = wall_size();
    let farthest = length(size * max(source, 1.0 - source));
    let straight = here.at - source * size;

    // They spread in jolts, burn, and close from their tips.
    let spread = saturate(t / 0.62);
    let healed = smoothstep(0.7, 1.0, t);
    let grown = 1.4 * farthest * (mix(spread, ease_out(spread), 0.3) - 0.022 * sin(5.0 * TAU * spread)) * (1.0 - healed);

    var wall = vec3<f32>(surface_detail(uv));
    if !surface_has_photo() {
        wall = masonry(here.at, here.pixel);
    }
    var light = ink(3u) * wall;
    if length(straight) < grown + 0.08 {
        let coarse = zigzags(mat2x2<f32>(1.1, 2.3, 2.7, -0.9) * straight + vec2<f32>(0.25, 0.75));
        let middle = kinks(mat2x2<f32>(11.0, -13.0, 13.0, 11.0) * straight);
        let fine = 1.3 * zigzags(mat2x2<f32>(13.0, 29.0, 27.0, -15.0) * straight + 2.2 * middle.yx);
        let offset = straight + 0.12 * coarse + 0.034 * middle + 0.008 * fine;
        let out = length(offset);

        let turn = atan2(offset.y, offset.x + 1e-7) / TAU + 0.55;
        let name = floor(fract(turn) * count);
        let angle = (fract(turn * count) - 0.5) * TAU / count;
        let span = farthest * (1.0 + 0.5 * fract(0.618 * name));
        let trunk = Crack(out * cos(angle), out * sin(angle), 0.0, span, width, name);
        let bough = branch_of(trunk, 0.19, 0.5);

        let swell = 1.0 + 0.9 * middle.y + 0.7 * fine.x;
        var lit = max(crack_light(trunk, grown, swell, here.pixel), crack_light(bough, grown, swell, here.pixel));
        if abs(bough.across) < 0.06 && bough.along < bough.span + 0.06 {
            lit = max(lit, crack_light(branch_of(bough, 0.1, 0.085), grown, 1.3 * swell, here.pixel));
        }

        // Near the source, cracks also cross from one trunk towards the next.
        if out < 0.55 {
            lit = max(lit, ring_light(trunk, out, min(0.5 * TAU / count * out, 0.4 * (grown - out)), swell, here.pixel));
        }

        // Where a crack meets one of the wall's own edges, it runs along that too.
        let line = surface_line(uv + here.step_to_uv * (0.003 * fine));
        let from_bough = abs(bough.across) + max(bough.along - bough.span, 0.0) + 0.035;
        let run = min(abs(trunk.across), from_bough) + 0.01;
        let limit = follow * min(0.12, 0.5 * (grown - out)) * saturate(line.length * here.pixel / 0.2);
        let open = saturate((limit * line.seed * (0.45 + 1.05 * line.seed) - run) / 0.1);
        if open > 0.0 {
            lit = max(lit, gap_light(line.distance * here.pixel, 0.45 * width * swell, open, here.pixel));
        }

        // Heat surges out from the source, and lights the stone round it.
        let surge = 0.85 + 0.15 * sin(TAU * (2.2 * out - 6.0 * t) + 5.0 * coarse.x);
        let heat = surge * (1.0 - 0.35 * healed);
        let warmth = bump(out / (0.75 * grown + 1e-4)) * saturate(4.0 * grown) / (1.0 + 18.0 * out * out);
        // The plate on one side of a crack lifts, and that on the other sinks.
        let lift = sign(trunk.across) * bump(trunk.across / (0.33 * out + 1e-4) * count / 7.0) * opening(trunk, grown)
            + sign(bough.across) * bump(bough.across / 0.045) * opening(bough, grown);
        light *= max(1.0 + 1.6 * lift * abs(lift) + 1.2 * lift, 0.1) * (1.0 - saturate(2.5 * lit.y + warmth));
        light += wall * (ink(0u) * (0.2 * warmth + 0.75 * lit.y) + 0.15 * ink(1u) * lit.y * lit.y) * heat;
        light += mix(ink(1u), ink(2u), smoothstep(0.4, 0.95, lit.x * heat)) * saturate(1.8 * lit.x);
    }
    return vec4<f32>(light * gain, 1.0) * mask;
}
