#include "ui/files/preview_content.h"

#include "ui/text/plain.h"

#include <QBuffer>
#include <QImageReader>
#include <QStringDecoder>

#include <algorithm>

namespace vitrine::ui {
namespace {

constexpr qint64 maxPixels = 25'000'000;
constexpr QSize largestShown(2048, 2048);
// A text field lays out a whole line at once.
constexpr qsizetype maxLineCharacters = 2000;
constexpr qsizetype maxLines = 5000;

// By its first bytes and not by its name, so that no other decoder ever sees a box's file.
const char *pictureFormatOf(const QByteArray &bytes)
{
    if (bytes.startsWith("\x89PNG\r\n\x1a\n"))
        return "png";
    if (bytes.startsWith("\xff\xd8\xff"))
        return "jpeg";
    return bytes.startsWith("GIF87a") || bytes.startsWith("GIF89a") ? "gif" : nullptr;
}

PreviewContent pictureOf(const QByteArray &bytes, const char *format)
{
    QBuffer buffer;
    buffer.setData(bytes);
    QImageReader reader(&buffer, format);
    reader.setAutoDetectImageFormat(false);
    reader.setAutoTransform(true);
    const QSize size = reader.size();
    if (qint64(size.width()) * size.height() > maxPixels)
        return {PreviewContent::PictureTooLarge};
    QImage picture = size.isEmpty() ? QImage() : reader.read();
    if (picture.isNull())
        return {PreviewContent::BrokenPicture};
    const QSize whole = picture.size();
    if (whole.boundedTo(largestShown) != whole)
        picture = picture.scaled(whole.scaled(largestShown, Qt::KeepAspectRatio).expandedTo({1, 1}),
                                 Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    return {.kind = PreviewContent::Picture, .picture = picture, .pictureSize = whole};
}

// UTF-8, or what a byte order mark says. Anything else is most often Latin-1.
QString decoded(const QByteArray &bytes)
{
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    const QString text = decoder(bytes);
    const bool isMostlyUtf8 = std::any_of(
        text.begin(), text.end(), [](QChar one) { return one.unicode() > 0x7f && one != QChar::ReplacementCharacter; });
    return decoder.hasError() && !isMostlyUtf8 ? QString::fromLatin1(bytes) : text;
}

} // namespace

qsizetype PreviewContent::wantedBytes(const QByteArray &start)
{
    return pictureFormatOf(start) ? maxPictureBytes : maxTextBytes;
}

PreviewContent PreviewContent::of(const QByteArray &bytes, bool isWhole)
{
    if (const char *format = pictureFormatOf(bytes))
        return isWhole ? pictureOf(bytes, format) : PreviewContent{PictureTooLarge};
    QString text = decoded(bytes.left(maxTextBytes));
    if (text.isEmpty() || text.contains(QChar(0)))
        return {text.isEmpty() ? Empty : Binary};
    if (!text.contains('\n'))
        text.replace('\r', '\n');

    PreviewContent content{.kind = Text, .isCut = !isWhole || bytes.size() > maxTextBytes};
    QStringList lines = plainBlock(text.toStdString()).split('\n');
    if (lines.size() > maxLines) {
        lines.resize(maxLines);
        content.isCut = true;
    }
    for (QString &line : lines) {
        if (line.size() > maxLineCharacters) {
            line = line.left(maxLineCharacters) + "…";
            content.isCut = true;
        }
    }
    content.text = lines.join('\n');
    return content;
}

} // namespace vitrine::ui
