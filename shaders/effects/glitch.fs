/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Tears rows and blocks out of place, as a failing signal does",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "amount", "TYPE": "float", "DEFAULT": 0.45, "MIN": 0, "MAX": 1},
        {"NAME": "size", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1},
        {"NAME": "fringe", "TYPE": "float", "DEFAULT": 0.6, "MIN": 0, "MAX": 1}
    ]
}*/

// From 0 to 1. Whole numbers give the same result on every driver, and after any length of time.
float random(vec2 cell) {
    uvec2 bits = uvec2(ivec2(floor(cell))) * uvec2(1597334673u, 3812015801u);
    uint mixed = (bits.x ^ bits.y) * 1597334673u;
    return float((mixed ^ (mixed >> 15u)) * 2246822519u) / 4294967296.0;
}

void main() {
    vec2 uv = isf_FragNormCoord;
    // Nine times a second all choices are made anew, and some moments are much worse than others.
    float moment = floor(TIME * 9.0);
    float trouble = amount * (0.45 + 0.9 * random(vec2(floor(TIME * 2.3), 1.0)));

    float rows = mix(48.0, 7.0, size);
    float row = floor(uv.y * rows + 3.0 * random(vec2(floor(uv.y * rows / 3.0), moment)));
    float isTorn = step(random(vec2(row, moment + 17.0)), 0.6 * trouble);
    float tear = isTorn * (random(vec2(row, moment + 43.0)) - 0.5) * 0.35 * trouble;

    vec2 block = floor(uv * vec2(rows * 0.6, rows)) + vec2(moment * 7.0, 0.0);
    float isLost = step(random(block), 0.12 * trouble);
    uv = fract(uv + vec2(tear, 0.0) + isLost * (vec2(random(block + 91.0), random(block + 57.0)) - 0.5) * 0.3);

    vec2 split = vec2(fringe * trouble * (0.006 + 0.04 * isTorn), 0.0);
    vec4 color = IMG_NORM_PIXEL(inputImage, uv);
    color.r = IMG_NORM_PIXEL(inputImage, uv + split).r;
    color.b = IMG_NORM_PIXEL(inputImage, uv - split).b;
    gl_FragColor = vec4(mix(color.rgb, color.gbr * 1.3, isLost * fringe), color.a);
}
