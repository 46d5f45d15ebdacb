#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace pvj {

/// A file or device problem that ends a command with status 1. Its text is for the user.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A wrong call, which ends a command with status 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Lines and columns count from 1.
struct Position {
    int line = 1, column = 1;
};

struct Diagnostic {
    bool isError = true;
    std::string file;
    Position position;
    std::string message;
    /// A log says this message once, though the file is read again or something else says it too.
    bool isSaidOnce = false;

    /// file:line:column: message
    std::string text() const;
};

/// Collects every problem of a file, so that one run shows them all.
class Diagnostics {
public:
    static constexpr std::size_t kMaxKept = 200;

    void add(Diagnostic diagnostic);
    /// For a side file that the program can do without.
    void addAsWarnings(const Diagnostics& others);
    bool hasErrors() const { return errors_ > 0; }
    std::size_t errorCount() const { return errors_; }
    bool full() const { return all_.size() >= kMaxKept; }
    /// As `Diagnostic::text` gives it. Empty if there is none.
    std::string firstError() const;
    /// By file, then by position.
    std::vector<Diagnostic> sorted() const;

private:
    std::vector<Diagnostic> all_;
    std::size_t errors_ = 0;
};

}  // namespace pvj
