#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace pvj {

inline constexpr double kTurn = 2 * std::numbers::pi;

struct Size {
    int width = 0, height = 0;
    double aspect() const { return static_cast<double>(width) / height; }
    std::size_t area() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
    bool operator==(const Size&) const = default;
};

/// The same shape, with no side longer than `longestSide`.
inline Size shrunkTo(Size size, int longestSide) {
    const double scale = std::min(static_cast<double>(longestSide) / std::max(size.width, size.height), 1.0);
    return {std::max(static_cast<int>(size.width * scale), 1), std::max(static_cast<int>(size.height * scale), 1)};
}

inline Size sizeOfMipmap(Size size, int level) {
    return {std::max(size.width >> level, 1), std::max(size.height >> level, 1)};
}

struct Point {
    double x = 0, y = 0;
    bool operator==(const Point&) const = default;
};

/// Anticlockwise about the origin.
inline Point turned(Point point, double degrees) {
    const double cosine = std::cos(degrees * kTurn / 360);
    const double sine = std::sin(degrees * kTurn / 360);
    return {point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

/// May run backwards where it maps a control.
struct Range {
    double low = 0, high = 1;
    double clamp(double value) const { return std::clamp(value, std::min(low, high), std::max(low, high)); }
    bool contains(double value) const { return clamp(value) == value; }
    bool operator==(const Range&) const = default;
};

inline double saturate(double value) {
    return std::clamp(value, 0.0, 1.0);
}

inline double smoothstep(double from, double to, double value) {
    const double t = saturate((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}

/// The remainder that is never negative.
inline double wrap(double value, double period) {
    return value - period * std::floor(value / period);
}
inline std::int64_t wrapIndex(std::int64_t index, std::int64_t count) {
    return (index % count + count) % count;
}
inline std::int64_t floorToInt(double value) {
    return static_cast<std::int64_t>(std::floor(value));
}

/// SplitMix64: randomness addressed by a counter, so any moment of a show can be computed without the ones before.
inline std::uint64_t randomAt(std::uint64_t seed, std::uint64_t counter) {
    std::uint64_t z = seed + (counter + 1) * 0x9e3779b97f4a7c15ULL;
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9ULL;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111ebULL;
    return z ^ (z >> 31U);
}

}  // namespace pvj
