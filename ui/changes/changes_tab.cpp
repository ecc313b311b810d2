#include "ui/changes/changes_tab.h"

#include "ui/box/box_loader.h"
#include "ui/changes/changed_files.h"
#include "ui/changes/diff_view.h"
#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/sizes.h"
#include "ui/text/tr.h"
#include "ui/widgets/icon_button.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/surfaces.h"

#include <QListView>
#include <QLocale>
#include <QScrollBar>

#include <algorithm>
#include <climits>

namespace vitrine::ui {
namespace {

constexpr int roomForBoth = 720; // in less, the files are above the diff
constexpr int listWidth = 230;
constexpr int listHeight = 120;

QString summaryOf(const Changes &changes)
{
    const auto listed = std::int64_t(changes.files.size());
    return dotted({lineCounts(changes.additions, changes.deletions),
                   listed < changes.filesTotal
                       ? Tr::tr("the first %1 are listed").arg(QLocale().toString(qlonglong(listed)))
                       : QString(),
                   changes.complete ? QString() : Tr::tr("not all of /work could be compared")});
}

class ChangesTab : public Card
{
public:
    ChangesTab(Session &session, std::string boxId, QWidget *parent)
        : Card(parent)
        , m_session(session)
        , m_boxId(std::move(boxId))
        , m_files(new ChangedFiles(this))
        , m_count((new Label({}, Type::Strong, Tone::Text, this))->named("changeCount"))
        , m_summary((new Label({}, Type::Body, Tone::Muted, this))->named("changeSummary"))
        , m_list(changedFileList(*m_files, this))
        , m_path((new Label({}, Type::Medium, Tone::Text, this))->named("changedPath"))
        , m_detail((new Label({}, Type::Small, Tone::Muted, this))->named("changeDetail"))
        , m_diff(new DiffView(this))
        , m_fileState(new StateView(m_diff, "diffState", this))
        , m_beside(rule(this, Qt::Vertical))
        , m_above(rule(this))
        , m_both(row({m_list,
                      m_beside,
                      m_above,
                      {column({column({m_path, m_detail}, 0, {14, 8, 14, 8}), rule(this), {m_fileState, 1}}, 0), 1}},
                     0))
        , m_state(new StateView(pane(m_both, this), "changesState", this))
        , m_loader(new BoxLoader(session, this, [this](const BoxLoader::Finished &finished) { load(finished); }))
    {
        QPushButton *again = iconButton(Icon::Refresh, Tr::tr("Compare again"), "compareAgain", this);
        setLayout(column({row({m_count, {m_summary, 1}, again}, 8, {14, 4, 6, 4}), rule(this), {m_state, 1}}, 0));
        m_count->setText(Tr::tr("Changes in /work"));
        m_state->showLoading(Tr::tr("Comparing /work with what was synced…"));

        connect(again, &QPushButton::clicked, m_loader, &BoxLoader::loadNow);
        connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex &index) {
            if (index.isValid())
                showFile(m_files->files()[index.row()]);
        });
        connect(&session.stream(), &EventStream::stepChanged, this, [this](const StepEvent &event) {
            if (event.boxId == m_boxId && event.step.ok)
                m_loader->loadSoon();
        });
    }

protected:
    void resizeEvent(QResizeEvent *) override
    {
        const bool wide = width() >= roomForBoth;
        m_both->setDirection(wide ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
        m_list->setMaximumSize(wide ? listWidth : QWIDGETSIZE_MAX, wide ? QWIDGETSIZE_MAX : listHeight);
        m_beside->setVisible(wide);
        m_above->setVisible(!wide);
    }

private:
    void load(const BoxLoader::Finished &finished)
    {
        m_session.client().call(operations::changes, {m_boxId}, this, [this, finished](Result<Changes> changes) {
            finished();
            if (changes)
                return showChanges(changes.take());
            m_count->setText(Tr::tr("Changes in /work"));
            m_summary->clear();
            if (changes.error().code == ErrorCode::BoxStopped)
                m_state->showEmpty(Icon::Box, Tr::tr("The box has stopped"), Tr::tr("Its files were deleted with it."));
            else
                m_state->showError(Tr::tr("The files could not be compared"), errorText(changes.error()),
                                   [this] { m_loader->loadNow(); });
        });
    }

    void showChanges(Changes changes)
    {
        const int total = int(std::min<std::int64_t>(changes.filesTotal, INT_MAX));
        m_count->setText(total == 0 ? Tr::tr("Changes in /work") : Tr::tr("%n file(s) changed", nullptr, total));
        m_summary->setText(summaryOf(changes));
        const auto same = std::find_if(changes.files.begin(), changes.files.end(),
                                       [this](const FileChange &file) { return file.path == m_shown.path; });
        const int current = same == changes.files.end() ? 0 : int(same - changes.files.begin());
        const int scrolled = m_list->verticalScrollBar()->value();
        m_files->setFiles(std::move(changes.files));
        if (m_files->files().empty())
            return m_state->showEmpty(Icon::File, Tr::tr("Nothing has changed"),
                                      Tr::tr("Files that are added, edited or deleted in /work appear here."));
        m_state->showContent();
        m_list->setCurrentIndex(m_files->index(current));
        m_list->verticalScrollBar()->setValue(scrolled);
    }

    void showFile(const FileChange &file)
    {
        const bool isSameFile = file.path == m_shown.path;
        m_path->setText(pathText(file.path));
        m_detail->setText(changeDetail(file));
        if (!isSameFile)
            m_shown = {file.path};
        if (file.noDiff != NoDiff::TooLarge)
            return showDiff(file);
        // There may only have been no room for it among the others.
        if (!isSameFile)
            m_fileState->showLoading(Tr::tr("Comparing…"));
        m_session.client().call(
            operations::changes, {m_boxId, file.path}, this, [this, file](const Result<Changes> &alone) {
                if (file.path == m_shown.path)
                    showDiff(alone && alone->files.size() == 1 && alone->files[0].path == file.path ? alone->files[0]
                                                                                                    : file);
            });
    }

    void showDiff(const FileChange &file)
    {
        if (std::exchange(m_shown, file).diff != file.diff) // or the person would lose their place
            m_diff->setLines(parseDiff(file.diff));
        const QString size = bytesText(file.bytes);
        if (!file.diff.empty())
            m_fileState->showContent();
        else if (file.noDiff == NoDiff::Binary)
            m_fileState->showEmpty(Icon::File, Tr::tr("Not a text file"), Tr::tr("It holds %1.").arg(size));
        else if (file.noDiff == NoDiff::TooLarge)
            m_fileState->showEmpty(Icon::File, Tr::tr("Too large to show"),
                                   Tr::tr("It holds %1. Download it from Files to compare it.").arg(size));
        else if (file.noDiff == NoDiff::NoOriginal)
            m_fileState->showEmpty(Icon::File, Tr::tr("Nothing to compare it with"),
                                   Tr::tr("The box did not keep the text that was synced."));
        else
            m_fileState->showEmpty(Icon::File, Tr::tr("No line changed"),
                                   Tr::tr("The file is empty, or only its mode differs."));
    }

    Session &m_session;
    std::string m_boxId;
    ChangedFiles *m_files;
    Label *m_count;
    Label *m_summary;
    QListView *m_list;
    Label *m_path;
    Label *m_detail;
    DiffView *m_diff;
    StateView *m_fileState;
    QWidget *m_beside;
    QWidget *m_above;
    QBoxLayout *m_both;
    StateView *m_state;
    BoxLoader *m_loader;
    FileChange m_shown;
};

} // namespace

QWidget *changesTab(Session &session, const std::string &boxId, QWidget *parent)
{
    return new ChangesTab(session, boxId, parent);
}

} // namespace vitrine::ui
