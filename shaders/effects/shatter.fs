/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Breaks the picture like a pane struck in the middle, with light in the cracks",
    "CREDIT": "portalvj",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "pieces", "TYPE": "long", "DEFAULT": 11, "MIN": 6, "MAX": 32, "LABEL": "pieces in a ring"},
        {"NAME": "burst", "TYPE": "float", "DEFAULT": 0.4, "MIN": 0, "MAX": 2},
        {"NAME": "glow", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 4},
        {"NAME": "middle", "TYPE": "point2D", "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1]},
        {"NAME": "web", "TYPE": "bool", "DEFAULT": false, "LABEL": "straight cracks"}
    ],
    "PASSES": [{"TARGET": "strewn", "WIDTH": 32, "HEIGHT": 64, "FLOAT": true}, {}]
}*/

const float TURN = 6.2831853;
const int INNER_RINGS = 48;  // The rings that lie inside the radius 1.

// Two numbers from 0 to 1.
vec2 random(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell) + 4096) * uvec2(1597334673u, 3812015801u);
    uint mixed = (bits.x ^ bits.y) * 1597334673u;
    return vec2((mixed ^ (mixed >> 15u)) * uvec2(2246822519u, 3266489917u)) / 4294967296.0;
}

struct Piece {
    vec2 own;    // its middle
    vec2 lot;    // two numbers of its own, from -0.5 to 0.5
    float edge;  // the pixel's distance from its nearest side
};

// Points are strewn on rings that grow from the middle, with a row of the first pass for each ring.
vec4 strewnPoint(float stride) {
    vec2 cell = floor(gl_FragCoord.xy) - vec2(0.0, INNER_RINGS);
    vec2 drawn = random(cell);
    vec2 polar = (cell + 0.5 + 0.4 * sin(drawn * TURN + TIME * 0.15)) * stride;
    return vec4(exp(polar.y) * vec2(cos(polar.x), sin(polar.x)), drawn - 0.5);
}

// A piece is all that lies nearest to one of those points.
Piece nearestPiece(vec2 at, float stride) {
    ivec2 home = ivec2(floor(vec2(atan(at.y, at.x + 1e-6), log(length(at) + 1e-3)) / stride));
    ivec3 columns = (home.x + pieces + ivec3(-1, 0, 1)) % pieces;
    int row = home.y + INNER_RINGS - 1;

    vec4 nearest = vec4(0.0);
    float least = 1e6;
    for (int ring = 0; ring < 3; ++ring) {
        for (int column = 0; column < 3; ++column) {
            vec4 point = texelFetch(strewn, ivec2(columns[column], row + ring), 0);
            float squared = dot(at - point.xy, at - point.xy);
            nearest = squared < least ? point : nearest;
            least = min(least, squared);
        }
    }
    vec2 own = nearest.xy;
    float edge = 1e3;
    for (int ring = 0; ring < 3; ++ring) {
        for (int column = 0; column < 3; ++column) {
            vec2 across = texelFetch(strewn, ivec2(columns[column], row + ring), 0).xy - own;
            float squared = dot(across, across);
            edge = min(edge, squared > 1e-12 ? (0.5 * squared + dot(own - at, across)) * inversesqrt(squared) : 1e3);
        }
    }
    return Piece(own, nearest.zw, edge);
}

// In a web, the first pass has the directions of the two cracks on either side of each wedge.
vec4 cracksOfWedge(float stride) {
    vec2 cracks = floor(gl_FragCoord.x) + vec2(0.0, 1.0);
    vec2 drawn = vec2(random(vec2(cracks.x, 0.0)).x, random(vec2(int(cracks.y) % pieces, 0.0)).x);
    vec2 angles = (cracks + 0.36 * sin(drawn * TURN + TIME * 0.15)) * stride;
    return vec4(cos(angles.x), sin(angles.x), cos(angles.y), sin(angles.y));
}

float leftOf(vec2 direction, vec2 point) {
    return direction.x * point.y - direction.y * point.x;
}

// Straight cracks run out from the middle, and each wedge between two of them is broken across at its own slant. This
// needs no search for the nearest point, and so takes half the time.
Piece pieceOfWeb(vec2 at, float stride) {
    int wedge = int(atan(-at.y, -at.x + 1e-6) / stride + float(pieces) / 2.0 + 0.5);
    if (wedge >= pieces) wedge = 0;
    if (leftOf(texelFetch(strewn, ivec2(wedge, 0), 0).xy, at) < 0.0) wedge = (wedge == 0 ? pieces : wedge) - 1;
    vec4 cracks = texelFetch(strewn, ivec2(wedge, 0), 0);

    vec2 drawn = fract(float(wedge + 1) * vec2(0.618034, 0.414214));
    vec2 outwards = normalize(cracks.xy + cracks.zw);
    vec2 across = outwards + (drawn.x - 0.5) * 1.2 * vec2(-outwards.y, outwards.x);
    float along = max(dot(at, across), 1e-3);
    float height = 1.5 * stride;
    float rings = log(along) / height + drawn.y;
    float within = fract(rings) - 0.5;
    float edge = min(min(leftOf(cracks.xy, at), leftOf(at, cracks.zw)), (0.5 - abs(within)) * height * along);
    return Piece(outwards * along * exp(-within * height), random(vec2(wedge, floor(rings))) - 0.5, edge);
}

// Each piece shows the picture a little moved and turned, the more the greater the burst.
void main() {
    float stride = TURN / float(pieces);
    if (PASSINDEX == 0) {
        gl_FragColor = web ? cracksOfWedge(stride) : strewnPoint(stride);
        return;
    }
    float shorter = min(RENDERSIZE.x, RENDERSIZE.y);
    vec2 at = (isf_FragNormCoord - middle) * RENDERSIZE / shorter;
    Piece piece;
    if (web) {
        piece = pieceOfWeb(at, stride);
    } else {
        piece = nearestPiece(at, stride);
    }
    vec2 own = piece.own, lot = piece.lot;
    float edge = piece.edge - burst * 0.075 * length(own) * (1.0 + lot.y);

    float tilt = burst * 0.7 * lot.x;
    vec2 source = own * (1.0 - burst * 0.2 * (0.6 + lot.y)) + mat2(cos(tilt), -sin(tilt), sin(tilt), cos(tilt)) * (at - own);
    vec4 color = IMG_NORM_PIXEL(inputImage, middle + source * shorter / RENDERSIZE);
    float facet = 1.0 + 0.7 * lot.x + 1.2 * dot(at - own, lot) / length(own);
    vec3 glass = color.rgb * facet * clamp(edge * shorter + 0.5, 0.0, 1.0);

    vec3 tint = IMG_NORM_PIXEL(inputImage, middle + own * 0.8 * shorter / RENDERSIZE).rgb + 0.01;
    tint = pow(tint / max(tint.r, max(tint.g, tint.b)), vec3(4.0));
    float width = max(0.001, 0.5 / shorter);
    float line = width / (abs(edge) + width);
    vec3 light = glow * line * (tint + 0.35 * line) * max(0.5 + 2.0 * lot.x, 0.1) * smoothstep(0.0, 0.12, length(at));
    gl_FragColor = vec4(1.0 - (1.0 - glass) * exp(-1.5 * light), color.a);
}
