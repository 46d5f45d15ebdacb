// A picture as performers' shaders read it: with straight alpha, the bottom row first, and filling its texture.
uniform sampler2D uPicture;
uniform vec4 uMap;   // from the target to the picture. xy: scale; zw: offset
uniform vec4 uTint;  // premultiplied
uniform vec2 uLast;  // the furthest place that holds a part of the picture
uniform bool uIsOpaque;
in vec2 vUv;
out vec4 fragment;

void main() {
    vec2 uv = vUv * uMap.xy + uMap.zw;
    vec4 color = texture(uPicture, min(uv, uLast)) * uTint;
    if (uIsOpaque) color.a = 1.0;
    bool isInside = all(lessThanEqual(abs(uv - 0.5), vec2(0.5)));
    fragment = isInside && color.a > 0.0 ? vec4(color.rgb / color.a, color.a) : vec4(0.0);
}
