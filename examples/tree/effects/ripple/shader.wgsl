fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    // The ground is seen at a low angle, so rings on it are flat ellipses.
    let perspective = vec2<f32>(state.resolution.x / state.resolution.y, 4.2);
    let reach = length((uv - vec2<f32>(f_param(1u), f_param(2u))) * perspective);

    // The envelope falls exponentially, so its logarithm tells how long ago the kick was.
    let envelope = clamp(f_param(0u), 1e-4, 1.0);
    let off_ring = (reach - 0.1 + 0.55 * log(envelope)) * 13.0;
    let ring = exp(-off_ring * off_ring) * sqrt(envelope);

    let pool = c_param(1u).rgb * exp(-7.0 * reach);
    let grass = c_param(0u).rgb * (0.3 * exp(-2.6 * reach) + 1.3 * ring);
    return vec4<f32>((pool + grass) * mask * (0.1 + 1.6 * mask), mask);
}
