#include "ui/text/language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QSettings>
#include <QTranslator>

#include <algorithm>

namespace vitrine::ui {
namespace {

const char *const languageKey = "language";

bool isSpoken(const QString &code)
{
    return std::ranges::any_of(languages, [&code](const Language &language) { return code == language.code; });
}

bool readsAlike(const QLocale &one, const QLocale &other)
{
    return one.language() == other.language() && one.script() == other.script();
}

} // namespace

QString catalogueFor(const QString &choice, const QStringList &systemPreferences)
{
    if (isSpoken(choice))
        return choice;
    for (const QString &preferred : systemPreferences) {
        // Qt lists a bare "zh" after "zh-TW" too, and would take it for the simplified script.
        if (preferred == "zh" && preferred != systemPreferences.first())
            continue;
        for (const Language &language : languages) {
            if (readsAlike(QLocale(preferred), QLocale(QString(language.code))))
                return language.code;
        }
    }
    return languages[0].code;
}

QLocale localeFor(const QString &choice, const QLocale &system)
{
    const QLocale named(choice);
    if (!isSpoken(choice) || readsAlike(named, system))
        return system;
    return {named.language(), named.script(), system.territory()};
}

LanguageChoice &LanguageChoice::instance()
{
    static auto *const only = new LanguageChoice(QCoreApplication::instance());
    return *only;
}

QString LanguageChoice::chosen()
{
    const QString saved = QSettings().value(languageKey).toString();
    return isSpoken(saved) ? saved : QString();
}

QString LanguageChoice::ofPerson()
{
    if (!chosen().isEmpty())
        return chosen();
    const QLocale preferred(QLocale::system().uiLanguages().value(0));
    return preferred.language() == QLocale::C ? QString() : preferred.name();
}

void LanguageChoice::apply()
{
    qDeleteAll(findChildren<QTranslator *>());
    const auto load = [this](const QString &file, const QString &folder) {
        auto *translator = new QTranslator(this);
        if (translator->load(file, folder))
            QCoreApplication::installTranslator(translator);
    };
    // English holds only plural forms. It comes first, so that it answers only what a later one does not.
    load("vitrine_en", ":/translations");
    if (const QString code = catalogueFor(chosen(), QLocale::system().uiLanguages()); code != languages[0].code) {
        load("qtbase_" + code, QLibraryInfo::path(QLibraryInfo::TranslationsPath));
        load("vitrine_" + code, ":/translations");
    }
    QLocale::setDefault(localeFor(chosen(), QLocale::system()));
}

void LanguageChoice::choose(const QString &code)
{
    if (code == chosen())
        return;
    QSettings().setValue(languageKey, code);
    apply();
    emit changed();
}

} // namespace vitrine::ui
