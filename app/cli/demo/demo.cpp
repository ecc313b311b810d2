// vitrine demo: plays an agent from start to review, so that there is something to watch.
#include "cli/demo/demo_agent.h"
#include "cli/demo/script.h"
#include "cli/output.h"
#include "cli/verb.h"
#include "core/files.h"
#include "core/process.h"
#include "core/text.h"
#include "server/stop_signals.h"

#include <csignal>

namespace vitrine::cli {
namespace {

constexpr Millis pace = 1500ms; // between steps, for a person to follow
constexpr double longestReviewWait = 1800;

std::string fileNameOf(std::size_t number, std::string_view note)
{
    std::string name = concat(number < 10 ? "0" : "", number, '-');
    for (const char c : asciiLower(note.substr(0, 60)))
        name += c >= 'a' && c <= 'z' ? c : '-';
    return name + ".png";
}

Result<void> saveDownload(Client &client, const std::string &url, const std::string &path)
{
    std::string bytes;
    TRY(client.download(url, [&bytes](std::string_view piece) { return bytes.append(piece), Result<void>(); }));
    return writeAtomically(path, bytes, 0644);
}

class Demo : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        syntax.flag("--headless", m_headless, "Do not wait for a review: save the pictures and exit");
        syntax.add("--pictures", "FOLDER", &m_pictures,
                   "Where to save them; with --headless, demo/ in the data folder by default");
    }

    Result<int> run() override
    {
        if (m_headless && m_pictures.empty())
            m_pictures = TRY(DataFolder::fromEnvironment()).path() + "/demo";
        if (!m_pictures.empty())
            TRY(makeFolders(m_pictures = absolutePath(m_pictures)));
        std::signal(SIGPIPE, SIG_IGN); // the box has to be stopped even if nobody reads on
        m_interrupt = TRY(catchStopSignals());
        DemoAgent agent(m_interrupt);

        const Result<void> played = play(agent);
        if (played)
            return 0;
        if (played.error().code == ErrorCode::BoxStopped)
            return printLine("The box was stopped, so the demo ends here."), 0;
        if (!m_box.empty()) {
            if (const Result<Json> stopped = DemoAgent(-1).callOnce(operations::stop, toJson(BoxRequest{m_box}));
                !stopped)
                tell(concat("The demo's box is still there; vitrine stop ", m_box, " stops it. ",
                            stopped.error().message));
        }
        if (isInterruption(played.error()))
            return 128 + SIGINT;
        return played.error();
    }

private:
    Result<void> play(DemoAgent &agent)
    {
        printLine("This is a scripted agent. It uses the same tools as a real one.");
        m_box = TRY(agent.start(demoBox())).id;
        printLine(concat("  Started ", oneLine(m_box, 100), ": ", demoBox().goal));
        for (DemoStep &step : demoSteps())
            TRY(perform(agent, std::move(step)));

        ReviewRequest review = demoReview();
        review.id = m_box;
        review.reviewId = TRY(agent.call(operations::review, review)).reviewId;
        printLine("  Asked for a review: " + review.what);
        if (!m_headless)
            TRY(awaitAnswer(agent, review.reviewId));
        TRY(agent.call(operations::stop, {m_box}));
        printLine("Stopped the box.");
        // Only now is the last step sure to have its picture.
        if (!m_pictures.empty())
            TRY(savePictures(*TRY(agent.client())));
        printLine(concat("\nTo connect your own agent (claude, codex, cursor or vscode):\n  ",
                         TRY(ownProgram("vitrine")), " connect claude --install"));
        return {};
    }

    Result<void> perform(DemoAgent &agent, DemoStep step) const
    {
        printLine("  " + step.request.note);
        step.request.id = m_box;
        const ExecResult result = TRY(agent.call(operations::exec, step.request));
        if (result.endReason == EndReason::Stopped)
            return Error{ErrorCode::BoxStopped, "The box was stopped."};
        const bool failed = result.exitCode.value_or(0) != 0;
        if (failed && !step.showsTheBug) {
            const std::string output = result.out.value_or("") + result.err.value_or("");
            return Error{ErrorCode::Internal,
                         concat("The demo's step ", inQuotes(step.request.note), " failed: ", utf8Tail(output, 600)),
                         "Run the demo again. If it fails with the box left alone, run vitrine doctor."};
        }
        if (failed)
            printLine("    That is the bug: " + oneLine(result.out.value_or(""), 200));
        return pauseFor(m_headless || step.request.background ? 0ms : pace, m_interrupt);
    }

    Result<void> awaitAnswer(DemoAgent &agent, const std::string &reviewId) const
    {
        printLine("Waiting for your answer in the app (vitrine-desktop). Ctrl-C ends the demo.");
        ReviewResult result;
        while (result.outcome == ReviewOutcome::Waiting)
            result =
                TRY(agent.call(operations::review, {.id = m_box, .waitSec = longestReviewWait, .reviewId = reviewId}));
        if (!result.report)
            return printLine("The review was closed without an answer."), Result<void>();
        const std::string message = oneLine(result.report->message, maxTextBytes);
        printLine(concat(result.report->verdict == Verdict::Approved ? "You approved" : "You asked for changes",
                         message.empty() ? "." : ": ", message));
        return {};
    }

    Result<void> savePictures(Client &client) const
    {
        const std::vector<Step> steps = TRY(client.call(operations::steps, {.id = m_box})).steps;
        std::size_t count = 0;
        for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
            for (const Media &media : step->media) {
                if (media.kind != MediaKind::Screenshot)
                    continue;
                const std::string name = fileNameOf(++count, step->note.empty() ? nameOf(step->kind) : step->note);
                TRY(saveDownload(client, media.url, concat(m_pictures, '/', name)));
            }
        }
        printLine(concat("Saved ", count, " pictures in ", m_pictures));
        return {};
    }

    bool m_headless = false;
    std::string m_pictures;
    int m_interrupt = -1;
    std::string m_box;
};

const RegisterVerb<Demo> registered("demo", "Watch a scripted agent fix a small web shop and ask for your review");

} // namespace
} // namespace vitrine::cli
