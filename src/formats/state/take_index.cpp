#include "formats/state/take_index.hpp"

#include <array>
#include <fstream>
#include <limits>

#include "base/text.hpp"
#include "formats/state/take_writer.hpp"

namespace pvj {
namespace {

/// Gives the start of each whole line. The rest of a long line is passed over without being kept.
class LineStarts {
public:
    explicit LineStarts(const Path& file) {
        if (std::error_code error; std::filesystem::is_regular_file(file, error)) stream_.open(file, std::ios::binary);
        if (!stream_.is_open()) throw Failure("cannot read the take " + file.string());
    }

    /// Empty at the end, also where a crash has left half a line or zeros.
    std::string_view next() {
        place_ = nextPlace_;
        stream_.getline(letters_.data(), std::ssize(letters_));
        nextPlace_ += stream_.gcount();
        if (stream_.fail() && !stream_.eof()) {
            stream_.clear();
            stream_.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
            nextPlace_ += stream_.gcount();
        }
        return stream_.good() ? trim(letters_.data()) : "";
    }
    /// Of the line that was given last.
    std::int64_t place() const { return place_; }

private:
    std::ifstream stream_;
    std::array<char, 96> letters_{};
    std::int64_t place_ = 0, nextPlace_ = 0;
};

}  // namespace

TakeIndex TakeIndex::of(const Path& file) {
    LineStarts lines(file);
    const std::string header = std::string(lines.next()) + "\n";
    if (!header.starts_with("portalvj take ")) throw Failure(file.string() + ":1:1: this is not a take");
    const std::string mark = "c " + std::string(GlobalKey("/take/mark").name()) + " ";

    TakeIndex index;
    Start here;
    std::vector<std::int64_t> comingSets;
    for (std::string_view line; ++here.linesBefore, !(line = lines.next()).empty();) {
        if (line.starts_with("f ")) {
            index.seconds += std::max(parseNumber(line.substr(2, line.find(' ', 2) - 2)).value_or(0), 0.0);
        } else if (line.starts_with(mark) && !line.ends_with(" n 0")) {
            index.marks.push_back(index.seconds);
        } else if (line.starts_with("g ")) {
            index.shaders.push_back(lines.place());
        } else if (line.starts_with("p ")) {
            here.missingPictures = lines.place();
        } else if (line == "d =" && comingSets.size() < here.sets.size()) {
            comingSets.push_back(here.sets[comingSets.size()]);
        } else if (line.starts_with("d ")) {
            comingSets.push_back(line == "d -" && !comingSets.empty() ? comingSets.front() : lines.place());
        } else if ((line.starts_with("s ") || line.starts_with("k ")) && header == kTakeHeader) {
            if (!comingSets.empty()) here.sets = std::exchange(comingSets, {});
            here.seconds = index.seconds;
            here.place = lines.place();
            here.shaderCount = index.shaders.size();
            index.starts.push_back(here);
        }
    }
    return index;
}

}  // namespace pvj
