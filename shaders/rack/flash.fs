/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Overexposes the picture until it is nearly white",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "exposure", "TYPE": "float", "DEFAULT": 0.85, "MIN": 0, "MAX": 1},
        {"NAME": "color", "TYPE": "color", "DEFAULT": [1, 1, 1, 1]}
    ]
}*/

// What is bright burns out first, so a little of the picture is still seen in the light. At 1 nothing is.
void main() {
    vec4 picture = IMG_THIS_PIXEL(inputImage);
    vec3 burnt = 1.0 - pow(1.0 - picture.rgb * picture.a, vec3(1.0 + 4.0 * exposure));
    float light = exposure * exposure;
    gl_FragColor = vec4(mix(burnt, color.rgb, light), max(picture.a, light));
}
