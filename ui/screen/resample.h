// Scales a picture piece by piece, so that a small change costs little and leaves no seam.
#pragma once

#include <QImage>

namespace vitrine::ui {

// The pixels of a picture of size `to` that depend on `area` of one of size `from`.
QRect scaledArea(const QRect &area, QSize from, QSize to);
// Fills `area` of `to`. Each pixel is the mean of what it covers, which keeps thin lines when shrinking and hard edges
// when enlarging. Both are Format_RGB32.
void resample(const QImage &from, QImage &to, const QRect &area);

} // namespace vitrine::ui
