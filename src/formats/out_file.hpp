#pragma once

#include "formats/set/set_file.hpp"

namespace pvj {

/// The file that --out names. A command tells it of each input before it writes. It throws Failure as soon as writing
/// would replace one, by whatever name or link that is reached.
class OutFile {
public:
    /// Throws Failure if it is a set, or another YAML file.
    explicit OutFile(Path file);

    const Path& path() const { return file_; }
    /// An empty path is no input.
    void spare(const Path& input) const;
    /// With its vertex shader and its imported pictures.
    void spareShader(const Path& shader) const;
    /// Every picture, clip and shader, shown or not.
    void spareFilesOf(const Set& set) const;
    /// The same for each set that the take holds.
    void spareTake(const Path& take) const;

private:
    void spareSource(const SourceSpec& source) const;

    Path file_;
    bool isThere_;
};

}  // namespace pvj
