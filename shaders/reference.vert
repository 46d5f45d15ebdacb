// The plane of one portal, for reference.frag.
uniform vec4 placement;  // centre, the picture's half height, the output's aspect
uniform float aspect, pad, rotation;
out vec2 plane;          // -1 to 1

void main() {
    plane = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0 - 1.0;
    vec2 corner = plane * vec2(aspect, 1.0) * (1.0 + pad) * placement.z;
    float angle = radians(rotation);
    vec2 turned = corner.x * vec2(cos(angle), sin(angle)) + corner.y * vec2(-sin(angle), cos(angle));
    gl_Position = vec4((placement.xy + turned) / vec2(placement.w, 1.0), 0.0, 1.0);
}
