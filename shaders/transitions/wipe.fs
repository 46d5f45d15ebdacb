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

// From 0 to 1. The four corners of a cell get random values, all at once, and the noise blends between them. Whole
// numbers give the same result on every driver, and after any length of time.
float noise(vec2 at) {
    uvec2 cell = uvec2(ivec2(floor(at)));
    uvec4 mixed = ((cell.x + uvec4(0, 1, 0, 1)) * 1597334673u ^ (cell.y + uvec4(0, 0, 1, 1)) * 3812015801u) * 1597334673u;
    vec4 corners = vec4((mixed ^ (mixed >> 15u)) * 2246822519u);
    vec2 blend = smoothstep(0.0, 1.0, fract(at));
    vec2 rows = mix(corners.xz, corners.yw, blend.x);
    return mix(rows.x, rows.y, blend.y) / 4294967296.0;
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
