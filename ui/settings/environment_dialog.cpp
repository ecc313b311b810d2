#include "ui/settings/environment_dialog.h"

#include "ui/settings/pair_editor.h"
#include "ui/settings/request_dialog.h"
#include "ui/text/tr.h"
#include "ui/widgets/checked_field.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/tab_order.h"

#include <QApplication>
#include <QScrollArea>

#include <algorithm>
#include <set>

namespace vitrine::ui {
namespace {

bool holds(const std::vector<std::string> &names, const std::string &name)
{
    return std::ranges::find(names, name) != names.end();
}

class EnvironmentDialog : public RequestDialog
{
public:
    EnvironmentDialog(Session &session, const std::optional<EnvironmentInfo> &existing, std::vector<std::string> taken,
                      QWidget *parent)
        : RequestDialog(session, existing ? Tr::tr("Change an environment") : Tr::tr("Add an environment"),
                        Tr::tr("A box in this environment finds its variables in /work/.sbx/env, and may reach its "
                               "private addresses."),
                        Tr::tr("Save"), "environmentDialog", parent)
        , m_taken(existing ? std::vector<std::string>() : std::move(taken))
        , m_name(addLine(Tr::tr("Name"), "staging", "name"))
        , m_addresses(new PairEditor({"address", Tr::tr("Address in the box"), "db.internal:5432"},
                                     {"target", Tr::tr("Leads to"), Tr::tr("The same address")},
                                     Tr::tr("Add an address"), "addAddress", this))
        , m_variables(new PairEditor({"variable", Tr::tr("Variable"), "DATABASE_URL"},
                                     {"value", Tr::tr("Value"), {}, true}, Tr::tr("Add a variable"), "addVariable",
                                     this))
    {
        auto *rows = static_cast<QScrollArea *>(
            scrollingPane(column({m_addresses, m_variables, spring()}, 14, {0, 10, 0, 0}), this));
        rows->setFixedSize(560, 280);
        addWidget(rows);
        // Queued, as a new row has no place until the layout has run.
        connect(
            qApp, &QApplication::focusChanged, rows,
            [rows] {
                if (QWidget *focused = QApplication::focusWidget(); focused && rows->isAncestorOf(focused))
                    rows->ensureWidgetVisible(focused);
            },
            Qt::QueuedConnection);
        if (existing)
            fill(*existing);
        for (PairEditor *editor : {m_addresses, m_variables}) {
            if (editor->pairs().empty())
                editor->addPair();
        }
        orderTabsAround(this);
    }

private:
    void fill(const EnvironmentInfo &existing)
    {
        m_name->line()->setText(QString::fromStdString(existing.name));
        m_name->setEnabled(false);
        for (const EnvironmentAddress &route : existing.addresses) {
            m_addresses->addPair(QString::fromStdString(route.address),
                                 route.target == route.address ? QString() : QString::fromStdString(route.target));
        }
        for (const std::string &name : existing.settings) {
            const PairEditor::Pair pair = m_variables->addPair(QString::fromStdString(name));
            pair.first->setEnabled(false); // under another name, its value would be lost
            pair.second->line()->setPlaceholderText(Tr::tr("Unchanged"));
        }
    }

    void submit() override
    {
        if (!require(m_name))
            return;
        SetEnvironmentRequest request;
        request.name = m_name->value();
        if (holds(m_taken, request.name))
            return m_name->refuse(
                Tr::tr("There is an environment of this name. Change that one, or choose another name."));
        for (const auto &[address, target] : m_addresses->pairs()) {
            if (!require(address))
                return;
            request.addresses.push_back({address->value(), target->value()});
        }
        std::set<std::string> seen;
        for (const auto &[variable, value] : m_variables->pairs()) {
            if (!require(variable))
                return;
            if (!seen.insert(variable->value()).second)
                return variable->refuse(Tr::tr("This variable is listed twice."));
            if (!variable->isEnabled() && value->line()->text().isEmpty())
                request.keepSettings.push_back(variable->value());
            else
                request.settings.emplace_back(variable->value(), value->line()->text().toStdString());
        }
        send(operations::setEnvironment, request);
    }

    std::vector<std::string> m_taken;
    CheckedField *m_name;
    PairEditor *m_addresses;
    PairEditor *m_variables;
};

} // namespace

void askForEnvironment(Session &session, const std::optional<EnvironmentInfo> &existing, std::vector<std::string> taken,
                       QWidget *parent, const std::function<void()> &saved)
{
    auto *dialog = new EnvironmentDialog(session, existing, std::move(taken), parent);
    QObject::connect(dialog, &QDialog::accepted, parent, saved);
    dialog->open();
}

} // namespace vitrine::ui
