@group(2) @binding(0) var image_tex: texture_2d<f32>;
@group(2) @binding(1) var image_sampler: sampler;

fn limn_from_ycocg(texel: vec4<f32>) -> vec3<f32> {
    let chroma = (texel.xy - 128.0 / 255.0) / (texel.z * (255.0 / 8.0) + 1.0);
    let mixed = texel.w + vec3<f32>(chroma.x - chroma.y, chroma.y, -chroma.x - chroma.y);
    let encoded = clamp(mixed, vec3<f32>(), vec3<f32>(1.0));
    return select(pow((encoded + 0.055) / 1.055, vec3<f32>(2.4)), encoded / 12.92, encoded <= vec3<f32>(0.04045));
}

fn limn_image_light(st: vec2<f32>) -> vec4<f32> {
    // A compressed texture is padded to whole blocks, and the padding must not be seen.
    let size = limn_binding.image_size;
    let position = clamp(st * size, vec2<f32>(0.5), size - 0.5);
    let texel = textureSampleLevel(image_tex, image_sampler, position / vec2<f32>(textureDimensions(image_tex)), 0.0);
    switch limn_binding.image_texels {
        case limn_bc1: { return vec4<f32>(texel.rgb, 1.0); }
        case limn_bc3, limn_bc7: { return vec4<f32>(texel.rgb * texel.a, texel.a); }
        case limn_bc3_ycocg: { return vec4<f32>(limn_from_ycocg(texel), 1.0); }
        default: { return texel; }
    }
}

fn image_at(st: vec2<f32>) -> vec4<f32> {
    if limn_binding.image_size.x <= 0.0 || !all(abs(st - 0.5) <= vec2<f32>(0.5)) {
        return vec4<f32>();
    }
    return limn_image_light(st);
}

fn sample_image(uv: vec2<f32>) -> vec4<f32> {
    let extent = layer.image_box.zw - layer.image_box.xy;
    let inside = (uv - layer.image_box.xy) / extent;
    if extent.x <= 0.0 || !all(abs(inside - 0.5) <= vec2<f32>(0.5)) {
        return vec4<f32>();
    }

    // An image that is shrunk to fit takes more taps, so that its thin lines do not sparkle.
    let pixel = 1.0 / (extent * state.resolution.xy);
    let taps = clamp(round(pixel.x * limn_binding.image_size.x), 1.0, 4.0);
    var sum = vec4<f32>();
    for (var y = 0.5; y < taps; y += 1.0) {
        for (var x = 0.5; x < taps; x += 1.0) {
            sum += limn_image_light(inside + (vec2<f32>(x, y) / taps - 0.5) * pixel);
        }
    }
    return sum / (taps * taps);
}
