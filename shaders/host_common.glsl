// What stands ahead of a performer's shader, in both stages. shader_program.cpp puts the parts together. The host's
// functions come first, so nothing that the author defines can change them.
#define pvj_gl_FragColor pvj_gl_FragData[0]

#ifdef pvj_VERTEX
out vec2 pvj_uv;
#else
in vec2 pvj_uv;
#endif

vec4 pvj_texture2D(sampler2D image, vec2 uv) { return texture(image, uv); }
vec4 pvj_texture2DLod(sampler2D image, vec2 uv, float level) { return textureLod(image, uv, level); }
vec4 pvj_texture2DLodEXT(sampler2D image, vec2 uv, float level) { return textureLod(image, uv, level); }
#ifndef pvj_VERTEX
vec4 pvj_texture2D(sampler2D image, vec2 uv, float bias) { return texture(image, uv, bias); }
#endif

#ifdef pvj_ISF
uniform float TIME, TIMEDELTA;
uniform int FRAMEINDEX, PASSINDEX;
uniform vec4 DATE;
uniform vec2 RENDERSIZE;
#define isf_FragNormCoord pvj_uv

// These pictures have no mipmaps, so a bias changes nothing.
vec2 IMG_SIZE(sampler2D image) { return vec2(textureSize(image, 0)); }
vec4 IMG_NORM_PIXEL(sampler2D image, vec2 uv) { return textureLod(image, uv, 0.0); }
vec4 IMG_NORM_PIXEL(sampler2D image, vec2 uv, float bias) { return IMG_NORM_PIXEL(image, uv); }
vec4 IMG_PIXEL(sampler2D image, vec2 pixel) { return IMG_NORM_PIXEL(image, pixel / IMG_SIZE(image)); }
vec4 IMG_PIXEL(sampler2D image, vec2 pixel, float bias) { return IMG_PIXEL(image, pixel); }
vec4 IMG_THIS_PIXEL(sampler2D image) { return IMG_NORM_PIXEL(image, pvj_uv); }
vec4 IMG_THIS_NORM_PIXEL(sampler2D image) { return IMG_NORM_PIXEL(image, pvj_uv); }
#endif

#ifdef pvj_GL_TRANSITION
uniform float ratio;

// A picture of another shape is cropped to fill the frame.
vec4 pvj_covering(sampler2D image, vec2 uv) {
    vec2 size = vec2(textureSize(image, 0));
    float wider = size.x / size.y / ratio;
    return textureLod(image, 0.5 + (uv - 0.5) * min(vec2(1.0 / wider, wider), 1.0), 0.0);
}
vec4 getFromColor(vec2 uv) { return pvj_covering(pvj_from, uv); }
vec4 getToColor(vec2 uv) { return pvj_covering(pvj_to, uv); }
#endif

#ifdef pvj_SHADERTOY
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iGlobalTime, iTimeDelta, iChannelTime[4];
uniform int iFrame;
uniform vec4 iMouse, iDate;
const float iSampleRate = 48000.0;
const float iFrameRate = 60.0;

// On the site, a failed assertion paints its pixel. That is no use on a projector.
void st_assert(bool holds) {}
void st_assert(bool holds, int color) {}
#endif

#ifdef pvj_VERTEX
// A real quad, since some vertex shaders move its corners.
void isf_vertShaderInit() {
    pvj_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(pvj_uv * 2.0 - 1.0, 0.0, 1.0);
}
#endif
