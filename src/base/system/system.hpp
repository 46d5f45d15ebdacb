#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

// All that only Linux offers. Outside display/ and devices/, everything else is standard C++ or POSIX.
namespace pvj {

/// Such as "Debian GNU/Linux 12 (bookworm), Linux 6.1.0".
std::string systemDescription();
/// This machine's name, up to its first dot.
std::string machineName();
std::size_t physicalMemoryBytes();
std::filesystem::path programFile();
/// The command line that started this process, with the program's name first.
std::vector<std::string> programArguments();
/// For a child after fork: it is killed when its parent goes.
void dieWithParent();
/// Lets the calling thread yield to the engine's thread whenever both want the processor.
void lowerThreadPriority();
/// Whether this process gets the processor only while no other wants it, as a ChildProcess does.
bool runsOnlyWhenIdle();

/// Where sticks and other removable drives are mounted now.
std::vector<std::filesystem::path> removableDrives();

/// The calling thread's name, of 15 bytes at most. A new thread starts with the name of the one that made it. Getting
/// it is safe in a signal handler.
using ThreadName = std::array<char, 16>;
ThreadName threadName();
void setThreadName(const char* name);
/// Makes freed pictures go back to the system. Otherwise each decoding thread's heap keeps its high-water mark.
void returnLargeBlocks();

}  // namespace pvj
