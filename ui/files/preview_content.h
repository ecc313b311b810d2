// What the start of a file from a box can be shown as. Nothing in it is believed before it is bounded.
#pragma once

#include <QByteArray>
#include <QImage>
#include <QString>

namespace vitrine::ui {

struct PreviewContent
{
    enum Kind { Text, Picture, Empty, Binary, PictureTooLarge, BrokenPicture };
    static constexpr qsizetype maxTextBytes = 128 << 10;
    static constexpr qsizetype maxPictureBytes = 20 << 20;

    Kind kind = Binary;
    QString text;
    bool isCut = false; // the text
    QImage picture;     // scaled down, if it was large
    QSize pictureSize;

    // How much of a file that begins so is worth fetching.
    static qsizetype wantedBytes(const QByteArray &start);
    // A picture takes a while, so this is for a thread of its own.
    static PreviewContent of(const QByteArray &bytes, bool isWhole);
};

} // namespace vitrine::ui
