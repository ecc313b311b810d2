// Uses the app as a hurried person would, and notes the longest time for which its thread did not get to a timer.
#include "core/files.h"
#include "scenario.h"
#include "ui/media/player.h"
#include "ui/session/session.h"
#include "ui/session/thumbnail_watch.h"
#include "ui/steps/step_model.h"
#include "ui/window/main_window.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QLineEdit>
#include <QListView>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabBar>
#include <QTimer>

#include <algorithm>

namespace vitrine::bench {
namespace {

// For how long this thread has been ready to run while others had the processors.
double queuedMs()
{
    const QString times = QString::fromStdString(readFile("/proc/thread-self/schedstat").valueOr(""));
    return times.section(' ', 1, 1).toDouble() / 1e6;
}

class StallMeter
{
public:
    StallMeter()
    {
        QObject::connect(&m_beat, &QTimer::timeout, &m_beat, [this] { beat(); });
        m_beat.setTimerType(Qt::PreciseTimer);
        m_beat.start(2ms);
        m_sinceBeat.start();
    }

    void measure(std::string_view name, const std::function<void()> &part)
    {
        beat();
        m_stallMs = m_ownMs = 0;
        part();
        beat();
        parts.set(name, Json::object({{"stallMs", m_stallMs}, {"ownMs", m_ownMs}}));
    }

    Json parts = Json::object();

private:
    void beat()
    {
        // Reading the queue's time on both sides of the clock keeps a wait between the two from counting as the app's.
        const double queuedBefore = queuedMs();
        const double gapMs = double(m_sinceBeat.nsecsElapsed()) / 1e6;
        m_sinceBeat.start();
        m_stallMs = std::max(m_stallMs, gapMs);
        m_ownMs = std::max(m_ownMs, gapMs - (queuedMs() - std::exchange(m_queuedMs, queuedBefore)));
    }

    QTimer m_beat;
    QElapsedTimer m_sinceBeat;
    double m_queuedMs = 0;
    double m_stallMs = 0;
    double m_ownMs = 0;
};

template<class Widget>
Widget &await(const QWidget &window, const char *name)
{
    Widget *found = nullptr;
    waitUntil(name, [&] {
        const QList<Widget *> named = window.findChildren<Widget *>(name);
        const auto visible = std::find_if(named.begin(), named.end(), [](Widget *each) { return each->isVisible(); });
        found = visible == named.end() ? nullptr : *visible;
        return found != nullptr;
    });
    return *found;
}

void stay(Millis time)
{
    waitUntil("time has passed", [end = QDeadlineTimer(time)] { return end.hasExpired(); });
}

// From one end to the other, a step for each frame of a display.
void drag(QScrollBar &bar, Millis time)
{
    waitUntil("the end is reached", [&bar, time, end = QDeadlineTimer(time)] {
        bar.setValue(int(bar.maximum() * (time.count() - end.remainingTime()) / time.count()));
        return end.hasExpired();
    });
}

double peakMemoryMib()
{
    const QString status = QString::fromStdString(readFile("/proc/self/status").valueOr(""));
    return status.section("VmHWM:", 1).simplified().section(' ', 0, 0).toDouble() / 1024;
}

} // namespace

Json load(const Stage &stage)
{
    ui::MainWindow &window = stage.window;
    const std::string boxId = stage.arguments.value(0).toStdString();
    const Millis time = fromSeconds(std::max(0.1, stage.arguments.value(1).toDouble()));
    window.go({});
    QScrollArea &overview = await<QScrollArea>(window, "overviewPage");
    int thumbnails = 0;
    QObject::connect(overview.findChild<ui::ThumbnailWatch *>(), &ui::ThumbnailWatch::changed, &overview,
                     [&thumbnails](const ui::Glance &glance) { thumbnails += glance.picture.isNull() ? 0 : 1; });
    waitUntil("a thumbnail has come", [&] { return thumbnails > 0; });

    StallMeter meter;
    meter.measure("watching the overview", [&] { stay(time); });
    meter.measure("scrolling the overview", [&] { drag(*overview.verticalScrollBar(), time); });
    const ui::StepModel *steps = nullptr;
    meter.measure("opening the timeline", [&] {
        window.go({ui::Place::Box, boxId});
        steps = window.findChild<ui::StepModel *>();
        waitUntil("the steps are loaded", [&] { return steps->isLoaded(); });
        stay(time / 4);
    });
    const int stepCount = steps->rowCount();
    meter.measure("scrolling the timeline",
                  [&] { drag(*await<QListView>(window, "steps").verticalScrollBar(), time); });
    meter.measure("scrolling the gallery", [&] {
        await<QTabBar>(window, "tabs").setCurrentIndex(1);
        drag(*await<QListView>(window, "gallery").verticalScrollBar(), time);
    });
    meter.measure("playing a recording", [&] {
        const std::string recorded = ui::StepModel::stepAt(steps->recorded()->index(0, 0)).id;
        window.go({.kind = ui::Place::Box, .boxId = boxId, .stepId = recorded});
        QWidget &dialog = await<QWidget>(window, "stepDialog");
        waitUntil("the recording plays", [&] { return !dialog.findChild<ui::Player *>()->frame().isNull(); });
        stay(time);
        dialog.close();
    });
    meter.measure("searching", [&] {
        const QAbstractItemModel &rows = *await<QListView>(window, "boxes").model();
        await<QLineEdit>(window, "search").setText("checking part");
        waitUntil("steps are found",
                  [&] { return rows.index(rows.rowCount() - 1, 0).data().toString().startsWith("Checking part"); });
        await<QLineEdit>(window, "search").clear();
    });
    meter.measure("going back", [&] {
        window.go({});
        stay(time / 4);
    });
    return Json::object(
        {{"parts", meter.parts}, {"peakMib", peakMemoryMib()}, {"steps", stepCount}, {"thumbnails", thumbnails}});
}

} // namespace vitrine::bench
