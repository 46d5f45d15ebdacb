#include "show/layers/clip_sequence.hpp"

#include <limits>

#include "show/layers/clip_settings.hpp"
#include "show/layers/playlist.hpp"

namespace pvj {
namespace {

constexpr double kEndlessTurn = std::numeric_limits<double>::infinity();
constexpr double kTurnSlack = 1e-7;
/// After so many turns in one step, whole rounds are passed over at once.
constexpr std::int64_t kTurnsWalked = 100'000;

/// In seconds, for a turn that began `secondsAgo`.
double turnLength(const PictureTrack::Frame& frame, const SourceSpec& source, double secondsAgo) {
    const PictureStatus status = frame.loader.request(source, PictureLoader::Need::Now);
    if (status.state == PictureStatus::State::Broken) return 0;
    if (!status.isReady()) return kEndlessTurn;
    const ClipControls clip = withClipSettings(frame.clip, frame.playlist.settingsOf(source));
    if (status.duration > 0 && clip.mode == ClipMode::Next)
        return clip.rate > 0 ? clip.runSeconds(status.duration, frame.music) : kEndlessTurn;
    if (!frame.hold) return kEndlessTurn;
    const Duration hold = *frame.hold;
    if (hold.unit == TimeUnit::Seconds) return hold.amount;
    // A musical hold ends on the grid.
    const double beats = hold.beats(frame.music);
    const double began = frame.music.beat - secondsAgo * frame.music.bpm / 60;
    return (beats - wrap(began + kTurnSlack, beats) + kTurnSlack) * 60 / frame.music.bpm;
}

/// Every round has each file once, so all are equally long, but for stills that wait for the grid.
void skipWholeRounds(const PictureTrack::Frame& frame, SequencePlace& place) {
    double round = 0;
    for (const SourceSpec& source : *frame.playlist.sources) round += turnLength(frame, source, 0);
    if (round <= 0 || round == kEndlessTurn) return;
    const std::int64_t rounds = floorToInt(place.seconds / round);
    place.position += rounds * std::ssize(*frame.playlist.sources);
    place.seconds -= static_cast<double>(rounds) * round;
}

}  // namespace

SequencePlace followSequence(const PictureTrack::Frame& frame, SequencePlace from) {
    const std::int64_t count = std::ssize(*frame.playlist.sources);
    SequencePlace place = from;
    for (std::int64_t turns = 0; turns < kTurnsWalked + 3 * count; ++turns, ++place.position) {
        if (turns >= kTurnsWalked && wrapIndex(place.position, count) == 0) skipWholeRounds(frame, place);
        const double length = turnLength(frame, sourceAt(frame.playlist, frame.seed, place.position), place.seconds);
        if (place.seconds + kTurnSlack < length) break;
        place.seconds = std::max(place.seconds - length, 0.0);
    }
    return place;
}

}  // namespace pvj
