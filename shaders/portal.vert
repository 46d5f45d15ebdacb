// One instance is one rectangle of tiles. All that is linear across the screen is worked out here.
layout(location = 0) in vec4 aTiles;  // left, bottom, right, top

uniform vec2 uTileSize;     // in clip space
uniform vec4 uPlaneAxes;    // clip space to the picture's plane, in which the picture is 2 high
uniform vec2 uPlaneOrigin;
uniform vec4 uWobbleMap;    // plane to noise: xy scales, zw shifts
uniform vec4 uFogMap;

out vec2 vPlane;
out vec2 vWobble;
out vec2 vFog;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 clip = min(mix(aTiles.xy, aTiles.zw, corner) * uTileSize - 1.0, 1.0);
    vPlane = uPlaneOrigin + clip.x * uPlaneAxes.xy + clip.y * uPlaneAxes.zw;
    vWobble = vPlane * uWobbleMap.xy + uWobbleMap.zw;
    vFog = vPlane * uFogMap.xy + uFogMap.zw;
    gl_Position = vec4(clip, 0.0, 1.0);
}
