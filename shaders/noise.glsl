// The one function behind both the wobble and the fog. NOISE_ORIGIN and NOISE_PERIOD come from noise_bounds.hpp.

// The result hangs on the driver's rounding of this very formula, so it cannot move to the CPU.
float latticeValue(vec2 corner) {
    return fract(sin(dot(corner, vec2(127.1, 311.7))) * 43758.5453123);
}

float valueNoise(vec2 point) {
    vec2 cell = floor(point);
    vec2 within = fract(point);
    vec2 eased = within * within * (3.0 - 2.0 * within);
    float below = mix(latticeValue(cell), latticeValue(cell + vec2(1.0, 0.0)), eased.x);
    float above = mix(latticeValue(cell + vec2(0.0, 1.0)), latticeValue(cell + vec2(1.0, 1.0)), eased.x);
    return mix(below, above, eased.y);
}

float fiveOctaves(vec2 point) {
    const mat2 nextOctave = 2.0 * mat2(0.8, 0.6, -0.6, 0.8);
    float sum = 0.0;
    float amplitude = 1.0;
    for (int octave = 0; octave < 5; ++octave) {
        amplitude *= 0.5;
        sum += amplitude * valueNoise(point);
        point = nextOctave * point;
    }
    return sum;
}

// fiveOctaves made to repeat, so that coordinates stay small for ever. In a band along the far edges it turns into
// the start of the next period. The weights' squares add up to 1, which keeps the contrast inside the band.
float repeatingNoise(vec2 point) {
    const float band = 4.0;
    const float mean = 31.0 / 64.0;
    point -= NOISE_PERIOD * floor((point - NOISE_ORIGIN) / NOISE_PERIOD);
    vec2 turn = 1.5707963 * smoothstep(-band, 0.0, point - NOISE_ORIGIN - NOISE_PERIOD);
    ivec2 parts = ivec2(greaterThan(turn, vec2(0.0))) + 1;
    float sum = mean;
    for (int part = 0; part < parts.x * parts.y; ++part) {
        vec2 next = parts.x == 2 ? vec2(part & 1, part >> 1) : vec2(0.0, part);
        vec2 weight = mix(cos(turn), sin(turn), next);
        sum += weight.x * weight.y * (fiveOctaves(point - next * NOISE_PERIOD) - mean);
    }
    return clamp(sum, 0.0, 1.0);
}
