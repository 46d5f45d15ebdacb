/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Draws the outlines in light, over a darkened picture",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "glow", "TYPE": "float", "DEFAULT": 1.5, "MIN": 0, "MAX": 5},
        {"NAME": "picture", "TYPE": "float", "DEFAULT": 0.25, "MIN": 0, "MAX": 1},
        {"NAME": "color", "TYPE": "color", "DEFAULT": [0.2, 0.85, 1, 1]},
        {"NAME": "ownColor", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1, "LABEL": "own colour"}
    ],
    "PASSES": [{"TARGET": "lines", "WIDTH": "180 * $WIDTH / $HEIGHT", "HEIGHT": 180}, {"TARGET": "wide", "WIDTH": "180 * $WIDTH / $HEIGHT", "HEIGHT": 180}, {"TARGET": "halo", "WIDTH": "180 * $WIDTH / $HEIGHT", "HEIGHT": 180}, {}]
}*/

vec3 pictureAt(vec2 uv) {
    vec4 color = IMG_NORM_PIXEL(inputImage, uv);
    return color.rgb * color.a;
}

// How fast the colour changes here, as light. Steps are shares of the height, so any resolution looks the same.
vec3 outline(float stride) {
    vec2 uv = isf_FragNormCoord;
    vec2 across = vec2(RENDERSIZE.y / RENDERSIZE.x, 1.0) * stride;
    vec2 other = vec2(across.x, -across.y);
    float slope = length(vec2(distance(pictureAt(uv + across), pictureAt(uv - across)),
                              distance(pictureAt(uv + other), pictureAt(uv - other))));
    vec3 own = pictureAt(uv) + 0.02;
    vec3 vivid = pow(own / max(own.r, max(own.g, own.b)), vec3(2.0));
    return mix(color.rgb, vivid, ownColor) * smoothstep(0.02, 0.45, slope);
}

vec3 blurred(sampler2D image, vec2 stride) {
    vec3 sum = vec3(0.0);
    for (int tap = -4; tap <= 4; ++tap)
        sum += IMG_NORM_PIXEL(image, isf_FragNormCoord + float(tap) * stride).rgb * exp(-float(tap * tap) / 9.0);
    return sum / 5.14;
}

// Three small passes make the halo: the outlines, blurred across, then blurred upwards. Later passes read earlier ones
// by their TARGET.
void main() {
    if (PASSINDEX == 0) {
        gl_FragColor = vec4(outline(0.004), 1.0);
    } else if (PASSINDEX == 1) {
        gl_FragColor = vec4(blurred(lines, vec2(1.0 / RENDERSIZE.x, 0.0)), 1.0);
    } else if (PASSINDEX == 2) {
        gl_FragColor = vec4(blurred(wide, vec2(0.0, 1.0 / RENDERSIZE.y)), 1.0);
    } else {
        vec4 under = IMG_THIS_PIXEL(inputImage);
        vec3 light = 1.0 - exp(-glow * (2.0 * outline(0.0015) + 1.5 * IMG_THIS_PIXEL(halo).rgb));
        float alpha = max(under.a, max(light.r, max(light.g, light.b)));
        gl_FragColor = vec4((light + under.rgb * under.a * picture * (1.0 - light)) / max(alpha, 1e-4), alpha);
    }
}
