/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Sparks that drift up from a fire below",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "density", "TYPE": "float", "DEFAULT": 0.55, "MIN": 0.05, "MAX": 1},
        {"NAME": "size", "TYPE": "float", "DEFAULT": 1, "MIN": 0.3, "MAX": 2},
        {"NAME": "sway", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1},
        {"NAME": "fire", "TYPE": "float", "DEFAULT": 0.6, "MIN": 0, "MAX": 1},
        {"NAME": "color", "TYPE": "color", "DEFAULT": [1, 0.32, 0.06, 1]},
        {"NAME": "background", "TYPE": "color", "DEFAULT": [0.015, 0.003, 0.005, 1]}
    ]
}*/

// From 0 to 1. Whole numbers give the same result on every driver, and after any length of time.
float random(vec2 cell) {
    uvec2 bits = uvec2(ivec2(floor(cell))) * uvec2(1597334673u, 3812015801u);
    uint mixed = (bits.x ^ bits.y) * 1597334673u;
    return float((mixed ^ (mixed >> 15u)) * 2246822519u) / 4294967296.0;
}

float noise(vec2 at) {
    vec2 blend = smoothstep(0.0, 1.0, fract(at));
    at = floor(at);
    return mix(mix(random(at), random(at + vec2(1, 0)), blend.x),
               mix(random(at + vec2(0, 1)), random(at + vec2(1, 1)), blend.x), blend.y);
}

const int SHEETS = 6;

// `blur` is 0 for a sheet in focus, and 1 for one so near that its sparks are soft discs.
float sparksAt(vec2 at, float blur) {
    vec2 cell = floor(at);
    float chance = random(cell);
    if (chance > density) return 0.0;
    float own = fract(chance * 91.7);
    vec2 wandering = vec2(sin(TIME * (0.6 + own) + chance * 80.0), cos(TIME * (0.4 + own) + chance * 50.0));
    vec2 offset = fract(at) - 0.5 - 0.2 * wandering;
    if (dot(offset, offset) > 0.09) return 0.0;

    float radius = size * (0.014 + 0.026 * own);
    float distant = length(offset * vec2(1.0, 0.6)) / radius;
    float sharp = 4.0 / (1.0 + distant * distant * distant) + 0.35 / (1.0 + distant);
    float soft = 0.3 * (1.0 - smoothstep(0.08, 0.11, length(offset) / (size * (0.6 + 0.6 * own))));
    float flicker = 0.65 + 0.35 * sin(TIME * (2.0 + 5.0 * own) + chance * 300.0);
    return mix(sharp, soft, blur) * flicker * (1.0 - smoothstep(0.12, 0.3, length(offset)));
}

void main() {
    vec2 at = (gl_FragCoord.xy - vec2(0.5 * RENDERSIZE.x, 0.0)) / RENDERSIZE.y;
    float heat = 0.0;
    for (int sheet = 0; sheet < SHEETS; ++sheet) {
        float depth = float(sheet);
        float cells = 3.0 + depth * depth * 0.55 + depth;
        vec2 moved = at + vec2(sway * 0.09 * sin(at.y * 3.5 + TIME * 0.4 + depth * 2.0), 0.0);
        vec2 place = moved * cells + vec2(depth * 31.7, -TIME * (0.55 + 0.1 * depth));
        heat += sparksAt(place, sheet == 0 ? 1.0 : 0.0) * (1.0 - 0.11 * depth);
    }
    // They cool as they rise.
    heat *= 1.25 - 0.85 * at.y;
    vec2 smoke = at * vec2(3.0, 2.0) - vec2(0.0, TIME * 0.35);
    float flames = (0.1 + noise(smoke + noise(smoke * 2.0 + TIME * 0.2))) * (0.3 + noise(smoke * 0.7 + 9.0));
    heat += fire * 2.2 * exp(-at.y * 4.5) * flames;

    // Light that saturates channel by channel goes from red through yellow to white, as a fire does.
    vec3 light = 1.0 - exp(-1.6 * heat * color.rgb);
    float alpha = max(background.a, max(light.r, max(light.g, light.b)));
    gl_FragColor = vec4((light + background.rgb * background.a * (1.0 - light)) / max(alpha, 1e-4), alpha);
}
