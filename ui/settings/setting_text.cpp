#include "ui/settings/setting_text.h"

#include "core/settings.h"
#include "ui/text/tr.h"

#include <cmath>

namespace vitrine::ui {

QString settingText(const Json &value, const QLocale &locale)
{
    if (!value.isNumber())
        return QString::fromStdString(value.toString());
    QLocale ungrouped = locale;
    ungrouped.setNumberOptions(QLocale::OmitGroupSeparator);
    return ungrouped.toString(value.toReal(), 'f', QLocale::FloatingPointShortest);
}

Result<Json> settingValue(const std::string &name, const QString &text, const QLocale &locale)
{
    if (text.trimmed().isEmpty())
        return Json();
    static const Json schema = schemaOf<Settings>(Reading::Arguments);
    const Json &declared = schema["properties"][name];
    const bool isWhole = declared["type"].toString() == "integer";
    if (!isWhole && declared["type"].toString() != "number")
        return Json(text.trimmed().toStdString());

    // A Chinese input method gives full-width digits, and a programmer anywhere may type a decimal point.
    const QString plain = text.normalized(QString::NormalizationForm_KC).trimmed();
    bool isNumber = false;
    double number = locale.toDouble(plain, &isNumber);
    if (!isNumber)
        number = plain.toDouble(&isNumber);
    if (isNumber && number >= declared["minimum"].toReal() && number <= declared["maximum"].toReal()
        && (!isWhole || number == std::floor(number)))
        return isWhole ? Json(std::int64_t(number)) : Json(number);
    const QString sentence =
        isWhole ? Tr::tr("Enter a whole number from %1 to %2.") : Tr::tr("Enter a number from %1 to %2.");
    return invalidArgument(
        sentence.arg(settingText(declared["minimum"], locale), settingText(declared["maximum"], locale)).toStdString());
}

} // namespace vitrine::ui
