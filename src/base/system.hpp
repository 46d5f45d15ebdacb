#pragma once

#include <filesystem>
#include <string>
#include <vector>

// All that only Linux offers. Outside display/ and devices/, everything else is standard C++ or POSIX.
namespace pvj {

std::filesystem::path programFile();
/// The command line that started this process, with the program's name first.
std::vector<std::string> programArguments();
/// For a child after fork: it is killed when its parent goes.
void dieWithParent();
/// Lets the calling thread yield to the frame thread whenever both want the processor.
void lowerThreadPriority();
/// Makes freed pictures go back to the system. Otherwise each decoding thread's heap keeps its high-water mark.
void returnLargeBlocks();

}  // namespace pvj
