#include "ui/review/findings.h"

#include "ui/changes/changed_files.h"
#include "ui/text/plain.h"
#include "ui/text/step_wording.h"
#include "ui/text/tr.h"
#include "ui/theme/painting.h"
#include "ui/widgets/layouts.h"

#include <QPainter>
#include <QPushButton>
#include <QStyleOption>

#include <algorithm>
#include <climits>

namespace vitrine::ui {
namespace {

constexpr QMargins rowMargins(14, 9, 14, 9);

Finding testsFinding(const TestVerdict &tests, bool isOutdated)
{
    const TestCounts &counts = tests.counts;
    const QString detail = dotted(
        {isOutdated ? Tr::tr("commands have run since") : Tr::tr("against the baseline"),
         counts.alreadyFailing > 0 ? Tr::tr("%n failed before too", nullptr, counts.alreadyFailing) : QString()});
    if (counts.onlyMine > 0)
        return {Finding::Tests, Tone::Bad, Tr::tr("%n test(s) newly failing", nullptr, counts.onlyMine), detail};
    if (!tests.conclusive)
        return {Finding::Tests, Tone::Attention, Tr::tr("The tests were inconclusive"), plainLine(tests.summary)};
    return {Finding::Tests, Tone::Good,
            counts.fixedByMine > 0 ? Tr::tr("%n test(s) fixed, none newly failing", nullptr, counts.fixedByMine)
                                   : Tr::tr("No test is newly failing"),
            detail};
}

Finding commandsFinding(const std::vector<Step> &steps)
{
    int commands = 0;
    int failures = 0;
    const Step *lastFailure = nullptr;
    auto step = steps.rbegin();
    for (; step != steps.rend() && step->kind != StepKind::Report; ++step) {
        if (step->kind != StepKind::Exec || step->actor != Actor::Agent)
            continue;
        ++commands;
        if (step->ok == false && failures++ == 0)
            lastFailure = &*step;
    }
    const QString since = step == steps.rend() ? Tr::tr("since the box started") : Tr::tr("since your last answer");
    if (commands == 0)
        return {Finding::Commands, Tone::Attention, Tr::tr("No command was run"), since};
    if (!lastFailure)
        return {Finding::Commands, Tone::Good, Tr::tr("%n command(s), none failed", nullptr, commands), since};
    return {Finding::Commands, Tone::Attention, Tr::tr("%n command(s), %1 failed", nullptr, commands).arg(failures),
            Tr::tr("latest failure: %1").arg(stepTitle(*lastFailure))};
}

Finding changesFinding(const std::optional<Changes> &changes)
{
    if (!changes)
        return {Finding::Changes, Tone::Neutral, Tr::tr("Files not compared yet"), Tr::tr("see Changes")};
    if (changes->filesTotal == 0)
        return {Finding::Changes, Tone::Neutral, Tr::tr("No file changed"), Tr::tr("in /work")};
    const QString lines = lineCounts(changes->additions, changes->deletions);
    return {Finding::Changes, Tone::Accent,
            Tr::tr("%n file(s) changed", nullptr, int(std::min<std::int64_t>(changes->filesTotal, INT_MAX))),
            lines.isEmpty() ? Tr::tr("in /work") : Tr::tr("%1 since the sync").arg(lines)};
}

QString listOf(const std::vector<std::string> &names)
{
    QStringList shown;
    for (const std::string &name : names)
        shown << plainLine(name);
    return shown.join(", ");
}

Finding networkFinding(const NetworkSummary &network)
{
    if (network.refused > 0) {
        return {Finding::Network, Tone::Attention,
                network.destinations > 0 ? Tr::tr("%n host(s) reached, others refused", nullptr, network.destinations)
                                         : Tr::tr("Only refused connections"),
                Tr::tr("refused: %1").arg(listOf(network.refusedNames))};
    }
    if (network.destinations == 0)
        return {Finding::Network, Tone::Neutral, Tr::tr("No host was reached"), Tr::tr("since the box started")};
    return {Finding::Network, Tone::Accent, Tr::tr("%n host(s) reached", nullptr, network.destinations),
            listOf(network.reachedNames)};
}

class FindingRow : public QPushButton
{
public:
    FindingRow(Finding finding, bool hasRule, QWidget *parent)
        : QPushButton(finding.title, parent)
        , m_finding(std::move(finding))
        , m_hasRule(hasRule)
    {
        constexpr const char *names[] = {"testsFinding", "commandsFinding", "changesFinding", "networkFinding"};
        setObjectName(names[m_finding.topic]);
        setAccessibleDescription(m_finding.detail);
        setToolTip(plainToolTip(m_finding.title + '\n' + m_finding.detail));
        setFocusPolicy(Qt::TabFocus);
        setFixedHeight(entryHeight + rowMargins.top() + rowMargins.bottom());
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QStyleOption option;
        option.initFrom(this);
        QPainter painter(this);
        if (underMouse())
            painter.fillRect(rect(), color(Tone::Hover));
        if (m_hasRule)
            painter.fillRect(0, 0, width(), 1, color(Tone::Border));
        drawEntry(painter, rect().marginsRemoved(rowMargins), m_finding.tone, m_finding.title, m_finding.detail);
        if (option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange))
            drawFocusRing(painter, rect().adjusted(3, 3, -3, -3), controlRadius);
    }

private:
    Finding m_finding;
    bool m_hasRule;
};

} // namespace

std::vector<Finding> findingsOf(const Observed &observed, const std::vector<Step> &steps)
{
    std::vector<Finding> findings;
    if (const std::optional<Step> &run = observed.tests; run && run->tests) {
        const auto last =
            std::find_if(steps.rbegin(), steps.rend(), [](const Step &step) { return step.kind == StepKind::Exec; });
        findings.push_back(testsFinding(*run->tests, last != steps.rend() && last->id != run->id));
    }
    findings.push_back(changesFinding(observed.changes));
    findings.push_back(networkFinding(observed.network));
    findings.push_back(commandsFinding(steps));
    return findings;
}

QWidget *findingRows(const std::vector<Finding> &findings, const std::function<void(Finding::Topic)> &open,
                     QWidget *parent)
{
    QWidget *list = pane(column({}, 0), parent);
    for (const Finding &finding : findings) {
        auto *line = new FindingRow(finding, &finding != findings.data(), list);
        QObject::connect(line, &QPushButton::clicked, list, [open, topic = finding.topic] { open(topic); });
        list->layout()->addWidget(line);
    }
    return list;
}

} // namespace vitrine::ui
