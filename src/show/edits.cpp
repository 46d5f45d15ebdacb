#include "show/edits.hpp"

#include "show/edits/each_edit.hpp"

namespace pvj {

void applyEdit(ShowDescription& show, const ShowEdit& change) {
    std::visit([&show](const auto& one) { edits::apply(show, one); }, change);
}

std::string renamingProblem(const std::vector<std::string>& names, const std::string& name,
                            const std::string& newName) {
    const auto isTaken = [&](const std::string& other) { return other != name && sameName(other, newName); };
    return std::ranges::any_of(names, isTaken) ? "that name is taken" : nameProblem(newName);
}

}  // namespace pvj
