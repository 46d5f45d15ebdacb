#pragma once

#include "formats/state/state_json.hpp"
#include "params/show_parameters.hpp"
#include "show/frame_input.hpp"

namespace pvj {

// A take is lines of text, so that one cut short reads up to its last whole line:
//   portalvj take 2
//   d JSON                       the show's structure, for the states that follow
//   o JSON                       the structures of its other looks, such as the cue, where they differ from that
//   s JSON                       a ShowState, whose show takes over: at the start, and at each reload, edit or undo
//   c ADDRESS GLIDE AGE VALUE    a command, for the next frame. VALUE is `n NUMBER`, `c R G B A`, `t WORD` or,
//                                for a text, `q JSON`
//   p JSON                       the pictures that are not ready, from the next frame on
//   g FILE TEXT FILE TEXT        a shader and its vertex shader, which run from the next frame on. Each field is JSON,
//                                with tabs between. The last two are empty texts if there is no vertex shader
//   a BASE64                     the bytes of a Sound, wave first, for the next frame. Only while a shader listens
//   l WHOLE LOW                  the loudness, for the next frame. Only while there is an audio input
//   f SECONDS LAG LEVEL BASS MID HIGH ONSET [BPM BEATS_PER_BAR [BEAT]]
// Version 1 has the same `c` and `f`. In place of `d` and `s` it has lines of YAML, each behind a |, and a bare `s`.

inline constexpr std::string_view kTakeHeader = "portalvj take 2\n";

/// Empty for a command that the show will ignore.
std::string takeLine(const Command& command, const ShowParameters& show);
std::string takeLine(const FrameInput& input);
std::string takeLine(const MissingPictures& pictures);
std::string takeLine(const Sound& sound);

/// Writes the states of one take, and a structure only when it has changed.
class TakeStateWriter {
public:
    std::string lines(const ShowState& state);

private:
    std::optional<Shared<ShowStructure>> written_;
    OtherStructures writtenOthers_;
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
