#include "render/shaders/picture_shaders.hpp"

#include <fmt/core.h>

#include "base/fault_guard.hpp"
#include "base/text.hpp"

namespace pvj {
namespace {

/// For so much of a transition at either end, the portal passes between the plain picture and the transition's frame.
constexpr double kEdgeOfTransition = 0.04;

std::string keyOfPicture(const Portal& portal, const PortalTextures::Share& share) {
    const SourceSpec& source = share.planned->source;
    return fmt::format("{}\n{}\n{}\n", portal.layer, source.name, source.font);
}

const LayerShaders& shadersOf(const FramePlan& plan, const Portal& portal) {
    static const LayerShaders kNone;
    const auto found = plan.layerShaders.find(portal.layer);
    return found == plan.layerShaders.end() ? kNone : found->second;
}

Size scaledSize(Size size, double scale) {
    const auto side = [scale](int length) { return std::max(static_cast<int>(std::lround(length * scale)), 1); };
    return shrunkTo({side(size.width), side(size.height)}, kMaxBufferSide);
}

/// Of that shape, and as large as it takes to fill the canvas, up to twice the canvas's pixels.
Size sizeToCover(Size canvas, double aspect) {
    const double covering = std::max<double>(canvas.height, canvas.width / aspect);
    const double height = std::min(covering, std::sqrt(2 * static_cast<double>(canvas.area()) / aspect));
    const Size size{static_cast<int>(std::lround(std::min(height * aspect, 1e6))),
                    static_cast<int>(std::lround(std::min(height, 1e6)))};
    return scaledSize(size, 1);
}

/// A picture keeps its size unless it has more pixels than can be seen, or too few for an effect to draw with.
Size sizeForEffects(Size canvas, const PictureTexture& picture) {
    constexpr double kFewestPixels = 1280 * 720;
    const Size most = sizeToCover(canvas, picture.aspect);
    const double wanted = std::max(static_cast<double>(picture.texture.size().area()), kFewestPixels);
    return scaledSize(most, std::min(std::sqrt(wanted / static_cast<double>(most.area())), 1.0));
}

}  // namespace

// The limit is that of a 16:9 picture with so many rows, so it costs the same on a canvas of any shape.
Size PictureShaders::canvasFor(const Portal& portal) const {
    const double rows = kShaderRows.at(static_cast<std::size_t>(portal.values["shader_size"]));
    const double share = rows * rows * 16 / 9 / static_cast<double>(canvas_.area());
    return rows == 0 || share >= 1 ? canvas_ : scaledSize(canvas_, std::sqrt(share));
}

const PictureTexture* PictureShaders::once(const std::string& key, const std::function<const PictureTexture*()>& make) {
    const auto [entry, isNew] = made_.try_emplace(key, nullptr);
    if (isNew) attempt(log_, "some shaders are left out: ", [&, &result = entry->second] { result = make(); });
    return entry->second;
}

DrawnPicture* PictureShaders::generate(const Portal& portal, const Share& share, const std::string& key, bool isLast) {
    const std::string& file = share.planned->source.name;
    const std::optional<ShaderRun>& own = shadersOf(frame_.plan, portal).generator;
    ShaderRun run = own && own->file == file ? *own : ShaderRun{.place = key, .file = file};
    run.time = share.planned->clipSeconds;
    const std::shared_ptr<const ShaderProgram> shader = frame_.shaders->cache.find(file);
    if (!shader) return nullptr;
    const bool isSolid = shader->file.isSolid && isLast;
    const Size size = isSolid ? Size{1, 1} : canvasFor(portal);
    DrawnPicture& target = runner_.pictureFor(key, size);
    const ShaderFinish finish{.framebuffer = target.beginDrawing(), .ending = ShaderFinish::endingOfLink(isLast)};
    if (!runner_.run(frame_, {.run = run, .key = key, .size = size, .isGenerator = true}, finish)) return nullptr;
    target.picture().aspect = canvas_.aspect();
    target.picture().opaque = isSolid || shader->file.dialect == ShaderDialect::Shadertoy;
    return &target;
}

// Between the links of a chain the picture stays as shaders like it, and two pictures take turns in holding it. Only
// the last link premultiplies.
const PictureTexture* PictureShaders::shaded(const Portal& portal, const Share& share, const std::string& key) {
    std::vector<const ShaderRun*> effects;
    for (const ShaderRun& effect : shadersOf(frame_.plan, portal).effects) {
        if (frame_.shaders->cache.find(effect.file)) effects.push_back(&effect);
    }
    const gl::Texture* input = nullptr;
    if (share.picture == nullptr) {
        DrawnPicture* generated = generate(portal, share, key, effects.empty());
        if (generated == nullptr || effects.empty()) return generated != nullptr ? &generated->picture() : nullptr;
        input = &generated->texture();
    } else if (!effects.empty()) {
        const PictureFitting whole{.size = sizeForEffects(canvasFor(portal), *share.picture),
                                   .aspect = share.picture->aspect,
                                   .tint = share.tintIn(portal)};
        input = &runner_.asInput(key, *share.picture, whole);
    }

    PictureTexture* result = nullptr;
    for (std::size_t link = 0; link < effects.size(); ++link) {
        const ShaderRun& effect = *effects[link];
        DrawnPicture& target = runner_.pictureFor(fmt::format("{}link {}", key, link % 2), input->size());
        const ShaderFinish finish{.framebuffer = target.beginDrawing(),
                                  .dry = input,
                                  .mix = effect.mix,
                                  .ending = ShaderFinish::endingOfLink(link + 1 == effects.size())};
        const ShaderRunner::Job job{.run = effect, .key = key + effect.place, .size = input->size(), .picture = input};
        if (!runner_.run(frame_, job, finish)) copyPicture(*input, input->size(), finish, frame_.shaders->tools);
        input = &target.texture();
        result = &target.picture();
        result->opaque = false;
        result->aspect = share.picture != nullptr ? share.picture->aspect : canvas_.aspect();
    }
    return result;
}

// Each picture is fitted into the layer's frame, and comes in over all that lies under it.
const PictureTexture* PictureShaders::transitioned(const Portal& portal, const PortalTextures& textures,
                                                   const std::string& key) {
    const double aspect = portal.values["aspect"];
    const Size size = sizeToCover(canvasFor(portal), aspect);
    const auto fitted = [&](const Share& share) {
        const PictureFitting fitting{
            .size = size, .aspect = aspect, .isContained = share.isContainedIn(portal), .tint = share.tintIn(portal)};
        return &runner_.asInput(fmt::format("{}fitted {}", keyOfPicture(portal, share), toText(size)), *share.picture,
                                fitting);
    };
    const gl::Texture* under = fitted(textures.slots[0]);
    double weightSoFar = textures.slots[0].weight;
    PictureTexture* result = nullptr;
    for (std::size_t slot = 1; slot < textures.count; ++slot) {
        const Share& share = textures.slots[slot];
        weightSoFar += share.weight;
        const double progress = share.weight / weightSoFar;
        const gl::Texture* next = fitted(share);
        const std::string ownKey = fmt::format("{}over {}", key, slot);
        DrawnPicture& target = runner_.pictureFor(ownKey, size);
        ShaderFinish finish{.framebuffer = target.beginDrawing(),
                            .dry = under,
                            .ending = ShaderFinish::endingOfLink(slot + 1 == textures.count)};
        const auto run = frame_.plan.transitions.find(share.planned->transition);
        const auto shader =
            run != frame_.plan.transitions.end() ? frame_.shaders->cache.find(run->second.file) : nullptr;
        const bool hasRun = shader && shader->file.kind == ShaderKind::Transition &&
                            runner_.run(frame_,
                                        {.run = run->second,
                                         .key = ownKey,
                                         .size = size,
                                         .picture = under,
                                         .nextPicture = next,
                                         .progress = progress},
                                        finish);
        finish.mix = progress;
        if (!hasRun) copyPicture(*next, size, finish, frame_.shaders->tools);
        under = &target.texture();
        result = &target.picture();
        result->opaque = false;
        result->aspect = aspect;
    }
    return result;
}

// A transition's frame ends at the layer's aspect, but a torn window may show a picture beyond that. So where the two
// differ in shape, the plain picture is mixed in at the start and at the end.
void PictureShaders::applyTransitions(const Portal& portal, PortalTextures& textures) {
    const auto hasTransition = [this](const Share& share) {
        return frame_.plan.transitions.contains(share.planned->transition);
    };
    if (textures.count < 2 || std::ranges::none_of(textures.shares().subspan(1), hasTransition)) return;
    std::string key = "transition\n";
    for (const Share& share : textures.shares()) key += keyOfPicture(portal, share);
    // Copies whose pictures came late are not as far on as the others, and a modulator may give each its own aspect.
    const std::string moment = fmt::format("{}{} {}", key, textures.shares().back().weight, portal.values["aspect"]);
    if (!made_.contains(moment)) key += std::to_string(variants_[key]++);
    const PictureTexture* result = once(moment, [&] { return transitioned(portal, textures, key); });
    if (result == nullptr) return;

    const Share heaviest = std::ranges::max(textures.shares(), {}, &Share::weight);
    const bool fillsFrame =
        heaviest.isContainedIn(portal) || std::abs(heaviest.picture->aspect / result->aspect - 1) < 0.002;
    const double plainWeight = fillsFrame ? 0 : saturate(1 - (1 - heaviest.weight) / kEdgeOfTransition);
    const bool isAllText = std::ranges::all_of(textures.shares(), &Share::isText);
    textures.slots[0] = {.picture = result, .weight = 1 - plainWeight, .isText = isAllText, .hasTextColor = true};
    textures.slots[1] = heaviest;
    textures.slots[1].weight = plainWeight;
    textures.count = plainWeight > 0 ? 2 : 1;
}

void PictureShaders::apply(const Portal& portal, PortalTextures& textures) {
    const bool hasEffects = !shadersOf(frame_.plan, portal).effects.empty();
    for (Share& share : std::span(textures.slots).first(textures.count)) {
        if (share.picture != nullptr && !hasEffects) continue;
        const std::string key = keyOfPicture(portal, share);
        const PictureTexture* result = once(key, [&] { return shaded(portal, share, key); });
        if (result == nullptr) continue;
        share.picture = result;
        share.hasTextColor = true;
    }
    textures.dropMissing();
    applyTransitions(portal, textures);
}

}  // namespace pvj
