#include "ui/media/recordings_pane.h"

#include "ui/steps/step_browser.h"
#include "ui/steps/step_model.h"
#include "ui/steps/step_view.h"
#include "ui/text/tr.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/state_view.h"

namespace vitrine::ui {

QWidget *recordingsPane(StepModel &steps, QWidget *parent)
{
    auto *content = new QWidget(parent);
    QAbstractItemModel *recorded = steps.recorded();
    auto *browser = new StepBrowser(steps, recorded, StepBrowser::Shows::Clips, content);
    auto *strip = new StepView(StepView::Look::Strip, steps, recorded, Tr::tr("Recordings"), "recordings", content);
    content->setLayout(column({{browser, 1}, strip}, 12));
    QObject::connect(strip, &StepView::activated, browser,
                     [browser](const QModelIndex &index) { browser->showStep(StepModel::stepAt(index).id); });
    QObject::connect(browser, &StepBrowser::stepShown, strip, &StepView::mark);

    auto *state = new StateView(content, "recordingsState", parent);
    const auto refresh = [&steps, recorded, browser, state] {
        if (recorded->rowCount() > 0) {
            state->showContent();
            if (!browser->hasStep())
                browser->showStep(StepModel::stepAt(recorded->index(recorded->rowCount() - 1, 0)).id, false);
        } else if (steps.isLoaded()) {
            state->showEmpty(Icon::Video, Tr::tr("No recordings"),
                             Tr::tr("Each step that moves something on the box's screen is recorded."));
        } else {
            state->showLoading(Tr::tr("Loading the steps…"));
        }
    };
    QObject::connect(&steps, &StepModel::changed, state, refresh);
    refresh();
    return state;
}

} // namespace vitrine::ui
