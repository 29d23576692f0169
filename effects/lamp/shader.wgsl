#import easing
#import palette
#import relief
#import space

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let aim = vec2<f32>(f_param(2u), f_param(3u));
    let wander = f_param(4u);
    let size = max(f_param(5u), 1e-3);
    let shadows = f_param(6u);
    let grain = f_param(7u);
    let shine = f_param(8u);
    let gain = f_param(9u);

    let box = selection_bbox();
    let figure_of_eight = vec2<f32>(sin(TAU * t), -0.7 * sin(2.0 * TAU * t));
    let offset = to_square(mix(box.xy, box.zw, aim + wander * figure_of_eight) - uv);
    let radius = 0.5 * length(box_size(box)) * size;
    let out = length(offset) / radius;

    // The lamp keeps its distance from whatever is under each pixel, so that no depth map can swallow it.
    let to_lamp = vec3<f32>(offset, 0.18 * radius);
    let direction = normalize(to_lamp);
    let normal = relief_normal(uv, grain);
    let falloff = bump(out / 1.9) / (1.0 + 1.6 * out * out);

    // Light that grazes the wall is brightened, since that is where the shadows are longest.
    var lit = saturate(dot(normal, direction)) * inverseSqrt(direction.z) * falloff;
    var glint = shine * pow(saturate(dot(normal, normalize(direction + vec3<f32>(0.0, 0.0, 1.0)))), 48.0) * falloff;
    if lit > 0.002 {
        let reached = 1.0 - shadows * (1.0 - relief_shadow(uv, relief_height(uv), to_lamp));
        lit *= reached;
        glint *= reached;
    }

    // A dim light from the far side keeps the relief in sight where the lamp does not reach.
    let facing_away = saturate(0.2 - 1.3 * dot(normal.xy, direction.xy));
    let fill = ink(2u) * facing_away * (1.0 - saturate(2.0 * falloff + 6.0 * lit) * 0.8);
    let flame = bump(out / 0.5) * 0.003 / (0.0002 + out * out);
    let light = mix(ink(1u), ink(0u), smoothstep(0.1, 0.95, falloff)) * 1.3 * lit * (0.4 + 0.6 * surface_detail(uv)) + ink(0u) * (glint + flame) + fill;
    return vec4<f32>(light * gain, saturate(lit)) * mask;
}
