/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Breaks the picture like a pane struck in the middle, with light in the cracks",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "pieces", "TYPE": "long", "DEFAULT": 11, "MIN": 6, "MAX": 32, "LABEL": "pieces in a ring"},
        {"NAME": "burst", "TYPE": "float", "DEFAULT": 0.4, "MIN": 0, "MAX": 2},
        {"NAME": "glow", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 4}
    ]
}*/

const float TURN = 6.2831853;

// Two numbers from 0 to 1.
vec2 random(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell) + 4096) * uvec2(1597334673u, 3812015801u);
    uint mixed = (bits.x ^ bits.y) * 1597334673u;
    return vec2((mixed ^ (mixed >> 15u)) * uvec2(2246822519u, 3266489917u)) / 4294967296.0;
}

// Points are strewn on rings that grow from the middle, and a piece is all that lies nearest to one of them. Each piece
// shows the picture a little moved and turned, the more the greater the burst.
void main() {
    float shorter = min(RENDERSIZE.x, RENDERSIZE.y);
    vec2 at = (isf_FragNormCoord - 0.5) * RENDERSIZE / shorter;
    float stride = TURN / float(pieces);
    vec2 home = floor(vec2(atan(at.y, at.x + 1e-6), log(length(at) + 1e-3)) / stride);

    vec2 points[9];
    vec2 own = vec2(1e3), lot = vec2(0.0);
    for (int index = 0; index < 9; ++index) {
        vec2 cell = home + vec2(index % 3 - 1, index / 3 - 1);
        vec2 drawn = random(vec2(mod(cell.x + 0.5, float(pieces)), cell.y));
        vec2 polar = (cell + 0.5 + 0.4 * sin(drawn * TURN + TIME * 0.15)) * stride;
        points[index] = exp(polar.y) * vec2(cos(polar.x), sin(polar.x));
        if (distance(at, points[index]) < distance(at, own)) {
            own = points[index];
            lot = drawn - 0.5;
        }
    }
    float edge = 1e3;
    for (int index = 0; index < 9; ++index) {
        vec2 across = points[index] - own;
        if (dot(across, across) > 1e-12) edge = min(edge, dot(own + across / 2.0 - at, normalize(across)));
    }
    edge -= burst * 0.035 * length(own) * (1.0 + lot.y);

    float tilt = burst * 0.5 * lot.x;
    vec2 source = own * (1.0 - burst * 0.2 * (0.6 + lot.y)) + mat2(cos(tilt), -sin(tilt), sin(tilt), cos(tilt)) * (at - own);
    vec4 color = IMG_NORM_PIXEL(inputImage, 0.5 + source * shorter / RENDERSIZE);
    float facet = 1.0 + 0.7 * lot.x + 1.2 * dot(at - own, lot) / length(own);
    vec3 glass = color.rgb * facet * clamp(edge * shorter + 0.5, 0.0, 1.0);

    vec3 tint = IMG_NORM_PIXEL(inputImage, 0.5 + own * 0.8 * shorter / RENDERSIZE).rgb + 0.01;
    tint = pow(tint / max(tint.r, max(tint.g, tint.b)), vec3(4.0));
    float width = max(0.0016, 0.6 / shorter);
    float line = width / (abs(edge) + width);
    vec3 light = glow * line * (tint + 0.35 * line) * smoothstep(0.0, 0.12, length(at));
    gl_FragColor = vec4(1.0 - (1.0 - glass) * exp(-1.5 * light), color.a);
}
