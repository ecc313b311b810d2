#include "ui/processes/processes_tab.h"

#include "ui/processes/job_list.h"
#include "ui/processes/job_log.h"
#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/confirm.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icon_button.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/surfaces.h"
#include "ui/widgets/table.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QTreeView>

#include <set>

namespace vitrine::ui {
namespace {

constexpr int maxRowsInSight = 6;

QString stepsText(const Proc &job)
{
    if (!job.steps || job.steps->empty())
        return {};
    return Tr::tr("Step: %1").arg(plainLine(job.steps->back().name, 60));
}

class ProcessesTab : public QWidget
{
public:
    ProcessesTab(Session &session, const std::string &boxId, QWidget *parent)
        : QWidget(parent)
        , m_session(session)
        , m_boxId(boxId)
        , m_jobs(session, boxId)
        , m_table(new QTreeView(this))
        , m_detail(new Card(this))
        , m_command((new Label({}, Type::Code, Tone::Text, this))->named("jobCommand"))
        , m_step(new Label({}, Type::Body, Tone::Muted, this))
        , m_stop(withIcon(button({}, "stopJob", this), Icon::Stop))
        , m_logPlace(column({}, 0))
    {
        prepareTable(m_table, Tr::tr("Background commands"), "jobs");
        m_table->setModel(&m_jobs);
        stretchColumn(m_table, JobList::Purpose);
        auto *list = new Card(this);
        list->setLayout(column({m_table}, 0, {1, 1, 1, 4}));
        m_stop->setFixedHeight(28);
        QWidget *bar = pane(row({{m_command, 1}, m_step, m_stop}, 12, {14, 0, 7, 0}), this);
        bar->setFixedHeight(42);
        m_detail->setLayout(column({bar, rule(this), {m_logPlace, 1}}, 0));
        m_content = new StateView(pane(column({list, {m_detail, 1}}, cardGap), this), "processes", this);
        setLayout(column({m_content}, 0));

        connect(&m_jobs, &JobList::modelAboutToBeReset, this,
                [this] { m_scrolled = m_table->verticalScrollBar()->value(); });
        connect(&m_jobs, &JobList::loaded, this, &ProcessesTab::showJobs);
        connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &ProcessesTab::showSelected);
        connect(m_stop, &QPushButton::clicked, this, &ProcessesTab::askToStop);
        connect(&session.inventory(), &Inventory::boxesChanged, this, &ProcessesTab::followBox);
    }

protected:
    bool event(QEvent *event) override
    {
        if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
            m_shown = event->type() == QEvent::Show;
            followBox();
        }
        return QWidget::event(event);
    }

private:
    void followBox()
    {
        const BoxSummary *box = m_session.inventory().find(m_boxId);
        const bool runs = box && (box->status == BoxState::Ready || box->status == BoxState::Frozen);
        m_jobs.setActive(runs && m_shown);
        if (!runs && !(box && box->status == BoxState::Starting))
            m_content->showEmpty(Icon::Terminal, Tr::tr("This box is not running"),
                                 Tr::tr("Its processes have ended. The steps say what it ran."));
        else if (!m_jobs.isLoaded() && !m_jobs.problem())
            m_content->showLoading(Tr::tr("Asking the box…"));
    }

    void showJobs()
    {
        if (const std::optional<Error> &problem = m_jobs.problem())
            return m_content->showError(Tr::tr("The commands cannot be listed"), errorText(*problem),
                                        [this] { m_jobs.reload(); });
        if (m_jobs.rowCount() == 0)
            return m_content->showEmpty(Icon::Terminal, Tr::tr("No background commands"),
                                        Tr::tr("Servers and other programs that the AI leaves running appear here, "
                                               "with their output."));
        m_content->showContent();
        m_table->setFixedHeight(m_table->header()->sizeHint().height()
                                + qMin(m_jobs.rowCount(), maxRowsInSight) * m_table->sizeHintForRow(0));
        m_table->setCurrentIndex(m_jobs.index(qMax(0, m_jobs.rowOf(m_selected)), 0));
        m_table->doItemsLayout();
        m_table->verticalScrollBar()->setValue(m_scrolled);
    }

    void showSelected()
    {
        if (!m_table->currentIndex().isValid())
            return;
        const Proc &job = m_jobs.job(m_table->currentIndex().row());
        if (std::exchange(m_selected, job.bgId) != job.bgId || !m_log) {
            delete m_log;
            m_log = new JobLog(m_session.client(), m_boxId, job, m_detail);
            m_logPlace->addWidget(m_log);
            m_log->lower(); // beneath the card's edge
            m_log->show();
        }
        m_log->follow(job);
        m_command->setText(plainLine(job.cmd.value_or(""), 500));
        m_step->setText(stepsText(job));
        const bool isStopping = m_stopping.contains(job.bgId);
        m_stop->setText(isStopping ? Tr::tr("Stopping…") : Tr::tr("Stop the command"));
        m_stop->setEnabled(!isStopping);
        m_stop->setVisible(stateOf(job).canStop);
    }

    void askToStop()
    {
        confirm(Tr::tr("Stop this command?"),
                Tr::tr("“%1” ends, with every process that it started. The AI sees that you stopped it.")
                    .arg(plainLine(m_command->text().toStdString(), 120)),
                Tr::tr("Stop the command"), this, [this, bgId = m_selected] {
                    m_stopping.insert(bgId);
                    showSelected();
                    m_session.perform(operations::procs, {.id = m_boxId, .action = ProcsAction::Stop, .bgId = bgId},
                                      this, [this, bgId](bool) {
                                          m_stopping.erase(bgId);
                                          m_jobs.reload();
                                      });
                });
    }

    Session &m_session;
    std::string m_boxId;
    JobList m_jobs;
    QTreeView *m_table;
    Card *m_detail;
    Label *m_command;
    Label *m_step;
    QPushButton *m_stop;
    QBoxLayout *m_logPlace;
    JobLog *m_log = nullptr;
    StateView *m_content = nullptr;
    std::string m_selected;
    std::set<std::string> m_stopping;
    int m_scrolled = 0;
    bool m_shown = false;
};

} // namespace

QWidget *processesTab(Session &session, const std::string &boxId, QWidget *parent)
{
    return new ProcessesTab(session, boxId, parent);
}

} // namespace vitrine::ui
