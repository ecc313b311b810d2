// The language that the app speaks, and the formats of its dates and numbers.
#pragma once

#include <QLocale>
#include <QObject>
#include <QStringList>

namespace vitrine::ui {

struct Language
{
    const char *code;
    const char *ownName; // in that language, so that it can be found from any other
};

// Each has a translations/vitrine_<code>.ts. The first is the language of the source.
constexpr Language languages[] = {{"en", "English"}, {"de", "Deutsch"}, {"zh_CN", "简体中文"}};

// The code of the catalogue to use: `choice`, or if that is none of them, the first that the system prefers.
QString catalogueFor(const QString &choice, const QStringList &systemPreferences);
// The system's formats, unless another language than the system's is chosen.
QLocale localeFor(const QString &choice, const QLocale &system);

class LanguageChoice : public QObject
{
    Q_OBJECT

public:
    static LanguageChoice &instance();

    // A code, or empty for the system's language.
    static QString chosen();
    // What agents should write in, which need not be one that the app speaks. Empty if the system names none.
    static QString ofPerson();

    // Loads the catalogues, and sets the default locale.
    void apply();
    // Is remembered. Widgets that exist keep their words, so whoever hears changed() makes them again.
    void choose(const QString &code);

signals:
    void changed();

private:
    using QObject::QObject;
};

} // namespace vitrine::ui
