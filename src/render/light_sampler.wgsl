// Sums the graded light of the canvas over short runs of samples. The CPU adds up the runs of each light, so no
// invocation waits for another. It follows grade.wgsl.

// SampledGrade in light_sampler.hpp.
struct Grade {
    brightness: f32,
    saturation: f32,
    rolls_off: u32,
    share: f32,
}

// SamplePoints::Sample.
struct Sample {
    u: f32,
    v: f32,
    weight: f32,
}

// Of live's picture, and of the one that is fading in.
@group(0) @binding(0) var<uniform> grades: array<Grade, 2>;
@group(0) @binding(1) var composite: texture_2d<f32>;
@group(0) @binding(2) var incoming: texture_2d<f32>;
@group(0) @binding(3) var<storage> samples: array<Sample>;
// Where each run begins, and last where the last one ends.
@group(0) @binding(4) var<storage> run_starts: array<u32>;
@group(0) @binding(5) var<storage, read_write> sums: array<array<f32, 3>>;

fn light_from(picture: texture_2d<f32>, grade: Grade, uv: vec2<f32>) -> vec3<f32> {
    let light = textureLoad(picture, vec2<u32>(uv * vec2<f32>(textureDimensions(picture))), 0).rgb;
    return graded(light, grade.brightness, grade.saturation, grade.rolls_off) * grade.share;
}

@compute @workgroup_size(64)
fn sum_runs(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x + 1u >= arrayLength(&run_starts) {
        return;
    }
    var sum = vec3<f32>();
    for (var index = run_starts[id.x]; index < run_starts[id.x + 1u]; index++) {
        let uv = vec2<f32>(samples[index].u, samples[index].v);
        var light = light_from(composite, grades[0], uv);
        if grades[1].share > 0.0 {
            light += light_from(incoming, grades[1], uv);
        }
        // Each pixel is clipped as it is on the wall, so that one overbright speck does not light a whole region.
        sum += saturate(light) * samples[index].weight;
    }
    sums[id.x] = array(sum.r, sum.g, sum.b);
}
