/*{
    "ISFVSN": "2",
    "DESCRIPTION": "The negative of the picture",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "keep_hue", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1}
    ]
}*/

// With `keep_hue` only light and dark change places. The negative is then turned half way round the grey axis.
void main() {
    vec4 picture = IMG_THIS_PIXEL(inputImage);
    vec3 negative = 1.0 - picture.rgb;
    vec3 sameHue = picture.rgb + 1.0 - 2.0 * dot(picture.rgb, vec3(1.0 / 3.0));
    gl_FragColor = vec4(mix(negative, clamp(sameHue, 0.0, 1.0), keep_hue), picture.a);
}
