/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Pulls red and blue apart, in one direction or outwards as a lens does",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "amount", "TYPE": "float", "DEFAULT": 0.012, "MIN": 0, "MAX": 0.2},
        {"NAME": "angle", "TYPE": "float", "DEFAULT": 0, "MIN": -180, "MAX": 180},
        {"NAME": "radial", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1}
    ]
}*/

void main() {
    vec2 uv = isf_FragNormCoord;
    vec2 straight = vec2(cos(radians(angle)), sin(radians(angle)) * RENDERSIZE.x / RENDERSIZE.y);
    vec2 shift = amount * mix(straight, 2.0 * (uv - 0.5), radial);
    vec4 red = IMG_NORM_PIXEL(inputImage, uv - shift);
    vec4 green = IMG_NORM_PIXEL(inputImage, uv);
    vec4 blue = IMG_NORM_PIXEL(inputImage, uv + shift);

    // Alpha is straight, so a colour counts only as far as its own alpha says. That matters for text and logos.
    float alpha = max(red.a, max(green.a, blue.a));
    gl_FragColor = vec4(vec3(red.r * red.a, green.g * green.a, blue.b * blue.a) / max(alpha, 1e-4), alpha);
}
