#include "ui/text/tr.h"

#include <QLocale>
#include <QTranslator>

namespace vitrine::ui {

void installTranslations()
{
    // English holds only plural forms. It comes first, so that it answers only what a later one does not.
    for (const QLocale &locale : {QLocale(QLocale::English), QLocale()}) {
        auto *translator = new QTranslator(QCoreApplication::instance());
        if (translator->load(locale, "vitrine", "_", ":/translations"))
            QCoreApplication::installTranslator(translator);
    }
}

} // namespace vitrine::ui
