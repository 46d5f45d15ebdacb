/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Folds one half or one quarter of the picture onto the rest",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "keep", "TYPE": "long", "LABELS": ["left", "right", "top", "bottom", "top left"],
         "VALUES": [0, 1, 2, 3, 4], "DEFAULT": 0},
        {"NAME": "center", "TYPE": "point2D", "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1]}
    ]
}*/

// Beyond its edges the picture goes on in mirrors.
vec4 mirrored(sampler2D image, vec2 uv) {
    return IMG_NORM_PIXEL(image, 1.0 - abs(1.0 - mod(uv, 2.0)));
}

// The simplest effect reads the picture at another place. isf_FragNormCoord is this pixel's own place, from 0 to 1,
// with y going up. A menu arrives as one of its VALUES.
void main() {
    vec2 uv = isf_FragNormCoord;
    vec2 away = abs(uv - center);
    if (keep == 0 || keep == 4) uv.x = center.x - away.x;
    if (keep == 1) uv.x = center.x + away.x;
    if (keep == 2 || keep == 4) uv.y = center.y + away.y;
    if (keep == 3) uv.y = center.y - away.y;
    gl_FragColor = mirrored(inputImage, uv);
}
