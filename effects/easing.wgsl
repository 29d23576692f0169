// Shapes for motion.

const TAU = 6.2831853;

// 0 to 1: a phase, plus one turn each period. With a period of 0 only the phase moves it.
fn progress(phase: f32, period_s: f32) -> f32 {
    return fract(phase + cycle(period_s));
}

// 0 to 1, fast and then slow.
fn ease_out(t: f32) -> f32 {
    let left = 1.0 - saturate(t);
    return 1.0 - left * left;
}

// 1 at 0, and smoothly down to exactly 0 at -1 and 1.
fn bump(x: f32) -> f32 {
    let height = saturate(1.0 - x * x);
    return height * height;
}

// The light at some distance behind a moving front: 0 at the front, 1 after `head`, and 0 again `tail` later.
fn comet(behind: f32, head: f32, tail: f32) -> f32 {
    let left = 1.0 - saturate((behind - head) / max(tail, 1e-5));
    return smoothstep(0.0, 1.0, behind / max(head, 1e-5)) * left * left * left;
}
