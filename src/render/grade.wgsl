// From a composite's light to the light that is shown: the masters and the highlights, and the sRGB curve.

fn srgb_of(light: vec3<f32>) -> vec3<f32> {
    return select(1.055 * pow(light, vec3<f32>(1.0 / 2.4)) - 0.055, 12.92 * light, light <= vec3<f32>(0.0031308));
}

fn light_of(srgb: vec3<f32>) -> vec3<f32> {
    return select(pow((srgb + 0.055) / 1.055, vec3<f32>(2.4)), srgb / 12.92, srgb <= vec3<f32>(0.04045));
}

fn luminance(light: vec3<f32>) -> f32 {
    return dot(light, vec3<f32>(0.2126, 0.7152, 0.0722));
}

// White is mixed in as sRGB. In linear light the hue would seem to shift, and orange would turn pink.
fn rolled_off(light: vec3<f32>, peak: f32) -> vec3<f32> {
    return light_of(1.0 - (1.0 - srgb_of(saturate(light / peak))) * inverseSqrt(peak));
}

fn graded(light: vec3<f32>, brightness: f32, saturation: f32, rolls_off: u32) -> vec3<f32> {
    let color = clamp(light, vec3<f32>(-65504.0), vec3<f32>(65504.0));
    let mastered = (color * saturation + luminance(color) * (1.0 - saturation)) * brightness;
    let peak = max(mastered.r, max(mastered.g, mastered.b));
    if (peak > 1.0) & (rolls_off != 0u) {
        return rolled_off(mastered, peak);
    }
    return mastered;
}
