#include "screend/image.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace vitrine::screend {
namespace {

// When a line of pixels is scaled down, each lies in one new pixel or across two.
struct Share
{
    int first = 0;
    std::uint32_t inFirst = 0;
    std::uint32_t inNext = 0;
};

// Lengths are counted so that an old pixel is `to` long and a new one `from`, which keeps them whole.
Share shareOf(int index, int from, int to)
{
    const int start = index * to;
    const int first = start / from;
    const int inFirst = std::min(to, (first + 1) * from - start);
    return {first, std::uint32_t(inFirst), std::uint32_t(to - inFirst)};
}

// At most 255 times the old image's area, which fits for sides of up to 4,096.
struct Sum
{
    std::uint32_t red = 0;
    std::uint32_t green = 0;
    std::uint32_t blue = 0;

    void add(const Sum &other, std::uint32_t weight)
    {
        red += other.red * weight;
        green += other.green * weight;
        blue += other.blue * weight;
    }
    std::uint32_t average(std::uint32_t weight) const
    {
        const auto rounded = [weight](std::uint32_t sum) { return (sum + weight / 2) / weight; };
        return rounded(red) << 16U | rounded(green) << 8U | rounded(blue);
    }
};

void addRow(std::vector<Sum> &sums, std::span<const std::uint32_t> row, std::uint32_t weight)
{
    for (std::size_t x = 0; weight != 0 && x < row.size(); ++x)
        sums[x].add({row[x] >> 16U, (row[x] >> 8U) & 0xFFU, row[x] & 0xFFU}, weight);
}

} // namespace

Image::Image(Size size)
    : m_size(size)
    , m_pixels(std::size_t(size.width) * size.height)
{}

bool Image::contains(const Rect &area) const
{
    return area.x >= 0 && area.y >= 0 && area.x + area.width <= m_size.width && area.y + area.height <= m_size.height;
}

Rect difference(const Image &before, const Image &after)
{
    const auto [width, height] = after.size();
    if (before.size() != after.size())
        return {0, 0, std::max(width, before.size().width), std::max(height, before.size().height)};
    int left = width;
    int right = 0;
    int top = height;
    int bottom = 0;
    for (int y = 0; y < height; ++y) {
        const auto old = before.row(y);
        const auto now = after.row(y);
        if (std::memcmp(old.data(), now.data(), now.size_bytes()) == 0)
            continue;
        top = std::min(top, y);
        bottom = y + 1;
        left = int(std::mismatch(old.begin(), old.begin() + left, now.begin()).first - old.begin());
        right = int(old.rend() - std::mismatch(old.rbegin(), old.rend() - right, now.rbegin()).first);
    }
    return bottom == 0 ? Rect() : Rect{left, top, right - left, bottom - top};
}

Image cropped(const Image &image, const Rect &area)
{
    Image part({area.width, area.height});
    const int width = std::min(area.width, image.size().width - area.x);
    for (int y = 0; width > 0 && y < std::min(area.height, image.size().height - area.y); ++y)
        std::copy_n(image.row(area.y + y).begin() + area.x, width, part.row(y).begin());
    return part;
}

Image shrunkToFit(const Image &image, int side)
{
    const auto [width, height] = image.size();
    const int longest = std::max(width, height);
    if (longest <= side)
        return image;
    const auto scaled = [&](int length) { return std::max(1, (length * side + longest / 2) / longest); };
    const Size size{scaled(width), scaled(height)};

    std::vector<Share> columns(width);
    for (int x = 0; x < width; ++x)
        columns[x] = shareOf(x, width, size.width);

    Image small(size);
    std::vector<Sum> band(width);          // the old rows that make up one new row
    std::vector<Sum> line(size.width + 1); // the spare one takes the last column's empty share
    for (int y = 0; y < height; ++y) {
        const Share share = shareOf(y, height, size.height);
        addRow(band, image.row(y), share.inFirst);
        if (shareOf(y + 1, height, size.height).first == share.first)
            continue;
        for (int x = 0; x < width; ++x) {
            const Sum sum = std::exchange(band[x], {});
            line[columns[x].first].add(sum, columns[x].inFirst);
            line[columns[x].first + 1].add(sum, columns[x].inNext);
        }
        const auto out = small.row(share.first);
        for (int x = 0; x < size.width; ++x)
            out[x] = std::exchange(line[x], {}).average(std::uint32_t(width * height));
        addRow(band, image.row(y), share.inNext);
    }
    return small;
}

} // namespace vitrine::screend
