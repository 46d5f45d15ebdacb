// A slice's mesh, as one triangle strip for each row of cells. The corner pin is a perspective, so it goes into w,
// and the places in between are interpolated as on a real plane.
uniform sampler2D uMesh;  // a texel for each vertex. xy: where the mesh puts it; zw: where it is in the picture
uniform mat3 uToOutput;   // the pinned quadrilateral to the output
uniform mat3 uToCrop;     // and to the crop
uniform vec4 uCrop;       // left, top, width, height
uniform vec4 uView;      // the part of the output that is drawn, in the same way

out vec4 vPlace;
out vec2 vAt;
out vec3 vOnOutput;

void main() {
    vec4 vertex = texelFetch(uMesh, ivec2(gl_VertexID >> 1, gl_InstanceID + (gl_VertexID & 1)), 0);
    vPlace = vec4(vertex.zw, (uToCrop * vec3(vertex.zw, 1.0)).xy);
    vAt = uCrop.xy + vPlace.zw * uCrop.zw;
    vec3 pinned = uToOutput * vec3(vertex.xy, 1.0);
    vOnOutput = pinned;
    vec2 inView = (pinned.xy - uView.xy * pinned.z) / uView.zw;
    gl_Position = vec4(2.0 * inView.x - pinned.z, pinned.z - 2.0 * inView.y, 0.0, pinned.z);
}
