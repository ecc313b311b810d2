#include "screend/incidents.h"
#include "screend/step_judge.h"
#include "support/test_registry.h"

#include <algorithm>

using namespace vitrine;
using namespace vitrine::screend;

namespace {

constexpr Size screenSize{200, 200};

Snapshot showing(const std::vector<Rect> &marks = {})
{
    const auto image = std::make_shared<Image>(screenSize);
    for (const Rect &mark : marks) {
        for (int y = mark.y; y < mark.y + mark.height; ++y)
            std::fill_n(image->row(y).begin() + mark.x, mark.width, 0xFFFFFF);
    }
    return image;
}

// A judge, and a screen that the test draws on.
struct Court
{
    void draw(const Snapshot &next, Millis showsFor = 500ms)
    {
        screen = next;
        judge.screenBecameStale();
        loop.advanceClock(showsFor);
    }
    void step(const Snapshot &next)
    {
        judge.begin("step", screen);
        draw(next);
        judge.compare(judge.firstLook("step"), screen, [this](bool changed) { verdicts += changed ? 'Y' : 'N'; });
    }

    EventLoop loop;
    Snapshot screen = showing();
    int looks = 0;
    std::string verdicts;
    StepJudge judge{loop, screenSize, [this] { ++looks, judge.observe(*screen); }};
};

constexpr Rect bar{10, 10, 2, 16};
constexpr Rect tickBox{10, 10, 13, 13};

} // namespace

class StepJudgeTest : public QObject
{
    Q_OBJECT

private slots:
    void clearCasesAreDecidedAtOnceWithoutLooking()
    {
        Court court;
        court.step(showing());
        court.step(showing({{0, 0, 100, 20}}));
        court.draw(showing());
        COMPARE_TEXT(court.verdicts, "NY");
        QCOMPARE(court.looks, 0);
    }

    void aCursorIsWatchedOnceAndThenKnown()
    {
        Court court;
        court.step(showing({bar}));
        court.draw(showing());
        COMPARE_TEXT(court.verdicts, "");
        court.draw(showing({bar}));
        COMPARE_TEXT(court.verdicts, "N");
        const int looks = court.looks;
        court.step(showing());
        COMPARE_TEXT(court.verdicts, "NN");
        QCOMPARE(court.looks, looks);
    }

    void aCharacterTypedAtAKnownCursorIsAChange()
    {
        constexpr Rect dot{10, 24, 2, 2};
        Court court;
        court.step(showing({bar}));
        court.draw(showing());
        court.draw(showing({bar}));
        court.step(showing({dot, {14, 10, 2, 16}}));
        court.draw(showing({dot}));
        court.draw(showing({dot, {14, 10, 2, 16}}));
        court.draw(showing({dot}));
        COMPARE_TEXT(court.verdicts, "NY");
    }

    void aSmallChangeThatIsUndoneOnceWasAChange()
    {
        Court court;
        court.step(showing({bar}));
        court.draw(showing());
        court.loop.advanceClock(StepJudge::patience);
        COMPARE_TEXT(court.verdicts, "Y");
    }

    void stepsThatToggleATickBoxAreAllChanges()
    {
        Court court;
        court.step(showing({tickBox}));
        court.step(showing());
        court.step(showing({tickBox}));
        court.loop.advanceClock(StepJudge::patience);
        COMPARE_TEXT(court.verdicts, "YYY");
    }

    void theOldestStepsAreForgotten()
    {
        StepMemory memory;
        const Snapshot large = std::make_shared<Image>(Size{3840, 2160});
        for (std::size_t i = 0; i <= StepMemory::maxSteps; ++i)
            memory.remember(std::to_string(i), large);
        QVERIFY(!memory.find("0"));
        QVERIFY(memory.find("1"));
        memory.forget("1");
        QVERIFY(!memory.find("1"));

        memory.remember("second look", std::make_shared<Image>(*large));
        QVERIFY(memory.find("2"));
        memory.remember("third look", std::make_shared<Image>(*large));
        QVERIFY(!memory.find("256"));
        QVERIFY(memory.find("second look"));
    }

    void restartsAreAllowedAgainAfterAQuietTime()
    {
        Clock clock;
        RestartBudget budget(clock);
        for (std::size_t i = 0; i < RestartBudget::burst; ++i)
            QVERIFY(budget.spend());
        QVERIFY(!budget.spend());
        clock.advance(RestartBudget::period);
        QVERIFY(budget.spend());
    }
};

VITRINE_TEST(StepJudgeTest)
#include "step_judge_test.moc"
