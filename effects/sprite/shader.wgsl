#import easing
#import palette
#import space

// A figure's own space is 1 tall, with x = 0 at its middle and y = 0 at the top. It faces right.

// How far outside a limb p is. The limb tapers from radii.x at a to radii.y at b.
fn limb(p: vec2<f32>, a: vec2<f32>, b: vec2<f32>, radii: vec2<f32>) -> f32 {
    let along = saturate(dot(p - a, b - a) / dot(b - a, b - a));
    return distance(p, mix(a, b, along)) - mix(radii.x, radii.y, along);
}

fn hanging(angle: f32) -> vec2<f32> {
    return vec2<f32>(sin(angle), cos(angle));
}

// One leg, and the arm that swings against it.
fn one_side(p: vec2<f32>, hip: vec2<f32>, shoulder: vec2<f32>, angle: f32) -> f32 {
    let thigh = 0.1 + 0.36 * sin(angle);
    let lift = max(cos(angle + 0.55), 0.0);
    let shin = thigh - 0.12 - 0.95 * lift * lift;
    let knee = hip + 0.235 * hanging(thigh);
    let ankle = knee + 0.235 * hanging(shin);
    let toe = ankle + 0.07 * hanging(1.45 + 0.7 * shin);
    let leg = min(limb(p, hip, knee, vec2<f32>(0.05, 0.034)), limb(p, knee, ankle, vec2<f32>(0.034, 0.02)));

    let swing = -0.42 * sin(angle);
    let elbow = shoulder + 0.16 * hanging(swing - 0.08);
    let hand = elbow + 0.16 * hanging(1.3 * swing + 0.4);
    let arm = min(limb(p, shoulder, elbow, vec2<f32>(0.032, 0.024)), limb(p, elbow, hand, vec2<f32>(0.024, 0.017)));
    return min(min(leg, arm), limb(p, ankle, toe, vec2<f32>(0.02, 0.012)));
}

fn walker(p: vec2<f32>, gait: f32, pixel: f32) -> vec4<f32> {
    let angle = TAU * gait;
    let hip = vec2<f32>(-0.01, 0.52 - 0.012 * cos(2.0 * angle));
    let shoulder = hip + vec2<f32>(0.02, -0.29);
    let head = limb(p, shoulder + vec2<f32>(0.016, -0.145), shoulder + vec2<f32>(0.024, -0.115), vec2<f32>(0.054, 0.044));
    let trunk = limb(p, shoulder + vec2<f32>(0.0, 0.015), hip, vec2<f32>(0.064, 0.05));
    let neck = limb(p, shoulder + vec2<f32>(0.012, -0.1), shoulder, vec2<f32>(0.02, 0.028));
    let near = min(min(min(head, neck), trunk), one_side(p, hip, shoulder, angle));
    let far = one_side(p, hip, shoulder, angle + 0.5 * TAU);
    return vec4<f32>(max(saturate(0.5 - near / pixel), 0.55 * saturate(0.5 - far / pixel)));
}

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let box = selection_bbox();
    let stage = box_size(box);
    let height = max(f_param(2u) * stage.y, 1e-4);
    let ground = f_param(3u) * stage.y;
    let count = max(round(f_param(4u)), 1.0);
    let leftward = f_param(5u) > 0.5;
    let frames = max(round(f_param(6u)), 1.0);
    let stride = max(f_param(7u), 0.01);

    let has_image = layer.image_meta.x > 0.5;
    let width = select(0.7, layer.image_meta.w / (layer.image_meta.z * frames), has_image);
    let gap = 1.5 * width;

    // The whole file is off the stage at both ends of the walk.
    let place = to_square(uv - box.xy);
    let x = select(place.x, stage.x - place.x, leftward) / height;
    let walked = t * (stage.x / height + width + (count - 1.0) * gap);
    let leader = walked - 0.5 * width;
    let member = clamp(round((leader - x) / gap), 0.0, count - 1.0);
    let p = vec2<f32>(x - leader + member * gap, 1.0 + (place.y - ground) / height);
    if t == 0.0 || abs(p.x) > 0.5 * width || abs(p.y - 0.5) > 0.5 {
        return vec4<f32>();
    }

    // The gait follows the ground covered, so the feet hold at any speed.
    let gait = fract(walked / stride + 0.37 * member);
    var figure: vec4<f32>;
    if has_image {
        figure = image_at(vec2<f32>((floor(gait * frames) + 0.5 + p.x / width) / frames, p.y));
    } else {
        figure = walker(p, gait, 1.0 / (height * short_side()));
    }
    // The root lifts a mask's shading, which would otherwise break the figure up.
    return vec4<f32>(figure.rgb * ink(0u), figure.a) * sqrt(mask);
}
