// The mean of the canvas over each of many small boxes, one box a pixel.
uniform sampler2D uCanvas;
uniform sampler2D uSpots;  // left, top, width and height, as shares of the canvas from its top left

out vec4 fragment;

const int kTapsASide = 8;

void main() {
    vec4 spot = texelFetch(uSpots, ivec2(gl_FragCoord.xy), 0);
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < kTapsASide * kTapsASide; ++tap) {
        vec2 at = spot.xy + spot.zw * (vec2(tap % kTapsASide, tap / kTapsASide) + 0.5) / float(kTapsASide);
        sum += textureLod(uCanvas, vec2(at.x, 1.0 - at.y), 0.0).rgb;
    }
    fragment = vec4(sum / float(kTapsASide * kTapsASide), 1.0);
}
