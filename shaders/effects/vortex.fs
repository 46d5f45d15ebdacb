/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Repeats the middle of the picture in a spiral that never ends",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "arms", "TYPE": "long", "DEFAULT": 6, "MIN": 2, "MAX": 16},
        {"NAME": "twist", "TYPE": "long", "DEFAULT": 2, "MIN": -8, "MAX": 8},
        {"NAME": "travel", "TYPE": "float", "DEFAULT": 0, "MIN": -1, "MAX": 1},
        {"NAME": "angle", "TYPE": "float", "DEFAULT": 0, "MIN": -180, "MAX": 180},
        {"NAME": "middle", "TYPE": "point2D", "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1]}
    ]
}*/

const float TURN = 6.2831853;

// Angle and the logarithm of the radius make a grid whose cells stay square at every size. That grid is turned so
// that one way round the middle crosses `arms` cells and climbs `twist`, which joins it up into spirals. A `travel`
// of -1 is the same as 1, so a saw on it flies for ever.
void main() {
    float shorter = min(RENDERSIZE.x, RENDERSIZE.y);
    vec2 at = (isf_FragNormCoord - middle) * RENDERSIZE / shorter;
    float radius = length(at) + 1e-6;
    vec2 polar = vec2(atan(at.x, at.y + 1e-6) + radians(angle), log(radius)) / TURN;
    vec2 grid = mat2(arms, twist, -twist, arms) * polar - vec2(0.0, travel);
    vec4 color = IMG_NORM_PIXEL(inputImage, 0.5 + (fract(grid) - 0.5) * shorter / RENDERSIZE);

    // The cells in the middle are smaller than a pixel, so they sink into the dark.
    gl_FragColor = vec4(color.rgb * smoothstep(0.015, 0.3, radius), color.a);
}
