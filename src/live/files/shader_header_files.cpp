#include "live/files/shader_header_files.hpp"

namespace pvj {

void ShaderHeaderFiles::read(const std::string& file) {
    readers_.postLatest(file, [this, file] {
        Diagnostics ignored;
        if (std::optional<ShaderFile> shader = loadShader(file, ignored))
            readings_.post({.file = file, .shader = std::move(*shader)}, 0);
    });
}

void ShaderHeaderFiles::follow(const std::vector<Shared<Set>>& sets) {
    std::set<std::string> files;
    const auto followOne = [&](const ShaderUse& use, const ShaderPlace&) {
        files.insert(use.file);
        if (readAt_.try_emplace(use.file, 0).second) read(use.file);
    };
    for (const Shared<Set>& set : sets) forEachShader(*set, followOne);
    const auto hasGone = [&files](const auto& entry) { return !files.contains(entry.first); };
    std::erase_if(readAt_, hasGone);
    std::erase_if(headers_, hasGone);
    hasChanged_ = !headers_.empty();
    watch_.setPaths(std::move(files));
}

bool ShaderHeaderFiles::takeChange() {
    if (watch_.takeChange() != FileWatcher::Change::None) {
        for (auto& [file, revision] : readAt_) {
            const Revision onDisk = watch_.revision(file);
            if (std::exchange(revision, onDisk) != onDisk) read(file);
        }
    }
    for (Reading& reading : readings_.collect().items) {
        if (!readAt_.contains(reading.file)) continue;
        headers_.insert_or_assign(reading.file, std::move(reading.shader));
        hasChanged_ = true;
    }
    return std::exchange(hasChanged_, false);
}

}  // namespace pvj
