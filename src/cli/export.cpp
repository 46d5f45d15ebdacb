#include "base/text.hpp"
#include "cli/commands.hpp"
#include "export/json_schema.hpp"
#include "export/parameter_reference.hpp"
#include "export/touchosc_layout.hpp"
#include "formats/loading.hpp"
#include "formats/out_file.hpp"
#include "show/show.hpp"

namespace pvj {

int exportTouchOsc(const std::string& set, const Path& out, bool isForPhone, Log& log) {
    if (!sameName(out.extension().string(), ".tosc")) throw UsageError("--out must name a .tosc file");
    const Show show(loadSetOrFail(findSet(set), log).show);
    OutFile(out).spareFilesOf(*show.set());
    std::vector<std::string> macroNames;
    for (std::size_t index = 0; index < kMacroCount; ++index)
        macroNames.push_back(show.deck().look().whole().parts.macros[index].name);
    const ParameterStore store = show.wholeStore();
    writeFileWhole(
        out, tosc::write(isForPhone ? touchOscPhoneLayout(store, macroNames) : touchOscLayout(store, macroNames)));
    log.info("Open " + out.string() + " in TouchOSC, play with --lan, and press sync.");
    return 0;
}

int exportText(const std::string& what, const Path& out) {
    const OutFile checked(out);
    writeFileWhole(checked.path(), what == "schema" ? jsonSchema() : parameterReference());
    return 0;
}

}  // namespace pvj
