#pragma once

#include "formats/state/state_json.hpp"
#include "params/show_parameters.hpp"
#include "show/frame_input.hpp"

namespace pvj {

// A take is lines of text, so that one cut short reads up to its last whole line:
//   portalvj take 3
//   d JSON                       a set. One or more of these in a row are the sets of the states that follow
//                                `d =` is the set that had that place before, and `d -` is the first of this row
//   s JSON                       a ShowState, whose show takes over: at the start, and at each reload, edit or undo
//   k JSON                       the same, but only for a replay that starts here. Any other passes over it
//   c ADDRESS GLIDE AGE VALUE    a command, for the next frame. VALUE is `n NUMBER`, `c R G B A`, `t WORD` or,
//                                for a text, `q JSON`
//   p JSON                       the pictures that are not ready, from the next frame on
//   g FILE TEXT FILE TEXT        a shader and its vertex shader, which run from the next frame on. Each field is JSON,
//                                with tabs between. The last two are empty texts if there is no vertex shader
//   x JSON                       what the autopilot decided in the next frame
//   a BASE64                     the bytes of a Sound, wave first, for the next frame. Only while a shader listens
//   h PASSAGE TENSION FULL BEAT_SURENESS BAR_SURENESS TRACK CORRECTIONS
//                                the HeardMusic of the next frame. Only while there is an audio input
//   l WHOLE LOW                  the loudness, which older takes have in place of `h`
//   f SECONDS LAG LEVEL BASS MID HIGH ONSET [BPM BEATS_PER_BAR [BEAT]]
// Pictures that a shader imports, and shaders that an older take lacks, are read from their files.
// formats/legacy/ has the differences of versions 1 and 2.

inline constexpr std::string_view kTakeHeader = "portalvj take 3\n";

/// Empty for a command that the show will ignore.
std::string takeLine(const Command& command, const ShowParameters& show);
std::string takeLine(const FrameInput& input);
std::string takeLine(const MissingPictures& pictures);
std::string takeLine(const Sound& sound);
std::string takeLine(const Decision& decision);

/// A state that the take reaches by itself.
struct EntryPoint {
    ShowState state;
};

/// Writes the states of one take, and a set only when it has changed.
class TakeStateWriter {
public:
    std::string lines(const ShowState& state) { return lines("s ", state); }
    std::string lines(const EntryPoint& entry) { return lines("k ", entry.state); }

private:
    std::string lines(const std::string& kind, const ShowState& state);

    StateSets written_;
};

/// Passes requests on, and notes the pictures that were not ready and the shaders that were.
class NotingLoader : public PictureLoader {
public:
    explicit NotingLoader(PictureLoader& inner) : inner_(inner) {}

    PictureStatus request(const SourceSpec& source, Need need) override;
    const MissingPictures& missing() const { return missing_; }
    const std::vector<ShaderVersion>& shaders() const { return shaders_; }
    /// Whether a picture that is needed now was still loading.
    bool isWaiting() const { return isWaiting_; }

private:
    PictureLoader& inner_;
    MissingPictures missing_;
    std::vector<ShaderVersion> shaders_;
    bool isWaiting_ = false;
};

}  // namespace pvj
