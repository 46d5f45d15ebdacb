#include "audio/music_network.hpp"

#include <algorithm>
#include <cstring>
#include <deque>
#include <numeric>
#include <span>

#include "audio/music_model.hpp"
#include "base/diagnostics.hpp"

namespace pvj {
namespace {

constexpr std::size_t kInputs = std::tuple_size_v<BandMeter::Features>;
constexpr std::size_t kChannels = 96;
/// The steps between the three moments that each block looks at.
constexpr std::array<std::size_t, 18> kDilations{1, 2, 4, 8, 16, 1, 2, 4, 8, 16, 32, 64, 128, 256, 3, 12, 48, 1};
constexpr std::size_t kBlocks = kDilations.size();
constexpr std::size_t kBlocksBeforeLags = 5;
constexpr std::size_t kLags = 160;
constexpr std::size_t kKeyChannels = 16;
/// The likenesses are averaged over each of these times.
constexpr std::array<double, 2> kLagSeconds{1, 5};
constexpr std::size_t kLikenesses = kLagSeconds.size() * kLags;
constexpr std::size_t kEvents = 6;
constexpr std::size_t kOutputs = Chances::kPhases + Chances::kPhraseBeats + Chances::kTempos + kEvents;

template <std::size_t Size>
using Numbers = std::array<float, Size>;
/// With a row for each input.
template <std::size_t Inputs, std::size_t Outputs>
using Matrix = std::array<Numbers<Outputs>, Inputs>;

/// The sizes are fixed, so that the compiler uses the processor's vector units.
template <std::size_t Inputs, std::size_t Outputs>
Numbers<Outputs> plusProduct(const Numbers<Outputs>& start, const Numbers<Inputs>& inputs,
                             const Matrix<Inputs, Outputs>& matrix) {
    Numbers<Outputs> sum = start;
    for (std::size_t row = 0; row < Inputs; ++row) {
        const float input = inputs[row];
        if (input == 0) continue;
            // The compiler cannot tell by itself that the sum and the matrix lie apart.
#pragma omp simd
        for (std::size_t column = 0; column < Outputs; ++column) sum[column] += input * matrix[row][column];
    }
    return sum;
}

/// With a mean of 0 and a variance of 1.
template <std::size_t Size>
Numbers<Size> normalised(Numbers<Size> numbers) {
    constexpr float kLeastVariance = 1e-5F;
    const float mean = std::accumulate(numbers.begin(), numbers.end(), 0.0F) / Size;
    for (float& number : numbers) number -= mean;
    const float variance = std::inner_product(numbers.begin(), numbers.end(), numbers.begin(), 0.0F) / Size;
    const float scale = 1 / std::sqrt(variance + kLeastVariance);
    for (float& number : numbers) number *= scale;
    return numbers;
}

/// The softmax of the first outputs, which are then taken off.
template <std::size_t Size>
Numbers<Size> takeDistribution(std::span<const float>& outputs) {
    const float highest = *std::ranges::max_element(outputs.first(Size));
    Numbers<Size> chances{};
    for (std::size_t index = 0; index < Size; ++index) chances[index] = std::exp(outputs[index] - highest);
    const float sum = std::accumulate(chances.begin(), chances.end(), 0.0F);
    for (float& chance : chances) chance /= sum;
    outputs = outputs.subspan(Size);
    return chances;
}

Chances chancesOf(std::span<const float> outputs) {
    Chances chances;
    chances.phase = takeDistribution<Chances::kPhases>(outputs);
    chances.count = takeDistribution<Chances::kPhraseBeats>(outputs);
    chances.tempo = takeDistribution<Chances::kTempos>(outputs);
    for (float* event :
         {&chances.music, &chances.kick, &chances.calm, &chances.build, &chances.tension, &chances.drop}) {
        *event = 1 / (1 + std::exp(-outputs.front()));
        outputs = outputs.subspan(1);
    }
    return chances;
}

/// Reads the model's file. Each array there is one float, its unit, and then a 16-bit integer for each value.
class WeightReader {
public:
    template <typename Array>
    void read(Array& array) {
        unit_ = take<float>();
        fill(array);
    }
    bool isAtEnd() const { return rest_.empty(); }

private:
    template <typename Number>
    Number take() {
        Number number{};
        if (rest_.size() < sizeof(number)) throw Failure("the music model is too short for its network");
        std::memcpy(&number, rest_.data(), sizeof(number));
        rest_ = rest_.subspan(sizeof(number));
        return number;
    }
    void fill(float& value) { value = unit_ * static_cast<float>(take<std::int16_t>()); }
    template <typename Element, std::size_t Size>
    void fill(std::array<Element, Size>& array) {
        for (Element& element : array) fill(element);
    }

    std::span<const unsigned char> rest_ = musicModelBytes();
    float unit_ = 0;
};

}  // namespace

struct MusicNetwork::Weights {
    Matrix<kInputs, kChannels> input{};
    Numbers<kChannels> inputBias{};
    std::array<Matrix<3 * kChannels, kChannels>, kBlocks> taps{};
    std::array<Numbers<kChannels>, kBlocks> tapsBias{};
    std::array<Matrix<kChannels, kChannels>, kBlocks> mix{};
    Matrix<kChannels, kKeyChannels> keys{};
    Matrix<kLikenesses, kChannels> lags{};
    Matrix<kChannels, kOutputs> output{};
    Numbers<kOutputs> outputBias{};

    Weights() {
        WeightReader reader;
        reader.read(input);
        reader.read(inputBias);
        reader.read(taps);
        reader.read(tapsBias);
        reader.read(mix);
        reader.read(keys);
        reader.read(lags);
        reader.read(output);
        reader.read(outputBias);
        if (!reader.isAtEnd()) throw Failure("the music model is too long for its network");
    }
};

/// What the network keeps of earlier steps, newest first. Before the first step all of it is 0.
struct MusicNetwork::Memory {
    std::array<std::deque<Numbers<kChannels>>, kBlocks> states{};
    std::deque<Numbers<kKeyChannels>> keys{kLags};
    Numbers<kLikenesses> likenesses{};

    Memory() {
        for (std::size_t block = 0; block < kBlocks; ++block) states[block].resize(2 * kDilations[block] + 1);
    }

    /// Returns the three moments that the block looks at.
    Numbers<3 * kChannels> rememberState(std::size_t block, const Numbers<kChannels>& state) {
        states[block].pop_back();
        states[block].push_front(state);
        Numbers<3 * kChannels> moments{};
        for (std::size_t moment = 0; moment < 3; ++moment)
            std::ranges::copy(states[block][moment * kDilations[block]], &moments[moment * kChannels]);
        return moments;
    }

    void rememberKey(const Numbers<kKeyChannels>& key) {
        for (std::size_t lag = 0; lag < kLags; ++lag) {
            const float likeness = std::inner_product(key.begin(), key.end(), keys[lag].begin(), 0.0F) / kKeyChannels;
            for (std::size_t time = 0; time < kLagSeconds.size(); ++time) {
                float& average = likenesses[time * kLags + lag];
                average += (likeness - average) * static_cast<float>(kStepSeconds / kLagSeconds[time]);
            }
        }
        keys.pop_back();
        keys.push_front(key);
    }
};

MusicNetwork::MusicNetwork() : weights_(std::make_unique<Weights>()), memory_(std::make_unique<Memory>()) {}

MusicNetwork::~MusicNetwork() = default;

Chances MusicNetwork::step(const BandMeter::Features& features) {
    const Weights& weights = *weights_;
    Numbers<kChannels> state = plusProduct(weights.inputBias, features, weights.input);
    for (std::size_t block = 0; block < kBlocks; ++block) {
        if (block == kBlocksBeforeLags) {
            memory_->rememberKey(normalised(plusProduct(Numbers<kKeyChannels>{}, normalised(state), weights.keys)));
            state = plusProduct(state, normalised(memory_->likenesses), weights.lags);
        }
        const Numbers<3 * kChannels> moments = memory_->rememberState(block, normalised(state));
        Numbers<kChannels> found = plusProduct(weights.tapsBias[block], moments, weights.taps[block]);
        for (float& number : found) number = std::max(number, 0.0F);
        state = plusProduct(state, found, weights.mix[block]);
    }
    return chancesOf(plusProduct(weights.outputBias, normalised(state), weights.output));
}

}  // namespace pvj
