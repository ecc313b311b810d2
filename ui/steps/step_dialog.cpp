#include "ui/steps/step_dialog.h"

#include "ui/steps/step_browser.h"
#include "ui/steps/step_model.h"
#include "ui/text/tr.h"
#include "ui/widgets/icon_button.h"
#include "ui/widgets/layouts.h"

#include <QDialog>

namespace vitrine::ui {
namespace {

void openBrowser(StepModel &steps, QAbstractItemModel *rows, QWidget *parent,
                 const std::function<void(StepBrowser &)> &begin)
{
    auto *dialog = new QDialog(parent->window());
    dialog->setObjectName("stepDialog");
    dialog->setWindowTitle(Tr::tr("Step"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto *browser = new StepBrowser(steps, rows, StepBrowser::Shows::Everything, dialog);
    QPushButton *close = iconButton(Icon::Close, Tr::tr("Close"), "close", browser);
    browser->addButton(close);
    dialog->setLayout(column({browser}, 0, pageMargins));
    dialog->setMinimumSize(720, 440);
    const bool hasPictures = steps.pictured()->rowCount() > 0;
    dialog->resize(
        (hasPictures ? QSize(1320, 720) : QSize(900, 620)).boundedTo(parent->window()->size() - QSize(48, 48)));
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::accept);
    QObject::connect(&steps, &QObject::destroyed, dialog, [dialog] { delete dialog; });
    begin(*browser);
    close->setFocus();
    browser->focusPlayer();
    dialog->open();
}

} // namespace

void openStep(StepModel &steps, QAbstractItemModel *rows, const std::string &stepId, QWidget *parent)
{
    openBrowser(steps, rows, parent, [&stepId](StepBrowser &browser) { browser.showStep(stepId); });
}

void playAllSteps(StepModel &steps, QWidget *parent)
{
    openBrowser(steps, steps.recorded(), parent, [](StepBrowser &browser) { browser.playAll(); });
}

void openStepOnPage(QWidget &page, const std::string &stepId)
{
    auto *steps = page.findChild<StepModel *>();
    if (!steps)
        return;
    auto *wait = new QObject(&page);
    const auto attempt = [steps, stepId, wait, &page] {
        if (!steps->indexIn(steps, stepId).isValid())
            return;
        steps->disconnect(wait);
        wait->deleteLater();
        openStep(*steps, steps, stepId, &page);
    };
    QObject::connect(steps, &StepModel::changed, wait, attempt);
    attempt();
}

} // namespace vitrine::ui
