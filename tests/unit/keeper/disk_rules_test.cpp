#include "keeper/disk_rules.h"
#include "layers/tree_size.h"
#include "support/test_registry.h"

using namespace vitrine;
using namespace vitrine::keeper;

class DiskRulesTest : public QObject
{
    Q_OBJECT

    using Pids = std::vector<int>;
    static constexpr std::int64_t mb = 1 << 20;
    static constexpr DiskRoom limited{100 * mb};
    static constexpr DiskRoom lowHost{100 * mb, true, true};

    static DiskReading at(std::int64_t megabytes, std::vector<ProcessFamily> families = {})
    {
        return {megabytes * mb, true, std::move(families)};
    }

private slots:
    void onlyThoseWhoFilledTheBoxAreStopped()
    {
        DiskAccount account = DiskAccount::ofNewBox(0);
        QCOMPARE(account.judge(at(90, {{2, 90 * mb}}), limited), Pids());
        QCOMPARE(account.judge(at(150, {{2, 90 * mb}, {3, 40 * mb}, {4, 20 * mb}, {5, mb}}), limited), Pids({3, 4}));
        QVERIFY(account.isOver());
        // What they wrote until they died.
        QCOMPARE(account.judge(at(400, {{2, 90 * mb, 50}, {5, mb, 50}}), limited), Pids());
        QVERIFY(!account.isLocked());
    }

    void deletingAndRewritingInPlaceAreNotStopped()
    {
        DiskAccount account = DiskAccount::ofNewBox(0);
        account.judge(at(500), limited);
        QCOMPARE(account.judge(at(300, {{2, 50 * mb, 90}}), limited), Pids());
        QCOMPARE(account.judge(at(300, {{3, 900 * mb, 90}}), limited), Pids());
        account.judge(at(100), limited);
        QVERIFY(!account.isOver());
    }

    void slowGrowthAddsUp()
    {
        DiskAccount account = DiskAccount::ofNewBox(0);
        account.judge(at(101), limited);
        QCOMPARE(account.judge({101 * mb + mb / 2, true, {{2, mb / 2}}}, limited), Pids());
        QCOMPARE(account.judge(at(102, {{2, mb}}), limited), Pids({2}));
    }

    void growthWithoutAWriterLocksFirstAndThenStopsTheBusiest()
    {
        DiskAccount account = DiskAccount::ofNewBox(0);
        QCOMPARE(account.judge(at(120, {{2, 0, 10}, {3, 0, 1}}), limited), Pids());
        QCOMPARE(account.judge(at(140, {{2, 0, 20}, {3, 0, 2}}), limited), Pids());
        QVERIFY(account.isLocked());
        QCOMPARE(account.judge(at(160, {{2, 0, 30}, {3, 0, 3}}), limited), Pids({2}));
        account.judge(at(110), limited);
        QVERIFY(account.isOver() && !account.isLocked());
    }

    void whatWasWrittenBeforeTheHostRanLowOrTheKeeperCameBlamesNobody()
    {
        DiskAccount account = DiskAccount::ofNewBox(0);
        QCOMPARE(account.judge(at(50, {{2, 50 * mb}}), lowHost), Pids());
        // The reading does not see the file that this one writes to.
        QCOMPARE(account.judge(at(50, {{2, 50 * mb}, {3, 9 * mb}}), lowHost), Pids({3}));
        QCOMPARE(DiskAccount().judge(at(500, {{2, 500 * mb}}), limited), Pids());
    }

    void aWalkThatWasCutShortFreesNothing()
    {
        DiskAccount account = DiskAccount::ofNewBox(0);
        account.judge(at(120), limited);
        account.judge({mb, false}, limited);
        QVERIFY(account.isOver());
    }

    void aDiskAlsoRunsOutOfInodes()
    {
        QVERIFY(DiskSpace({100 * mb, 50 * mb, 1'000'000, 10'000}).hasRoom(mb, 49 * mb));
        QVERIFY(!DiskSpace({100 * mb, 50 * mb, 1'000'000, 10'000}).hasRoom(mb, 49 * mb + 1));
        QVERIFY(!DiskSpace({100 * mb, 50 * mb, 1'000'000, 9'999}).hasRoom(mb));
        QVERIFY(DiskSpace({100 * mb, 50 * mb, 0, 0}).hasRoom(mb));
    }
};

VITRINE_TEST(DiskRulesTest)
#include "disk_rules_test.moc"
