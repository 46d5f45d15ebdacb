// One instance is one rectangle of tiles.
layout(location = 0) in vec4 aTiles;  // left, bottom, right, top
uniform vec2 uTileSize;               // in clip space

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(min(mix(aTiles.xy, aTiles.zw, corner) * uTileSize - 1.0, 1.0), 0.0, 1.0);
}
