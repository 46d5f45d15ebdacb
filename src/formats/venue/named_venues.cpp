#include "formats/venue/named_venues.hpp"

#include <algorithm>
#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "formats/venue/venue_file.hpp"

namespace pvj {
namespace {

Path fileOfChoice() {
    return configFolder() / "chosen-venue.txt";
}

bool isAdjustments(const std::string& name) {
    return name.ends_with(".adjusted");
}

}  // namespace

Path namedVenuesFolder() {
    return configFolder() / "venues";
}

std::vector<Path> namedVenues() {
    std::vector<Path> files;
    if (!isFolder(namedVenuesFolder())) return files;
    for (const std::string& name : yamlNamesIn(namedVenuesFolder())) {
        if (!isAdjustments(name)) files.push_back(namedVenuesFolder() / (name + ".yaml"));
    }
    return files;
}

Path saveNamedVenue(const std::string& name, const Venue& venue) {
    const std::string stem = fileNameFor(name);
    const auto hasThatName = [&stem](const Path& other) { return sameName(other.stem().string(), stem); };
    if (isAdjustments(stem) || std::ranges::any_of(namedVenues(), hasThatName))
        throw Failure("cannot save the venue " + stem + ": that name is taken");
    Path file = namedVenuesFolder() / (stem + ".yaml");
    if (isThere(adjustmentsFile(file))) setAside(adjustmentsFile(file), ".removed");
    saveInFolder(file, venueText(venue));
    return file;
}

void removeNamedVenue(const Path& file) {
    if (file.parent_path() != namedVenuesFolder())
        throw Failure("cannot remove " + file.string() + ": it is no named venue");
    for (const Path& part : {file, adjustmentsFile(file)}) {
        if (isThere(part)) setAside(part, ".removed");
    }
}

Path chosenVenue() {
    constexpr std::size_t kLongestName = 1024;
    if (!isThere(fileOfChoice())) return {};
    const Path file = namedVenuesFolder() / (fileNameFor(trim(readFileStart(fileOfChoice(), kLongestName))) + ".yaml");
    return isThere(file) ? file : Path();
}

void rememberChosenVenue(const Path& file) {
    if (file.parent_path() == namedVenuesFolder()) return saveInFolder(fileOfChoice(), file.stem().string());
    std::error_code ignored;
    std::filesystem::remove(fileOfChoice(), ignored);
}

std::string venueTitle(const Path& file) {
    return file.empty() ? "this computer's own" : printable(file.stem().string());
}

}  // namespace pvj
