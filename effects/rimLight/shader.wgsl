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
        let drop = height - relief_heights(uv + offset, uv - offset);
        rim += (0.44 - 0.11 * f32(i)) * saturate(150.0 * drop - 0.1);
    }

    let normal = relief_normal(uv, 1.0);
    let facing = dot(normal.xy, heading);
    let graze = saturate(vec2<f32>(facing, -facing));
    let caught = 1.7 * rim * rim + 2.6 * graze * graze * (0.4 + rim + surface_edge(uv));
    // The two colours would add up to grey, so the stronger puts out some of the weaker.
    let lit = max(caught - 0.7 * caught.yx, 0.1 * caught);

    // Each light is stronger on its own side of the wall.
    let box = selection_bbox();
    let side = dot(to_square(uv - 0.5 * (box.xy + box.zw)), heading) / dot(abs(heading), box_size(box));
    let near = saturate(0.5 + 1.2 * vec2<f32>(side, -side));
    let own = saturate(near - 0.45);
    // Mouldings that stand in for a photo are all equally steep, and would burn out.
    let exposure = select(0.35, 1.0, surface_has_photo());
    let level = exposure * lit * (0.25 + 3.2 * near * near) + fill * 4.0 * own * own * surface_detail(uv);
    let hot = max(level.x + level.y - 1.0, 0.0);
    return vec4<f32>((ink(0u) * level.x + ink(1u) * level.y + 0.08 * hot) * gain, saturate(level.x + level.y)) * mask;
}
