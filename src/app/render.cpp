#include "app/loading.hpp"
#include "app/offline_stage.hpp"
#include "base/text.hpp"
#include "media/stills.hpp"

namespace pvj {

int render(const RenderOptions& options, Log& log) {
    if (!sameName(options.out.extension().string(), ".png")) throw UsageError("--out must name a .png file");
    ShowDescription description = loadSetOrFail(findSet(options.set), log).show;
    for (Setting& setting : readOverrides(options.overrides, description))
        description.settings.push_back(std::move(setting));

    const StillSource source;
    OfflineStage stage(std::move(description), options.size, source, log);
    stage.skip(options.time);
    stage.draw(0);
    savePng(stage.pixels(), options.out);
    return 0;
}

}  // namespace pvj
