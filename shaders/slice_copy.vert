// A slice that fills whole pixels, as one strip of four corners. Its edges need no smoothing.
uniform mat3 uToOutput;  // the unit square to the output
uniform mat3 uToCrop;    // and to the crop
uniform vec4 uCrop;      // left, top, width, height

noperspective out vec2 vUv;

void main() {
    vec3 corner = vec3(gl_VertexID & 1, gl_VertexID >> 1, 1.0);
    vec2 at = uCrop.xy + (uToCrop * corner).xy * uCrop.zw;
    vUv = vec2(at.x, 1.0 - at.y);
    vec3 pinned = uToOutput * corner;
    gl_Position = vec4(2.0 * pinned.x / pinned.z - 1.0, 1.0 - 2.0 * pinned.y / pinned.z, 0.0, 1.0);
}
