/*{
    "ISFVSN": "2",
    "DESCRIPTION": "A flight through a field of stars",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "density", "TYPE": "float", "DEFAULT": 0.6, "MIN": 0.05, "MAX": 1},
        {"NAME": "size", "TYPE": "float", "DEFAULT": 1, "MIN": 0.3, "MAX": 3},
        {"NAME": "colors", "TYPE": "float", "DEFAULT": 0.6, "MIN": 0, "MAX": 1, "LABEL": "colours"},
        {"NAME": "sky", "TYPE": "color", "DEFAULT": [0.005, 0.008, 0.03, 1]}
    ]
}*/

// From 0 to 1. Whole numbers give the same result on every driver, and after any length of time.
float random(vec2 cell) {
    uvec2 bits = uvec2(ivec2(floor(cell))) * uvec2(1597334673u, 3812015801u);
    uint mixed = (bits.x ^ bits.y) * 1597334673u;
    return float((mixed ^ (mixed >> 15u)) * 2246822519u) / 4294967296.0;
}

const int SHEETS = 6;

// One sheet of stars: a grid with at most one star in each cell. `pixel` is the size of a pixel, in cells.
vec3 starsAt(vec2 at, float pixel) {
    vec2 cell = floor(at);
    float chance = random(cell);
    // One random number has digits enough for several choices.
    vec2 offset = fract(at) - 0.3 - 0.4 * fract(chance * vec2(37.1, 171.3));
    if (chance > density || dot(offset, offset) > 0.09) return vec3(0.0);
    float strength = fract(chance * 91.7);

    // A star is never smaller than a pixel, or it would flicker. It gets dimmer instead.
    float radius = size * (0.008 + 0.03 * strength * strength * strength);
    float drawn = max(radius, pixel);
    float distant = length(offset) / drawn;
    float spikes = exp(-abs(offset.x * offset.y) / (drawn * drawn) * 3.0) * strength * strength / (1.0 + distant);
    float light = (2.5 / (1.0 + distant * distant * distant) + 0.25 / (1.0 + distant) + 0.8 * spikes) * radius / drawn;
    vec3 tint = mix(vec3(0.4, 0.62, 1.0), vec3(1.0, 0.62, 0.32), smoothstep(0.3, 0.8, fract(chance * 413.3)));
    return mix(vec3(1.0), tint, colors) * light * (1.0 - smoothstep(0.1, 0.3, length(offset)));
}

// A generator has no input for speed. Its TIME follows the layer's clip_rate, and so never jumps.
void main() {
    vec2 at = (gl_FragCoord.xy - 0.5 * RENDERSIZE) / RENDERSIZE.y;
    vec3 light = vec3(0.0);
    for (int sheet = 0; sheet < SHEETS; ++sheet) {
        // Each sheet comes out of the distance, passes, and starts again with other stars.
        float laps = TIME * 0.05 + float(sheet) / float(SHEETS);
        float nearness = fract(laps);
        float cells = mix(30.0, 1.0, sqrt(nearness));
        vec2 place = vec2(mod(floor(laps), 16.0) * 53.0, float(sheet) * 97.3) + 0.37 * float(sheet);
        float presence = smoothstep(0.0, 0.15, nearness) * (1.0 - smoothstep(0.85, 1.0, nearness));
        light += presence * starsAt(at * cells + place, 0.8 * cells / RENDERSIZE.y);
    }
    // With a transparent sky, the stars float over the layers behind.
    light = 1.0 - exp(-1.5 * light);
    float alpha = max(sky.a, max(light.r, max(light.g, light.b)));
    gl_FragColor = vec4((light + sky.rgb * sky.a * (1.0 - light)) / max(alpha, 1e-4), alpha);
}
