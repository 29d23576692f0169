// fract(time / period_s), exact however long the show has run. The period is a 24-bit whole number of ticks, so
// the time left over after about the right number of periods can be found in wrapping integers.
fn cycle(period_s: f32) -> f32 {
    let period = clamp(abs(period_s), 0x1p-8f, 0x1p22f);
    let bits = bitcast<u32>(period);
    let period_ticks = (bits & 0x7fffffu) | 0x800000u;
    let ticks_a_second_log2 = 150u - (bits >> 23u);
    let ticks = (limn_binding.whole_seconds << ticks_a_second_log2)
        | (limn_binding.second_fraction >> (32u - ticks_a_second_log2));
    let left_over = bitcast<i32>(ticks - u32(state.time / period) * period_ticks);
    return select(0.0, fract(sign(period_s) * f32(left_over) / f32(period_ticks)), period_s != 0.0);
}
