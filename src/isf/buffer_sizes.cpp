#include "isf/buffer_sizes.hpp"

#include <fmt/core.h>
#include <muParser.h>

#include <set>

#include "base/text.hpp"
#include "isf/shader_parameters.hpp"

namespace pvj {
namespace {

/// Works out formulas over $WIDTH, $HEIGHT and the shader's inputs.
class SizeCalculator {
public:
    SizeCalculator(const ShaderFile& shader, Size output, const ShaderValues& values) {
        parser_.DefineNameChars("0123456789_$abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
        parser_.DefineFun(
            "floor", +[](double number) { return std::floor(number); });
        parser_.DefineFun(
            "ceil", +[](double number) { return std::ceil(number); });
        parser_.DefineFun(
            "round", +[](double number) { return std::round(number); });
        parser_.DefineFun(
            "pow", +[](double base, double power) { return std::pow(base, power); });
        for (const ShaderInput& input : shader.inputs)
            parser_.DefineConst("$" + input.name, numbersOf(input, values)[0]);
        parser_.DefineConst("$WIDTH", output.width);
        parser_.DefineConst("$HEIGHT", output.height);
    }

    /// Throws Failure.
    double evaluate(const std::string& formula) {
        constexpr std::size_t kLongestFormula = 1000;
        if (formula.size() > kLongestFormula)
            throw Failure(fmt::format("a size is at most {} characters long", kLongestFormula));
        try {
            parser_.SetExpr(formula);
            return parser_.Eval();
        } catch (const mu::ParserError& error) {
            throw Failure(fmt::format("the size '{}' cannot be worked out from $WIDTH, $HEIGHT and the inputs: {}",
                                      formula, error.GetMsg()));
        }
    }

private:
    mu::Parser parser_;
};

/// A pass cannot read the texture that it draws into, so each size and format needs one spare.
void requireRoom(const ShaderFile& shader, const std::vector<BufferSize>& sizes) {
    std::size_t bytes = 0;
    std::set<std::tuple<int, int, bool>> spares;
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        const Size size = sizes[index].pixels;
        const bool isFloat = shader.buffers[index].isFloat;
        const bool needsSpare = spares.emplace(size.width, size.height, isFloat).second;
        bytes += size.area() * (isFloat ? 16 : 4) * (needsSpare ? 2 : 1);
    }
    if (bytes <= kMaxBufferBytes) return;
    throw Failure(fmt::format("its buffers would take {} MiB, which is more than the limit of {} MiB", bytes >> 20U,
                              kMaxBufferBytes >> 20U));
}

}  // namespace

std::vector<BufferSize> bufferSizes(const ShaderFile& shader, Size output, const ShaderValues& values) {
    std::optional<SizeCalculator> calculator;
    const auto side = [&](const std::string& formula, int whole) -> double {
        if (formula.empty()) return whole;
        if (!calculator) calculator.emplace(shader, output, values);
        const double length = calculator->evaluate(formula);
        return length >= 1 ? std::min<double>(length, kMaxBufferSide) : 1;
    };
    std::vector<BufferSize> sizes;
    for (const ShaderBuffer& buffer : shader.buffers) {
        const Point exact{side(buffer.width, output.width), side(buffer.height, output.height)};
        sizes.push_back({.pixels = {static_cast<int>(exact.x), static_cast<int>(exact.y)}, .exact = exact});
    }
    requireRoom(shader, sizes);
    return sizes;
}

std::string formulaProblem(const std::string& formula, const ShaderFile& shader) {
    try {
        // At the smallest output, only a size that is too large for every output is too large.
        const double length = SizeCalculator(shader, {1, 1}, {}).evaluate(formula);
        if (std::isfinite(length) && length > kMaxBufferSide)
            return fmt::format("a buffer's side of {:.0f} is more than the limit of {} pixels", length, kMaxBufferSide);
        return "";
    } catch (const Failure& failure) {
        return failure.what();
    }
}

}  // namespace pvj
