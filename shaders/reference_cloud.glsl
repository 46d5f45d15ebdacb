// The noise and the ramp of the two reference shaders.
float random(vec2 at) {
    return fract(sin(dot(at, vec2(127.1, 311.7))) * 43758.5453123);
}

float cloud(vec2 at) {
    float total = 0.0;
    for (float weight = 0.5; weight > 0.02; weight /= 2.0) {
        vec2 whole = floor(at);
        vec2 blend = smoothstep(0.0, 1.0, fract(at));
        vec2 left = vec2(random(whole), random(whole + vec2(0.0, 1.0)));
        vec2 right = vec2(random(whole + vec2(1.0, 0.0)), random(whole + vec2(1.0, 1.0)));
        vec2 column = mix(left, right, blend.x);
        total += weight * mix(column.x, column.y, blend.y);
        at = vec2(1.6 * at.x - 1.2 * at.y, 1.2 * at.x + 1.6 * at.y);
    }
    return total;
}

// smoothstep is undefined unless its edges are in order.
float rise(float from, float to, float at) {
    return smoothstep(min(from, to), max(max(from, to), min(from, to) + 0.002), at);
}
