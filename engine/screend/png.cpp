#include "screend/png.h"

#include <cstring>
#include <libdeflate.h>

namespace vitrine::screend {
namespace {

constexpr int compressionLevel = 2;
constexpr std::size_t bytesPerPixel = 3;
enum Filter : char { FromLeft = 1, FromAbove = 2 };

void appendNumber(std::string &out, std::uint32_t number)
{
    for (const unsigned shift : {24U, 16U, 8U, 0U})
        out += char(number >> shift);
}

void appendChunk(std::string &png, std::string_view type, std::string_view data)
{
    appendNumber(png, std::uint32_t(data.size()));
    const std::size_t start = png.size();
    png.append(type).append(data);
    appendNumber(png, libdeflate_crc32(0, png.data() + start, png.size() - start));
}

// Screens repeat rows a great deal, and such a row becomes zeros. Trying every filter on the others would cost more
// time than compressing them.
std::string filteredRows(const Image &image)
{
    const auto [width, height] = image.size();
    const std::size_t rowBytes = 1 + width * bytesPerPixel;
    std::string rows(rowBytes * height, '\0');
    for (int y = 0; y < height; ++y) {
        const auto row = image.row(y);
        const bool repeats = y > 0 && std::memcmp(row.data(), image.row(y - 1).data(), row.size_bytes()) == 0;
        char *out = &rows[rowBytes * y];
        *out++ = repeats ? FromAbove : FromLeft;
        if (repeats)
            continue;
        std::uint32_t left = 0;
        for (const std::uint32_t pixel : row) {
            *out++ = char((pixel >> 16U) - (left >> 16U));
            *out++ = char((pixel >> 8U) - (left >> 8U));
            *out++ = char(pixel - left);
            left = pixel;
        }
    }
    return rows;
}

Result<std::string> compressed(std::string_view bytes)
{
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor *)> compressor(
        libdeflate_alloc_compressor(compressionLevel), libdeflate_free_compressor);
    if (!compressor)
        return systemError("compress a screenshot", ENOMEM);
    // Left uninitialised, because a screen fills only the first few of these pages.
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), bytes.size());
    const auto out = std::make_unique_for_overwrite<char[]>(room); // NOLINT(*-avoid-c-arrays)
    return std::string(out.get(),
                       libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), out.get(), room));
}

} // namespace

Result<std::string> encodePng(const Image &image)
{
    std::string header;
    appendNumber(header, image.size().width);
    appendNumber(header, image.size().height);
    header.append({8, 2, 0, 0, 0}); // eight bits each of red, green and blue; not interlaced

    std::string png = "\x89PNG\r\n\x1A\n";
    appendChunk(png, "IHDR", header);
    appendChunk(png, "IDAT", TRY(compressed(filteredRows(image))));
    appendChunk(png, "IEND", "");
    return png;
}

} // namespace vitrine::screend
