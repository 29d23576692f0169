#import easing
#import noise
#import palette
#import space

fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let t = progress(f_param(0u), f_param(1u));
    let spacing = max(f_param(2u), 1e-3);
    let grain = f_param(3u);
    let gain = f_param(4u);

    // Veins are where a noise that is drawn out upwards crosses 0. A surge runs ahead along them.
    let p = to_square(uv);
    let meander = perlin(p * vec2<f32>(9.0, 7.0), cycle(37.0));
    let fibre = perlin(p * vec2<f32>(34.0, 5.0) + vec2<f32>(0.8 * meander, 0.0), cycle(23.0));
    let vein = 1.0 / (1.0 + 40.0 * fibre * fibre);

    let climbed = path_distance(uv);
    let along = climbed * path_length() / short_side();
    let behind = fract(t - along / spacing + grain * (0.1 * meander - 0.16 * abs(fibre)));
    let surge = comet(behind, 0.16, 0.84);
    let sap = ink(0u) * mix(surge * (1.0 + surge), surge * (0.4 + 2.0 * vein) + 0.12 * vein * vein, grain);
    return vec4<f32>((sap + ink(1u) * (1.0 - 0.6 * climbed)) * gain, 1.0) * mask;
}
