/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Sends streaks of light outwards, in the colours of the picture's middle",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "travel", "TYPE": "float", "DEFAULT": 0, "MIN": -1, "MAX": 1},
        {"NAME": "tail", "TYPE": "float", "DEFAULT": 0.4, "MIN": 0.02, "MAX": 1},
        {"NAME": "glow", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 4},
        {"NAME": "radius", "TYPE": "float", "DEFAULT": 0.25, "MIN": 0.02, "MAX": 1, "LABEL": "where they start"},
        {"NAME": "swirl", "TYPE": "float", "DEFAULT": 0, "MIN": -2, "MAX": 2},
        {"NAME": "middle", "TYPE": "point2D", "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1]}
    ]
}*/

const float TURN = 6.2831853;

// From 0 to 1.
float random(float whole) {
    uint mixed = uint(whole + 1.0) * 1597334673u;
    return float((mixed ^ (mixed >> 15u)) * 2246822519u) / 4294967296.0;
}

// The circle is cut into lanes, and one streak runs along each. A `travel` of -1 is the same as 1.
vec3 streaks(vec2 polar, float lanes, vec2 square) {
    float lane = mod(floor(polar.x * lanes), lanes);
    float lot = random(lane + lanes * 7.0);
    float behind = fract(travel * (lot > 0.6 ? 1.0 : 0.5) - 0.4 * polar.y + lot * 17.0);
    float along = smoothstep(0.0, 0.02, behind) * pow(max(1.0 - behind / tail, 0.0), 2.0);
    float side = abs(fract(polar.x * lanes) - 0.5) * 2.0;
    float core = exp(-side * side * 60.0);

    float angle = (lane + 0.5) / lanes * TURN;
    vec3 own = IMG_NORM_PIXEL(inputImage, middle + vec2(cos(angle), sin(angle)) * radius * 0.9 * sqrt(lot) * square).rgb + 0.01;
    vec3 vivid = pow(own / max(own.r, max(own.g, own.b)), vec3(3.5));
    return along * (vivid * (core + 0.3 * (1.0 - side) * (1.0 - side)) + 0.25 * core * core * along);
}

void main() {
    vec2 square = min(RENDERSIZE.x, RENDERSIZE.y) / RENDERSIZE;
    vec2 at = (isf_FragNormCoord - middle) / square;
    float outwards = log((length(at) + 1e-4) / radius);
    vec2 polar = vec2((atan(at.y, at.x + 1e-6) + swirl * outwards) / TURN, outwards);
    vec3 light = (1.6 * streaks(polar, 47.0, square) + streaks(polar, 113.0, square)) * smoothstep(-0.05, 0.25, outwards);
    vec4 color = IMG_THIS_PIXEL(inputImage);
    gl_FragColor = vec4(1.0 - (1.0 - color.rgb) * exp(-2.0 * glow * light), color.a);
}
