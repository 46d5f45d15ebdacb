/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Repaints dark to bright in four colours",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "shadows", "TYPE": "color", "DEFAULT": [0.01, 0, 0.05, 1]},
        {"NAME": "low", "TYPE": "color", "DEFAULT": [0.3, 0.04, 0.55, 1]},
        {"NAME": "high", "TYPE": "color", "DEFAULT": [1, 0.25, 0.35, 1]},
        {"NAME": "lights", "TYPE": "color", "DEFAULT": [1, 0.95, 0.65, 1]},
        {"NAME": "contrast", "TYPE": "float", "DEFAULT": 1.05, "MIN": 0.25, "MAX": 4},
        {"NAME": "shift", "TYPE": "float", "DEFAULT": 0, "MIN": -1, "MAX": 1}
    ]
}*/

void main() {
    vec4 color = IMG_THIS_PIXEL(inputImage);
    float light = dot(color.rgb, vec3(0.2126, 0.7152, 0.0722)) * contrast + shift * 2.0;
    // Past either end the palette runs back, so that a modulator on `shift` cycles it smoothly.
    float place = 3.0 * (1.0 - abs(1.0 - mod(light, 2.0)));

    vec4 painted = mix(shadows, low, clamp(place, 0.0, 1.0));
    painted = mix(painted, high, clamp(place - 1.0, 0.0, 1.0));
    painted = mix(painted, lights, clamp(place - 2.0, 0.0, 1.0));
    gl_FragColor = vec4(painted.rgb, painted.a * color.a);
}
