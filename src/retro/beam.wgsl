// What every scene draws with: a view, fog, the phosphor's response and the beam's spot.

// ViewBlock in scene.hpp.
struct View {
    to_clip: mat4x4<f32>,
    eye: vec3<f32>,
    focal_px: f32,
    ink: vec4<f32>,
    size: vec2<f32>,
    // 1 on a 720p screen.
    line_px: f32,
}

// A narrower spot would brighten and dim as it crosses the pixels.
const least_radius_px = 1.4;

fn to_pixels(view: View, world: vec3<f32>) -> vec2<f32> {
    let clip = view.to_clip * vec4<f32>(world, 1.0);
    return (clip.xy / clip.w * vec2<f32>(0.5, -0.5) + 0.5) * view.size;
}

fn from_pixels(view: View, pixel: vec2<f32>) -> vec4<f32> {
    return vec4<f32>((pixel / view.size - 0.5) * vec2<f32>(2.0, -2.0), 0.0, 1.0);
}

fn through_fog(range: f32) -> f32 {
    let density = 0.01;
    return exp(-density * density * range * range);
}

// The ink at this strength, through Narkowicz's fit of the ACES curve.
fn phosphor(view: View, strength: f32) -> vec3<f32> {
    let exposure = 1.15;
    let x = view.ink.rgb * strength * exposure * 0.6;
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}

// The beam's light at a squared distance from its middle, in radii.
fn spot(squared: f32) -> f32 {
    let inside = saturate(1.0 - squared);
    return inside * inside;
}
