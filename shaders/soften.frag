// One level of a picture's soft copy: the mipmap of the same size, under a Gaussian blur of about one texel.
uniform sampler2D uPicture;
uniform vec2 uTexel;
uniform float uLevel;
out vec4 fragment;

void main() {
    // Each outer sample lies between two texels, so three stand for the five of the kernel 1 4 6 4 1.
    const vec3 weights = vec3(5.0, 6.0, 5.0) / 16.0;
    fragment = vec4(0.0);
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x) {
            vec2 at = (gl_FragCoord.xy + 1.2 * vec2(x - 1, y - 1)) * uTexel;
            fragment += weights[x] * weights[y] * textureLod(uPicture, at, uLevel);
        }
    }
}
