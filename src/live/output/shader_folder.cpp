#include "live/output/shader_folder.hpp"

namespace pvj {

ShaderFolder::ShaderFolder(Disk& disk) : watch_(disk.watcher), reader_(disk.log, disk.mode) {
    std::set<std::string> paths;
    for (const auto& entry : builtInShaders()) paths.insert(folder_ / entry.first);
    watch_.setPaths(std::move(paths));
}

void ShaderFolder::update(ProgramCache& programs) {
    if (watch_.takeChange() != FileWatcher::Change::None) {
        reader_.postLatest("", [this] {
            constexpr std::size_t kMaxRendererShaderBytes = std::size_t{1} << 20U;
            ShaderFiles files = builtInShaders();
            for (auto& [name, text] : files) {
                if (isThere(folder_ / name)) text = readFile(folder_ / name, kMaxRendererShaderBytes);
            }
            read_.post(std::move(files), 0);
        });
    }
    for (ShaderFiles& files : read_.collect().items) programs.useShaders(std::move(files));
    programs.update();
}

}  // namespace pvj
