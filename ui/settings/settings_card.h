// A card of settings: each row says what it is at the left, and has its control at the right.
#pragma once

#include "ui/widgets/surfaces.h"

#include <functional>
#include <utility>
#include <vector>

namespace vitrine::ui {

class Label;
class Session;

// An engine's setting is saved on Enter or when the focus leaves it. Its control has the setting's name.
class SettingsCard : public Card
{
public:
    using Options = std::vector<std::pair<std::string, QString>>; // a value, and its label

    SettingsCard(Session &session, QWidget *parent);

    // Gives the label beneath the row in which a problem can be shown.
    Label *addRow(const QString &title, const QString &explanation, QWidget *control, QWidget *beside = nullptr);
    SettingsCard *addNumber(const char *name, const QString &title, const QString &explanation, const QString &unit);
    SettingsCard *addText(const char *name, const QString &title, const QString &explanation,
                          const QString &placeholder);
    SettingsCard *addChoice(const char *name, const QString &title, const QString &explanation, Options options);
    // For options that change. `options` is asked again whenever the function that this returns is called.
    std::function<void()> addLiveChoice(const char *name, const QString &title, const QString &explanation,
                                        const std::function<Options()> &options);

private:
    void addLine(const char *name, const QString &title, const QString &explanation, const QString &placeholder,
                 const QString &unit);

    Session &m_session;
};

} // namespace vitrine::ui
