#include "offline/lone_shader.hpp"

#include <fmt/core.h>

#include "base/named.hpp"
#include "base/text.hpp"
#include "params/value.hpp"

namespace pvj {
namespace {

std::shared_ptr<const ShaderProgram> compileOrFail(const Path& file, Log& log) {
    Diagnostics diagnostics;
    std::optional<ShaderFile> shader = loadShader(file, diagnostics);
    std::shared_ptr<const ShaderProgram> program = shader ? compileShader(std::move(*shader), diagnostics) : nullptr;
    if (program) return program;
    log.report(diagnostics);
    throw Failure(file.string() + " cannot be drawn as it is");
}

/// Numbers between commas. A switch, a colour in hex and a menu's label are numbers too. Empty if it is none of those.
std::vector<double> numbersIn(const std::string& text, const ShaderInput& input) {
    if (const std::optional<Color> color = parseColor(text)) return {color->r, color->g, color->b, color->a};
    std::vector<double> numbers;
    for (const std::string& part : split(text, ',')) {
        if (const std::optional<double> number = parseNumber(part)) numbers.push_back(*number);
    }
    if (!numbers.empty()) return numbers.size() == split(text, ',').size() ? numbers : std::vector<double>{};
    for (std::size_t index = 0; index < input.menuLabels.size(); ++index) {
        if (sameName(input.menuLabels[index], text)) return {input.menuValues[index]};
    }
    const std::optional<Value> isOn = parseValue({.kind = Kind::Switch}, {}, text).value;
    return isOn ? std::vector{std::get<double>(*isOn)} : std::vector<double>{};
}

}  // namespace

LoneShader::LoneShader(const Path& file, const std::vector<std::string>& inputs, Size size,
                       const SourceProvider& provider, Log& log)
    : programs_(log),
      pictures_(provider, PictureBudget::offline(size), log),
      converter_(programs_),
      instance_(compileOrFail(file, log)),
      call_{.size = size},
      target_(size, GL_RGBA8) {
    for (const ShaderImport& import : instance_.shader()->file.imports) loadImage(import.name, import.file);
    for (const std::string& input : inputs) setInput(input);
}

void LoneShader::loadImage(const std::string& name, const std::string& path) {
    const SourceSpec source = SourceSpec::forShader(path);
    if (!pictures_.request(source, PictureLoader::Need::Now).isReady()) return;
    const PictureTexture& picture = *pictures_.find(source);
    const PictureFitting whole{.size = picture.texture.size(), .aspect = picture.aspect};
    call_.images[name] = picture.isForShader ? &picture.texture : &converter_.asInput(name, picture, whole);
    converter_.updateMipmapsOf(*call_.images[name]);
}

void LoneShader::setInput(const std::string& text) {
    const auto refuse = [&text](const std::string& problem) {
        return UsageError(fmt::format("--input {}: {}", text, problem));
    };
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) throw refuse("write NAME=VALUE, as in amount=0.5");
    const std::string name(trim(text.substr(0, equals)));
    const std::string value = text.substr(equals + 1);
    const ShaderInput* input = file().findInput(name);
    if (input == nullptr) {
        const std::vector<std::string> names = namesOf(file().inputs);
        const std::string hint = suggestion(name, names);
        throw refuse("the shader has no such input" +
                     (hint.empty() && !names.empty() ? "; it has " + join(names, ", ") : hint));
    }
    if (input->isSampler()) {
        if (input->isSound()) throw refuse("sound comes only from a show; here it is silence");
        loadImage(input->name, value);
        if (!call_.images.contains(input->name)) throw Failure(fmt::format("cannot read the picture '{}'", value));
        return;
    }

    std::vector<double> numbers = numbersIn(value, *input);
    if (input->type == InputType::Color || input->type == InputType::Rgb) {
        if (numbers.size() == 3) numbers.push_back(1);
        if (numbers.size() != 4) throw refuse("a colour is r,g,b,a, each from 0 to 1");
        call_.values[input->name] = Color{numbers[0], numbers[1], numbers[2], numbers[3]};
    } else if (input->isPoint()) {
        if (numbers.size() != kPointParts.size()) throw refuse("a point is x,y");
        for (std::size_t axis = 0; axis < numbers.size(); ++axis)
            call_.values[input->name + kPointParts[axis]] = numbers[axis];
    } else {
        if (numbers.size() != 1) throw refuse("this takes one number, true or false");
        call_.values[input->name] = numbers[0];
    }
}

void LoneShader::showPicture(const gl::Texture& picture) {
    call_.images[file().pictureInput] = &picture;
    call_.images[file().nextPictureInput] = &picture;
}

void LoneShader::draw(double time) {
    call_.time = time;
    instance_.draw(call_, {.framebuffer = target_.framebuffer()}, tools_);
}

}  // namespace pvj
