#include "ui/settings/small_file.h"

#include "ui/text/tr.h"

#include <QFile>
#include <QFileInfo>

namespace vitrine::ui {

Result<std::string> readSmallFile(const QString &path)
{
    constexpr qint64 maxBytes = 1 << 20;
    const QFileInfo info(path);
    if (!info.isFile())
        return invalidArgument(Tr::tr("%1 is not a file.").arg(info.fileName()).toStdString());
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return invalidArgument(Tr::tr("%1 cannot be read: %2.").arg(info.fileName(), file.errorString()).toStdString());
    const QByteArray bytes = file.read(maxBytes + 1);
    if (bytes.size() > maxBytes)
        return invalidArgument(
            Tr::tr("%1 is larger than 1 MiB. Is it the right file?").arg(info.fileName()).toStdString());
    return bytes.toStdString();
}

} // namespace vitrine::ui
