#import easing
#import palette
#import relief
#import space

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let width = max(f_param(2u), 2.0 / short_side());
    let fill = f_param(3u);
    let gain = f_param(4u);

    let heading = vec2<f32>(sin(TAU * (t + 0.04)), -cos(TAU * (t + 0.04)));
    let reach = to_uv(heading * width);

    // A rim is where the wall falls away towards a light. x is for the first light, and y for the one opposite.
    let height = relief_height(uv);
    let jitter = pixel_jitter(uv);
    var rim = vec2<f32>();
    for (var i = 0; i < 4; i++) {
        let share = (f32(i) + 0.3 + 0.7 * jitter) / 4.0;
        let offset = reach * share * (0.25 + 0.75 * share);
        let drop = height - vec2<f32>(relief_height(uv + offset), relief_height(uv - offset));
        rim += 0.25 * smoothstep(vec2<f32>(0.0005), vec2<f32>(0.007), drop);
    }

    let normal = relief_normal(uv, 0.7);
    let facing = dot(normal.xy, heading);
    let graze = saturate(vec2<f32>(facing, -facing));
    let lit = 1.3 * rim * rim + 2.2 * graze * graze * (0.5 + rim + surface_edge(uv));

    // Each light is stronger on its own side of the wall.
    let box = selection_bbox();
    let side = dot(to_square(uv - 0.5 * (box.xy + box.zw)), heading) / dot(abs(heading), box_size(box));
    let near = saturate(0.5 + vec2<f32>(side, -side));
    let level = lit * (0.45 + 1.1 * near) + fill * near * near * near * surface_detail(uv);
    let hot = max(level.x + level.y - 1.0, 0.0);
    return vec4<f32>((ink(0u) * level.x + ink(1u) * level.y + 0.15 * hot) * gain, saturate(level.x + level.y)) * mask;
}
