#include "ui/steps/step_views.h"

#include "ui/media/clip.h"
#include "ui/steps/step_dialog.h"
#include "ui/steps/step_model.h"
#include "ui/steps/step_view.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icon_button.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/state_view.h"

namespace vitrine::ui {
namespace {

StepView *openingView(StepView::Look look, StepModel &steps, QAbstractItemModel *rows, const QString &title,
                      const char *name, QWidget *parent)
{
    auto *view = new StepView(look, steps, rows, title, name, parent);
    QObject::connect(view, &QListView::activated, view, [view, &steps](const QModelIndex &index) {
        openStep(steps, view->model(), StepModel::stepAt(index).id, view);
    });
    return view;
}

// Calls `show` now, and whenever the steps have changed.
void follow(StepModel &steps, QWidget *widget, const std::function<void()> &show)
{
    QObject::connect(&steps, &StepModel::changed, widget, show);
    show();
}

QString recordingsText(const StepModel &steps)
{
    double seconds = 0;
    for (const Step &step : steps.steps())
        seconds += recordedSeconds(step).value_or(0);
    return dotted(
        {Tr::tr("%n recording(s)", nullptr, steps.recorded()->rowCount()), playTimeText(fromSeconds(seconds))});
}

} // namespace

QWidget *stepList(StepModel &steps, QWidget *parent)
{
    return openingView(StepView::Look::Row, steps, &steps, Tr::tr("Steps"), "steps", parent);
}

QWidget *pictureStrip(StepModel &steps, QWidget *parent)
{
    StepView *view =
        openingView(StepView::Look::Strip, steps, steps.pictured(), Tr::tr("Recent screenshots"), "strip", parent);
    follow(steps, view, [view] { view->setVisible(view->model()->rowCount() > 0); });
    return view;
}

QWidget *gallery(StepModel &steps, QWidget *parent)
{
    auto *content = new QWidget(parent);
    auto *bar = new QWidget(content);
    QPushButton *playAll = withIcon(button(Tr::tr("Play all"), "playAll", bar), Icon::Play);
    QWidget *filter = new QWidget(bar);
    Label *total = (new Label({}, Type::Body, Tone::Muted, bar))->named("recordingsTotal");
    StepView *view = openingView(StepView::Look::Tile, steps, steps.pictured(), Tr::tr("Screenshots and recordings"),
                                 "gallery", content);
    const auto choose = [view, &steps](int index) { view->setModel(index == 0 ? steps.pictured() : steps.recorded()); };
    filter->setLayout(row({choice({Tr::tr("Everything"), Tr::tr("Recordings")}, 0, "galleryFilter", choose, filter)}));
    bar->setLayout(row({filter, spring(), total, playAll}, 12));
    content->setLayout(column({bar, {view, 1}}, cardGap));
    QObject::connect(playAll, &QPushButton::clicked, view, [view, &steps] { playAllSteps(steps, view); });

    auto *state = new StateView(content, "galleryState", parent);
    follow(steps, state, [&steps, state, bar, total] {
        bar->setVisible(steps.recorded()->rowCount() > 0);
        total->setText(recordingsText(steps));
        if (steps.pictured()->rowCount() > 0)
            state->showContent();
        else if (steps.isLoaded())
            state->showEmpty(Icon::Picture, Tr::tr("No screenshots or recordings yet"),
                             Tr::tr("Each step that changes the box's screen keeps a picture and a recording here."));
        else
            state->showLoading(Tr::tr("Loading the steps…"));
    });
    return state;
}

} // namespace vitrine::ui
