#include "ui/settings/settings_card.h"

#include "ui/session/session.h"
#include "ui/settings/engine_settings.h"
#include "ui/settings/setting_text.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/checked_field.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/pickers.h"

#include <QPointer>
#include <QShortcut>
#include <QTimer>

#include <algorithm>

namespace vitrine::ui {
namespace {

Json savedValue(const EngineSettings &settings, const std::string &name)
{
    return toJson(settings.view())[name];
}

// What one row needs in order to save. The row may have gone by the time that the engine answers.
struct Saver
{
    Session &session;
    std::string name;
    QString title;
    QPointer<Label> confirmation;

    EngineSettings &settings() const { return EngineSettings::of(session); }

    void refuse(const QString &text, const Error &why) const
    {
        // Unless the person has typed on meanwhile.
        const auto typed = settings().unsaved().find(name);
        if (typed == settings().unsaved().end() || typed->second.text != text)
            return;
        typed->second.problem = errorText(why);
        emit settings().changed();
        if (!confirmation)
            emit session.refused({why.code, Tr::tr("“%1” was not saved. %2").arg(title, errorText(why)).toStdString()});
    }

    void save(const QString &text, const Result<Json> &value) const
    {
        settings().unsaved()[name] = {text, {}};
        if (!value)
            return refuse(text, value.error());
        settings().change(name, *value, [*this, text](const Result<void> &saved) {
            if (!saved)
                return refuse(text, saved.error());
            std::erase_if(settings().unsaved(),
                          [&](const auto &typed) { return typed.first == name && typed.second.text == text; });
            emit settings().changed();
            if (!confirmation)
                return;
            confirmation->setText(Tr::tr("Saved"));
            QTimer::singleShot(2s, confirmation, &QLabel::clear);
        });
    }

    EngineSettings::Unsaved shown() const
    {
        const auto typed = settings().unsaved().find(name);
        return typed != settings().unsaved().end() ? typed->second
                                                   : EngineSettings::Unsaved{settingText(savedValue(settings(), name))};
    }
};

Label *confirmationFor(const char *name, QWidget *parent)
{
    return (new Label({}, Type::Small, Tone::Muted, parent))->named(name + QByteArray("Saved"));
}

} // namespace

SettingsCard::SettingsCard(Session &session, QWidget *parent)
    : Card(parent)
    , m_session(session)
{
    setLayout(column({}, 0));
}

Label *SettingsCard::addRow(const QString &title, const QString &explanation, QWidget *control, QWidget *beside)
{
    auto *rows = static_cast<QBoxLayout *>(layout());
    if (!rows->isEmpty())
        rows->addWidget(rule(this));
    QBoxLayout *heading = row({new Label(title, Type::Medium, Tone::Text, this)});
    if (beside)
        heading->addWidget(beside);
    heading->addStretch(1);
    QBoxLayout *words = column({spring(), heading}, 1);
    if (!explanation.isEmpty())
        words->addWidget((new Label(explanation, Type::Body, Tone::Muted, this))->wrapped(5));
    words->addStretch(1);
    Label *problem = problemLabel(control, this);
    rows->addLayout(column({row({{words, 1}, {control, 0, Qt::AlignVCenter}}, 24), problem}, 4, {15, 11, 12, 11}));
    return problem;
}

void SettingsCard::addLine(const char *name, const QString &title, const QString &explanation,
                           const QString &placeholder, const QString &unit)
{
    QLineEdit *line = lineField(title, placeholder, name, this);
    line->setFixedWidth(unit.isNull() ? 280 : 160);
    if (!unit.isEmpty()) {
        auto *suffix = new Label(unit, Type::Body, Tone::Muted, line);
        suffix->setAttribute(Qt::WA_TransparentForMouseEvents);
        line->setLayout(row({spring(), suffix}, 0, {0, 0, 11, 0}));
        line->setTextMargins(9, 0, suffix->sizeHint().width() + 14, 0);
        //: A setting's name and its unit, for a screen reader.
        line->setAccessibleName(Tr::tr("%1 (%2)").arg(title, unit));
    }
    const Saver saver{m_session, name, title, confirmationFor(name, this)};
    Label *problem = addRow(title, explanation, line, saver.confirmation);

    const auto refresh = [saver, line, problem] {
        const EngineSettings::Unsaved shown = saver.shown();
        line->setEnabled(saver.settings().isLoaded());
        if (const QString text = line->isEnabled() ? shown.text : QString(); line->text() != text)
            line->setText(text);
        showProblem(line, problem, shown.problem);
    };
    connect(&saver.settings(), &EngineSettings::changed, problem, refresh);
    connect(line, &QLineEdit::textEdited, problem, [saver, refresh](const QString &text) {
        saver.settings().unsaved()[saver.name] = {text, {}};
        refresh();
    });
    // Queued, as it also comes while the page is being taken down.
    connect(
        line, &QLineEdit::editingFinished, &saver.settings(),
        [saver] {
            if (!saver.settings().unsaved().contains(saver.name))
                return;
            const QString text = saver.shown().text;
            saver.save(text, settingValue(saver.name, text));
        },
        Qt::QueuedConnection);
    new QShortcut(
        Qt::Key_Escape, line,
        [saver, refresh] {
            saver.settings().unsaved().erase(saver.name);
            refresh();
        },
        Qt::WidgetShortcut);
    refresh();
}

SettingsCard *SettingsCard::addNumber(const char *name, const QString &title, const QString &explanation,
                                      const QString &unit)
{
    addLine(name, title, explanation, settingText(toJson(Settings())[name]), unit.isNull() ? QString("") : unit);
    return this;
}

SettingsCard *SettingsCard::addText(const char *name, const QString &title, const QString &explanation,
                                    const QString &placeholder)
{
    addLine(name, title, explanation, placeholder, {});
    return this;
}

SettingsCard *SettingsCard::addChoice(const char *name, const QString &title, const QString &explanation,
                                      Options options)
{
    addLiveChoice(name, title, explanation, [options = std::move(options)] { return options; });
    return this;
}

std::function<void()> SettingsCard::addLiveChoice(const char *name, const QString &title, const QString &explanation,
                                                  const std::function<Options()> &options)
{
    QComboBox *list = dropDown({}, title, name, this);
    list->setMinimumWidth(160);
    list->setMaximumWidth(280);
    const Saver saver{m_session, name, title, confirmationFor(name, this)};
    Label *problem = addRow(title, explanation, list, saver.confirmation);

    const auto refresh = [saver, list, problem, options] {
        const EngineSettings::Unsaved shown = saver.shown();
        Options offered = options();
        if (const std::string value = shown.text.toStdString();
            std::ranges::find(offered, value, &Options::value_type::first) == offered.end())
            offered.emplace_back(value, plainLine(value, 60));
        QStringList values;
        for (const auto &[value, label] : offered)
            values << QString::fromStdString(value);
        // Not every time, which would move the mark in a list that is open.
        if (list->property("values").toStringList() != values) {
            list->setProperty("values", values);
            list->clear();
            for (const auto &[value, label] : offered)
                list->addItem(label, QString::fromStdString(value));
        }
        list->setCurrentIndex(int(values.indexOf(shown.text)));
        list->setEnabled(saver.settings().isLoaded());
        showProblem(list, problem, shown.problem);
    };
    connect(&saver.settings(), &EngineSettings::changed, problem, refresh);
    connect(list, &QComboBox::activated, problem, [saver, list](int index) {
        const QString value = list->itemData(index).toString();
        saver.save(value, Json(value.toStdString()));
    });
    refresh();
    return refresh;
}

} // namespace vitrine::ui
