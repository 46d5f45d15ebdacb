// The steps that make bloom and rays, all at low resolution and in linear light. STEP chooses one; bloom.cpp runs them
// in order and explains the whole.
uniform sampler2D uSource, uSecond;
uniform vec2 uPixel;        // of the target
uniform vec4 uSceneExtent;  // as in canvas.glsl
uniform ivec2 uTaps;
uniform vec2 uGains;
uniform vec3 uFarEnd;       // xy: where the rays start; z: the aspect
uniform vec2 uRayStep;      // for each sample: how much nearer to the far end, and how much weaker
out vec4 fragment;

vec3 sourceAt(vec2 uv) {
    return textureLod(uSource, uv, 0.0).rgb;
}

// Four bilinear samples, which together are a tent.
vec3 around(vec2 uv, vec2 reach) {
    return (sourceAt(uv + reach) + sourceAt(uv - reach) + sourceAt(uv + vec2(reach.x, -reach.y))
          + sourceAt(uv - vec2(reach.x, -reach.y))) / 4.0;
}

// Every pixel of the scene is read, or a thin line would flicker as it crossed the gaps. The threshold is soft for
// the same reason.
vec3 brightParts(vec2 uv) {
    vec3 sum = vec3(0.0);
    for (int y = 0; y < uTaps.y; ++y) {
        for (int x = 0; x < uTaps.x; ++x) {
            vec2 at = uv + ((vec2(x, y) + 0.5) / vec2(uTaps) - 0.5) * uPixel;
            vec3 color = sourceAt(min(at * uSceneExtent.xy, uSceneExtent.zw));
            float excess = max(max(color.r, max(color.g, color.b)) * 2.0 - 1.0, 0.0);
            sum += color * color * (excess * excess * excess);
        }
    }
    // The brightest parts have burnt out towards white. Spread as they are, they would lay a grey veil over
    // everything, so their colour is deepened again.
    vec3 tint = sum / (max(sum.r, max(sum.g, sum.b)) + 1e-6);
    return sum * tint / float(uTaps.x * uTaps.y);
}

// uGains.x is 1 in the first pass, which lets only the light near the far end send rays.
vec3 streak(vec2 uv) {
    vec2 away = uv - uFarEnd.xy;
    vec3 sum = vec3(0.0);
    float weight = 1.0;
    float total = 0.0;
    for (int tap = 0; tap < RAY_TAPS; ++tap) {
        sum += weight * sourceAt(uFarEnd.xy + away);
        total += weight;
        away *= uRayStep.x;
        weight *= uRayStep.y;
    }
    vec2 heights = away * vec2(uFarEnd.z, 1.0);
    return sum / (total * (1.0 + uGains.x * 8.0 * dot(heights, heights)));
}

// Faint light is cut away smoothly, so that black stays black. Strong light rolls off, and towards white.
vec3 finished(vec3 light) {
    float peak = max(light.r, max(light.g, light.b));
    light = (light + 0.15 * peak * peak) * peak / (peak + 0.012);
    return 1.0 - exp(-light);
}

void main() {
    vec2 uv = gl_FragCoord.xy * uPixel;
#if STEP == 0
    vec3 light = brightParts(uv);
#elif STEP == 1
    vec3 light = around(uv, 0.45 * uPixel);
#elif STEP == 2
    vec3 light = around(uv, uPixel) * uGains.x + textureLod(uSecond, uv, 0.0).rgb * uGains.y;
#elif STEP == 3
    vec3 light = streak(uv);
#else
    vec3 light = finished(around(uv, uPixel) * uGains.x + textureLod(uSecond, uv, 0.0).rgb * uGains.y);
#endif
    fragment = vec4(light, 1.0);
}
