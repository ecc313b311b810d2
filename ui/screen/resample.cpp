#include "ui/screen/resample.h"

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

namespace vitrine::ui {
namespace {

constexpr qint64 wholeWeight = 256;

// The run of source pixels that one pixel covers along one axis.
struct Cover
{
    int first = 0;
    int count = 0;
    std::size_t weights = 0; // where its own begin; they add up to wholeWeight
};

struct Axis
{
    Axis(qint64 from, qint64 to, int begin, int end)
    {
        for (qint64 pixel = begin; pixel < end; ++pixel) {
            // In units of which a source pixel has `to`, and this one `from`.
            const qint64 start = pixel * from;
            const auto weightBefore = [&](qint64 source) {
                return std::clamp<qint64>(source * to - start, 0, from) * wholeWeight / from;
            };
            Cover cover{int(start / to), 0, weights.size()};
            for (qint64 source = cover.first; source * to < start + from; ++source, ++cover.count)
                weights.push_back(quint64(weightBefore(source + 1) - weightBefore(source)));
            covers.push_back(cover);
        }
    }

    std::vector<Cover> covers;
    std::vector<quint64> weights;
};

// Each channel gets 16 bits, so one multiplication weighs them all.
constexpr quint64 channels = 0x00ff00ff00ff00ff;

constexpr quint64 spread(QRgb pixel)
{
    return (pixel | quint64(pixel) << 24U) & channels;
}

constexpr quint64 mean(quint64 sum)
{
    return (sum + 0x0080008000800080) >> 8U & channels;
}

} // namespace

QRect scaledArea(const QRect &area, QSize from, QSize to)
{
    const auto down = [](qint64 value, qint64 before, qint64 after) { return int(value * after / before); };
    const auto up = [](qint64 value, qint64 before, qint64 after) {
        return int((value * after + before - 1) / before);
    };
    return {QPoint(down(area.left(), from.width(), to.width()), down(area.top(), from.height(), to.height())),
            QPoint(up(area.right() + 1, from.width(), to.width()) - 1,
                   up(area.bottom() + 1, from.height(), to.height()) - 1)};
}

void resample(const QImage &from, QImage &to, const QRect &area)
{
    const QRect target = area & to.rect();
    if (target.isEmpty() || from.isNull())
        return;
    const Axis across(from.width(), to.width(), target.left(), target.right() + 1);
    const Axis down(from.height(), to.height(), target.top(), target.bottom() + 1);
    const int left = across.covers.front().first;
    const int width = across.covers.back().first + across.covers.back().count - left;
    std::vector<quint64> row(width);
    quint64 *const sums = row.data();

    const Cover *above = nullptr;
    int y = target.top();
    for (const Cover &rows : down.covers) {
        QRgb *out = reinterpret_cast<QRgb *>(to.scanLine(y++)) + target.left();
        if (const Cover *last = std::exchange(above, &rows);
            last && last->count == 1 && rows.count == 1 && last->first == rows.first) {
            std::memcpy(out, out - to.bytesPerLine() / sizeof(QRgb), target.width() * sizeof(QRgb));
            continue;
        }
        std::fill(row.begin(), row.end(), 0);
        for (int tap = 0; tap < rows.count; ++tap) {
            const QRgb *in = reinterpret_cast<const QRgb *>(from.constScanLine(rows.first + tap)) + left;
            const quint64 weight = down.weights[rows.weights + tap];
            for (int x = 0; x < width; ++x)
                sums[x] += spread(in[x]) * weight;
        }
        for (const Cover &columns : across.covers) {
            const quint64 *weights = &across.weights[columns.weights];
            quint64 sum = 0;
            for (int tap = 0; tap < columns.count; ++tap)
                sum += mean(sums[columns.first - left + tap]) * weights[tap];
            sum = mean(sum);
            *out++ = QRgb(sum | sum >> 24U);
        }
    }
}

} // namespace vitrine::ui
