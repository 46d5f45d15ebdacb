// First step in making a page of the noise table: plain samples, with a border of one.
#include "noise.glsl"

uniform vec2 uFirstTexel;
out float value;

void main() {
    value = repeatingNoise((uFirstTexel + gl_FragCoord.xy - 1.0) / NOISE_TEXELS_PER_UNIT);
}
