#include "ui/desktop/tell_language.h"

#include "ui/session/session.h"
#include "ui/settings/engine_settings.h"
#include "ui/text/language.h"

#include <QSettings>

#include <memory>

namespace vitrine::ui {

void keepEngineToldOfLanguage(Session &session)
{
    static const char *const toldKey = "languageTold";
    EngineSettings &settings = EngineSettings::of(session);
    const auto tell = [&settings] {
        const QString language = LanguageChoice::ofPerson();
        settings.change("language", language.toStdString(), [language](const Result<void> &saved) {
            if (saved)
                QSettings().setValue(toldKey, language);
        });
    };
    QObject::connect(&LanguageChoice::instance(), &LanguageChoice::changed, &settings, tell);

    // Once for each connection, or two apps on one engine might take turns for ever.
    const auto isChecked = std::make_shared<bool>();
    QObject::connect(&session, &Session::stateChanged, &settings, [isChecked] { *isChecked = false; });
    QObject::connect(&settings, &EngineSettings::changed, &settings, [&settings, isChecked, tell] {
        if (!settings.isLoaded() || std::exchange(*isChecked, true))
            return;
        const QString known = QString::fromStdString(settings.view().language);
        if (known != LanguageChoice::ofPerson() && (known.isEmpty() || known == QSettings().value(toldKey).toString()))
            tell();
    });
}

} // namespace vitrine::ui
