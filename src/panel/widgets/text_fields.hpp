#pragma once

#include <optional>
#include <string>
#include <vector>

#include "panel/widgets/style.hpp"

namespace pvj {

/// Fields whose text the show gets only when it is done: on Enter, or when the field is left. So the audience never
/// sees half a name. Only one is typed in at a time, and this holds its draft.
class TextFields {
public:
    /// Returns the new text, once. `name` is not shown.
    std::optional<std::string> text(const std::string& name, const std::string& current, float width,
                                    const char* hint = "", ImGuiInputTextFlags flags = 0);
    std::optional<double> number(const std::string& name, double current, float width);
    /// For one of `names`, which are as addresses spell them. A name that will not do is refused with the reason.
    std::optional<std::string> rename(const std::string& name, const std::vector<std::string>& names,
                                      const std::string& current, float width);

    /// A field whose text is taken as it is typed, such as a search. Returns whether Enter was pressed in it.
    static bool plain(const std::string& name, std::string& text, float width, const char* hint);

private:
    ImGuiID editing_ = 0;
    int editedInFrame_ = 0;
    std::string draft_;
};

}  // namespace pvj
