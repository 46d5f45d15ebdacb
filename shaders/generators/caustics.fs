/*{
    "ISFVSN": "2",
    "DESCRIPTION": "The net of light on the floor of a pool",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "scale", "TYPE": "float", "DEFAULT": 3.5, "MIN": 1, "MAX": 12},
        {"NAME": "sharpness", "TYPE": "float", "DEFAULT": 0.6, "MIN": 0, "MAX": 1},
        {"NAME": "rainbow", "TYPE": "float", "DEFAULT": 0.4, "MIN": 0, "MAX": 1},
        {"NAME": "water", "TYPE": "color", "DEFAULT": [0, 0.16, 0.3, 1]},
        {"NAME": "light", "TYPE": "color", "DEFAULT": [0.55, 0.95, 1, 1]}
    ]
}*/

// From 0 to 1. Whole numbers give the same result on every driver, and after any length of time.
float random(vec2 cell) {
    uvec2 bits = uvec2(ivec2(floor(cell))) * uvec2(1597334673u, 3812015801u);
    uint mixed = (bits.x ^ bits.y) * 1597334673u;
    return float((mixed ^ (mixed >> 15u)) * 2246822519u) / 4294967296.0;
}

// Points wander in a grid. The result is the nearest one's share of the pull of them all: 1 close to it, a half
// between two, and less where three meet. So the net is brightest at its knots.
float nearestShare(vec2 at, float time) {
    vec2 cell = floor(at);
    float sum = 0.0;
    float most = 0.0;
    for (int index = 0; index < 9; ++index) {
        vec2 neighbour = cell + vec2(index % 3 - 1, index / 3 - 1);
        float own = random(neighbour) * 40.0;
        vec2 offset = neighbour + 0.5 + 0.36 * sin(time * vec2(1.0, 0.83) + vec2(own, 2.7 * own)) - at;
        float pull = exp(-5.5 * dot(offset, offset));
        sum += pull;
        most = max(most, pull);
    }
    return most / sum;
}

void main() {
    vec2 at = (gl_FragCoord.xy - 0.5 * RENDERSIZE) / RENDERSIZE.y * scale;
    at += 0.22 * sin(at.yx * 2.1 + TIME * 0.6) + 0.09 * sin(at.yx * 4.7 - TIME * 0.9);

    // Red spreads wider than blue, which gives the lines warm edges.
    vec3 power = mix(2.0, 7.0, sharpness) * (1.0 + rainbow * vec3(-0.5, 0.0, 0.35));
    vec3 wide = pow(vec3(1.85 * (1.0 - nearestShare(at, TIME * 0.7))), power);
    vec3 fine = pow(vec3(1.7 * (1.0 - nearestShare(at * 1.9 + 17.0, TIME * 0.9))), power);
    float swell = 0.65 + 0.35 * sin(at.x * 0.7 + TIME * 0.3) * sin(at.y * 0.9 - TIME * 0.23);
    vec3 lit = 1.0 - exp(-(0.75 * wide + 0.3 * fine) * swell * light.rgb);
    vec3 deep = water.rgb * (0.4 + swell * isf_FragNormCoord.y + 0.3 * swell);
    gl_FragColor = vec4(lit + deep * (1.0 - lit), 1.0);
}
