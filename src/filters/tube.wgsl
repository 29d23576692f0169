// tube.cpp declares has_glow, has_crt, blends and encodes.

// TubeBlock in tube.cpp.
struct Tube {
    pixel: vec2<f32>,
    middle: vec2<f32>,
    to_face: vec2<f32>,
    tear_rows: vec2<f32>,
    tear_shift: f32,
    brightness: f32,
    glow: f32,
    chroma: f32,
    scan_darkness: f32,
    scan_frequency: f32,
    scan_phase: f32,
    scan_share: f32,
    vignette: f32,
    vignette_inner: f32,
    opacity: f32,
    is_selected: u32,
}

@group(0) @binding(0) var<uniform> tube: Tube;
@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var bilinear: sampler;
@group(2) @binding(0) var glow: texture_2d<f32>;
@group(3) @binding(0) var selection: texture_2d<f32>;

// The share of this pixel that is changed.
var<private> selected = 1.0;

fn tap(uv: vec2<f32>) -> vec3<f32> {
    var light = textureSampleLevel(source, bilinear, uv, 0.0).rgb;
    // A neighbouring region's light is not dragged in.
    if blends && tube.is_selected != 0u {
        light *= saturate(textureSampleLevel(selection, bilinear, uv, 0.0).r / selected);
    }
    return light;
}

fn glow_at(uv: vec2<f32>) -> vec3<f32> {
    if !has_glow {
        return vec3<f32>();
    }
    return textureSampleLevel(glow, bilinear, uv, 0.0).rgb * tube.glow;
}

fn through_the_glass(pixel: vec2<f32>) -> vec3<f32> {
    var uv = pixel * tube.pixel;
    let outwards = uv - tube.middle;
    if pixel.y >= tube.tear_rows.x && pixel.y < tube.tear_rows.y {
        uv.x += tube.tear_shift;
    }
    let fringe = outwards * tube.chroma;
    let light = vec3<f32>(tap(uv - fringe).r, tap(uv).g, tap(uv + fringe).b) + glow_at(uv);

    let is_dark_row = fract(pixel.y * tube.scan_frequency + tube.scan_phase) < tube.scan_share;
    let shade = 1.0 - tube.vignette * smoothstep(tube.vignette_inner, 0.72, length(outwards * tube.to_face));
    // Squared, since the vignette's strength is as the eye sees it.
    return light * (shade * shade * tube.brightness * select(1.0, 1.0 - tube.scan_darkness, is_dark_row));
}

fn dithered_srgb(light: vec3<f32>, pixel: vec2<f32>) -> vec3<f32> {
    let encoded = select(1.055 * pow(light, vec3<f32>(1.0 / 2.4)) - 0.055, 12.92 * light, light <= vec3<f32>(0.0031308));
    // Under half a level either way, so that 0 stays 0.
    let noise = fract(dot(pixel, vec2<f32>(0.7548777, 0.5698403))) - 0.5;
    return encoded + noise * (0.88 / 255.0);
}

@fragment
fn fs_main(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = position.xy;
    var before = vec4<f32>(0.0, 0.0, 0.0, 1.0);
    if blends {
        before = textureLoad(source, vec2<u32>(pixel), 0);
        if tube.is_selected != 0u {
            selected = saturate(textureLoad(selection, vec2<u32>(pixel), 0).r);
        }
        if selected == 0.0 {
            return before;
        }
    }
    var light: vec3<f32>;
    if has_crt {
        light = through_the_glass(pixel);
    } else {
        light = before.rgb + glow_at(pixel * tube.pixel);
    }
    if blends {
        light = clamp(mix(before.rgb, light, selected * tube.opacity), vec3<f32>(-65504.0), vec3<f32>(65504.0));
    }
    if encodes {
        light = dithered_srgb(light, pixel);
    }
    return vec4<f32>(light, before.a);
}
