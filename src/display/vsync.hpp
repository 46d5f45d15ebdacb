#pragma once

#include <string>

namespace pvj {

/// Makes each swap of the calling thread's window wait for that many refreshes. A driver with no vsync ignores it.
void setSwapInterval(int refreshes);

/// NVIDIA's driver syncs to one monitor of an X screen, and to the wrong one unless it is told. It reads the choice
/// once, so call this before the first OpenGL context. It changes the environment, so call it before any thread that
/// reads that. A choice that the performer has made in the environment stands.
void syncNvidiaTo(const std::string& monitor);

}  // namespace pvj
