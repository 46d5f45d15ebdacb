/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Flashes to a colour, to black or to the negative, by itself or on a trigger",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "rate", "TYPE": "float", "DEFAULT": 2, "MIN": 0, "MAX": 20},
        {"NAME": "width", "TYPE": "float", "DEFAULT": 0.25, "MIN": 0.02, "MAX": 1},
        {"NAME": "style", "TYPE": "long", "LABELS": ["colour", "black", "negative"],
         "VALUES": [0, 1, 2], "DEFAULT": 0},
        {"NAME": "color", "TYPE": "color", "DEFAULT": [1, 1, 1, 1]},
        {"NAME": "flash", "TYPE": "event"}
    ],
    "PASSES": [{"TARGET": "clock", "PERSISTENT": true, "FLOAT": true, "WIDTH": 1, "HEIGHT": 1}, {}]
}*/

// The phase is kept in a buffer of one pixel, and each frame adds its own share. With rate * TIME instead, every move
// of the knob would throw the phase about. The buffer is FLOAT, since 8 bits are too coarse to add to.
void main() {
    float phase = IMG_NORM_PIXEL(clock, vec2(0.5)).r;
    if (PASSINDEX == 0) {
        // The red channel counts cycles from half way, so that it starts between two flashes. An event is true for one
        // frame. At a rate of 0, a flash from the trigger still has to end.
        float since = fract(phase + 0.5);
        float pace = rate > 0.0 || since > width ? rate : 2.0;
        gl_FragColor = vec4(flash ? 0.5 : fract(phase + pace * TIMEDELTA), 0.0, 0.0, 1.0);
        return;
    }
    vec4 picture = IMG_THIS_PIXEL(inputImage);
    float strength = 1.0 - smoothstep(0.5, 1.0, fract(phase + 0.5) / width);
    vec3 flashed = style == 0 ? color.rgb : style == 1 ? vec3(0.0) : 1.0 - picture.rgb;
    gl_FragColor = vec4(mix(picture.rgb, flashed, strength * color.a), picture.a);
}
