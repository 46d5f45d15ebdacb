#include "show/glides.hpp"

namespace pvj {

Value between(const Value& from, const Value& to, double amount) {
    if (const auto* color = std::get_if<Color>(&from)) return mix(*color, std::get<Color>(to), amount);
    return std::lerp(std::get<double>(from), std::get<double>(to), amount);
}

void Glides::start(ParamId id, const Value& from, double seconds) {
    const double length = seconds > 0 ? std::max(seconds, glides_[id].left) : 0;
    glides_[id] = {from, length, length};
}

void Glides::advance(double seconds) {
    for (Glide& glide : glides_) glide.left = std::max(glide.left - std::abs(seconds), 0.0);
}

Value Glides::current(const ParameterStore& store, ParamId id) const {
    const Glide& glide = glides_[id];
    return glide.left > 0 ? between(store[id].value, glide.from, glide.left / glide.length) : store[id].value;
}

}  // namespace pvj
