/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Makes the picture of round lamps, through which a wave runs from the middle",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "rows", "TYPE": "float", "DEFAULT": 36, "MIN": 8, "MAX": 120},
        {"NAME": "wave", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1},
        {"NAME": "travel", "TYPE": "float", "DEFAULT": 0, "MIN": -1, "MAX": 1},
        {"NAME": "middle", "TYPE": "point2D", "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1]}
    ]
}*/

// Two square grids, one in the gaps of the other, make a honeycomb. Each lamp has the colour at its centre, and is
// the larger the brighter that is. A `travel` of -1 is the same as 1, and between them two waves pass.
void main() {
    const vec2 CELL = vec2(1.0, 1.7320508);
    float pixels = min(RENDERSIZE.x, RENDERSIZE.y) / rows;
    vec2 at = (isf_FragNormCoord - 0.5) * RENDERSIZE / pixels;
    vec2 first = mod(at, CELL) - CELL / 2.0;
    vec2 second = mod(at + CELL / 2.0, CELL) - CELL / 2.0;
    vec2 within = dot(first, first) < dot(second, second) ? first : second;
    vec2 centre = at - within;

    vec4 color = IMG_NORM_PIXEL(inputImage, 0.5 + centre * pixels / RENDERSIZE);
    float peak = max(color.r, max(color.g, color.b));
    float crest = smoothstep(0.0, 1.0, abs(2.0 * fract(length(centre - (middle - 0.5) * RENDERSIZE / pixels) / rows * 1.4 - travel) - 1.0));
    float radius = 0.47 * sqrt(peak) * (1.0 - wave * 0.85 * crest);
    float lamp = clamp((radius - length(within)) * pixels + 0.5, 0.0, 1.0) * min(radius * pixels * 2.0, 1.0);
    gl_FragColor = vec4(color.rgb / (0.7 * peak + 0.3) * lamp, color.a);
}
