// A decoded frame to an upright, premultiplied RGBA picture.
uniform sampler2D uPlane0, uPlane1, uPlane2, uPlane3;
uniform int uPlanes;       // 1 is RGBA; 3 and 4 are Y, U, V and alpha
uniform vec4 uTurn;        // picture to frame, about the centre
uniform vec4 uGain, uOffset;
uniform vec2 uLuma;        // the weights of red and blue

in vec2 vUv;
out vec4 fragment;

void main() {
    vec2 uv = mat2(uTurn) * (vUv - 0.5) + 0.5;
    vec4 color = texture(uPlane0, uv);
    if (uPlanes > 1) {
        vec4 yuv = vec4(color.r, texture(uPlane1, uv).r, texture(uPlane2, uv).r, texture(uPlane3, uv).r) * uGain + uOffset;
        vec2 redBlue = yuv.x + 2.0 * (1.0 - uLuma) * yuv.zy;
        float green = (yuv.x - dot(uLuma, redBlue)) / (1.0 - uLuma.x - uLuma.y);
        color = clamp(vec4(redBlue.x, green, redBlue.y, uPlanes == 4 ? yuv.w : 1.0), 0.0, 1.0);
    }
    fragment = vec4(color.rgb * color.a, color.a);
}
