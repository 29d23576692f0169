@group(2) @binding(0) var image_tex: texture_2d<f32>;
@group(2) @binding(1) var image_sampler: sampler;
@group(2) @binding(2) var limn_image_1: texture_2d<f32>;
@group(2) @binding(3) var limn_image_2: texture_2d<f32>;
@group(2) @binding(4) var limn_image_3: texture_2d<f32>;

fn limn_from_ycocg(texel: vec4<f32>) -> vec3<f32> {
    let chroma = (texel.xy - 128.0 / 255.0) / (texel.z * (255.0 / 8.0) + 1.0);
    let mixed = texel.w + vec3<f32>(chroma.x - chroma.y, chroma.y, -chroma.x - chroma.y);
    let encoded = clamp(mixed, vec3<f32>(), vec3<f32>(1.0));
    return select(pow((encoded + 0.055) / 1.055, vec3<f32>(2.4)), encoded / 12.92, encoded <= vec3<f32>(0.04045));
}

fn limn_image_light(picture: texture_2d<f32>, image: limn_Image, st: vec2<f32>) -> vec4<f32> {
    // A compressed texture is padded to whole blocks, and the padding must not be seen.
    let position = clamp(st * image.size, vec2<f32>(0.5), image.size - 0.5);
    let stored = vec2<f32>(textureDimensions(picture));
    // See ImageFeed::Frame::is_coverage for how a long line of text is folded into rows.
    let row = select(0.0, floor((position.x - 0.5) / (stored.x - 1.0)), image.size.x > stored.x);
    let folded = position + row * vec2<f32>(1.0 - stored.x, image.size.y);
    let texel = textureSampleLevel(picture, image_sampler, folded / stored, 0.0);
    if image.is_coverage != 0u {
        return texel.rrrr;
    }
    switch image.texels {
        case limn_bc1: { return vec4<f32>(texel.rgb, 1.0); }
        case limn_bc3, limn_bc7: { return vec4<f32>(texel.rgb * texel.a, texel.a); }
        case limn_bc3_ycocg: { return vec4<f32>(limn_from_ycocg(texel), 1.0); }
        default: { return texel; }
    }
}

fn limn_light_within(picture: texture_2d<f32>, image: limn_Image, st: vec2<f32>) -> vec4<f32> {
    if image.size.x <= 0.0 || !all(abs(st - 0.5) <= vec2<f32>(0.5)) {
        return vec4<f32>();
    }
    return limn_image_light(picture, image, st);
}

fn limn_sample_placed(picture: texture_2d<f32>, image: limn_Image, uv: vec2<f32>) -> vec4<f32> {
    let box = limn_place_image(image);
    let extent = box.zw - box.xy;
    let pixel = 1.0 / state.resolution.xy;
    // The place in the image, and how far it moves for one pixel of the canvas across and down.
    var st = (uv - box.xy) / extent;
    var across = vec2<f32>(pixel.x, 0.0) / extent;
    var down = vec2<f32>(0.0, pixel.y) / extent;
    var coverage = f32(all(abs(st - 0.5) <= vec2<f32>(0.5)));
    if image.placement == limn_on_plane {
        let on_plane = limn_to_plane(uv);
        st = (on_plane - box.xy) / extent;
        across = (limn_to_plane(uv + vec2<f32>(pixel.x, 0.0)) - on_plane) / extent;
        down = (limn_to_plane(uv + vec2<f32>(0.0, pixel.y)) - on_plane) / extent;
        // Its sides are slanted, so they are smoothed. It ends at the plane's sides, even if it is larger.
        let inside = min(0.5 - abs(st - 0.5), (0.5 - abs(on_plane - 0.5)) / extent);
        let shares = clamp(0.5 + inside / max(abs(across) + abs(down), vec2<f32>(1e-9)), vec2<f32>(), vec2<f32>(1.0));
        coverage = select(0.0, shares.x * shares.y, all(abs(on_plane) < vec2<f32>(2.0)));
    }
    if extent.x <= 0.0 || coverage == 0.0 {
        return vec4<f32>();
    }

    // An image that is shrunk to fit takes more taps, so that its thin lines do not sparkle.
    let texels = vec2<f32>(length(across * image.size), length(down * image.size));
    let taps = clamp(round(texels), vec2<f32>(1.0), vec2<f32>(4.0));
    var sum = vec4<f32>();
    for (var y = 0.5; y < taps.y; y += 1.0) {
        for (var x = 0.5; x < taps.x; x += 1.0) {
            sum += limn_image_light(picture, image, st + (x / taps.x - 0.5) * across + (y / taps.y - 0.5) * down);
        }
    }
    return sum * (coverage / (taps.x * taps.y));
}

fn image_st(uv: vec2<f32>) -> vec2<f32> {
    let place = select(uv, limn_to_plane(uv), limn_placements.images[0].placement == limn_on_plane);
    return (place - layer.image_box.xy) / max(layer.image_box.zw - layer.image_box.xy, vec2<f32>(1e-9));
}

fn image_at(st: vec2<f32>) -> vec4<f32> {
    return limn_light_within(image_tex, limn_placements.images[0], st);
}

fn sample_image(uv: vec2<f32>) -> vec4<f32> {
    return limn_sample_placed(image_tex, limn_placements.images[0], uv);
}

fn image_at_n(k: u32, st: vec2<f32>) -> vec4<f32> {
    switch k {
        case 0u: { return limn_light_within(image_tex, limn_placements.images[0], st); }
        case 1u: { return limn_light_within(limn_image_1, limn_placements.images[1], st); }
        case 2u: { return limn_light_within(limn_image_2, limn_placements.images[2], st); }
        case 3u: { return limn_light_within(limn_image_3, limn_placements.images[3], st); }
        default: { return vec4<f32>(); }
    }
}

fn sample_image_n(k: u32, uv: vec2<f32>) -> vec4<f32> {
    switch k {
        case 0u: { return limn_sample_placed(image_tex, limn_placements.images[0], uv); }
        case 1u: { return limn_sample_placed(limn_image_1, limn_placements.images[1], uv); }
        case 2u: { return limn_sample_placed(limn_image_2, limn_placements.images[2], uv); }
        case 3u: { return limn_sample_placed(limn_image_3, limn_placements.images[3], uv); }
        default: { return vec4<f32>(); }
    }
}

fn image_size_n(k: u32) -> vec2<f32> {
    return select(vec2<f32>(), limn_placements.images[k % 4u].size, k < 4u);
}
