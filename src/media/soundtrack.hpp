#pragma once

#include <memory>
#include <string>
#include <vector>

namespace pvj {

inline constexpr int kSoundtrackRate = 48000;

/// Any audio file as 48 kHz stereo, a piece at a time. Throws Failure.
class Soundtrack {
public:
    explicit Soundtrack(const std::string& path);
    ~Soundtrack();

    /// It decodes the whole file to find this, since a header may give no length, or a wrong one.
    double seconds() const;
    /// Left and right in turn; silence after the end.
    std::vector<float> read(std::size_t frames);

private:
    struct State;
    std::string path_;
    std::unique_ptr<State> state_;
};

}  // namespace pvj
