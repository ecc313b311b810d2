#include "ui/text/terminal_text.h"

#include "ui/text/plain.h"

#include <QRegularExpression>
#include <QStringList>

namespace vitrine::ui {

QString terminalText(std::string_view output)
{
    static const QRegularExpression escapes(
        R"(\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(\x07|\x1b\\)|[ -/]*[0-~])|\x07)");
    QStringList lines = QString::fromUtf8(output.data(), qsizetype(output.size())).remove(escapes).split('\n');
    for (QString &line : lines)
        line = line.section('\r', -1, -1, QString::SectionSkipEmpty);
    while (!lines.isEmpty() && lines.last().isEmpty())
        lines.removeLast();
    return plainBlock(lines.join('\n').toStdString());
}

} // namespace vitrine::ui
