// A canvas with its bloom and grade worked in, so that overlays can be drawn on it before it is projected.
#include "canvas.glsl"

uniform vec2 uPixel;
out vec4 fragment;

void main() {
    fragment = canvasAt(gl_FragCoord.xy * uPixel);
}
