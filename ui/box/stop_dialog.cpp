#include "protocol/file_types.h"
#include "ui/box/box_actions.h"
#include "ui/changes/changed_files.h"
#include "ui/session/session.h"
#include "ui/text/box_wording.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/confirm.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/surfaces.h"

#include <QPlainTextEdit>
#include <QTimer>

#include <algorithm>
#include <climits>

namespace vitrine::ui {
namespace {

constexpr int maxNamed = 200;
// A box that does not answer is one that the person especially wants to stop.
constexpr Millis patience = 5s;

QString unsavedNames(const Changes &changes, int total)
{
    QStringList names;
    for (const FileChange &file : changes.files) {
        if (file.unsaved && names.size() < maxNamed)
            names << pathText(file.path);
    }
    if (total > names.size())
        names << Tr::tr("… and %n more", nullptr, total - int(names.size()));
    return names.join('\n');
}

} // namespace

void askToStop(Session &session, const std::string &boxId, QWidget *parent)
{
    const BoxSummary *box = session.inventory().find(boxId);
    if (!box)
        return;
    FormDialog *dialog = confirm(
        Tr::tr("Stop this box?"),
        Tr::tr("The programs in “%1” end, and its files are deleted. Its steps and screenshots stay.")
            .arg(boxTitle(*box)),
        Tr::tr("Stop the box"), parent->window(), [&session, boxId] { session.perform(operations::stop, {boxId}); });
    dialog->setObjectName("stopDialog");
    Label *finding = (new Label(Tr::tr("Looking for unsaved work…"), Type::Medium, Tone::Text, dialog))
                         ->wrapped(3)
                         ->named("unsavedWork");
    finding->setDot(Tone::Neutral);
    auto *card = new Card(dialog);
    QPlainTextEdit *names = codeField(Tr::tr("Files that would be lost"), "unsavedFiles", card);
    card->setLayout(column({names}));
    QWidget *unsaved = pane(column({finding, card}, 8, {0, 8, 0, 0}), dialog);
    card->hide();
    dialog->addWidget(unsaved);
    unsaved->show();

    QPushButton *stop = dialog->actionButton();
    stop->setEnabled(false);
    const auto conclude = [finding, stop](Tone tone, const QString &sentence) {
        finding->setDot(tone);
        finding->setText(sentence);
        stop->setEnabled(true);
    };
    QTimer::singleShot(patience, dialog, [conclude, stop] {
        if (!stop->isEnabled())
            conclude(Tone::Attention, Tr::tr("Still looking for unsaved work. There may be some."));
    });
    session.client().call(
        operations::changes, {.id = boxId, .diff = false}, dialog, [=](const Result<Changes> &changes) {
            if (!changes)
                return conclude(Tone::Attention,
                                Tr::tr("It is not known whether work is unsaved. %1").arg(errorText(changes.error())));
            const int total = int(std::min<std::int64_t>(changes->unsavedTotal, INT_MAX));
            if (total <= 0) {
                return changes->complete
                           ? conclude(Tone::Good, Tr::tr("Nothing in /work is unsaved."))
                           : conclude(Tone::Attention, Tr::tr("Not all of /work could be checked for unsaved work."));
            }
            conclude(
                Tone::Bad,
                Tr::tr(
                    "%n changed file(s) in /work would be lost. Have the AI pull its work, or download it from Files.",
                    nullptr, total));
            setCode(names, unsavedNames(*changes, total), 8);
            card->show();
            stop->setText(Tr::tr("Stop and lose the changes"));
        });
}

} // namespace vitrine::ui
