// The flash limiter, one STEP a pass. It watches 30 overlapping areas of the finished frame, each for luminance and for
// saturated red. When one of them rises again too soon after its last rise, the whole frame is dimmed to hold it down.
// Nothing is ever brightened, so going to black is instant. A pattern can flash while its mean stays level, which
// flash_area.frag catches.
#include "dither.glsl"
#include "light.glsl"

uniform sampler2D uInput;  // what the step before made
uniform sampler2D uState;  // a texel a signal: its last extreme, 1 while rising, seconds since it rose, the gain
uniform sampler2D uAreaGain;  // what flash_area.frag allows
uniform float uSeconds;

in vec2 vUv;
out vec4 fragment;

const int kSignals = 60;
const float kGap = 0.36;  // seconds between rises, so that no second holds a fourth

// A little under the 10% of luminance and the 20 in 320 of red at which WCAG counts a change.
float threshold(int signal) {
    return signal % 2 == 0 ? 0.07 : 0.04;
}

void main() {
    int signal = int(gl_FragCoord.x);
#if STEP == 0  // The frame as luminance and red, 96 by 96. Its fourth mipmap is 6 by 6.
    fragment = vec4(0.0);
    for (int tap = 0; tap < 16; ++tap) {
        vec3 color = textureLod(uInput, vUv + (vec2(tap % 4, tap / 4) - 1.5) / 384.0, 0.0).rgb;
        vec3 light = toLight(color);
        fragment.xy += vec2(luminance(light), max(light.r - light.g - light.b, 0.0)) / 16.0;
    }
#elif STEP == 1  // The mean over each area: 25 ninths, 4 quarters, and the whole.
    int area = signal / 2;
    int side = area < 25 ? 2 : area < 29 ? 3 : 6;
    ivec2 corner = area < 25 ? ivec2(area % 5, area / 5) : area < 29 ? ivec2((area - 25) % 2, (area - 25) / 2) * 3 : ivec2(0);
    fragment = vec4(0.0);
    for (int cell = 0; cell < side * side; ++cell) {
        fragment.x += texelFetch(uInput, corner + ivec2(cell % side, cell / side), 4)[signal % 2] / float(side * side);
    }
#elif STEP == 2  // The gain that every signal allows, and what that makes of this one.
    float gain = texelFetch(uAreaGain, ivec2(0), 0).x;
    for (int other = 0; other < kSignals; ++other) {
        vec4 state = texelFetch(uState, ivec2(other, 0), 0);
        float level = texelFetch(uInput, ivec2(other, 0), 0).x;
        if (state.y == 0.0 && state.z + uSeconds < kGap) {
            float held = state.x + 0.2 * threshold(other);
            if (level > state.x + threshold(other)) gain = min(gain, held / level);
        }
    }
    vec4 state = texelFetch(uState, ivec2(signal, 0), 0);
    float shown = texelFetch(uInput, ivec2(signal, 0), 0).x * gain;
    float onward = (shown - state.x) * (state.y * 2.0 - 1.0);
    bool turns = onward < -threshold(signal);
    fragment = vec4(turns || onward > 0.0 ? shown : state.x, turns ? 1.0 - state.y : state.y,
                    turns && state.y == 0.0 ? 0.0 : min(state.z + uSeconds, 10.0), gain);
#else  // The frame, dimmed.
    vec4 color = texelFetch(uInput, ivec2(gl_FragCoord.xy), 0);
    float gain = texelFetch(uState, ivec2(0), 0).w;
    fragment = gain < 1.0 ? vec4(fromLight(toLight(color.rgb) * gain) + dither(), color.a) : color;
#endif
}
