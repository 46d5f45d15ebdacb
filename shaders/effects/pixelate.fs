/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Breaks the picture into blocks, or into the dots of an LED wall",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "rows", "TYPE": "float", "DEFAULT": 36, "MIN": 4, "MAX": 180},
        {"NAME": "dots", "TYPE": "float", "DEFAULT": 0.6, "MIN": 0, "MAX": 1}
    ]
}*/

void main() {
    // The cells count from the middle, so that they grow and shrink about it.
    vec2 cells = vec2(rows * RENDERSIZE.x / RENDERSIZE.y, rows);
    vec2 at = (isf_FragNormCoord - 0.5) * cells;
    vec2 middle = floor(at) + 0.5;

    // Four samples keep a moving picture from flickering.
    vec4 color = vec4(0.0);
    for (int corner = 0; corner < 4; ++corner) {
        vec2 offset = vec2(corner % 2, corner / 2) * 0.5 - 0.25;
        color += IMG_NORM_PIXEL(inputImage, (middle + offset) / cells + 0.5) / 4.0;
    }
    float pixel = rows / RENDERSIZE.y;
    float lamp = 1.0 - smoothstep(0.42 - pixel, 0.42 + pixel, length(at - middle));
    gl_FragColor = vec4(color.rgb * mix(1.0, 1.35 * lamp, dots), color.a);
}
