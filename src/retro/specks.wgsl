// One spot of the beam for each star and each grain of dust.

// SkyBlock in specks.cpp.
struct Sky {
    view: View,
    sway: f32,
    flown: f32,
    stars: u32,
}

@group(0) @binding(0) var<uniform> sky: Sky;

struct Speck {
    @builtin(position) position: vec4<f32>,
    @location(0) offset: vec2<f32>,
    @location(1) @interpolate(flat) light: vec3<f32>,
}

@vertex
fn vs_main(@builtin(vertex_index) corner: u32, @builtin(instance_index) index: u32, @location(0) speck: vec4<f32>) -> Speck {
    var world = speck.xyz;
    // Stars are above most of the fog.
    var strength = 1.6 * through_fog(0.55 * distance(world, sky.view.eye));
    if index >= sky.stars {
        world.x += sky.sway;
        world.z = -5.0 - 200.0 * fract((-5.0 - world.z - sky.flown) / 200.0);
        strength = 0.7 * through_fog(1.5 * distance(world, sky.view.eye)) * smoothstep(5.0, 12.0, -world.z);
    }
    let wanted_px = 0.8 * sky.view.line_px + speck.w * sky.view.focal_px / -world.z;
    let radius = max(wanted_px, least_radius_px);
    let offset = vec2<f32>(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
    return Speck(from_pixels(sky.view, to_pixels(sky.view, world) + offset * radius), offset,
        phosphor(sky.view, strength) * pow(wanted_px / radius, 1.7));
}

@fragment
fn fs_main(speck: Speck) -> @location(0) vec4<f32> {
    return vec4<f32>(speck.light * spot(dot(speck.offset, speck.offset)), 0.0);
}
