// Second step: bilinear lookups cut the corners of a curve, so each texel overshoots by as much as they will lose.
uniform sampler2D uSamples;
uniform vec2 uFirstTexel;
out float value;

float sampleAt(int x, int y) {
    return texelFetch(uSamples, ivec2(gl_FragCoord.xy - uFirstTexel) + 1 + ivec2(x, y), 0).r;
}

void main() {
    float around = sampleAt(-1, 0) + sampleAt(1, 0) + sampleAt(0, -1) + sampleAt(0, 1);
    value = sampleAt(0, 0) + 0.11 * (4.0 * sampleAt(0, 0) - around);
}
