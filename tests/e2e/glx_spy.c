/* Preloaded into a show, this stands between it and the X libraries. It works through files in the folder $GLX_SPY.
 * Each probe of the monitors adds a byte to `probes`. While there is a file `covered`, a swap that waits for vsync
 * takes a second, as under Xwayland, and adds a byte to `stalls`. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int swapInterval = 1;

static FILE* openNamed(const char* name, const char* mode) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("GLX_SPY"), name);
    return fopen(path, mode);
}

static void count(const char* name) {
    FILE* file = openNamed(name, "a");
    fputc('.', file);
    fclose(file);
}

void* XRRGetScreenInfo(void* display, unsigned long window) {
    count("probes");
    void* (*real)(void*, unsigned long) = dlsym(RTLD_NEXT, "XRRGetScreenInfo");
    return real(display, window);
}

/* Software rendering has no vsync of its own. */
const char* glXQueryExtensionsString(void* display, int screen) {
    static __thread char extensions[8192];
    const char* (*real)(void*, int) = dlsym(RTLD_NEXT, "glXQueryExtensionsString");
    snprintf(extensions, sizeof extensions, "%s GLX_EXT_swap_control", real(display, screen));
    return extensions;
}

static void setSwapInterval(void* display, unsigned long window, int interval) {
    swapInterval = interval;
}

void* glXGetProcAddress(const char* name) {
    void* (*real)(const char*) = dlsym(RTLD_NEXT, "glXGetProcAddress");
    return strcmp(name, "glXSwapIntervalEXT") == 0 ? setSwapInterval : real(name);
}

void glXSwapBuffers(void* display, unsigned long window) {
    FILE* covered = openNamed("covered", "r");
    if (covered != NULL) fclose(covered);
    if (covered != NULL && swapInterval > 0) {
        count("stalls");
        sleep(1);
    }
    void (*real)(void*, unsigned long) = dlsym(RTLD_NEXT, "glXSwapBuffers");
    real(display, window);
}
