/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Bends the picture as flowing water does, or by the brightness of another picture",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "amount", "TYPE": "float", "DEFAULT": 0.06, "MIN": 0, "MAX": 0.4},
        {"NAME": "scale", "TYPE": "float", "DEFAULT": 3, "MIN": 0.5, "MAX": 16},
        {"NAME": "map", "TYPE": "image"},
        {"NAME": "fromMap", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1, "LABEL": "from the map"}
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

// Beyond its edges the picture goes on in mirrors.
vec4 mirrored(sampler2D image, vec2 uv) {
    return IMG_NORM_PIXEL(image, 1.0 - abs(1.0 - mod(uv, 2.0)));
}

// A second image input takes a file: `inputs: {map: bark.jpg, fromMap: 1}`.
void main() {
    vec2 uv = isf_FragNormCoord;
    vec2 shape = vec2(RENDERSIZE.x / RENDERSIZE.y, 1.0);
    vec2 at = (uv - 0.5) * shape * scale;

    // Noise that is looked up at a place which other noise has moved looks like a liquid.
    at += 1.2 * vec2(noise(at + TIME * 0.21), noise(at - TIME * 0.17 + 31.0));
    vec2 flow = vec2(noise(at + vec2(0.0, TIME * 0.3)), noise(at + vec2(TIME * 0.3, 57.0)));
    vec2 push = mix(flow, IMG_THIS_PIXEL(map).rg, fromMap) - 0.5;
    gl_FragColor = mirrored(inputImage, uv + 2.0 * amount * push / shape);
}
