#include "display/worker_contexts.hpp"

#include <mutex>
#include <vector>

#include "gl/objects.hpp"

// Last, since Xlib's macros break other headers.
#include "display/windowless_context_glx.hpp"

namespace pvj {
namespace {

/// Any thread may use it.
class IdleContexts {
public:
    IdleContexts() { putBack(take()); }

    std::shared_ptr<WindowlessContext> take() {
        const std::scoped_lock lock(mutex_);
        if (idle_.empty()) return std::make_shared<WindowlessContext>(display_, sharesWith_);
        std::shared_ptr<WindowlessContext> context = std::move(idle_.back());
        idle_.pop_back();
        return context;
    }

    void putBack(std::shared_ptr<WindowlessContext> context) {
        const std::scoped_lock lock(mutex_);
        idle_.push_back(std::move(context));
    }

private:
    Display* display_ = glXGetCurrentDisplay();
    GLXContext sharesWith_ = glXGetCurrentContext();
    std::mutex mutex_;
    std::vector<std::shared_ptr<WindowlessContext>> idle_;
};

class LentContext {
public:
    explicit LentContext(std::shared_ptr<IdleContexts> owner) : owner_(std::move(owner)), context_(owner_->take()) {
        context_->makeCurrent();
    }
    ~LentContext() {
        glUseProgram(0);  // A program that is in use in any context is never freed.
        context_->release();
        owner_->putBack(std::move(context_));
    }
    LentContext(const LentContext&) = delete;
    LentContext& operator=(const LentContext&) = delete;

private:
    std::shared_ptr<IdleContexts> owner_;
    std::shared_ptr<WindowlessContext> context_;
};

}  // namespace

std::function<std::shared_ptr<void>()> lenderOfWorkerContexts() {
    return [contexts = std::make_shared<IdleContexts>()] { return std::make_shared<LentContext>(contexts); };
}

}  // namespace pvj
