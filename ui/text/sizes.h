// Sizes of files and disks, in the person's own form of numbers.
#pragma once

#include <QLocale>

#include <cstdint>

namespace vitrine::ui {

inline QString bytesText(std::int64_t bytes)
{
    return QLocale().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

} // namespace vitrine::ui
