// A canvas with its bloom, grade and palette worked in, so that overlays can be drawn on it before it is projected.
#include "palette.glsl"
#include "canvas.glsl"

uniform vec2 uPixel;
out vec4 fragment;

void main() {
    fragment = canvasAt(gl_FragCoord.xy * uPixel);
}
