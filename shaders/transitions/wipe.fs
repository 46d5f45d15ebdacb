/*{
    "ISFVSN": "2",
    "DESCRIPTION": "A soft, smoky edge crosses the picture",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "startImage", "TYPE": "image"},
        {"NAME": "endImage", "TYPE": "image"},
        {"NAME": "progress", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1},
        {"NAME": "angle", "TYPE": "float", "DEFAULT": 0, "MIN": -180, "MAX": 180},
        {"NAME": "softness", "TYPE": "float", "DEFAULT": 0.2, "MIN": 0.01, "MAX": 1},
        {"NAME": "smoke", "TYPE": "float", "DEFAULT": 0.6, "MIN": 0, "MAX": 1}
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

// Each layer of noise is twice as fine and half as strong as the one before, and turned to hide the grid.
float cloud(vec2 at) {
    float sum = 0.0;
    for (float weight = 0.5; weight > 0.02; weight *= 0.5) {
        sum += weight * noise(at);
        at = mat2(1.6, 1.2, -1.2, 1.6) * at + 7.0;
    }
    return sum;
}

// Colours have straight alpha, so each counts by its own.
vec4 blend(vec4 from, vec4 to, float amount) {
    float alpha = mix(from.a, to.a, amount);
    return vec4(mix(from.rgb, to.rgb, amount * to.a / max(alpha, 1e-4)), alpha);
}

// The plainest kind of transition gives each pixel a moment from 0 to 1 at which it changes.
void main() {
    vec2 shape = vec2(RENDERSIZE.x / RENDERSIZE.y, 1.0);
    vec2 at = (isf_FragNormCoord - 0.5) * shape;
    vec2 direction = vec2(cos(radians(angle)), sin(radians(angle)));
    float across = dot(at, direction) / dot(shape, abs(direction)) + 0.5;
    float moment = mix(across, cloud(at * 3.0 - direction * progress), 0.55 * smoke);
    float amount = smoothstep(0.0, softness, progress * (1.0 + softness) - moment);
    gl_FragColor = blend(IMG_THIS_PIXEL(startImage), IMG_THIS_PIXEL(endImage), amount);
}
