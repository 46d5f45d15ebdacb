// A slice whose colours stay as they are. That is much less work than projector.frag does.
uniform sampler2D uCanvas;
uniform float uMipmap;

noperspective in vec2 vUv;
out vec4 fragment;

void main() {
    fragment = textureLod(uCanvas, vUv, uMipmap);
}
