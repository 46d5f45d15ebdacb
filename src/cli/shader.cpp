#include "base/text.hpp"
#include "cli/commands.hpp"
#include "formats/out_file.hpp"
#include "isf/shader_catalog.hpp"
#include "media/source_registry.hpp"
#include "media/stills/stills.hpp"
#include "offline/lone_shader.hpp"

namespace pvj {

int drawShader(const ShaderOptions& options, Log& log) {
    if (!sameName(options.out.extension().string(), ".png")) throw UsageError("--out must name a .png file");
    const Path file = findShader(options.file);
    const OutFile out(options.out);
    out.spareShader(file);
    for (const std::string& input : options.inputs)
        out.spare(trim(std::string_view(input).substr(input.find('=') + 1)));

    const SourceRegistry sources;
    const HeadlessContext context;
    LoneShader shader(file, options.inputs, options.size, sources, log);
    shader.draw(options.time);
    savePng(shader.pixels(), options.out);
    return 0;
}

}  // namespace pvj
