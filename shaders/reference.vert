// The plane of one portal, for reference.frag.
uniform vec4 placement;  // centre, the picture's half height, the output's aspect
uniform float aspect, pad, rotation;
uniform float fillsOutput;  // 1 for a portal with glow or shadow, which go on past its plane
out vec2 plane;          // -1 to 1 up to `pad`

void main() {
    vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0 - 1.0;
    vec2 halfSize = vec2(aspect, 1.0) * (1.0 + pad) * placement.z;
    vec2 outputHalfSize = vec2(placement.w, 1.0);
    float angle = radians(rotation);
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    if (fillsOutput > 0.0) {
        plane = transpose(turn) * (corner * outputHalfSize - placement.xy) / halfSize;
        gl_Position = vec4(corner, 0.0, 1.0);
    } else {
        plane = corner;
        gl_Position = vec4((placement.xy + turn * (corner * halfSize)) / outputHalfSize, 0.0, 1.0);
    }
}
