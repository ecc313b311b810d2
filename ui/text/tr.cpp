#include "ui/text/tr.h"

#include "ui/text/language.h"

namespace vitrine::ui {

void installTranslations()
{
    LanguageChoice::instance().apply();
}

} // namespace vitrine::ui
