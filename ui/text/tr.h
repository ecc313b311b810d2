// The one translation context of the app, which free functions can use too.
#pragma once

#include <QCoreApplication>

namespace vitrine::ui {

struct Tr
{
    Q_DECLARE_TR_FUNCTIONS(vitrine::ui::Tr)
};

// Loads the translation for the person's language. Call it once, before the first widget is made.
void installTranslations();

} // namespace vitrine::ui
