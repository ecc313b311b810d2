// Pixels in memory, and the arithmetic on them that capture needs.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace vitrine::screend {

struct Size
{
    int width = 0;
    int height = 0;
    bool operator==(const Size &other) const = default;
};

struct Rect
{
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    bool isEmpty() const { return width == 0 || height == 0; }
    bool operator==(const Rect &other) const = default;
};

// Rows of 0x00RRGGBB without padding. A new image is black.
class Image
{
public:
    explicit Image(Size size);

    Size size() const { return m_size; }
    std::span<std::uint32_t> row(int y) { return std::span(m_pixels).subspan(offsetOf(y), m_size.width); }
    std::span<const std::uint32_t> row(int y) const { return std::span(m_pixels).subspan(offsetOf(y), m_size.width); }
    std::span<const std::byte> bytes() const { return std::as_bytes(std::span(m_pixels)); }
    std::size_t byteCount() const { return m_pixels.size() * sizeof(std::uint32_t); }
    bool contains(const Rect &area) const;
    bool operator==(const Image &other) const = default;

private:
    std::size_t offsetOf(int y) const { return std::size_t(y) * m_size.width; }

    Size m_size;
    std::vector<std::uint32_t> m_pixels;
};

// How the screen looked at one moment. It never changes, so steps and threads share it.
using Snapshot = std::shared_ptr<const Image>;

// The smallest rectangle around every pixel that differs. Images of two sizes differ everywhere.
Rect difference(const Image &before, const Image &after);
// What `area` has to the right of the image, or below it, is black.
Image cropped(const Image &image, const Rect &area);
// Scales down to fit a square, each new pixel being the average of the area that it covers. Never scales up.
Image shrunkToFit(const Image &image, int side);

} // namespace vitrine::screend
